import { letterOf } from "#page/board.js";

/** A reply or two that came late is no news. */
const NOTABLE_SILENCE = 3;

/**
 * The news in words, the latest first.
 * @param {News} news
 * @param {Invitation} invitation
 */
export function newsLines({ departures, silences }, { players, missesToForfeit }) {
  const limit = missesToForfeit === null ? "" : `, and forfeits at ${missesToForfeit}`;
  const absences = silences.flatMap((turns, seat) =>
    turns < NOTABLE_SILENCE ? [] : `${nameOf(seat, players)} is away: ${turns} turns missed${limit}`,
  );
  return [...absences, ...departures.map((departure) => describeDeparture(departure, players)).reverse()];
}

/**
 * @param {Departure} departure
 * @param {string[]} players
 */
export function describeDeparture({ seat, turn, captured, by }, players) {
  const captor = by === null ? "" : ` by ${nameOf(by, players)}`;
  return `${nameOf(seat, players)} ${captured ? `was captured${captor}` : "left the game"} on turn ${turn}`;
}

/**
 * @param {number} seat
 * @param {string[]} players
 */
function nameOf(seat, players) {
  return `${players[seat]} (${letterOf(seat)})`;
}
