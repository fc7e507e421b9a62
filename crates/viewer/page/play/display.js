import { ROUND } from "#page/board.js";
import { byId, element, find, press } from "#page/dom.js";
import { newsLines } from "#page/play/news.js";
import { describeFate, explainPlaces, ordinal, scoreboard } from "#page/scoreboard.js";
import { Stage } from "#page/stage.js";
import { LIGHT_INK, badge, styleOf } from "#page/theme.js";

/** @import { Board } from "#page/board.js" */
/** @import { Orders } from "#page/play/orders.js" */

/** For so many turns a ring shows where one's general is. */
const FINDING_TURNS = 10;
const OFFERS = /** @type {const} */ (["start", "reconnect", "skip", "replay"]);

/** All that a person sees of the game. */
export class Display {
  #invitation;
  #showScores;

  /** @param {Invitation} invitation */
  constructor(invitation) {
    const { seat, players, teams, tariff, replay, secondsHeld } = invitation;
    this.#invitation = invitation;
    this.stage = new Stage(byId("stage"), teams.length);
    this.#showScores = scoreboard(players, teams, ["land", "army"]);
    byId("result").replaceChildren("You are ", badge(seat));
    byId("build").hidden = !tariff;
    find("replay", HTMLAnchorElement).href = replay;
    if (secondsHeld === null) return;
    byId("leaving").textContent = `You may reload, but leaving this page for ${secondsHeld} seconds is a surrender.`;
  }

  /**
   * Shows a notice, which stands above the board if there is one.
   * @param {string} headline
   * @param {string} detail
   * @param {...(typeof OFFERS)[number]} offers The buttons to show.
   */
  announce(headline, detail, ...offers) {
    if (byId("headline").textContent !== headline) byId("headline").textContent = headline;
    if (byId("detail").textContent !== detail) byId("detail").textContent = detail;
    for (const id of OFFERS) byId(id).hidden = !offers.includes(id);
    byId("curtain").hidden = false;
  }

  /**
   * @param {Board} board
   * @param {Orders | undefined} orders None, for a seat that takes no more.
   */
  showBoard(board, orders) {
    byId("curtain").classList.add("banner");
    for (const id of ["stage", "transport"]) byId(id).hidden = false;
    for (const id of ["orders", "surrender"]) byId(id).hidden = !orders;
    byId("clock").textContent = `Turn ${board.turn}`;
    const round = { max: ROUND, value: board.turn % ROUND, title: `Land bonus in ${ROUND - (board.turn % ROUND)}` };
    Object.assign(byId("round"), round);
    byId("queued").textContent = orders ? describeQueue(orders) : "";
    if (!orders) return this.stage.show(board, { arrows: [], rings: [] }, "");

    const price = orders.selected === undefined ? undefined : orders.priceAt(orders.selected);
    byId("price").textContent = price ? `for ${price}` : "";
    press(byId("half"), orders.half);
    this.stage.show(board, overlaysOf(orders), price ? `A castle here costs ${price}` : "");
  }

  /** @param {Observation["public_scores"]} scores */
  showScores({ land, army, eliminated }) {
    this.#showScores((seat) => ({ figures: [land[seat], army[seat]], isOut: eliminated[seat] }));
  }

  /** @param {Conclusion} conclusion */
  showPlaces({ land, army, ending: { placements, scores }, kills, news }) {
    const { players, teams, killsRank } = this.#invitation;
    const exitOf = (/** @type {number} */ seat) => news.departures.find((departure) => departure.seat === seat);
    const fates = players.length > 2 ? kills.map((count, seat) => describeFate(exitOf(seat), count)) : [];
    const showLines = scoreboard(players, teams, ["land", "army", "place", "score"], fates);
    if (killsRank) explainPlaces();
    showLines((seat) => ({
      figures: [land[seat], army[seat], ordinal(placements[seat]), String(Number(scores[seat].toFixed(2)))],
      isOut: exitOf(seat) !== undefined,
    }));
  }

  /** @param {News} news */
  showNews(news) {
    byId("news").replaceChildren(...newsLines(news, this.#invitation).map((line) => element("li", "", line)));
  }
}

/** @param {Orders} orders */
function describeQueue({ queue, awaited, board }) {
  const wait = awaited ? `, waiting for ${awaited.army} army at (${board.coordinates(awaited.tile).join(", ")})` : "";
  return queue.length > 0 ? `${queue.length} queued${wait}` : "";
}

/** @param {Orders} orders */
function overlaysOf(orders) {
  const { board, seat, selected, general } = orders;
  const remark = (/** @type {number} */ tile) => {
    const price = orders.priceAt(tile);
    return price ? `a castle costs ${price}` : undefined;
  };
  /** @type {Overlays} */
  const overlays = { arrows: [], rings: [], selected, focus: selected ?? general, remark };
  for (const order of orders.pending) {
    if (order.kind === "build") overlays.rings.push({ tile: order.from, colour: LIGHT_INK, label: "build" });
    else overlays.arrows.push({ steps: [[order.from, order.to]], colour: LIGHT_INK, isHalf: order.half });
  }
  const hasOneTile = board.owner.indexOf(seat) === board.owner.lastIndexOf(seat);
  if (board.turn < FINDING_TURNS && hasOneTile && general !== undefined) {
    overlays.rings.push({ tile: general, colour: styleOf(seat).fill, label: "you" });
  }
  if (orders.half && selected !== undefined) overlays.rings.push({ tile: selected, colour: LIGHT_INK, label: "50%" });
  return overlays;
}
