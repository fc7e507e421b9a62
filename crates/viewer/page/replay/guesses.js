// Where a bot takes the other generals to be: a region wide enough to have a chance worth naming.

import { letterOf } from "#page/board.js";
import { percent } from "#page/replay/describe.js";
import { heatOf } from "#page/replay/layers.js";

/** @import { Board } from "#page/board.js" */
/** @typedef {{ seat: number, tile: number, reach: number, chance: number }} Region */

/** A region grows until it has this chance, or this reach in tiles. */
const [LIKELY, WIDEST_REACH] = [0.5, 6];
/** A region with less tells nothing. */
const LEAST_CHANCE = 0.1;

/**
 * The regions worth drawing, and a line for each guess. Without a layer `general of S`, a region is one tile.
 * @param {ReplayData} data
 * @param {Thought} thought
 * @param {Board} board
 */
export function guessesOf(data, thought, board) {
  const all = (thought.generals ?? []).flatMap(({ seat, tile: place, probability }) => {
    const tile = board.tileAt(place);
    if (tile === undefined) return [];
    const hasLayer = thought.heat.some(([name]) => name === `general of ${letterOf(seat)}`);
    const heat = hasLayer ? heatOf(data, thought, "general", seat) : undefined;
    return { seat, tile, ...(heat ? widen(place, heat.values, board) : { reach: 0, chance: probability }) };
  });
  const regions = all.filter(({ chance }) => chance >= LEAST_CHANCE);
  const lost = all.filter((region) => !regions.includes(region)).map(({ seat }) => letterOf(seat));
  const lines = regions.map((region) => describeRegion(region, board));
  if (lost.length > 0) lines.push(`It has no good guess at the general of ${lost.join(", ")}`);
  return { regions, lines };
}

/**
 * @param {Coordinates} centre
 * @param {number[]} chances By tile.
 * @param {Board} board
 */
function widen([row, column], chances, board) {
  const byReach = Array(WIDEST_REACH + 1).fill(0);
  chances.forEach((chance, tile) => {
    const [y, x] = board.coordinates(tile);
    const reach = Math.round(Math.hypot(y - row, x - column));
    if (reach <= WIDEST_REACH) byReach[reach] += chance;
  });
  let [reach, chance] = [0, byReach[0]];
  while (chance < LIKELY && reach < WIDEST_REACH) chance += byReach[++reach];
  return { reach, chance: Math.min(chance, 1) };
}

/**
 * @param {Region} region
 * @param {Board} board
 */
function describeRegion({ seat, tile, reach, chance }, board) {
  const where = reach === 0 ? "at" : `within ${reach} ${reach === 1 ? "tile" : "tiles"} of`;
  return `The general of ${letterOf(seat)} is ${where} (${board.coordinates(tile).join(", ")}): ${percent(chance)}`;
}
