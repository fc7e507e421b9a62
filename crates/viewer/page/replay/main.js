import { letterOf } from "#page/board.js";
import { start } from "#page/data.js";
import { byId, chips, element, find, oncePerPaint, toast } from "#page/dom.js";
import { bindKeys } from "#page/keys.js";
import { Chart } from "#page/replay/charts.js";
import { describeEvent, describeReply, describeSignal, percents } from "#page/replay/describe.js";
import { readLink, writeLink } from "#page/replay/link.js";
import { MindPanel } from "#page/replay/mind.js";
import { COUNTS, Recording } from "#page/replay/recording.js";
import { ReviewPanel } from "#page/replay/review.js";
import { bindSwings } from "#page/replay/swings.js";
import { Transport } from "#page/replay/transport.js";
import { describeFate, explainPlaces, ordinal, scoreboard, verdict } from "#page/scoreboard.js";
import { Stage } from "#page/stage.js";
import { LIGHT_INK, watchTheme } from "#page/theme.js";

/** @import { Board } from "#page/board.js" */

/** How long a line of chat stays on show. */
const CHAT_FRAMES = 10;

/** Wires the parts of the page to one recording. */
class Viewer {
  /** The seat whose fog is on show. @type {number | undefined} */
  #fog;
  #redraw = oncePerPaint(() => this.#draw());

  /** @param {ReplayData} data */
  constructor(data) {
    const { players, teams, ending } = data;
    this.data = data;
    this.seats = players.map((_, seat) => seat);
    this.recording = new Recording(data);
    this.stage = new Stage(byId("stage"), players.length);
    this.transport = new Transport(this.recording, this.#redraw);
    this.mind = new MindPanel(data, this.#redraw);
    const seek = (/** @type {number} */ frame) => this.transport.seek(frame);
    this.review = new ReviewPanel(this.recording, seek, this.#redraw);
    this.stage.onClick = (tile) => this.review.click(tile);
    const counts = COUNTS.map((measure) => new Chart(this.recording, measure, seek));
    this.charts = [new Chart(this.recording, "win", seek), ...counts];
    bindSwings(data.swings, data.turns, seek);
    /** Of two sides, the result says it all. */
    this.places = ending && new Set(teams).size > 2 ? ending.placements.map(ordinal) : undefined;
    const columns = [...COUNTS, "win", ...(this.places ? ["place"] : [])];
    this.showScores = scoreboard(players, teams, columns, players.length > 2 ? this.#fates() : []);
    if (this.places && data.killsRank) explainPlaces();

    const views = [
      { value: undefined, label: "No fog" },
      ...this.seats.map((value) => ({ value, label: letterOf(value) })),
    ];
    this.markFog = chips(byId("fog"), views, (seat) => this.#lookFrom(seat));
    byId("charts").classList.toggle("roomy", data.minds.length === 0);
    byId("charts").append(...this.charts.map((chart) => chart.element));
    byId("result").textContent = ending ? verdict(players, teams, ending) : "Unfinished";
    byId("copy").onclick = () => this.#copy();
    bindKeys({ c: () => this.#copy(), f: () => this.#lookFrom(this.seats[(this.#fog ?? -1) + 1]) });
    watchTheme(() => {
      for (const chart of this.charts) chart.draw();
      this.#redraw();
    });
    addEventListener("hashchange", () => this.#followLink());
    this.#followLink();
  }

  #fates() {
    const { turns, kills } = this.data;
    return this.seats.map((seat) => {
      const exit = this.recording.eliminations.find(({ from }) => from === seat);
      return describeFate(exit && { turn: turns[exit.frame], by: exit.by }, kills[seat]);
    });
  }

  #followLink() {
    const place = readLink(this.data.players);
    this.#fog = place.fog;
    this.mind.goTo(place);
    this.transport.seek(this.recording.frameOf(place.turn));
  }

  /** @param {number | undefined} seat */
  #lookFrom(seat) {
    this.#fog = seat;
    this.mind.follow(seat);
    if (seat !== undefined) this.review.turnTo(seat);
    this.#redraw();
  }

  #board() {
    const [{ frame }, fog] = [this.transport, this.#fog];
    const truth = this.recording.boardAt(frame);
    const seesAll = fog === undefined || frame >= (this.data.spectatesFrom[fog] ?? Infinity);
    return seesAll ? truth : truth.seenBy(fog, this.data.teams);
  }

  #draw() {
    const {
      recording,
      transport: { frame },
    } = this;
    const board = this.#board();
    const overlays = { ...this.mind.show(frame, board), focus: board.generalOf(this.#fog) };
    const isOnShow = (/** @type {number | null} */ seat) => this.#fog === undefined || seat === this.#fog;
    const events = this.data.events.filter(
      (event) => event.frame === frame && (isOnShow(event.by) || isOnShow(event.from)),
    );
    const caption = events.map(describeEvent);
    for (const seat of this.seats.filter((seat) => isOnShow(seat) && !recording.isOut(seat, frame))) {
      const reply = recording.reply(seat, frame);
      if (reply.kind === "build") overlays.rings.push({ tile: reply.from, colour: LIGHT_INK });
      if (reply.kind === "move") {
        overlays.arrows.push({ steps: [[reply.from, reply.to]], colour: LIGHT_INK, isHalf: reply.half });
      }
      if (frame < recording.lastFrame) caption.push(describeReply(seat, reply, board));
    }
    this.review.show(frame, board, overlays);
    this.charts[0].mark(this.review.marks);
    this.stage.show(board, overlays, caption.join(" · "));
    this.#showChat(board);

    const sides = [...new Set(this.data.teams)];
    const chances = percents(sides.map((seat) => recording.totals[seat].win[frame]));
    this.showScores((seat) => ({
      figures: [
        ...COUNTS.map((measure) => recording.totals[seat][measure][frame]),
        { shared: chances[sides.indexOf(this.data.teams[seat])] },
        this.places?.[seat] ?? "",
      ],
      isOut: recording.isOut(seat, frame),
    }));
    this.markFog((seat) => seat === this.#fog);
    for (const chart of this.charts) chart.point(frame);
    const sharesItsTurn = this.data.turns[frame - 1] === board.turn;
    writeLink({ turn: sharesItsTurn ? Infinity : board.turn, fog: this.#fog, ...this.mind.place });
  }

  /**
   * The last that each seat has sent. In a seat's fog, only what reached that seat.
   * @param {Board} board
   */
  #showChat(board) {
    const { teams, signals } = this.data;
    const { frame } = this.transport;
    const recent = signals.slice(Math.max(0, frame - CHAT_FRAMES), frame + 1).flat();
    const isHeard = (/** @type {number} */ seat) => this.#fog === undefined || teams[seat] === teams[this.#fog];
    const latest = new Map(
      recent.flatMap(([seat, sent, isPublic]) => (isPublic || isHeard(seat) ? [[seat, sent]] : [])),
    );
    const heard = [...latest].sort(([one], [other]) => one - other);
    byId("chat").replaceChildren(...heard.map(([seat, sent]) => element("li", "", describeSignal(seat, sent, board))));
  }

  async #copy() {
    const board = this.#board();
    const [, headers = ""] = this.data.headers.findLast(([frame]) => frame <= this.transport.frame) ?? [];
    const text = board.toText(this.#fog ?? 0, this.data.teams, headers);
    try {
      await navigator.clipboard.writeText(text);
      toast(`Copied turn ${board.turn}`);
    } catch {
      byId("position").showPopover();
      Object.assign(find("position-text", HTMLTextAreaElement), { value: text }).select();
    }
  }
}

await start((/** @type {ReplayData} */ data) => new Viewer(data));
