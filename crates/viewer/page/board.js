/** The league's codes. */
export const Terrain = { FOG: 0, PLAIN: 1, MOUNTAIN: 2, CASTLE: 3, GENERAL: 4, OBSTACLE: 5 };
export const NOBODY = -1;
/** The turns from one land bonus to the next. */
export const ROUND = 50;
/** In the league's order. */
export const DIRECTIONS = [
  { name: "up", rows: -1, columns: 0 },
  { name: "down", rows: 1, columns: 0 },
  { name: "left", rows: 0, columns: -1 },
  { name: "right", rows: 0, columns: 1 },
];

const MAX_ARMY = 1_000_000_000;
const STRUCTURE_PERIOD = 2;
const TERRAIN_NAMES = ["fog", "land", "mountain", "castle", "general", "obstacle in fog"];

/** @param {number} seat */
export const letterOf = (seat) => String.fromCharCode("a".charCodeAt(0) + seat);

/** @param {string} letter */
export const seatOf = (letter) => letter.charCodeAt(0) - "a".charCodeAt(0);

/** @param {number} terrain */
export const isStructure = (terrain) => terrain === Terrain.CASTLE || terrain === Terrain.GENERAL;

/** A position. A tile is an index into its three grids, row by row. */
export class Board {
  /**
   * Empty land at turn 0.
   * @param {number} height
   * @param {number} width
   */
  constructor(height, width) {
    this.height = height;
    this.width = width;
    this.turn = 0;
    this.terrain = new Uint8Array(height * width).fill(Terrain.PLAIN);
    this.owner = new Int8Array(height * width).fill(NOBODY);
    this.army = new Int32Array(height * width);
  }

  clone() {
    const copy = new Board(this.height, this.width);
    copy.turn = this.turn;
    copy.terrain.set(this.terrain);
    copy.owner.set(this.owner);
    copy.army.set(this.army);
    return copy;
  }

  /**
   * @param {number} tile
   * @returns {Coordinates}
   */
  coordinates(tile) {
    return [Math.floor(tile / this.width), tile % this.width];
  }

  /**
   * The tile there, if that is on the board.
   * @param {Coordinates} coordinates
   */
  tileAt([row, column]) {
    return row >= 0 && row < this.height && column >= 0 && column < this.width ? row * this.width + column : undefined;
  }

  /**
   * @param {number} tile
   * @param {number} direction
   */
  neighbour(tile, direction) {
    const [row, column] = this.coordinates(tile);
    return this.tileAt([row + DIRECTIONS[direction].rows, column + DIRECTIONS[direction].columns]);
  }

  /**
   * The steps between two tiles, as if there were no mountains.
   * @param {number} one
   * @param {number} other
   */
  distance(one, other) {
    const [[row, column], [otherRow, otherColumn]] = [this.coordinates(one), this.coordinates(other)];
    return Math.abs(row - otherRow) + Math.abs(column - otherColumn);
  }

  /** @param {number | undefined} seat */
  generalOf(seat) {
    const general = this.terrain.findIndex((terrain, tile) => terrain === Terrain.GENERAL && this.owner[tile] === seat);
    return general < 0 ? undefined : general;
  }

  /**
   * Pays the growth up to `turn`, exactly as `Board::advance` does in Rust.
   * @param {number} turn
   */
  advanceTo(turn) {
    const payments = (/** @type {number} */ period) => Math.floor(turn / period) - Math.floor(this.turn / period);
    const [land, structure] = [payments(ROUND), payments(STRUCTURE_PERIOD)];
    this.turn = turn;
    if (structure <= 0) return;
    const { owner, army, terrain } = this;
    for (let tile = 0; tile < owner.length; tile++) {
      if (owner[tile] === NOBODY) continue;
      army[tile] = Math.min(MAX_ARMY, army[tile] + land + (isStructure(terrain[tile]) ? structure : 0));
    }
  }

  /**
   * The board in the fog of `seat`.
   * @param {number} seat
   * @param {number[]} teams
   */
  seenBy(seat, teams) {
    const seen = this.clone();
    const isInSight = new Uint8Array(this.owner.length);
    this.owner.forEach((owner, tile) => {
      if (owner === NOBODY || teams[owner] !== teams[seat]) return;
      const [row, column] = this.coordinates(tile);
      for (const near of [row - 1, row, row + 1].filter((near) => near >= 0 && near < this.height)) {
        isInSight.fill(
          1,
          near * this.width + Math.max(column - 1, 0),
          near * this.width + Math.min(column + 2, this.width),
        );
      }
    });
    this.terrain.forEach((terrain, tile) => {
      if (isInSight[tile]) return;
      const isOpen = terrain === Terrain.PLAIN || terrain === Terrain.GENERAL || terrain === Terrain.FOG;
      seen.terrain[tile] = isOpen ? Terrain.FOG : Terrain.OBSTACLE;
      seen.owner[tile] = NOBODY;
      seen.army[tile] = 0;
    });
    return seen;
  }

  /** @param {number} tile */
  describe(tile) {
    const owner = this.owner[tile] === NOBODY ? "" : ` of ${letterOf(this.owner[tile])}`;
    const army = owner || this.army[tile] ? `, ${this.army[tile]} army` : "";
    return `(${this.coordinates(tile).join(", ")}) ${TERRAIN_NAMES[this.terrain[tile]]}${owner}${army}`;
  }

  /**
   * The text position, as `generals show` prints it.
   * @param {number} viewer
   * @param {number[]} teams
   * @param {string} headers The lines about the game that a board does not know.
   */
  toText(viewer, teams, headers) {
    const hasAllies = teams.some((captain, seat) => captain !== seat);
    const seats = hasAllies ? `teams: ${teams.map(letterOf).join(" ")}` : `seats: ${teams.length}`;
    const rows = Array.from({ length: this.height }, (_, row) =>
      Array.from({ length: this.width }, (_, column) => this.#word(row * this.width + column)),
    );
    const widths = rows[0].map((_, column) => Math.max(2, ...rows.map((row) => row[column].length)));
    const grid = rows.map((row) =>
      row
        .map((word, column) => word.padEnd(widths[column]))
        .join(" ")
        .trimEnd(),
    );
    return `version: 1\nturn: ${this.turn}\nseat: ${letterOf(viewer)}\n${seats}\n${headers}${grid.join("\n")}\n`;
  }

  /** @param {number} tile */
  #word(tile) {
    const [terrain, army] = [this.terrain[tile], this.army[tile]];
    const owner = this.owner[tile] === NOBODY ? "" : letterOf(this.owner[tile]);
    const mark = ["?", "", "M", "C", "G", "^"][terrain];
    if (terrain === Terrain.PLAIN) return owner || army ? `${owner}${army}` : ".";
    return isStructure(terrain) ? `${owner}${mark}${army}` : mark;
  }
}
