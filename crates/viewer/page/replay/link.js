// The address names what is on show, as in `#turn=120&fog=a&mind=a&layer=general&of=b&hide=gather`.

import { letterOf } from "#page/board.js";

/**
 * @typedef {object} Place
 * @property {number} turn Infinity for the last frame, which after a forfeit has no turn of its own.
 * @property {number} [fog]
 * @property {number} [mind] The seat whose thoughts are on show.
 * @property {string} [layer]
 * @property {number} [of] The opponent that the layer is about.
 * @property {string[]} hide The names of arrows and rings that are switched off.
 */

/** Safari refuses a page that rewrites its address more than 100 times in 30 seconds. */
const PAUSE_MILLIS = 350;
/** What to write when the pause ends. @type {Place | undefined} */
let due;

/**
 * @param {string[]} players
 * @returns {Place}
 */
export function readLink(players) {
  const query = new URLSearchParams(location.hash.slice(1));
  const seat = (/** @type {string} */ key) => [...players.keys()].find((seat) => letterOf(seat) === query.get(key));
  return {
    turn: query.get("turn") === "end" ? Infinity : Number(query.get("turn")) || 0,
    fog: seat("fog"),
    mind: seat("mind"),
    layer: query.get("layer") ?? undefined,
    of: seat("of"),
    hide: query.getAll("hide"),
  };
}

/** @param {Place} place */
export function writeLink(place) {
  const [isPausing, before] = [due !== undefined, location.hash];
  due = place;
  if (isPausing) return;
  setTimeout(() => {
    // An address that was typed meanwhile is about to be followed.
    if (due && location.hash === before) history.replaceState(null, "", `#${queryOf(due)}`);
    due = undefined;
  }, PAUSE_MILLIS);
}

/** @param {Place} place */
function queryOf({ turn, fog, mind, layer, of, hide }) {
  const query = new URLSearchParams({ turn: turn === Infinity ? "end" : String(turn) });
  for (const [key, value] of Object.entries({ fog, mind, layer, of })) {
    if (value !== undefined) query.set(key, typeof value === "number" ? letterOf(value) : value);
  }
  for (const name of hide) query.append("hide", name);
  return query;
}
