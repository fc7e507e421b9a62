import { DIRECTIONS, Terrain, isStructure } from "#page/board.js";

/** @import { Board } from "#page/board.js" */
/** @typedef {Extract<Reply, { from: number }>} Order */

/** A person's queue of orders, and the tile from which the next one starts. */
export class Orders {
  /** @type {Order[]} */
  queue = [];
  /** The order on its way, until the next turn shows whether it arrived. @type {Order | undefined} */
  sent;
  /** @type {number | undefined} */
  selected;
  /** Whether the next move sends half. */
  half = false;
  /** Only a click on a tile that a click picked is a second one. */
  #isPickedByClick = false;
  #tariff;

  /**
   * @param {number} seat
   * @param {Board} board
   * @param {Tariff | null} tariff
   */
  constructor(seat, board, tariff) {
    this.seat = seat;
    this.board = board;
    this.#tariff = tariff;
    this.select(this.general);
  }

  get general() {
    return this.board.generalOf(this.seat);
  }

  /** Every order that has yet to show on the board. */
  get pending() {
    return this.sent ? [this.sent, ...this.queue] : this.queue;
  }

  /**
   * Turns to a newer `board`. An order that came too late goes back to the head of the queue.
   * @param {Board} board
   * @param {boolean} wasHeard Whether the server had an order for the turn before.
   */
  update(board, wasHeard) {
    if (!wasHeard || board.turn !== this.board.turn + 1) this.queue = this.pending;
    this.sent = undefined;
    this.board = board;
  }

  /** @param {number | undefined} tile */
  select(tile) {
    this.selected = tile;
    this.half = this.#isPickedByClick = false;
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
    if (direction >= 0) this.move(direction);
    else if (tile !== from) this.select(this.#owns(tile) ? tile : undefined);
    else if (this.#isPickedByClick) this.toggleHalf();
    this.#isPickedByClick = tile === this.selected;
  }

  /** @param {number} direction */
  move(direction) {
    const from = this.selected;
    const to = from === undefined ? undefined : this.board.neighbour(from, direction);
    if (from === undefined || to === undefined || this.board.terrain[to] === Terrain.MOUNTAIN) return;
    this.queue.push({ kind: "move", from, to, direction, half: this.half });
    this.select(to);
  }

  /** Queues a castle on the picked tile, and tells whether one can stand there. */
  build() {
    const from = this.selected;
    if (from === undefined || this.priceAt(from) === undefined) return false;
    this.queue.push({ kind: "build", from });
    return true;
  }

  undo() {
    const last = this.queue.pop();
    if (last) this.select(last.from);
  }

  clear() {
    if (this.queue.length > 0) this.select(this.queue[0].from);
    [this.queue, this.sent] = [[], undefined];
  }

  /**
   * What a castle on `tile` will cost once the builds among `earlier` stand, if one can be built there.
   * @param {number} tile
   * @param {Order[]} earlier
   */
  priceAt(tile, earlier = this.pending) {
    const { board } = this;
    const sites = earlier.filter(({ kind }) => kind === "build").map(({ from }) => from);
    const isOpen = board.terrain[tile] === Terrain.PLAIN || board.terrain[tile] === Terrain.FOG;
    if (!this.#tariff || !isOpen || sites.includes(tile)) return undefined;
    const { base, surcharges } = this.#tariff;
    const standing = [...board.terrain.keys()].filter((it) => this.#owns(it) && isStructure(board.terrain[it]));
    return [...standing, ...sites].reduce((price, site) => price + (surcharges[board.distance(tile, site)] ?? 0), base);
  }

  /** The army that the head of the queue lacks, if it is kept waiting. */
  get awaited() {
    const [head] = this.queue;
    if (this.sent || !head || !this.#isPossible(head) || this.#isPaidFor(head)) return undefined;
    return { tile: head.from, army: this.#armyFor(head) };
  }

  /**
   * Makes the first order that can be played now the `sent` one, and returns how many were dropped.
   *
   * Orders that lack only army wait. Moves wait until a later order passes them, and builds until they are paid for.
   */
  sendNext() {
    const { queue } = this;
    const isSaving = (/** @type {Order} */ order) => order.kind === "build" && this.#isPossible(order);
    const next = queue.findIndex((order, index) => {
      const spendsSavings = queue.slice(0, index).some((earlier) => earlier.from === order.from && isSaving(earlier));
      return this.#isPossible(order) && this.#isPaidFor(order) && !spendsSavings;
    });
    if (next >= 0) {
      this.sent = queue[next];
      this.queue = [...queue.slice(0, next).filter(isSaving), ...queue.slice(next + 1)];
    } else {
      const waiting = queue.findIndex((order) => this.#isPossible(order));
      // Bring the selection back from the end of a path that was never walked.
      if (waiting < 0 && this.selected !== undefined && !this.#owns(this.selected)) this.clear();
      this.queue = waiting < 0 ? [] : queue.slice(waiting);
    }
    return queue.length - this.pending.length;
  }

  /** @param {number} tile */
  #owns(tile) {
    return this.board.owner[tile] === this.seat;
  }

  /**
   * Whether `order` could be played with enough army.
   * @param {Order} order
   */
  #isPossible(order) {
    const { terrain } = this.board;
    const fits = order.kind === "move" ? terrain[order.to] !== Terrain.MOUNTAIN : terrain[order.from] === Terrain.PLAIN;
    return fits && this.#owns(order.from);
  }

  /** @param {Order} order */
  #isPaidFor(order) {
    return this.board.army[order.from] >= this.#armyFor(order);
  }

  /** @param {Order} order */
  #armyFor({ kind, from }) {
    return kind === "move" ? 2 : (this.priceAt(from, []) ?? Infinity);
  }
}
