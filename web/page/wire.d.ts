// The messages, as the page's codec gives them. It is written from the Rust types, by
// `BLESS=1 cargo test -p switch-web`.

declare namespace Wire {
  type Action =
    | { is: "classic"; value: Pass }
    | { is: "sets"; value: Pass }
    | { is: "mines"; value: MinesAction }
    | { is: "race"; value: MinesAction }
    | { is: "shed"; value: ShedAction };
  type Advice = { cell: [number, number]; risk: number; reason: string; numbers: Array<[number, number]>; mines: Array<[number, number]> };
  type Aftermath = { mines: Array<[number, number]>; blasts: Array<[Seat, [number, number]]>; cleared: boolean; millis: number; bbbv: number; hints: number };
  type Answer =
    | { is: "Tables"; tables: Array<TableLine>; more: number | null }
    | { is: "Who"; people: Array<Whereabouts>; more: string | null }
    | { is: "Overview"; value: Overview }
    | { is: "History"; value: Array<GameSummary> }
    | { is: "Replayed"; value: Event }
    | { is: "Top"; value: Rankings }
    | { is: "Merged"; value: number }
    | { is: "Meaning"; value: Meaning };
  type Began = { lineup: Lineup; seat: Seat | null; dealt: Dealt };
  type BestTime = { level: string; place: number; name: string; millis: number; own: boolean };
  type ClientMessage =
    | { is: "Hello"; value: Hello }
    | { is: "Request"; value: [number, Request] }
    | { is: "Reveal"; secret: Secret; next: Digest }
    | { is: "Ping" }
    | { is: "Unattended" }
    | { is: "Quit" };
  type Cursor = { key: string; seat: Seat | null; events: number };
  type Dealt =
    | { is: "classic"; value: Holding }
    | { is: "sets"; value: Holding }
    | { is: "mines" }
    | { is: "race" }
    | { is: "shed"; value: ShedDealt };
  type Denied =
    | { is: "Move"; value: Refusal }
    | { is: "GameOver" }
    | { is: "OtherGame" }
    | { is: "NoHints" }
    | { is: "BadOptions"; value: string }
    | { is: "BadSeats"; kind: Kind; seats: number }
    | { is: "TooFewPlayers"; kind: Kind; players: number }
    | { is: "CannotGoPrivate" }
    | { is: "NoSuchTable" }
    | { is: "TooManyTables" }
    | { is: "Full"; value: number }
    | { is: "NoFreeSeat" }
    | { is: "Locked"; value: number }
    | { is: "Banned"; value: number }
    | { is: "AlreadyThere" }
    | { is: "MidGame" }
    | { is: "InLobby" }
    | { is: "AtConsole" }
    | { is: "Watching"; value: TableRef }
    | { is: "NotOwner"; value: string }
    | { is: "OwnerFirst"; owner: string; seconds: number }
    | { is: "StandingIn"; value: string }
    | { is: "NotHost" }
    | { is: "WrongKey" }
    | { is: "Playing" }
    | { is: "NotPlaying" }
    | { is: "Paused" }
    | { is: "NoBots" }
    | { is: "Nobody"; value: string }
    | { is: "NotBanned"; value: string }
    | { is: "NoClaim"; value: string }
    | { is: "Unkickable" }
    | { is: "NoSuchSeat"; value: Seat }
    | { is: "SeatInUse"; value: Seat }
    | { is: "NotWatching"; value: string }
    | { is: "SecondSeat"; value: string }
    | { is: "ChatOff" }
    | { is: "Muted" }
    | { is: "ChatLength" }
    | { is: "TooFast" }
    | { is: "Unsure" }
    | { is: "NoRecords" }
    | { is: "NoSuchGame"; value: number }
    | { is: "NoSuchRecord"; value: string }
    | { is: "RecordsFailed"; value: string }
    | { is: "Fault" };
  type Dial = { run: number; attempt: number; sent: number };
  type Digest = Array<number>;
  type Direction = "Up" | "Down";
  type Effect =
    | { is: "Called" }
    | { is: "Raised"; value: number }
    | { is: "Cancelled" }
    | { is: "Skipped"; value: Seat }
    | { is: "Turned" };
  type Ending = { outcome: Outcome; shown: Shown; secrets: Secrets | null };
  type Event =
    | { is: "Began"; value: Began }
    | { is: "Step"; value: Step }
    | { is: "Handed"; seat: Seat; to: string }
    | { is: "Ended"; value: Ending };
  type Farewell =
    | { is: "BadName"; value: string }
    | { is: "NameTaken"; value: string }
    | { is: "NotAdmitted"; value: string }
    | { is: "Denied"; value: Denied }
    | { is: "Full" }
    | { is: "NotLocal" }
    | { is: "GameGone" }
    | { is: "Kicked" }
    | { is: "Banned" }
    | { is: "Replaced" }
    | { is: "Garbled"; value: string }
    | { is: "Stopping" };
  type Field = { size: Array<number>; placement: Placement | null };
  type GameSummary = { id: number; ended: number; settings: Settings; players: Array<string>; outcome: Outcome; own: Seat | null };
  type Hand = Array<number>;
  type Hello = { name: string; token: Secret; device: Secret; dial: Dial; commitment: Digest | null; wish: Wish; seen: Cursor | null };
  type Holding = { hand: Hand; points: number; bonuses: Array<[number, number]> };
  type Kind = "classic" | "sets" | "mines" | "race" | "shed";
  type Leftover = { hand: Array<number>; points: number };
  type Lineup = { key: string; settings: Settings; players: Array<string>; first: Seat; seeded: boolean };
  type Meaning =
    | { is: "Request"; value: Request }
    | { is: "Lines"; value: Array<string> }
    | { is: "Players" }
    | { is: "Standings" }
    | { is: "Rules"; value: Kind | null }
    | { is: "Quit" }
    | { is: "Mistake"; value: string };
  type MinesAction =
    | { is: "Step"; value: [number, number] }
    | { is: "Flag"; cell: [number, number]; set: boolean }
    | { is: "Chord"; value: [number, number] };
  type MinesRefusal =
    | { is: "Out" }
    | { is: "OffField"; cell: [number, number]; rows: number; cols: number }
    | { is: "Flagged"; value: [number, number] }
    | { is: "FlagOnOpen"; value: [number, number] }
    | { is: "ChordOnHidden"; value: [number, number] }
    | { is: "ChordFlags"; cell: [number, number]; number: number; flags: number }
    | { is: "TooManyNotes"; value: number }
    | { is: "HintTooHard" }
    | { is: "NothingToHint" }
    | { is: "Unlaid"; value: Array<number> }
    | { is: "LayoutGone" };
  type MinesStep =
    | { is: "Opening"; at: [number, number]; patch: Patch }
    | { is: "Opened"; seat: Seat; millis: number; at: [number, number]; patch: Patch }
    | { is: "Flagged"; seat: Seat; millis: number; at: [number, number]; set: boolean }
    | { is: "Exploded"; seat: Seat; millis: number; at: [number, number] }
    | { is: "Hinted"; seat: Seat; advice: Advice | null }
    | { is: "Gained"; seat: Seat; cells: number }
    | { is: "Out"; seat: Seat; by_mine: boolean };
  type NoOptions = {  };
  type Notice =
    | { is: "Sat"; name: string; seat: Seat }
    | { is: "Queued"; value: string }
    | { is: "SitsOut"; value: string }
    | { is: "Watching"; value: string }
    | { is: "Left"; value: string }
    | { is: "Dropped"; value: string }
    | { is: "Returned"; value: string }
    | { is: "Kicked"; value: string }
    | { is: "Banned"; value: string }
    | { is: "Unbanned"; value: string }
    | { is: "Idle"; value: string }
    | { is: "Handed"; seat: Seat; to: string }
    | { is: "Claimed"; value: string }
    | { is: "WantsGame"; name: string; seconds: number }
    | { is: "GameChanged"; value: Settings }
    | { is: "Countdown"; value: number }
    | { is: "NoGame"; value: Refusal }
    | { is: "Paused"; value: boolean }
    | { is: "CutOff"; value: boolean }
    | { is: "Locked"; value: boolean }
    | { is: "StandingsReset" }
    | { is: "Muted"; name: string; muted: boolean }
    | { is: "Chat"; value: boolean }
    | { is: "Announcement"; value: string }
    | { is: "Host" }
    | { is: "SeatLost"; table: TableRef; heir: string | null }
    | { is: "CannotReturn"; value: Denied }
    | { is: "Fault" }
    | { is: "PageAt"; value: string };
  type Occupant = { name: string; presence: Presence; wins: number; ready: boolean; claimed: boolean };
  type Offer =
    | { is: "classic"; value: SwitchOffer }
    | { is: "sets"; value: SwitchOffer }
    | { is: "mines" }
    | { is: "race" }
    | { is: "shed"; value: ShedOffer };
  type Options = { rounds: number | null; size: Array<number> | null; placement: Placement | null };
  type Order = { kind: Kind | null; options: Options; seats: number | null; private: boolean };
  type Outcome = { seats: Array<SeatResult>; winners: Array<Seat> };
  type Overview = { people: number; tables: number; lines: Array<TableLine> };
  type Pass = { round: number; card: number };
  type Patch = Array<Run>;
  type Phase = "waiting" | "dealing" | "playing";
  type Place =
    | { is: "Lobby" }
    | { is: "Seated"; value: Seat }
    | { is: "Queued" }
    | { is: "Watching" };
  type Placement = "no-guess" | "opening" | "anywhere";
  type Position = { top: number; suit: Suit; owed: number; direction: Direction; next: Seat; turns: number };
  type Presence = "here" | "idle" | "away" | "left" | "bot";
  type Query =
    | { is: "History"; before: number | null; own: boolean }
    | { is: "Replay"; value: number }
    | { is: "Top"; from: number };
  type Queuer = { name: string; presence: Presence; ready: boolean; plays_next: boolean };
  type Rankings = { ratings: Array<Rating>; times: Array<BestTime>; more: number | null };
  type Rating = { game: Kind; place: number; name: string; rating: number; games: number; wins: number; own: boolean };
  type Refusal =
    | { is: "classic"; value: SwitchRefusal }
    | { is: "sets"; value: SwitchRefusal }
    | { is: "mines"; value: MinesRefusal }
    | { is: "race"; value: MinesRefusal }
    | { is: "shed"; value: ShedRefusal };
  type Request =
    | { is: "Act"; game: string; action: Action }
    | { is: "Hint"; game: string }
    | { is: "Start"; after: number | null; table: number | null }
    | { is: "Again"; after: number }
    | { is: "Here" }
    | { is: "Say"; value: string }
    | { is: "Tables"; from: number }
    | { is: "Who"; from: string }
    | { is: "New"; value: Order }
    | { is: "Game"; order: Order; table: number | null }
    | { is: "Join"; value: TableRef | null }
    | { is: "Watch"; value: TableRef }
    | { is: "Leave" }
    | { is: "Bot"; table: number | null }
    | { is: "Query"; value: Query }
    | { is: "Kick"; value: string }
    | { is: "Unban"; value: string }
    | { is: "Pause"; on: boolean; table: number | null }
    | { is: "Lock"; on: boolean; table: number | null }
    | { is: "Give"; seat: Seat; to: string }
    | { is: "Admit"; name: string; allow: boolean }
    | { is: "ResetStandings"; table: number | null }
    | { is: "Host"; value: Secret }
    | { is: "Mute"; name: string; muted: boolean }
    | { is: "Chat"; value: boolean }
    | { is: "Announce"; value: string }
    | { is: "Merge"; from: string; into: string }
    | { is: "Overview" }
    | { is: "Interpret"; value: string };
  type Rounds = { rounds: number };
  type Run = { skip: number; count: number; number: number };
  type Seal = { lineup: Lineup; server: Digest; seats: Array<Digest | null> };
  type Seat = number;
  type SeatResult = { score: number; place: number; automatic: number };
  type Secret = Array<number>;
  type Secrets = { server: Secret; seats: Array<Secret | null> };
  type ServerMessage =
    | { is: "Welcome"; value: string }
    | { is: "Claiming"; seconds: number }
    | { is: "Ready" }
    | { is: "Placed"; value: Place }
    | { is: "Table"; value: TableInfo }
    | { is: "Standings"; value: Array<Standing> }
    | { is: "Notice"; value: Notice }
    | { is: "Chat"; from: string; text: string }
    | { is: "Seal"; value: Seal }
    | { is: "Event"; value: Event }
    | { is: "Turn"; value: Turn }
    | { is: "Answer"; value: Answer }
    | { is: "Done"; value: number }
    | { is: "Refused"; value: [number, Denied] }
    | { is: "Pong" }
    | { is: "Bye"; value: Farewell };
  type Settings =
    | { is: "classic"; value: Rounds }
    | { is: "sets"; value: Rounds }
    | { is: "mines"; value: Field }
    | { is: "race"; value: Field }
    | { is: "shed"; value: NoOptions };
  type ShedAction =
    | { is: "Play"; turn: number; card: number; call: Suit | null }
    | { is: "Draw"; turn: number };
  type ShedDealt = { hand: Array<number>; each: number; stock: number; position: Position };
  type ShedOffer = { turn: number; points: number; playable: Array<[number, Effect | null]>; draw: number | null };
  type ShedRefusal =
    | { is: "NotYourTurn" }
    | { is: "TurnOver" }
    | { is: "NotHeld"; value: number }
    | { is: "NoMatch"; card: number; top: number; suit: Suit }
    | { is: "Owing"; card: number; top: number; owed: number }
    | { is: "NoCall"; value: number }
    | { is: "NeedlessCall"; value: number };
  type ShedStep =
    | { is: "Played"; seat: Seat; card: number; effect: Effect | null; left: number; position: Position; automatic: boolean }
    | { is: "Drew"; seat: Seat; due: number; count: number; cards: Array<number> | null; reshuffled: boolean; stock: number; left: number; position: Position; automatic: boolean };
  type Shown =
    | { is: "classic"; value: Array<Holding> }
    | { is: "sets"; value: Array<Holding> }
    | { is: "mines"; value: Aftermath }
    | { is: "race"; value: Aftermath }
    | { is: "shed"; value: Array<Leftover> };
  type Standing = { name: string; points: number; games: number; wins: number };
  type Step =
    | { is: "classic"; value: SwitchStep }
    | { is: "sets"; value: SwitchStep }
    | { is: "mines"; value: MinesStep }
    | { is: "race"; value: MinesStep }
    | { is: "shed"; value: ShedStep };
  type Suit = "CLUBS" | "DIAMONDS" | "HEARTS" | "SPADES";
  type SwitchOffer = { score: number; passable: Array<number> };
  type SwitchRefusal =
    | { is: "NoChoices" }
    | { is: "RoundOver"; value: number }
    | { is: "AlreadyChosen"; value: number }
    | { is: "NotHeld"; value: number }
    | { is: "JustReceived"; value: number };
  type SwitchStep =
    | { is: "Round"; value: number }
    | { is: "Chose"; seat: Seat; card: number | null; automatic: boolean }
    | { is: "Switched"; from: Seat; card: number };
  type TableInfo = { id: number; code: string | null; settings: Settings; seats: number; deals_when_full: boolean; players: Array<Occupant>; queue: Array<Queuer>; watchers: Array<string>; more_watchers: boolean; banned: Array<string>; owner: string | null; phase: Phase; paused: boolean; cut_off: boolean; locked: boolean; games: number };
  type TableLine = { id: number; settings: Settings; players: number; seats: number; owner: string | null; phase: Phase; paused: boolean; locked: boolean; private: boolean; waiting_for: Array<string>; progress: number | null };
  type TableRef =
    | { is: "Number"; value: number }
    | { is: "Code"; value: string };
  type Turn = { clock: number; awaited: Array<Seat>; time_left: number | null; offer: Offer | null };
  type Whereabouts = { name: string; table: number | null; place: Place; connected: boolean };
  type Wish =
    | { is: "AnySeat" }
    | { is: "Lobby" }
    | { is: "Join"; value: TableRef }
    | { is: "Watch"; value: TableRef }
    | { is: "Back"; table: TableRef; watching: boolean; mid_game: boolean }
    | { is: "Console" };
}
