import { letterOf, seatOf } from "#page/board.js";

/**
 * Reads a layer's name. `general of b` is the layer `general`, about seat b.
 * @param {string} name
 */
export function splitName(name) {
  const [, layer = name, letter] = name.match(/^(.+) of ([a-p])$/) ?? [];
  return { layer, of: letter === undefined ? undefined : seatOf(letter) };
}

/**
 * The sum of the grids of `thought` that belong to `layer`.
 * @param {ReplayData} data
 * @param {Thought} thought
 * @param {string} layer
 * @param {number | undefined} opponent Leaves out the grids about other seats.
 * @returns {Heat | undefined}
 */
export function heatOf({ grids, height, width }, thought, layer, opponent) {
  const parts = thought.heat
    .map(([name, grid]) => ({ ...splitName(name), grid }))
    .filter((part) => part.layer === layer && (opponent === undefined || (part.of ?? opponent) === opponent));
  const terms = parts.map(({ grid }) => grids[grid].split(" ").map(Number));
  const fitting = terms.filter(({ length }) => length === height * width);
  if (fitting.length === 0) return undefined;
  const values = fitting.reduce((sums, grid) => sums.map((sum, tile) => Number((sum + grid[tile]).toPrecision(7))));
  const letters = parts.flatMap(({ of }) => (of === undefined ? [] : letterOf(of)));
  const name = letters.length > 0 ? `${layer} of ${letters.join(", ")}` : layer;
  return { name, values, low: Math.min(0, ...values), high: Math.max(0, ...values) };
}
