import { letterOf } from "#page/board.js";
import { byId, element } from "#page/dom.js";
import { badge } from "#page/theme.js";

/** @typedef {{ figures: (number | string)[], isOut: boolean }} Line */

/**
 * Names the game, and builds the table of seats. Allies stand together, under the sums of their numbers.
 * @param {string[]} players
 * @param {number[]} teams
 * @param {string[]} columns
 * @returns {(lineOf: (seat: number) => Line) => void} A function that fills it in.
 */
export function scoreboard(players, teams, columns) {
  const sides = [...new Set(teams)].map((team) => seatsOf(teams, team));
  const names = sides.map((seats) => namesOf(players, seats));
  document.title = sides.length === 2 ? names.join(" vs ") : `A game of ${players.length} seats`;
  byId("title").textContent = document.title;

  const row = (/** @type {number[]} */ seats, /** @type {(Node | string)[]} */ ...label) => {
    const cells = columns.map(() => element("td"));
    const made = element("tr", seats.length > 1 ? "team" : "", element("td", "", ...label), ...cells);
    return { seats, cells, made };
  };
  const rows = sides.flatMap((seats) => [
    ...(seats.length > 1 ? [row(seats, `Team ${seats.map(letterOf).join(" & ")}`)] : []),
    ...seats.map((seat) => row([seat], element("div", "player", badge(seat), players[seat]))),
  ]);
  const heads = element("tr", "", ...["Player", ...columns].map((column) => element("th", "", column)));
  byId("scoreboard").replaceChildren(heads, ...rows.map(({ made }) => made));

  return (lineOf) => {
    for (const { seats, cells, made } of rows) {
      const lines = seats.map(lineOf);
      const isOut = lines.every((line) => line.isOut);
      made.classList.toggle("out", isOut);
      cells.forEach((cell, column) => {
        const text = String(lines.map(({ figures }) => figures[column]).reduce(combine));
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
 * @param {number | string} one
 * @param {number | string} other
 */
function combine(one, other) {
  return typeof one === "number" && typeof other === "number" ? one + other : "";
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
