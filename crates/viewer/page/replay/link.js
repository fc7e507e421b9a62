// The address names what is on show, as in `#turn=120&fog=a&layer=general`.

import { letterOf } from "#page/board.js";

/** @typedef {{ turn: number, fog: number | undefined, layer: string | undefined }} Place */

/** Browsers refuse a page that rewrites its address on every frame. */
const QUIET_MILLIS = 200;
let timer = 0;

/**
 * @param {string[]} players
 * @returns {Place}
 */
export function readLink(players) {
  const query = new URLSearchParams(location.hash.slice(1));
  const fog = players.findIndex((_, seat) => letterOf(seat) === query.get("fog"));
  return {
    turn: Number(query.get("turn")) || 0,
    fog: fog < 0 ? undefined : fog,
    layer: query.get("layer") ?? undefined,
  };
}

/** @param {Place} place */
export function writeLink({ turn, fog, layer }) {
  const query = new URLSearchParams({ turn: String(turn) });
  if (fog !== undefined) query.set("fog", letterOf(fog));
  if (layer !== undefined) query.set("layer", layer);
  const before = location.hash;
  clearTimeout(timer);
  // An address that was typed meanwhile is about to be followed.
  timer = setTimeout(() => location.hash === before && history.replaceState(null, "", `#${query}`), QUIET_MILLIS);
}
