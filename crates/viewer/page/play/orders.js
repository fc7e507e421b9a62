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
  /** Only a click on a tile that a click picked, and no move reached, is a second one. */
  #isPickedByClick = false;
  #sentOn = 0;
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
    if (!wasHeard || board.turn !== this.#sentOn + 1) this.queue = this.pending;
    this.sent = undefined;
    this.board = board;
  }

  /** What outlives a reload. */
  toJSON() {
    return { queue: this.queue, sent: this.sent, sentOn: this.#sentOn, selected: this.selected };
  }

  /** @param {ReturnType<Orders["toJSON"]>} saved */
  restore({ queue, sent, sentOn, selected }) {
    [this.queue, this.sent, this.#sentOn] = [queue, sent, sentOn];
    this.select(selected);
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
    this.#isPickedByClick = direction < 0 && tile === this.selected;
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
    if (!this.#tariff || !this.#isOpen(tile) || sites.includes(tile)) return undefined;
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
   * Makes the first order that can be played now the `sent` one. Returns how many were dropped, and a mountain that
   * was in their way.
   *
   * Orders that lack only army wait. Moves wait until a later order passes them, and builds until they are paid for.
   */
  sendNext() {
    const before = this.queue;
    const blocked = before.find((order) => order.kind === "move" && !this.#fits(order));
    const queue = this.#reachable();
    const next = queue.findIndex((order, index) => {
      const isHeld = queue.slice(0, index).some((earlier) => this.#holdsBack(earlier, order));
      return this.#isPossible(order) && this.#isPaidFor(order) && !isHeld;
    });
    [this.sent, this.#sentOn] = [next < 0 ? undefined : queue[next], this.board.turn];
    this.queue = queue.filter((order, index) => index > next || (index < next && this.#isSaving(order)));

    // Bring the selection back from the end of a path that will never be walked.
    const dropped = before.filter((order) => !this.pending.includes(order));
    const { selected } = this;
    const isReached = this.pending.some((order) => order.kind === "move" && order.to === selected);
    if (dropped.length > 0 && selected !== undefined && !this.#owns(selected) && !isReached) {
      this.select(dropped[0].from);
    }
    return { dropped: dropped.length, mountain: blocked?.kind === "move" ? blocked.to : undefined };
  }

  /** The queue without the orders that do not fit the ground, or start where no order before them leads. */
  #reachable() {
    const reached = new Set();
    return this.queue.filter((order) => {
      const isKept = this.#fits(order) && (this.#owns(order.from) || reached.has(order.from));
      if (isKept && order.kind === "move") reached.add(order.to);
      return isKept;
    });
  }

  /** @param {Order} order */
  #isSaving(order) {
    return order.kind === "build" && this.#isPossible(order);
  }

  /**
   * A waiting build keeps the army on its tile. It also keeps its place before a build nearby, or their prices swap.
   * @param {Order} earlier
   * @param {Order} later
   */
  #holdsBack(earlier, later) {
    const reach = later.kind === "build" ? (this.#tariff?.surcharges.length ?? 1) : 1;
    return this.#isSaving(earlier) && this.board.distance(earlier.from, later.from) < reach;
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
    return this.#fits(order) && this.#owns(order.from);
  }

  /**
   * Whether the ground allows `order`, as far as it can be seen.
   * @param {Order} order
   */
  #fits(order) {
    return order.kind === "move" ? this.board.terrain[order.to] !== Terrain.MOUNTAIN : this.#isOpen(order.from);
  }

  /** @param {number} tile */
  #isOpen(tile) {
    return this.board.terrain[tile] === Terrain.PLAIN || this.board.terrain[tile] === Terrain.FOG;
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
