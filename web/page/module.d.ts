// What the shell and a game's module promise each other. The module is the default export of
// `games/src/GAME/page/main.js`. It is handed its own game's values, out of their `Wire` wrappers.

/** Strings become text nodes, and whatever is false is left out. */
type Child = Node | string | false | null | undefined;
type Words = Child[];

/** A game's own types, from `Wire`. */
interface GameTypes {
  settings: unknown;
  action: unknown;
  refusal: unknown;
  dealt: unknown;
  step: unknown;
  offer: unknown;
  shown: unknown;
}

interface GameModule<T extends GameTypes = GameTypes> {
  /** A few words to follow the game's title, such as "8 rounds". */
  describe(settings: T["settings"]): string;
  /** Why a move was refused, or no game could be laid. */
  explain(refusal: T["refusal"]): string;
  /** Labelled fields for a new game, and the options that they now hold. */
  options(): { fields: HTMLElement[]; read(): Partial<Wire.Options> };
  /** How the page is worked, shown under the game's rules. */
  controls: string;
  /** Begins one game. A live game and a replay can be open at once, so a scene uses no ids. */
  open(stage: Stage<T>): Scene<T>;
}

/** What a scene is given when it opens. */
interface Stage<T extends GameTypes = GameTypes> {
  /** One module may serve several games. */
  kind: Wire.Kind;
  settings: T["settings"];
  dealt: T["dealt"];
  /** By seat. A name changes in place when its seat changes hands. */
  players: string[];
  /** Null for a watcher, and in a replay. */
  seat: number | null;
  isReplay: boolean;
  /** Sends a move, once, however the link behaves. The scene is drawn before this returns. */
  act(action: T["action"]): void;
  /** Asks for a hint. */
  hint(): void;
  /** Asks for the scene to be drawn again. */
  redraw(): void;
  /** What was last given to `keep` in this game and tab, even before a reload; or else null. */
  kept: unknown;
  /** Stores plain data, such as a mode or a scroll position. */
  keep(value: unknown): void;
}

/**
 * A scene outlives reconnections. After a reload, or a step back in a replay, a new one is told the
 * game from its start, and is drawn only when it has caught up.
 */
interface Scene<T extends GameTypes = GameTypes> {
  /** It fills a box whose size, in pixels, is in the CSS lengths `--w` and `--h`. */
  element: HTMLElement;
  /** Takes in one step without drawing it, and may return a line for the log. */
  apply(step: T["step"]): Words | undefined;
  /** Takes in the end, and says how to show the result. */
  end(outcome: Wire.Outcome, shown: T["shown"]): Summary;
  /** Called with `element` in the document: after any change, and each second of a running game. */
  draw(now: Now<T>): Prompt;
  /** Puts the keyboard's focus where the play is, without scrolling. */
  focus(): void;
  /** The scene will not be drawn again. */
  close(): void;
}

/** Where the game stands. */
interface Now<T extends GameTypes = GameTypes> {
  /** The seats that may move. None while the game is paused, over or replayed. */
  awaited: number[];
  /** What this seat holds, scores and may do, as of the latest turn. */
  offer: T["offer"] | null;
  /** The game's clock, in milliseconds. */
  clock: number;
  /** Milliseconds until the table moves for those awaited. Null if it waits, or nobody is timed. */
  timeLeft: number | null;
  /** Moves that are on their way, oldest first. Each leaves after its steps, or when refused. */
  pending: T["action"][];
  /** By seat. Empty in a replay. */
  occupants: Wire.Occupant[];
  /** The steps since the last drawing have only just happened, so they may be animated. */
  isLive: boolean;
  /** False while a finger may still be tapping: nothing new should be live yet. */
  isSteady: boolean;
}

/** The shell shows this under a live scene. Its own words win when the table is paused, say. */
interface Prompt {
  /** What to do, or who is waited for. It is read aloud when it changes. */
  words: Words;
  /** Small print, such as the round; or what has happened, such as a move made for the player. */
  note?: Words;
  /** The player must choose now: the tab's title says so, and an open sheet gives way. */
  isYourTurn?: boolean;
}

/** The shell draws the result: a heading, then each player's place and name, with these. */
interface Summary {
  /** In place of "Ann wins", "You win!" or "Ann and Bo tie". */
  heading?: Words;
  /** Under the heading: who hit the mine, or how a tie was broken. */
  note?: Words;
  /** Such as "127 points". */
  score(seat: number): Words;
  /** Such as the final hand, and the sum behind its score. */
  detail?(seat: number): Words;
  /** The scene stays in view, and is still drawn, beside a small result. */
  keepsScene?: boolean;
}
