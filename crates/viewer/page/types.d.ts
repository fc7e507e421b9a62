// What the Rust side writes into a page, and what the server sends.

/** `[row, column]`. Everywhere else a tile is its index, row by row. */
type Coordinates = [number, number];
type Measure = "land" | "army" | "castles" | "win";

interface ReplayData {
  height: number;
  width: number;
  players: string[];
  /** The first seat of each seat's team. */
  teams: number[];
  ending: Ending | null;
  /** By seat, at the end. */
  kills: number[];
  /** Whether a kill comes before survival in the places. */
  killsRank: boolean;
  /** By frame. A forfeit gives the last two frames the same turn. */
  turns: number[];
  /** By frame, the tiles that growth does not account for. */
  changes: [tile: number, terrain: number, owner: number, army: number][][];
  /** By frame and seat, in the code that `Recording.reply` reads. */
  replies: number[][];
  /** By frame, what seats sent: a line of chat, or the tile of a ping. */
  signals: [seat: number, sent: string | number, isPublic?: boolean][][];
  /** By seat, the difference of each frame from the one before. A win chance is in thousandths. */
  totals: Record<Measure, number[]>[];
  events: GameEvent[];
  /** The largest first. */
  swings: Swing[];
  /** By seat, its mistakes, if it was reviewed. */
  reviews: (Mark[] | null)[];
  /** The replay's file, quoted for a shell. */
  file: string | null;
  /** Where to ask for a review, a trial of a move or a game. Null in a page that is a plain file. */
  coach: string | null;
  /** The lines that a text position adds to its board, with each frame at which they change. */
  headers: [frame: number, lines: string][];
  /** By seat, the frame from which it sees the whole board. */
  spectatesFrom: (number | null)[];
  minds: Mind[];
  /** Heat layers: a number for each tile, with spaces between. */
  grids: string[];
}

interface Ending {
  winner: number | null;
  reason: string;
  turns: number;
  scores: number[];
  placements: number[];
}

interface GameEvent {
  frame: number;
  kind: "build" | "capture" | "elimination";
  by: number | null;
  from: number | null;
}

/** A fall in the win chance of a seat, between two frames. */
interface Swing {
  frame: number;
  until: number;
  seat: number;
  from: number;
  to: number;
}

/** The league's `[kind, row, column, direction, half]`. */
type Action = number[];

interface Mark {
  turn: number;
  played: Action;
  better: Action;
  label: string;
  text: string;
}

type Reply =
  | { kind: "pass" | "miss" | "quit" }
  | { kind: "build"; from: number }
  | { kind: "move"; from: number; to: number; direction: number; half: boolean };

interface Mind {
  seat: number;
  /** The player that was asked afterwards, if these are not the seat's own thoughts. */
  by: string | null;
  thoughts: (Thought | null)[];
}

interface Thought {
  plan: string;
  value: number;
  heat: [name: string, grid: number][];
  rivals?: { plan: string; value: number }[];
  arrows?: { name: string; steps: [Coordinates, Coordinates][] }[];
  notes?: string[];
  phases?: { name: string; micros: number }[];
  generals?: { seat: number; tile: Coordinates; probability: number }[];
}

interface Invitation {
  socket: string;
  replay: string;
  conclusion: string;
  paceMillis: number;
  seat: number;
  players: string[];
  teams: number[];
  /** Null in a game without building. */
  tariff: Tariff | null;
  /** How long the page may be away before that is a surrender. Null where it never is. */
  secondsHeld: number | null;
  killsRank: boolean;
  missesToForfeit: number | null;
}

/** A castle's price, and what each of the builder's structures adds to it, by its distance. */
interface Tariff {
  base: number;
  surcharges: number[];
}

interface Observation {
  type: "observation";
  turn: number;
  eliminated: boolean;
  afk_warning?: boolean;
  last_move_executed: boolean | null;
  last_build_executed: boolean | null;
  type_grid: number[][];
  visible_owner_grid: number[][];
  army_grid: number[][];
  public_scores: { army: number[]; land: number[]; eliminated: boolean[] };
}

interface News {
  departures: Departure[];
  trades: { seats: [number, number]; turn: number }[];
  /** How many turns in a row each seat has missed. */
  silences: number[];
}

interface Departure {
  seat: number;
  turn: number;
  cause: "captured" | "inactive" | "left";
  by: number | null;
}

interface Conclusion {
  ending: Ending;
  type_grid: number[][];
  owner_grid: number[][];
  army_grid: number[][];
  land: number[];
  army: number[];
  kills: number[];
  news: News;
  /** Where to ask for another game. */
  rematch: string | null;
}

type ServerMessage =
  | Observation
  | ({ type: "news" } & News)
  | ({ type: "conclusion" } & Conclusion)
  | { type: "hello" | "error" | "final" | "failure" };

/** A layer's values, and the ends of its scale. */
interface Heat {
  name: string;
  values: number[];
  low: number;
  high: number;
}

/** What is drawn over the tiles. */
interface Overlays {
  heat?: Heat;
  arrows: { steps: [from: number, to: number][]; colour: string; isHalf?: boolean; isBold?: boolean }[];
  rings: { tile: number; colour: string; label?: string; reach?: number }[];
  selected?: number;
  /** The tile that zooming keeps in view. */
  focus?: number;
  /** What to add to the description of a tile. */
  remark?: (tile: number) => string | undefined;
}

interface Navigator {
  /** Only in Chromium. */
  keyboard?: { getLayoutMap(): Promise<Iterable<[code: string, label: string]>> };
}
