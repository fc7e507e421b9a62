import { letterOf } from "#page/board.js";

/** A reply or two that came late is no news. */
const NOTABLE_SILENCE = 3;

export const INACTIVITY_WARNING =
  "By turn 120, hold 11 tiles, take a castle or come in sight of another seat, or you will be removed for inactivity";

/**
 * The news in words, the latest first.
 * @param {News} news
 * @param {Invitation} invitation
 */
export function newsLines({ departures, trades, silences }, { players, missesToForfeit }) {
  const limit = missesToForfeit === null ? "" : `, and forfeits at ${missesToForfeit}`;
  const absences = silences.flatMap((turns, seat) =>
    turns < NOTABLE_SILENCE ? [] : `${nameOf(seat, players)} is away: ${turns} turns missed${limit}`,
  );
  const events = [
    ...trades.map((trade) => ({ turn: trade.turn, line: describeTrade(trade, players) })),
    ...departures.map((departure) => ({ turn: departure.turn, line: describeDeparture(departure, players) })),
  ];
  return [...absences, ...events.sort((one, other) => other.turn - one.turn).map(({ line }) => line)];
}

/**
 * @param {Departure} departure
 * @param {string[]} players
 */
export function describeDeparture({ seat, turn, cause, by }, players) {
  const captor = by === null ? "" : ` by ${nameOf(by, players)}`;
  const what = { captured: `was captured${captor}`, inactive: "was removed for inactivity", left: "left the game" };
  return `${nameOf(seat, players)} ${what[cause]} on turn ${turn}`;
}

/**
 * @param {News["trades"][number]} trade
 * @param {string[]} players
 */
export function describeTrade({ seats, turn }, players) {
  return `${seats.map((seat) => nameOf(seat, players)).join(" and ")} traded generals and land on turn ${turn}`;
}

/**
 * @param {number} seat
 * @param {string[]} players
 */
function nameOf(seat, players) {
  return `${players[seat]} (${letterOf(seat)})`;
}
