import { ROUND } from "#page/board.js";
import { start } from "#page/data.js";
import { byId, element, find, oncePerPaint, press, toast } from "#page/dom.js";
import { bindControls } from "#page/play/controls.js";
import { Orders } from "#page/play/orders.js";
import { SURRENDER_MESSAGE, actionMessage, boardOf, connect } from "#page/play/protocol.js";
import { scoreboard, verdict } from "#page/scoreboard.js";
import { Stage } from "#page/stage.js";
import { LIGHT_INK, badge, styleOf, watchTheme } from "#page/theme.js";

/** @import { Order } from "#page/play/orders.js" */

/** The share of a turn for which its order can still be changed. The rest is for reaching the server. */
const OPEN_SHARE = 0.9;
/** For so many turns a ring shows where one's general is. */
const FINDING_TURNS = 10;

/** One person's seat at a game. */
class Seat {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string[]} */
  #players = [];
  /** @type {ReturnType<typeof scoreboard> | undefined} */
  #showScores;
  /** @type {{ observation: Observation, orders: Orders } | undefined} */
  #game;
  /** The order that has been sent, until the next observation shows what came of it. @type {Order | undefined} */
  #sent;
  #answerTimer = 0;
  #isOver = false;
  #redraw = oncePerPaint(() => this.#draw());

  /** @param {Invitation} invitation */
  constructor(invitation) {
    this.invitation = invitation;
    this.stage = new Stage(byId("stage"), invitation.teams.length);
    byId("build").hidden = !invitation.building;
    byId("start").onclick = () => this.#sitDown();
    byId("surrender").onclick = () => confirm("Give up this game?") && this.#socket?.send(SURRENDER_MESSAGE);
    find("replay", HTMLAnchorElement).href = invitation.replay;
    watchTheme(this.#redraw);
    // Where the rules have surrender, a lost connection is one.
    addEventListener("beforeunload", (event) => byId("surrender").hidden || event.preventDefault());
    // The mark survives a reload, after which the clock is already running.
    if (history.state === "seated") this.#sitDown();
  }

  #sitDown() {
    history.replaceState("seated", "");
    announce("Waiting for the other seats", "The game starts when all are taken.");
    this.#socket = connect(this.invitation.socket, (message) => this.#receive(message));
    this.#socket.onclose = () => {
      if (this.#isOver) return;
      announce("The connection has ended", "The game is over, or this seat was opened elsewhere.", ["start", "replay"]);
    };
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "hello":
        this.#players = message.players;
        this.#showScores = scoreboard(message.players, this.invitation.teams, ["land", "army"]);
        byId("seats").hidden = false;
        byId("result").replaceChildren("You are ", badge(message.slot));
        break;
      case "observation":
        this.#observe(message);
        break;
      case "error":
        toast(`The server says: ${message.message}`);
        break;
      case "final": {
        const { winner } = message.result;
        const [{ teams }, seat] = [this.invitation, this.#game?.orders.seat];
        const outcome =
          seat === undefined || winner < 0 ? "Game over" : teams[winner] === teams[seat] ? "Victory" : "Defeat";
        this.#end(outcome, `${verdict(this.#players, teams, message.result)}.`, ["replay"]);
        break;
      }
      case "failure":
        this.#end("The game was called off", "The server could not finish it.");
    }
  }

  /** @param {Observation} observation */
  #observe(observation) {
    const board = boardOf(observation);
    const orders = this.#game?.orders ?? new Orders(observation.slot, board);
    if (!this.#game) bindControls(orders, this.stage, { building: this.invitation.building, redraw: this.#redraw });
    orders.board = board;
    this.#game = { observation, orders };
    this.#sent = undefined;
    byId("curtain").hidden = true;
    byId("surrender").hidden = !this.invitation.surrender || observation.eliminated;
    if (observation.afk_warning) toast("Expand, or you will be removed for inactivity");
    this.#redraw();

    clearTimeout(this.#answerTimer);
    if (observation.eliminated) return;
    const answer = () => {
      this.#sent = orders.takeNext(observation.build_cost_grid?.flat() ?? []);
      this.#socket?.send(actionMessage(this.#sent, board));
      this.#redraw();
    };
    // The timers of a hidden tab are slowed past the deadline, and missed turns add up to a forfeit.
    if (document.hidden) answer();
    else this.#answerTimer = setTimeout(answer, this.invitation.paceMillis * OPEN_SHARE);
  }

  /** @param {Parameters<typeof announce>} announcement */
  #end(...announcement) {
    this.#isOver = true;
    clearTimeout(this.#answerTimer);
    byId("surrender").hidden = true;
    announce(...announcement);
  }

  #draw() {
    if (!this.#game) return;
    const { observation, orders } = this.#game;
    const { board, selected } = orders;
    /** @type {Overlays} */
    const overlays = { arrows: [], rings: [], selected };
    for (const order of this.#sent ? [this.#sent, ...orders.queue] : orders.queue) {
      if (order.kind === "build") overlays.rings.push({ tile: order.from, colour: LIGHT_INK, label: "build" });
      else overlays.arrows.push({ steps: [[order.from, order.to]], colour: LIGHT_INK, isHalf: order.half });
    }
    const home = board.owner.indexOf(orders.seat);
    if (board.turn < FINDING_TURNS && observation.public_scores.land[orders.seat] === 1) {
      overlays.rings.push({ tile: home, colour: styleOf(orders.seat).fill, label: "you" });
    }
    if (orders.half && selected !== undefined) overlays.rings.push({ tile: selected, colour: LIGHT_INK, label: "50%" });
    const price = selected === undefined ? 0 : observation.build_cost_grid?.flat()[selected];
    const hint = price ? `A castle here costs ${price}` : "";
    this.stage.show(board, overlays, observation.eliminated ? "You are out, and may watch the rest" : hint);

    const { land, army, eliminated } = observation.public_scores;
    this.#showScores?.((seat) => ({ figures: [land[seat], army[seat]], isOut: eliminated[seat] }));
    byId("news").replaceChildren(...(observation.events ?? []).map(({ text }) => element("li", "", text)));
    byId("clock").textContent = `Turn ${board.turn}`;
    byId("queued").textContent = orders.queue.length > 0 ? `${orders.queue.length} queued` : "";
    const round = { max: ROUND, value: board.turn % ROUND, title: `Land bonus in ${ROUND - (board.turn % ROUND)}` };
    Object.assign(byId("round"), round);
    press(byId("half"), orders.half);
  }
}

/**
 * Covers the board with a notice.
 * @param {string} headline
 * @param {string} detail
 * @param {string[]} [offers] The buttons to show.
 */
function announce(headline, detail, offers = []) {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  for (const id of ["start", "replay"]) byId(id).hidden = !offers.includes(id);
  byId("curtain").hidden = false;
}

await start((/** @type {Invitation} */ invitation) => new Seat(invitation));
