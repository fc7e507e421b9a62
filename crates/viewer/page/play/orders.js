import { DIRECTIONS, Terrain } from "#page/board.js";

/** @import { Board } from "#page/board.js" */
/** @typedef {Extract<Reply, { from: number }>} Order */

/** A person's queue of orders, and the tile from which the next one starts. */
export class Orders {
  /** @type {Order[]} */
  queue = [];
  /** @type {number | undefined} */
  selected;
  /** Whether the next move sends half. */
  half = false;

  /**
   * @param {number} seat
   * @param {Board} board The newest view, which the owner of this keeps up to date.
   */
  constructor(seat, board) {
    this.seat = seat;
    this.board = board;
    this.selectGeneral();
  }

  /** @param {number | undefined} tile */
  select(tile) {
    this.selected = tile;
    this.half = false;
  }

  selectGeneral() {
    const { terrain, owner } = this.board;
    const general = terrain.findIndex((terrain, tile) => terrain === Terrain.GENERAL && owner[tile] === this.seat);
    this.select(general < 0 ? undefined : general);
  }

  toggleHalf() {
    this.half = !this.half && this.selected !== undefined;
  }

  /**
   * As on generals.io: a neighbour is a move, the same tile again is half, and any other tile of one's own is picked.
   * @param {number} tile
   */
  click(tile) {
    const from = this.selected;
    const direction = DIRECTIONS.findIndex((_, way) => from !== undefined && this.board.neighbour(from, way) === tile);
    if (tile === from) this.toggleHalf();
    else if (direction >= 0) this.move(direction);
    else this.select(this.board.owner[tile] === this.seat ? tile : undefined);
  }

  /** @param {number} direction */
  move(direction) {
    const from = this.selected;
    const to = from === undefined ? undefined : this.board.neighbour(from, direction);
    if (from === undefined || to === undefined || this.board.terrain[to] === Terrain.MOUNTAIN) return;
    this.queue.push({ kind: "move", from, to, direction, half: this.half });
    this.select(to);
  }

  build() {
    if (this.selected !== undefined) this.queue.push({ kind: "build", from: this.selected });
  }

  undo() {
    const last = this.queue.pop();
    if (last) this.select(last.from);
  }

  clear() {
    if (this.queue.length > 0) this.select(this.queue[0].from);
    this.queue = [];
  }

  /**
   * Takes the first order that can be played now. Those before it are dropped, and cost no turn.
   * @param {number[]} prices What a castle costs on each tile, or 0 where none can be built.
   */
  takeNext(prices) {
    const { owner, army, terrain } = this.board;
    const canPlay = (/** @type {Order} */ order) =>
      owner[order.from] === this.seat &&
      (order.kind === "move"
        ? army[order.from] > 1 && terrain[order.to] !== Terrain.MOUNTAIN
        : prices[order.from] > 0 && army[order.from] >= prices[order.from]);
    const index = this.queue.findIndex(canPlay);
    if (index >= 0) return this.queue.splice(0, index + 1).at(-1);
    // Bring the selection back from the end of a path that was never walked.
    if (this.queue.length > 0 && this.selected !== undefined && owner[this.selected] !== this.seat) this.clear();
    this.queue = [];
    return undefined;
  }
}
