// The server's notices, refusals and farewells, in words for somebody who is holding a phone.

import { games } from "/catalogue.js";
import { describe, own } from "./game.js";
import { capitalised, counted, say, who } from "./phrases.js";

/**
 * One wording for every variant of `T`, so that a new variant is a type error here.
 * @template {{is: string}} T
 * @typedef {{[V in T as V["is"]]: string | ((variant: V, me: string) => Words)}} Wordings
 */

/** @type {(wordings: Record<string, any>, variant: {is: string}, me?: string) => Words} */
const word = (wordings, variant, me = "") => {
  const wording = wordings[variant.is];
  return typeof wording === "string" ? [wording] : wording(variant, me);
};

/** @type {(refusal: Wire.Refusal) => Words} */
const explain = (refusal) => [games[refusal.is].module.explain(own(refusal))];

/** @type {(kind: Wire.Kind) => string} */
const sizes = (kind) => `${games[kind].title} is for ${games[kind].fewest} to ${games[kind].most}`;

/** @type {Wordings<Wire.Denied>} */
const DENIALS = {
  Move: ({ value }) => explain(value),
  GameOver: "Too late: that game is over.",
  OtherGame: "That is a move in another game.",
  NoHints: "This game has no hints.",
  BadOptions: ({ value }) => [capitalised(`${value}.`)],
  BadSeats: ({ kind, seats }) => [`${sizes(kind)} players, not ${seats}.`],
  TooFewPlayers: ({ kind }) => [
    `${sizes(kind)} players. Invite somebody${games[kind].hasBots ? ", or add a bot" : ""}.`,
  ],
  CannotGoPrivate: "Only a new table can be private.",
  NoSuchTable: "There is no such table. It may have closed.",
  TooManyTables: "The server has no room for another table. Join one that is open.",
  Full: ({ value }) => say`Table ${value} is full, and so is its queue.`,
  NoFreeSeat: "Every seat is taken.",
  Locked: ({ value }) => say`Table ${value} is locked. Ask its owner to unlock it.`,
  Banned: ({ value }) => say`You were kicked from table ${value}. Its owner can let you back.`,
  AlreadyThere: "You are there already.",
  MidGame: "You are in a game. Finish it first, or choose Leave table under Table.",
  InLobby: "Join a table first.",
  AtConsole: "Name a table.",
  Watching: "You are only watching. Take a seat to play.",
  NotOwner: ({ value }) => say`Only ${value}, who owns the table, can do that.`,
  OwnerFirst: ({ owner, seconds }) => say`For ${seconds} s more, only ${owner} can start.`,
  StandingIn: ({ value }) => say`You only stand in for ${value}, and cannot kick them.`,
  NotHost: "Only the host can do that.",
  WrongKey: "That is not the host's key.",
  Playing: "Wait until this game is over.",
  NotPlaying: "No game is under way.",
  Paused: "The game is paused.",
  NoBots: "Bots do not play this game.",
  Nobody: ({ value }) => say`Nobody here is called ${value}.`,
  NotBanned: ({ value }) => say`${value} is not kept out.`,
  NoClaim: ({ value }) => say`Nobody is asking for the seat of ${value} now.`,
  Unkickable: "You cannot kick yourself or the host.",
  NoSuchSeat: ({ value }) => say`There is no seat ${value + 1}.`,
  SeatInUse: "That seat's player is here.",
  NotWatching: ({ value }) => say`${value} must be watching this table to be given a seat.`,
  SecondSeat: ({ value }) => say`${value} has had a seat in this game already.`,
  ChatOff: "The host has turned chat off.",
  Muted: "The host has muted you.",
  ChatLength: "That message is empty, or too long.",
  TooFast: "That was too fast. Try again in a moment.",
  Unsure: "The server restarted, so that may not have gone through.",
  NoRecords: "This server keeps no records.",
  NoSuchGame: ({ value }) => say`There is no finished game ${value} for you to see.`,
  NoSuchRecord: ({ value }) => say`No record is kept for ${value}.`,
  RecordsFailed: ({ value }) => [`The records cannot be read: ${value}.`],
  Fault: "Something went wrong in the server.",
};

/** @type {(denied: Wire.Denied) => Words} */
export const wordDenial = (denied) => word(DENIALS, denied);

/** @type {Wordings<Wire.Farewell>} */
const FAREWELLS = {
  BadName: ({ value }) => [capitalised(`${value}.`)],
  NameTaken: ({ value }) => say`The name ${value} is taken. Choose another.`,
  NotAdmitted: ({ value }) =>
    say`Nobody let you in as ${value}. Ask again, or choose another name.`,
  Denied: ({ value }) => wordDenial(value),
  Full: "The server is full. Try again in a moment.",
  NotLocal: "This server takes only players on its own network. Are you on the same Wi-Fi?",
  GameGone: "The server no longer has your game.",
  Kicked: "You were kicked from the table by its owner.",
  Banned: "The host has put you off this server.",
  Replaced: "You are playing in another tab or on another device now. Join to play here instead.",
  Garbled: ({ value }) => [`The server could not read this page (${value}). Reload it.`],
  Stopping: "The server is stopping.",
};

/** @type {(farewell: Wire.Farewell) => Words} */
export const wordFarewell = (farewell) => word(FAREWELLS, farewell);

/** @type {(name: string, me: string, mine: string, theirs: string) => Words} */
const about = (name, me, mine, theirs) => (name === me ? [mine] : [who(name), ` ${theirs}`]);

/** An empty one is shown elsewhere than in the log. @type {Wordings<Wire.Notice>} */
const NOTICES = {
  Sat: ({ name }, me) => about(name, me, "You sit down.", "sits down."),
  Queued: ({ value }, me) => about(value, me, "You wait for a seat.", "waits for a seat."),
  SitsOut: ({ value }, me) => about(value, me, "You sit this game out.", "sits this game out."),
  Watching: ({ value }, me) => about(value, me, "You are watching.", "is watching."),
  Left: ({ value }, me) => about(value, me, "You have left the table.", "has left."),
  Dropped: ({ value }) => say`${value} has lost the connection.`,
  Returned: ({ value }, me) => about(value, me, "You are back.", "is back."),
  Kicked: ({ value }) => say`${value} was kicked.`,
  Banned: ({ value }) => say`The host has put ${value} off the server.`,
  Unbanned: ({ value }) => say`${value} may come back.`,
  Idle: ({ value }, me) =>
    about(value, me, "You have missed two turns.", "has missed two turns, and is not waited for."),
  Handed: ({ seat, to }) => say`${to} takes over seat ${seat + 1}.`,
  Claimed: ({ value }) => say`Somebody on another device asks for the seat of ${value}.`,
  WantsGame: ({ name, seconds }, me) => [
    ...about(name, me, "You are ready.", "is ready."),
    ` The game starts within ${counted(seconds, "second")}.`,
  ],
  GameChanged: ({ value }) => [`Next game: ${describe(value)}`],
  Countdown: "",
  NoGame: ({ value }) => explain(value),
  Paused: ({ value }) => [value ? "The game is paused." : "The game goes on."],
  CutOff: ({ value }) => [
    value ? "Most players have lost the connection, so the game waits." : "The game goes on.",
  ],
  Locked: ({ value }) => [value ? "The table is locked." : "The table is open again."],
  StandingsReset: "The standings start afresh.",
  Muted: ({ name, muted }) => (muted ? say`${name} is muted.` : say`${name} may chat again.`),
  Chat: ({ value }) => [`The host has turned chat ${value ? "on" : "off"}.`],
  Announcement: ({ value }) => say`The host says: ${value}`,
  Host: "You are the host.",
  SeatLost: ({ heir }) =>
    heir
      ? say`While you were away, your seat went to ${heir}.`
      : ["You were away too long to keep your seat."],
  CannotReturn: ({ value }) => ["You cannot go back to your table. ", ...wordDenial(value)],
  Fault: "The table has closed, because something went wrong in the server.",
  PageAt: "",
};

/** @type {(notice: Wire.Notice, me: string) => Words} */
export const wordNotice = (notice, me) => word(NOTICES, notice, me);
