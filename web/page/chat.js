// The message box: chat, and after a slash a command, which the server's one parser reads.

import { showControls } from "./controls.js";
import { box, byId, onSubmit } from "./dom.js";
import { describe } from "./game.js";
import { drawLog, logGame, logMessage, revealLog, timesSaid } from "./log.js";
import { keep, recall } from "./memory.js";
import { capitalised, counted, say, who } from "./phrases.js";
import { showRecords } from "./records.js";
import { showReplay } from "./replay.js";
import { showRules } from "./rules.js";
import { session } from "./session.js";
import { toast } from "./toast.js";

const input = box("message");

/** @param {string} text */
const type = (text) => {
  input.value = text;
  keep("draft", text);
};

/** @param {string} text */
const speak = async (text) => {
  const { name } = session;
  const before = timesSaid(name, text);
  const attempt = session.attempt;
  const { denied } = await session.request({ is: "Say", value: text });
  if (denied && !input.value) type(text);
  // It was said just as the link went, and the echo was lost with it.
  const isEchoLost = session.attempt !== attempt && timesSaid(name, text) === before;
  if (!denied && isEchoLost) logMessage({ is: "Chat", from: name, text }, name);
};

/** @param {Words[]} lines */
const print = (lines) => {
  for (const line of lines) logGame(line, "typed");
  if (lines.length) revealLog(lines.length > 2 || undefined);
};

/** @type {(line: Wire.TableLine) => Words} */
const aboutTable = ({ id, settings, players, phase }) => [
  `Table ${id}: ${describe(settings)}; ${counted(players, "player")}, ${phase}`,
];

/** @type {(person: Wire.Whereabouts) => Words} */
const aboutPerson = ({ name, table, connected }) => [
  who(name),
  table === null ? ": in the lobby" : `: at table ${table}`,
  !connected && ", away",
];

/** @type {(verb: string, from: string | number | null) => Words[]} */
const more = (verb, from) => (from === null ? [] : [[`For more: /${verb} `, ...say`${from}`]]);

/** @type {(answer: Wire.Answer) => Words[]} */
const linesOf = (answer) => {
  if (answer.is === "Tables")
    return [...answer.tables.map(aboutTable), ...more("tables", answer.more)];
  if (answer.is === "Who") return [...answer.people.map(aboutPerson), ...more("who", answer.more)];
  return answer.is === "Merged" ? [say`Records joined: ${answer.value}`] : [];
};

/** @param {Wire.Request} request */
const carryOut = async (request) => {
  if (request.is === "Say") return speak(request.value);
  if (request.is !== "Query")
    return print((await session.request(request)).answers.flatMap(linesOf));
  const query = request.value;
  return query.is === "Replay" ? showReplay(query.value) : showRecords(query);
};

/** @param {Wire.Meaning} meaning */
const obey = (meaning) => {
  switch (meaning.is) {
    case "Request":
      return carryOut(meaning.value);
    case "Lines":
      return print(meaning.value.map((line) => [line]));
    case "Players":
    case "Standings":
      return session.table ? showControls() : toast(["Join a table first."]);
    case "Rules":
      return showRules(meaning.value);
    case "Quit":
      return session.quit();
    case "Mistake":
      return toast([capitalised(meaning.value)]);
  }
};

/** @param {string} line */
const command = async (line) => {
  const [answer] = (await session.request({ is: "Interpret", value: line })).answers;
  if (answer?.is === "Meaning") obey(answer.value);
};

export const drawChat = () => {
  const sending = session.requests.unanswered.flatMap((one) => (one.is === "Say" ? one.value : []));
  drawLog(session.name, sending);
};

onSubmit(byId("chat"), () => {
  const text = input.value.trim();
  type("");
  revealLog();
  if (text.startsWith("/")) command(text.slice(1));
  else if (text) speak(text);
});

input.addEventListener("input", () => keep("draft", input.value));
input.value = recall("draft") ?? "";
