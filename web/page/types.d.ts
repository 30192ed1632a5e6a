// The frames that the server sends: see src/frame.rs and src/state.rs. Seats count from 0.

type Kind = "classic" | "sets" | "mines" | "race";
type Phase = "waiting" | "dealing" | "playing";
/** A rank and a suit's letter, such as `10H`. */
type Card = string;

interface Occupant {
  name: string;
  presence: "here" | "idle" | "away" | "left" | "bot";
  wins: number;
}

interface Table {
  id: number;
  reference: string;
  kind: Kind;
  settings: string;
  players: Occupant[];
  queue: string[];
  fewest: number;
  most: number;
  deals_when_full: boolean;
  owner: number | null;
  seat: number | null;
  queued: boolean;
  phase: Phase;
  paused: boolean;
  locked: boolean;
  games: number;
}

interface Cards {
  round: number;
  rounds: number;
  hand: Card[];
  points: number;
  passable: Card[];
  choice: Card | null;
  choosing: number[];
  received: (Card | null)[];
}

interface Field {
  rows: number;
  cols: number;
  mines: number;
  flags: number;
  opened: number[];
  out: number[];
  last: number | null;
}

interface Game {
  key: string;
  players: string[];
  seat: number | null;
  over: boolean;
  cards: Cards | null;
  field: Field | null;
}

interface Clock {
  seconds: number;
  turn: number | null;
}

interface Listed {
  table: number;
  game: Kind;
  settings: string;
  players: number;
  seats: number;
  phase: Phase;
  locked: boolean;
  owner: string | null;
}

interface Past {
  id: number;
  ended: string;
  game: Kind;
  settings: string;
  players: string[];
  winners: string[];
}

interface Outcome {
  event: "result";
  players: { name: string; score: number; hand?: Card[] }[];
  winners: string[];
  cleared?: boolean;
  millis?: number;
}

interface Rankings {
  event: "top";
  ratings: { game: Kind; name: string; rating: number; games: number; wins: number }[];
  times: { level: string; name: string; millis: number }[];
}

/** A line of the client's JSON output. Only the facts that the page reads are listed. */
type Told = { text: string; replay?: true } & (
  | Outcome
  | Rankings
  | { event: "switch"; from: string; to: string; card: Card }
  | { event: "chat"; from: string; message: string }
  | { event: "tables"; tables: Listed[]; more: number | null }
  | { event: "history"; games: Past[] }
  | { event: "error"; message: string }
  | { event: "dealt" | "hint" | "notice" }
);

interface Frame {
  welcome?: { name: string; home: string };
  table?: Table | null;
  game?: Game | null;
  clock?: Clock;
  tiles?: string;
  changes?: [number, string][];
  reports?: Told[];
  bye?: "quit" | "name" | "refused" | "kicked" | "replaced" | "lost";
  text?: string;
}

/** Who a tab plays as, and where it asks to be. See src/visit.rs. */
interface Visit {
  name: string;
  table: string | null;
  watch: boolean;
  back: boolean;
  watched?: string;
}

/** All that the frames so far add up to. */
interface State {
  name: string;
  home: string;
  table: Table | null;
  game: Game | null;
  clock: Clock;
  outcome: Outcome | null;
}
