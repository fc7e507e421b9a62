import { Board } from "#page/board.js";

/** Any frame is at most this many steps from a stored board. */
const FRAMES_PER_CHECKPOINT = 64;
/** @type {Measure[]} */
export const COUNTS = ["land", "army", "castles"];

/** A replay in which any frame can be reached quickly. */
export class Recording {
  /** Made as they are first passed, so that a long game opens as fast as a short one. @type {Board[]} */
  #checkpoints = [];
  /** The board that was asked for last. @type {{ frame: number, board: Board } | undefined} */
  #latest;

  /** @param {ReplayData} data */
  constructor(data) {
    this.data = data;
    this.lastFrame = data.turns.length - 1;
    /** By seat, each measure at each frame. */
    this.totals = data.totals.map(({ land, army, castles, win }) => ({
      land: runningSums(land),
      army: runningSums(army),
      castles: runningSums(castles),
      win: runningSums(win).map((thousandths) => thousandths / 1000),
    }));
    this.eliminations = data.events.filter((event) => event.kind === "elimination");
    this.#checkpoints.push(this.#apply(new Board(data.height, data.width), 0));
  }

  /** @param {number} frame */
  boardAt(frame) {
    const checkpoint = Math.min(Math.floor(frame / FRAMES_PER_CHECKPOINT), this.#checkpoints.length - 1);
    let start = { frame: checkpoint * FRAMES_PER_CHECKPOINT, board: this.#checkpoints[checkpoint] };
    if (this.#latest && this.#latest.frame > start.frame && this.#latest.frame <= frame) start = this.#latest;
    const board = start.board.clone();
    for (let next = start.frame + 1; next <= frame; next++) {
      this.#apply(board, next);
      if (next === this.#checkpoints.length * FRAMES_PER_CHECKPOINT) this.#checkpoints.push(board.clone());
    }
    this.#latest = { frame, board };
    return board;
  }

  /**
   * The first frame of `turn`, or the nearest that the game has.
   * @param {number} turn
   */
  frameOf(turn) {
    const frame = this.data.turns.findIndex((reached) => reached >= turn);
    return frame < 0 ? this.lastFrame : frame;
  }

  /**
   * @param {number} seat
   * @param {number} frame
   */
  isOut(seat, frame) {
    return this.totals[seat].land[frame] === 0 || this.eliminations.some((it) => it.from === seat && it.frame <= frame);
  }

  /**
   * How `seat` answered `frame`. Nobody answers the last.
   * @param {number} seat
   * @param {number} frame
   * @returns {Reply}
   */
  reply(seat, frame) {
    const code = this.data.replies[frame]?.[seat] ?? -1;
    if (code < 0) return { kind: /** @type {const} */ (["pass", "miss", "quit"])[-code - 1] };
    const [from, direction] = [code >> 4, code & 3];
    if (code & 8) return { kind: "build", from };
    const to = this.#checkpoints[0].neighbour(from, direction) ?? from;
    return { kind: "move", from, to, direction, half: Boolean(code & 4) };
  }

  /**
   * Turns the board of the frame before into that of `frame`.
   * @param {Board} board
   * @param {number} frame
   */
  #apply(board, frame) {
    board.advanceTo(this.data.turns[frame]);
    for (const [tile, terrain, owner, army] of this.data.changes[frame]) {
      board.terrain[tile] = terrain;
      board.owner[tile] = owner;
      board.army[tile] = army;
    }
    return board;
  }
}

/** @param {number[]} differences */
function runningSums(differences) {
  const sums = new Float64Array(differences);
  for (let index = 1; index < sums.length; index++) sums[index] += sums[index - 1];
  return sums;
}
