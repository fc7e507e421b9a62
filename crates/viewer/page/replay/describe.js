import { DIRECTIONS, letterOf } from "#page/board.js";

/** @import { Board } from "#page/board.js" */

/** @param {GameEvent} event */
export function describeEvent({ kind, by, from }) {
  const [gainer, loser] = [by, from].map((seat) => (seat === null ? undefined : letterOf(seat)));
  if (kind === "build") return `${gainer} has built a castle`;
  if (kind === "capture") return `${gainer} has taken a castle${loser ? ` from ${loser}` : ""}`;
  return gainer ? `${gainer} has taken the general of ${loser}` : `${loser} is out`;
}

/**
 * @param {number} seat
 * @param {Reply} reply
 * @param {Board} board
 */
export function describeReply(seat, reply, board) {
  const who = letterOf(seat);
  if (!("from" in reply)) return `${who} ${{ pass: "passes", miss: "misses the turn", quit: "quits" }[reply.kind]}`;
  const where = `(${board.coordinates(reply.from).join(", ")})`;
  if (reply.kind === "build") return `${who} builds at ${where}`;
  return `${who} moves ${where} ${DIRECTIONS[reply.direction].name}${reply.half ? " by half" : ""}`;
}

/**
 * @param {number} seat
 * @param {string | number} sent A line of chat, or the tile of a ping.
 * @param {Board} board
 */
export function describeSignal(seat, sent, board) {
  const who = letterOf(seat);
  return typeof sent === "string" ? `${who}: ${sent}` : `${who} pings (${board.coordinates(sent).join(", ")})`;
}

/**
 * A value of any size in a few characters.
 * @param {number} value
 */
export function brief(value) {
  const size = Math.abs(value);
  if (size >= 1e6 || (size > 0 && size < 1e-3)) return value.toExponential(1);
  return size >= 100 ? value.toFixed(0) : String(Number(value.toPrecision(3)));
}

/** @param {number} micros */
export function duration(micros) {
  return micros < 1000 ? `${micros} µs` : `${brief(micros / 1000)} ms`;
}
