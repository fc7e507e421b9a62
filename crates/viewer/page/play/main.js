import { ask, follow, start } from "#page/data.js";
import { byId, find, oncePerPaint, toast } from "#page/dom.js";
import { bindControls } from "#page/play/controls.js";
import { Display } from "#page/play/display.js";
import { INACTIVITY_WARNING, describeDeparture, describeTrade } from "#page/play/news.js";
import { Orders } from "#page/play/orders.js";
import { actionMessage, boardOf, connect, fetchConclusion, wasHeard } from "#page/play/protocol.js";
import { ordinal, verdict } from "#page/scoreboard.js";
import { watchTheme } from "#page/theme.js";

/** @import { Board } from "#page/board.js" */

/** The share of a turn for which its order can still be changed. The rest is for reaching the server. */
const OPEN_SHARE = 0.9;

/** One person's seat at a game. */
class Seat {
  #invitation;
  #display;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Board | undefined} */
  #board;
  /** There are none before the game, or once the seat is out. @type {Orders | undefined} */
  #orders;
  /** @type {Departure | undefined} */
  #departure;
  #tradesKnown = 0;
  #answerTimer = 0;
  #isSkipping = false;
  #isOver = false;
  #redraw = oncePerPaint(() => this.#board && this.#display.showBoard(this.#board, this.#orders));

  /** @param {Invitation} invitation */
  constructor(invitation) {
    this.#invitation = invitation;
    this.#display = new Display(invitation);
    bindControls(this.#display.stage, (change) => {
      if (this.#orders) change(this.#orders);
      this.#redraw();
    });
    byId("start").onclick = byId("reconnect").onclick = () => this.#sitDown();
    // Unlike `confirm`, a dialog lets the page go on answering turns.
    byId("surrender").onclick = () => find("doubt", HTMLDialogElement).showModal();
    byId("resign").onclick = () => this.#request("resign");
    byId("skip").onclick = () => {
      this.#isSkipping = this.#request("skip");
      if (this.#isSkipping) this.#announceDeparture();
    };
    watchTheme(this.#redraw);
    // Where the rules have surrender, staying away is one.
    addEventListener("beforeunload", (event) => invitation.secondsHeld && this.#orders && event.preventDefault());
    addEventListener(
      "pagehide",
      () => this.#orders && sessionStorage.setItem(location.search, JSON.stringify(this.#orders)),
    );
  }

  async arrive() {
    if (await this.#findConclusion()) return;
    // The mark survives a reload, after which the clock is already running.
    if (history.state === "seated") return this.#sitDown();
    const detail = "Generals and castles grow every other turn, and all land grows every 50 turns.";
    this.#display.announce("Take the other side's general, and keep your own", detail, "start");
    byId("start").focus();
  }

  #sitDown() {
    history.replaceState("seated", "");
    this.#display.announce("Waiting for the other seats", "The game starts when all are taken.");
    this.#socket = connect(this.#invitation.socket, (message) => this.#receive(message));
    this.#socket.onclose = async () => {
      if (this.#isOver || (await this.#findConclusion())) return;
      this.#display.announce("The connection has ended", "This seat may have been opened elsewhere.", "reconnect");
    };
  }

  /** Asks the server whether the game is over. If it is, or the server is gone, shows so and returns true. */
  async #findConclusion() {
    const conclusion = await fetchConclusion(this.#invitation.conclusion).catch(() => undefined);
    if (conclusion === undefined) this.#display.announce("The server cannot be reached", "", "reconnect");
    else if (conclusion) this.#conclude(conclusion);
    return conclusion !== null;
  }

  /**
   * Tells whether there was a connection to send it on.
   * @param {object} message
   */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** @param {"resign" | "skip"} type */
  #request(type) {
    const isSent = this.#send({ type });
    if (!isSent) toast("Nothing was sent, as this tab is not connected. Reconnect first");
    return isSent;
  }

  /**
   * An `error` means a late reply, which the next observation shows too.
   * @param {ServerMessage} message
   */
  #receive(message) {
    switch (message.type) {
      case "news":
        this.#departure = message.departures.find(({ seat }) => seat === this.#invitation.seat);
        this.#noteTrades(message.trades);
        return this.#display.showNews(message);
      case "observation":
        return this.#observe(message);
      case "conclusion":
        return this.#conclude(message);
      case "failure":
        this.#end();
        return this.#display.announce("The game was called off", "The server could not finish it.");
    }
  }

  /** @param {News["trades"]} trades */
  #noteTrades(trades) {
    const { seat, players } = this.#invitation;
    const own = trades.slice(this.#tradesKnown).findLast(({ seats }) => seats.includes(seat));
    if (own && this.#orders) toast(describeTrade(own, players));
    this.#tradesKnown = trades.length;
  }

  /** @param {Observation} observation */
  #observe(observation) {
    const board = boardOf(observation.turn, observation.visible_owner_grid, observation);
    this.#board = board;
    this.#display.showScores(observation.public_scores);
    this.#redraw();
    if (observation.eliminated) {
      this.#stopOrders();
      return this.#announceDeparture();
    }
    byId("curtain").hidden = true;
    if (observation.afk_warning) toast(INACTIVITY_WARNING);
    const orders = (this.#orders ??= this.#firstOrders(board));
    orders.update(board, wasHeard(observation));

    clearTimeout(this.#answerTimer);
    // The timers of a hidden tab are slowed past the deadline, and missed turns add up to a forfeit.
    if (document.hidden) this.#answer(orders);
    else this.#answerTimer = setTimeout(() => this.#answer(orders), this.#invitation.paceMillis * OPEN_SHARE);
  }

  /**
   * None, or those that were queued before a reload.
   * @param {Board} board
   */
  #firstOrders(board) {
    const orders = new Orders(this.#invitation.seat, board, this.#invitation.tariff);
    const saved = sessionStorage.getItem(location.search);
    if (saved) orders.restore(JSON.parse(saved));
    return orders;
  }

  /** @param {Orders} orders */
  #answer(orders) {
    const { dropped, mountain } = orders.sendNext();
    const place = mountain === undefined ? undefined : orders.board.coordinates(mountain).join(", ");
    const cause = place ? `, as (${place}) is a mountain` : " that could not be played";
    if (dropped > 0) toast(`Dropped ${dropped} ${dropped === 1 ? "order" : "orders"}${cause}`);
    this.#send(actionMessage(orders.sent, orders.board));
    this.#redraw();
  }

  #announceDeparture() {
    const cause = this.#departure ? `${describeDeparture(this.#departure, this.#invitation.players)}. ` : "";
    const rest = this.#isSkipping ? "The rest is played at full speed once nobody watches." : "You may watch the rest.";
    if (this.#isSkipping) this.#display.announce("You are out", cause + rest);
    else this.#display.announce("You are out", cause + rest, "skip");
  }

  /** @param {Conclusion} conclusion */
  #conclude(conclusion) {
    const { ending, rematch } = conclusion;
    const { seat, players, teams } = this.#invitation;
    const outcome = ending.winner === null ? "Draw" : teams[ending.winner] === teams[seat] ? "Victory" : "Defeat";
    const place = new Set(teams).size > 2 ? ` You are ${ordinal(ending.placements[seat])} of ${players.length}.` : "";
    this.#board = boardOf(ending.turns, conclusion.owner_grid, conclusion);
    this.#end();
    this.#display.showPlaces(conclusion);
    this.#display.showNews(conclusion.news);
    this.#display.announce(outcome, `${verdict(players, teams, ending)}.${place}`, "replay");
    if (rematch === null) return;
    const token = new URLSearchParams(location.search).get("token") ?? "";
    const onclick = () => ask(rematch, token).then(follow, ({ message }) => toast(`No game was started: ${message}`));
    Object.assign(byId("again"), { hidden: false, onclick });
  }

  #end() {
    this.#isOver = true;
    this.#stopOrders();
  }

  #stopOrders() {
    this.#orders = undefined;
    clearTimeout(this.#answerTimer);
    find("doubt", HTMLDialogElement).close();
    this.#redraw();
  }
}

await start((/** @type {Invitation} */ invitation) => new Seat(invitation).arrive());
