import { letterOf } from "#page/board.js";
import { byId, toast } from "#page/dom.js";
import { bindKeys } from "#page/keys.js";
import { percent } from "#page/replay/describe.js";

/** @import { Recording } from "#page/replay/recording.js" */

/** A fight is over within about this many turns. */
const SPAN = 10;
const LEAST_SWING = 0.05;
const MOST_SWINGS = 5;

/** @typedef {{ frame: number, until: number, seat: number, from: number, to: number }} Swing */

/**
 * The stretches of a few turns in which a seat's chance moved most, the largest first. No two overlap.
 * @param {Recording} recording
 */
export function largestSwings({ totals, data, lastFrame: end }) {
  // A forfeit or the turn cap settles the chances too, but nothing on the board did.
  const lastFrame = data.ending && data.ending.reason !== "general_capture" ? end - 1 : end;
  const sizeOf = (/** @type {Swing} */ { from, to }) => Math.abs(to - from);
  /** @type {Swing[]} */
  const candidates = [];
  for (let frame = 0; frame < lastFrame; frame++) {
    const until = Math.min(frame + SPAN, lastFrame);
    totals.forEach(({ win }, seat) => {
      const [from, to] = [win[frame], win[until]];
      if (Math.abs(to - from) >= LEAST_SWING) candidates.push({ frame, until, seat, from, to });
    });
  }
  /** @type {Swing[]} */
  const swings = [];
  for (const swing of candidates.sort((one, other) => sizeOf(other) - sizeOf(one) || other.frame - one.frame)) {
    const isApart = swings.every(({ frame, until }) => until <= swing.frame || swing.until <= frame);
    if (isApart && swings.push(swing) === MOST_SWINGS) break;
  }
  return swings;
}

/**
 * Lets a key and a button go round `swings`.
 * @param {Swing[]} swings
 * @param {number[]} turns
 * @param {(frame: number) => void} seek
 */
export function bindSwings(swings, turns, seek) {
  /** @type {number | undefined} */
  let rank;
  const visit = (/** @type {number} */ step) => {
    if (swings.length === 0) return toast("The win chance never swings in this game");
    rank = rank === undefined ? 0 : (rank + step + swings.length) % swings.length;
    const { frame, until, seat, from, to } = swings[rank];
    const change = `${letterOf(seat)} goes from ${percent(from)} to ${percent(to)} by turn ${turns[until]}`;
    seek(frame);
    toast(`Swing ${rank + 1} of ${swings.length}: ${change}`);
  };
  byId("swing").onclick = () => visit(1);
  bindKeys({ s: ({ shiftKey }) => visit(shiftKey ? -1 : 1) });
}
