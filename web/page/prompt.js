// The line under the table: what to do, or what is being waited for.

import { games } from "/catalogue.js";
import { h } from "./dom.js";
import { counted, listed, say } from "./phrases.js";
import { session } from "./session.js";

/** @type {(table: Wire.TableInfo) => Words} */
const aboutTheQueue = ({ queue }) => {
  const at = queue.findIndex(({ name }) => name === session.name);
  if (at < 0) return [];
  if (queue[at].plays_next) return ["You play in the next game."];
  return [`The next game is full. You are number ${at + 1} in the queue.`];
};

/** @type {(table: Wire.TableInfo) => Words} */
const whileWaiting = ({ players, queue, seats, deals_when_full, owner, settings }) => {
  const here = players.length + queue.length;
  const { fewest, hasBots } = games[settings.is];
  if (deals_when_full && here < seats) return [`Waiting for players: ${here} of ${seats}`];
  if (here < fewest)
    return [`Invite somebody${session.isOwner && hasBots ? ", or add a bot" : ""}`];
  if (session.isOwner) return [`${counted(here, "player")} here`];
  return owner ? say`Waiting for ${owner} to start` : ["Waiting for players"];
};

/**
 * `own` is what the game's scene would say.
 * @type {(table: Wire.TableInfo, own: Prompt | null) => Prompt}
 */
export const promptAt = (table, own) => {
  const note = aboutTheQueue(table);
  if (table.paused) return { words: [h("b", {}, "Paused")], note };
  if (table.cut_off) return { words: ["Most players have lost the connection. The game waits."] };
  if (table.phase === "waiting") {
    const ready = [...table.players, ...table.queue].flatMap((one) => (one.ready ? one.name : []));
    const readiness = ready.length ? [" Ready: ", ...listed(ready, 4)] : [];
    return { words: whileWaiting(table), note: [...note, ...readiness] };
  }
  if (session.countdown) return { words: [h("b", {}, `Starting in ${session.countdown}…`)], note };
  if (!own || table.phase === "dealing") return { words: ["Dealing…"], note };
  if (table.players[session.game?.seat ?? -1]?.presence === "idle") {
    return { words: ["The table plays for you"], note: own.note };
  }
  return note.length ? { ...own, note } : own;
};
