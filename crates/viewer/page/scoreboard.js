import { letterOf } from "#page/board.js";
import { byId, element } from "#page/dom.js";
import { badge } from "#page/theme.js";

/**
 * Names the game, and builds the table of seats.
 * @param {string[]} players
 * @param {number[]} teams
 * @param {string[]} columns
 * @returns {(lineOf: (seat: number) => { figures: number[], isOut: boolean }) => void} A function that fills it in.
 */
export function scoreboard(players, teams, columns) {
  const sides = [...new Set(teams)].map((team) => namesOf(players, seatsOf(teams, team)));
  document.title = sides.length === 2 ? sides.join(" vs ") : `A game of ${players.length} seats`;
  byId("title").textContent = document.title;

  const figures = players.map(() => columns.map(() => element("td")));
  const rows = players.map((name, seat) => {
    const label = Object.assign(element("td", "name", badge(seat), name), { title: name });
    return element("tr", "", label, ...figures[seat]);
  });
  const heads = element("tr", "", ...["Player", ...columns].map((column) => element("th", "", column)));
  byId("scoreboard").replaceChildren(heads, ...rows);

  return (lineOf) =>
    rows.forEach((row, seat) => {
      const line = lineOf(seat);
      row.classList.toggle("out", line.isOut);
      line.figures.forEach((figure, column) => (figures[seat][column].textContent = String(figure)));
    });
}

/**
 * @param {string[]} players
 * @param {number[]} teams
 * @param {{ winner: number | null, reason: string, turns: number }} ending For a draw, the winner is null or −1.
 */
export function verdict(players, teams, { winner, reason, turns }) {
  const winners = winner === null || winner < 0 ? [] : seatsOf(teams, teams[winner]);
  const victory = `${namesOf(players, winners)} (${winners.map(letterOf).join(", ")})`;
  const result = winners.length === 0 ? "A draw" : `${victory} ${winners.length === 1 ? "wins" : "win"}`;
  return `${result} by ${reason.replaceAll("_", " ")} on turn ${turns}`;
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
