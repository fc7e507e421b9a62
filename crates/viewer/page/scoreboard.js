import { letterOf } from "#page/board.js";
import { byId, element } from "#page/dom.js";
import { badge } from "#page/theme.js";

/** @typedef {{ figures: (number | string | Shared)[], isOut: boolean }} Line */
/** @typedef {{ shared: string }} Shared A figure of a whole side, which stands only in that side's first row. */

const PLACES = "The winner comes first, then the seats with a kill, then the rest; in each group, the last out first.";

/**
 * Names the game, and builds the table of seats. Allies stand together, under the sums of their numbers.
 * @param {string[]} players
 * @param {number[]} teams
 * @param {string[]} columns
 * @param {string[]} fates By seat, a line to put under its row.
 * @returns {(lineOf: (seat: number) => Line) => void} A function that fills it in.
 */
export function scoreboard(players, teams, columns, fates = []) {
  const sides = [...new Set(teams)].map((team) => seatsOf(teams, team));
  const names = sides.map((seats) => namesOf(players, seats));
  document.title = sides.length === 2 ? names.join(" vs ") : `A game of ${players.length} seats`;
  byId("title").textContent = document.title;

  const row = (/** @type {number[]} */ seats, /** @type {(Node | string)[]} */ ...label) => {
    const cells = columns.map(() => element("td"));
    const made = element("tr", seats.length > 1 ? "team" : "", element("td", "", ...label), ...cells);
    const fate = seats.length === 1 && fates[seats[0]];
    const below = fate
      ? [element("tr", "fate", Object.assign(element("td", "", fate), { colSpan: columns.length + 1 }))]
      : [];
    return { seats, cells, made, below };
  };
  const rows = sides.flatMap((seats) => [
    ...(seats.length > 1 ? [row(seats, `Team ${seats.map(letterOf).join(" & ")}`)] : []),
    ...seats.map((seat) => row([seat], element("div", "player", badge(seat), players[seat]))),
  ]);
  const heads = element("tr", "", ...["Player", ...columns].map((column) => element("th", "", column)));
  byId("scoreboard").replaceChildren(heads, ...rows.flatMap(({ made, below }) => [made, ...below]));

  return (lineOf) => {
    for (const { seats, cells, made } of rows) {
      const lines = seats.map(lineOf);
      const isOut = lines.every((line) => line.isOut);
      made.classList.toggle("out", isOut);
      const isSide = seats.length === seatsOf(teams, teams[seats[0]]).length;
      cells.forEach((cell, column) => {
        const text = combine(
          lines.map(({ figures }) => figures[column]),
          isSide,
        );
        if (cell.textContent !== text) cell.textContent = text;
      });
    }
  };
}

/**
 * @param {string[]} players
 * @param {number[]} teams
 * @param {Ending} ending
 */
export function verdict(players, teams, { winner, reason, turns }) {
  const winners = winner === null ? [] : seatsOf(teams, teams[winner]);
  const victory = `${namesOf(players, winners)} (${winners.map(letterOf).join(", ")})`;
  const result = winners.length === 0 ? "A draw" : `${victory} ${winners.length === 1 ? "wins" : "win"}`;
  return `${result} by ${reason.replaceAll("_", " ")} on turn ${turns}`;
}

/** @param {number} place From 1 to 16. */
export const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/**
 * How a seat went out and what it killed, which together explain its place.
 * @param {{ turn: number, by: number | null } | undefined} exit
 * @param {number} kills
 */
export function describeFate(exit, kills) {
  const fall = exit && `${exit.by === null ? "out" : `fell to ${letterOf(exit.by)}`} on turn ${exit.turn}`;
  return [fall, kills > 0 && `${kills} ${kills === 1 ? "kill" : "kills"}`].filter(Boolean).join(" · ");
}

/** Says under the table how the places come about, where kills count. */
export function explainPlaces() {
  byId("places").textContent = PLACES;
}

/**
 * One cell's text, from the `figures` of the seats in its row.
 * @param {Line["figures"]} figures
 * @param {boolean} isSide
 */
function combine(figures, isSide) {
  const [first] = figures;
  if (typeof first === "object") return isSide ? first.shared : "";
  if (typeof first === "string") return figures.length === 1 ? first : "";
  return String(figures.map(Number).reduce((sum, figure) => sum + figure));
}

/**
 * @param {number[]} teams
 * @param {number} team
 */
function seatsOf(teams, team) {
  return [...teams.keys()].filter((seat) => teams[seat] === team);
}

/**
 * @param {string[]} players
 * @param {number[]} seats
 */
function namesOf(players, seats) {
  return seats.map((seat) => players[seat]).join(" & ");
}
