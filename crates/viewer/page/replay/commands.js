// What to type, where the page is a plain file and has no server to ask.

import { DIRECTIONS, letterOf } from "#page/board.js";

/**
 * @param {ReplayData} data
 * @param {number} seat
 */
export const reviewCommand = (data, seat) => `generals view ${fileOf(data)} --review ${letterOf(seat)} --serve`;

/**
 * @param {ReplayData} data
 * @param {number} seat
 * @param {number} turn
 * @param {Action} move
 */
export function whatIfCommand(data, seat, turn, [, row, column, direction, half]) {
  const move = `${row},${column} ${DIRECTIONS[direction].name}${half ? " half" : ""}`;
  return `generals review ${fileOf(data)} --seat ${letterOf(seat)} --turn ${turn} --try '${move}'`;
}

/**
 * @param {ReplayData} data
 * @param {number} seat
 * @param {number} turn
 */
export function playOnCommand(data, seat, turn) {
  const players = data.players.slice(0, seat + 2).map((_, other) => (other === seat ? "person" : "human"));
  const position = `turn-${turn}.txt`;
  return `generals show ${fileOf(data)} --turn ${turn} > ${position} && generals serve ${players.join(" ")} --maps ${position}`;
}

/** @param {ReplayData} data */
function fileOf({ file }) {
  return file ?? "REPLAY";
}
