// The page speaks the league's protocol, as any bot does, so it is sent nothing that a bot is not.

import { Board } from "#page/board.js";

/** @import { Order } from "#page/play/orders.js" */

/** @param {Observation} observation */
export function boardOf({ height, width, turn, type_grid, visible_owner_grid, army_grid }) {
  const board = new Board(height, width);
  board.turn = turn;
  board.terrain.set(type_grid.flat());
  board.owner.set(visible_owner_grid.flat().map((owner) => owner - 1));
  board.army.set(army_grid.flat());
  return board;
}

/**
 * @param {Order | undefined} order None is a pass.
 * @param {Board} board
 */
export function actionMessage(order, board) {
  const message = (/** @type {number[]} */ action) => JSON.stringify({ type: "action", turn: board.turn, action });
  if (!order) return message([1, 0, 0, 0, 0]);
  const tile = board.coordinates(order.from);
  return message(order.kind === "move" ? [0, ...tile, order.direction, Number(order.half)] : [2, ...tile, 0, 0]);
}

export const SURRENDER_MESSAGE = JSON.stringify({ type: "surrender" });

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
