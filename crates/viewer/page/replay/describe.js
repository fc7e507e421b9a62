import { DIRECTIONS, letterOf } from "#page/board.js";

/** @import { Board } from "#page/board.js" */

/** All that a 32-bit number is sure to hold. */
const MOST_DIGITS = 6;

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
 * @param {number} digits How many are significant, at least.
 */
export function brief(value, digits = 3) {
  const size = Math.abs(value);
  if (size >= 1e6 || (size > 0 && size < 1e-5)) return value.toExponential(digits - 1);
  return size >= 10 ** (digits - 1) ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

/**
 * A format with the fewest digits that tell `values` apart, as those of two plans may be very close.
 * @param {number[]} values
 */
export function distinctly(values) {
  const count = (/** @type {number} */ digits) => new Set(values.map((value) => brief(value, digits))).size;
  const most = count(MOST_DIGITS);
  let digits = 3;
  while (count(digits) < most) digits++;
  return (/** @type {number} */ value) => brief(value, digits);
}

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * Whole percentages that add up to 100: the points lost in rounding down go to the largest remainders.
 * @param {number[]} shares
 */
export function percents(shares) {
  const points = shares.map((share) => Math.floor(100 * share));
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((sum, number) => sum + number, 0);
  const remainder = (/** @type {number} */ index) => 100 * shares[index] - points[index];
  const takers = [...shares.keys()].sort((one, other) => remainder(other) - remainder(one));
  const whole = sum(shares) > 0 ? 100 : 0;
  for (const index of takers.slice(0, whole - sum(points))) points[index]++;
  return points.map((point) => `${point}%`);
}

/** @param {number} micros */
export function duration(micros) {
  return micros < 1000 ? `${micros} µs` : `${brief(micros / 1000)} ms`;
}
