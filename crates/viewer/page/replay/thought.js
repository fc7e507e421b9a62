// One turn's explanation in words and bars.

import { letterOf } from "#page/board.js";
import { dot, element } from "#page/dom.js";
import { distinctly, duration, percent } from "#page/replay/describe.js";

/** @typedef {{ name: string, value: number, colour?: string, isChosen?: boolean }} Bar */

/**
 * @param {Thought} thought
 * @param {Map<string, string>} colours The colour of each plan that has arrows.
 */
export function account({ plan, value, rivals = [], notes = [], generals = [], phases = [] }, colours) {
  const chosen = plan ? [{ name: plan, value, isChosen: true }] : [];
  const passedOver = rivals
    .map(({ plan, value }) => ({ name: plan, value }))
    .sort((one, other) => other.value - one.value);
  const plans = [...chosen, ...passedOver].map((bar) => ({ ...bar, colour: colours.get(bar.name) }));
  const guesses = generals.map(
    ({ seat, tile, probability }) =>
      `The general of ${letterOf(seat)} is at (${tile.join(", ")}): ${percent(probability)}`,
  );
  const lines = [...notes, ...guesses].map((line) => element("li", "", line));
  const times = phases.map(({ name, micros }) => ({ name, value: micros }));
  const total = element("span", "total", duration(times.reduce((sum, { value }) => sum + value, 0)));
  return [
    plans.length > 0 ? [element("h3", "", "Plans"), bars(plans, distinctly(plans.map(({ value }) => value)))] : [],
    lines.length > 0 ? [element("h3", "", "Notes"), element("ul", "notes", ...lines)] : [],
    times.length > 0 ? [element("h3", "", "Time", total), bars(times, duration)] : [],
  ].flat();
}

/**
 * @param {Bar[]} rows
 * @param {(value: number) => string} format
 */
function bars(rows, format) {
  const longest = Math.max(...rows.map(({ value }) => Math.abs(value))) || 1;
  const cells = rows.flatMap(({ name, value, colour, isChosen = false }) => {
    const bar = element("i", value < 0 ? "bar negative" : "bar");
    bar.style.width = percent(Math.abs(value) / longest);
    const label = Object.assign(element("span", "name", name, ...(colour ? [dot(colour)] : [])), { title: name });
    const row = [label, bar, element("span", "value", format(value))];
    for (const cell of row) cell.classList.toggle("chosen", isChosen);
    return row;
  });
  return element("div", "bars", ...cells);
}
