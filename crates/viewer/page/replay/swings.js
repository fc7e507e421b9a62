import { letterOf } from "#page/board.js";
import { byId, toast } from "#page/dom.js";
import { bindKeys } from "#page/keys.js";
import { percent } from "#page/replay/describe.js";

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
