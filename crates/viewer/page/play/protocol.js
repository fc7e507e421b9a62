// The page speaks the league's protocol, as any bot does, with a few words more for news, resigning and the end.

import { Board } from "#page/board.js";
import { unpack } from "#page/data.js";

/** @import { Order } from "#page/play/orders.js" */

/**
 * @param {number} turn
 * @param {number[][]} owners 0 for nobody, or the seat plus 1.
 * @param {{ type_grid: number[][], army_grid: number[][] }} grids
 */
export function boardOf(turn, owners, { type_grid, army_grid }) {
  const board = new Board(owners.length, owners[0].length);
  board.turn = turn;
  board.terrain.set(type_grid.flat());
  board.owner.set(owners.flat().map((owner) => owner - 1));
  board.army.set(army_grid.flat());
  return board;
}

/**
 * Whether the server had a move or a build for the turn before `observation`.
 * @param {Observation} observation
 */
export const wasHeard = ({ last_move_executed, last_build_executed }) =>
  last_move_executed !== null || last_build_executed !== null;

/**
 * @param {Order | undefined} order None is a pass.
 * @param {Board} board
 */
export function actionMessage(order, board) {
  const message = (/** @type {number[]} */ action) => ({ type: "action", turn: board.turn, action });
  if (!order) return message([1, 0, 0, 0, 0]);
  const tile = board.coordinates(order.from);
  return message(order.kind === "move" ? [0, ...tile, order.direction, Number(order.half)] : [2, ...tile, 0, 0]);
}

/**
 * @param {string} target
 * @returns {Promise<Conclusion | null>} Null while the game lasts.
 */
export async function fetchConclusion(target) {
  return unpack(await (await fetch(target)).text());
}

/**
 * Connects through whatever address the page came by, which may be a tunnel or another name for the server.
 * @param {string} link
 * @param {(message: ServerMessage) => void} receive
 */
export function connect(link, receive) {
  const { pathname, search } = new URL(link);
  const socket = new WebSocket(`ws://${location.host}${pathname}${search}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  return socket;
}
