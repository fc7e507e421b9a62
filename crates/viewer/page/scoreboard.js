import { letterOf } from "#page/board.js";
import { byId, element } from "#page/dom.js";
import { badge } from "#page/theme.js";

/**
 * Names the game, and builds the table of seats.
 * @param {string[]} players
 * @param {string[]} columns
 * @returns {(lineOf: (seat: number) => { figures: number[], isOut: boolean }) => void} A function that fills it in.
 */
export function scoreboard(players, columns) {
  document.title = players.length === 2 ? players.join(" vs ") : `A game of ${players.length} seats`;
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
 * @param {{ winner: number | null, reason: string, turns: number }} ending For a draw, the winner is null or −1.
 */
export function verdict(players, { winner, reason, turns }) {
  const result = winner === null || winner < 0 ? "A draw" : `${players[winner]} (${letterOf(winner)}) wins`;
  return `${result} by ${reason.replaceAll("_", " ")} on turn ${turns}`;
}
