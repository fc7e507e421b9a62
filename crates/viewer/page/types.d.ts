// What the Rust side writes into a page, and what the league's server sends.

/** `[row, column]`. Everywhere else a tile is its index, row by row. */
type Coordinates = [number, number];
type Measure = "land" | "army" | "castles";

interface ReplayData {
  height: number;
  width: number;
  players: string[];
  /** The first seat of each seat's team. */
  teams: number[];
  ending: { winner: number | null; reason: string; turns: number } | null;
  /** By frame. A forfeit gives the last two frames the same turn. */
  turns: number[];
  /** By frame, the tiles that growth does not account for. */
  changes: [tile: number, terrain: number, owner: number, army: number][][];
  /** By frame and seat, in the code that `Recording.reply` reads. */
  replies: number[][];
  /** By frame, what seats sent their allies: a line of chat, or the tile of a ping. */
  signals: [seat: number, sent: string | number][][];
  /** By seat, the difference of each frame from the one before. */
  totals: Record<Measure, number[]>[];
  events: GameEvent[];
  minds: Mind[];
  /** Heat layers: a number for each tile, with spaces between. */
  grids: string[];
}

interface GameEvent {
  frame: number;
  kind: "build" | "capture" | "elimination";
  by: number | null;
  from: number | null;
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
  paceMillis: number;
  teams: number[];
  building: boolean;
  surrender: boolean;
}

interface Observation {
  type: "observation";
  slot: number;
  turn: number;
  eliminated: boolean;
  afk_warning?: boolean;
  height: number;
  width: number;
  type_grid: number[][];
  /** 0 for nobody, or the seat plus 1. */
  visible_owner_grid: number[][];
  army_grid: number[][];
  build_cost_grid?: number[][];
  public_scores: { army: number[]; land: number[]; eliminated: boolean[] };
  events?: { tick: number; text: string }[];
}

type ServerMessage =
  | { type: "hello"; slot: number; players: string[] }
  | Observation
  | { type: "error"; message: string }
  | { type: "final"; result: { winner: number; reason: string; turns: number } }
  | { type: "failure" };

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
  arrows: { steps: [from: number, to: number][]; colour: string; isHalf?: boolean }[];
  rings: { tile: number; colour: string; label?: string }[];
  selected?: number;
}
