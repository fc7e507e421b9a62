// One turn's explanation in words and bars.

import { dot, element } from "#page/dom.js";
import { distinctly, duration, percent } from "#page/replay/describe.js";

/** @typedef {{ name: string, value: number, colour?: string, isChosen?: boolean }} Bar */

/** The chances of two plans may be very close. */
const finePercent = (/** @type {number} */ chance) => `${(100 * chance).toFixed(2)}%`;

/**
 * @param {Thought} thought
 * @param {object} context
 * @param {Map<string, string>} context.colours The colour of each plan that has arrows.
 * @param {string[]} context.guesses Its guesses at generals, in words.
 * @param {boolean} context.areChances Whether its values are chances of winning.
 */
export function account({ plan, value, rivals = [], notes = [], phases = [] }, { colours, guesses, areChances }) {
  const chosen = plan ? [{ name: plan, value, isChosen: true }] : [];
  const passedOver = rivals
    .map(({ plan, value }) => ({ name: plan, value }))
    .sort((one, other) => other.value - one.value);
  const plans = [...chosen, ...passedOver].map((bar) => ({ ...bar, colour: colours.get(bar.name) }));
  const format = areChances ? finePercent : distinctly(plans.map(({ value }) => value));
  const unit = element("span", "total", areChances ? "its own win chance, in its fog" : "on its own scale");
  const lines = [...notes, ...guesses].map((line) => element("li", "", line));
  const times = phases.map(({ name, micros }) => ({ name, value: micros }));
  const total = element("span", "total", duration(times.reduce((sum, { value }) => sum + value, 0)));
  return [
    plans.length > 0 ? [element("h3", "", "Plans", unit), bars("plans", plans, format)] : [],
    lines.length > 0 ? [element("h3", "", "Notes"), element("ul", "notes", ...lines)] : [],
    times.length > 0 ? [element("h3", "", "Time", total), bars("times", times, duration)] : [],
  ].flat();
}

/**
 * @param {string} kind
 * @param {Bar[]} rows
 * @param {(value: number) => string} format
 */
function bars(kind, rows, format) {
  const longest = Math.max(...rows.map(({ value }) => Math.abs(value))) || 1;
  const cells = rows.flatMap(({ name, value, colour, isChosen = false }) => {
    const bar = element("i", value < 0 ? "bar negative" : "bar");
    bar.style.width = percent(Math.abs(value) / longest);
    const label = Object.assign(element("span", "name", name, ...(colour ? [dot(colour)] : [])), { title: name });
    const row = [label, bar, element("span", "value", format(value))];
    for (const cell of row) cell.classList.toggle("chosen", isChosen);
    return row;
  });
  return element("div", `bars ${kind}`, ...cells);
}

/**
 * An explanation names no unit. Values that keep between 0 and 1 for a whole game are taken for chances of winning.
 * @param {Mind | undefined} mind
 */
export function weighsChances(mind) {
  const plans = mind?.thoughts.flatMap((thought) => (thought ? [thought, ...(thought.rivals ?? [])] : [])) ?? [];
  return plans.every(({ value }) => value >= 0 && value <= 1) && plans.some(({ value }) => value % 1 !== 0);
}
