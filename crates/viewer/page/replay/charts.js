import { ROUND, letterOf } from "#page/board.js";
import { element, oncePerPaint, penOf } from "#page/dom.js";
import { describeEvent } from "#page/replay/describe.js";
import { FONT, MISTAKE_INK, lineColourOf, palette, styleOf } from "#page/theme.js";
import { abbreviate } from "#page/tiles.js";

/** @import { Recording } from "#page/replay/recording.js" */

/** @typedef {(value: number) => number} Scale */
/** @typedef {{ frame: number, kind: keyof MARKS, seat: number | null, text: string }} Moment What a mark stands for. */

/** In CSS pixels. The seats' letters go on the right. */
const MARGIN = { top: 18, right: 16, bottom: 5, left: 1 };
/** A click this near a mark goes to it. */
const SNAP = 4;
/** A pointer that moves no further than this has clicked, not dragged. */
const SLACK = 6;
/** Land bonuses that would be closer together than this are not ruled. */
const LEAST_RULE_GAP = 4;
const LETTER_HEIGHT = 9;

const MARKS = {
  mistake: new Path2D("M-5-9h10L0 0z"),
  capture: new Path2D("M-2.5-2.5h5v5h-5z"),
  build: new Path2D("M0-4 4 0 0 4-4 0z"),
  elimination: new Path2D("M-5-3l2-2 3 3 3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3z"),
};

/** One measure of every seat over the game. Only its cursor moves, so scrubbing never redraws it. */
export class Chart {
  #canvas = element("canvas");
  #cursor = element("div", "cursor");
  #recording;
  #series;
  /** @type {Moment[]} */
  #events;
  /** @type {Moment[]} */
  #mistakes = [];
  #swings;
  #isChance;

  /**
   * @param {Recording} recording
   * @param {Measure} measure
   * @param {(frame: number) => void} seek
   */
  constructor(recording, measure, seek) {
    this.#recording = recording;
    this.#isChance = measure === "win";
    this.#swings = this.#isChance ? recording.data.swings : [];
    // The spoils of the last capture would squash all that led to it, so the lines stop a frame short.
    const hasSpoils = !this.#isChance && recording.data.ending?.reason === "general_capture";
    const lastDrawn = recording.lastFrame - (hasSpoils ? 1 : 0);
    this.#series = recording.totals.map((totals) => totals[measure].map((_, at, all) => all[Math.min(at, lastDrawn)]));
    this.#events = (measure === "castles" ? recording.data.events : recording.eliminations).map((event) => ({
      ...event,
      seat: event.kind === "elimination" ? event.from : event.by,
      text: describeEvent(event),
    }));
    this.element = element(
      "div",
      "chart",
      element("h2", "", this.#isChance ? "win chance" : measure),
      this.#canvas,
      this.#cursor,
    );

    Object.assign(this.#cursor.style, { left: `${MARGIN.left}px`, right: `${MARGIN.right}px` });
    this.#followPointer(seek);
    new ResizeObserver(oncePerPaint(() => this.draw())).observe(this.#canvas);
  }

  /** @param {number} frame */
  point(frame) {
    this.#cursor.style.translate = `${(100 * frame) / Math.max(1, this.#recording.lastFrame)}%`;
  }

  /** @param {{ frame: number, seat: number, text: string }[]} mistakes */
  mark(mistakes) {
    if (String(mistakes.map(({ text }) => text)) === String(this.#mistakes.map(({ text }) => text))) return;
    this.#mistakes = mistakes.map((mistake) => ({ ...mistake, kind: "mistake" }));
    this.draw();
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    Object.assign(this.#canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = penOf(this.#canvas);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: `10px ${FONT}`, textBaseline: "middle", lineJoin: "round" });

    const most = Math.max(1, ...this.#series.map((values) => values.reduce((most, value) => Math.max(most, value))));
    const floor = height - MARGIN.bottom;
    const yOf = (/** @type {number} */ value) => floor - (value / most) * (floor - MARGIN.top);
    const xOf = this.#scale();
    this.#drawRules(pen, xOf, floor, most);
    this.#drawLines(pen, xOf, yOf);
    this.#drawLetters(pen, xOf, yOf);
    this.#drawMarks(pen, xOf, yOf);
  }

  /**
   * Nothing happens until the pointer is let go or drags sideways, as a finger may be about to scroll the page.
   * @param {(frame: number) => void} seek
   */
  #followPointer(seek) {
    const canvas = this.#canvas;
    /** @type {{ x: number, y: number, isDrag: boolean } | undefined} */
    let grip;
    canvas.onpointerdown = ({ pointerId, offsetX, offsetY }) => {
      canvas.setPointerCapture(pointerId);
      grip = { x: offsetX, y: offsetY, isDrag: false };
    };
    canvas.onpointermove = ({ offsetX, offsetY }) => {
      if (grip) grip.isDrag ||= Math.abs(offsetX - grip.x) > Math.max(SLACK, Math.abs(offsetY - grip.y));
      if (grip?.isDrag) seek(this.#frameAt(offsetX));
      const event = this.#eventNear(offsetX);
      const turn = this.#recording.data.turns[event?.frame ?? this.#frameAt(offsetX)];
      canvas.title = event ? `Turn ${turn}: ${event.text}` : `Turn ${turn}`;
    };
    canvas.onpointerup = () => {
      if (grip && !grip.isDrag) seek(this.#eventNear(grip.x)?.frame ?? this.#frameAt(grip.x));
      grip = undefined;
    };
    canvas.onpointercancel = () => (grip = undefined);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Scale} xOf
   * @param {number} floor
   * @param {number} most
   */
  #drawRules(pen, xOf, floor, most) {
    const { lastFrame, data } = this.#recording;
    const right = xOf(Math.max(1, lastFrame));
    pen.fillStyle = palette().rule;
    for (const y of [MARGIN.top, floor]) pen.fillRect(MARGIN.left, y, right - MARGIN.left, 1);
    if (xOf(ROUND) - xOf(0) >= LEAST_RULE_GAP) {
      data.turns.forEach((turn, frame) => {
        if (turn > 0 && turn % ROUND === 0) pen.fillRect(Math.round(xOf(frame)), MARGIN.top, 1, floor - MARGIN.top);
      });
    }
    pen.fillStyle = palette().band;
    for (const { frame, until } of this.#swings) {
      pen.fillRect(xOf(frame), MARGIN.top, Math.max(2, xOf(until) - xOf(frame)), floor - MARGIN.top);
    }
    Object.assign(pen, { fillStyle: palette().muted, textAlign: "right" });
    pen.fillText(this.#isChance ? "100%" : abbreviate(most), right, MARGIN.top / 2);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Scale} xOf
   * @param {Scale} yOf
   */
  #drawLines(pen, xOf, yOf) {
    const { lastFrame } = this.#recording;
    const stride = Math.max(1, Math.floor(lastFrame / this.#canvas.width));
    this.#series.forEach((values, seat) => {
      Object.assign(pen, { strokeStyle: lineColourOf(seat), lineWidth: 1.7 });
      pen.setLineDash(styleOf(seat).isStriped ? [3, 3] : []);
      pen.beginPath();
      for (let frame = 0; frame < lastFrame; frame += stride) pen.lineTo(xOf(frame), yOf(values[frame]));
      pen.lineTo(xOf(lastFrame), yOf(values[lastFrame]));
      pen.stroke();
    });
    pen.setLineDash([]);
  }

  /**
   * Names each line that ends above 0, from the top down, as far as there is room.
   * @param {CanvasRenderingContext2D} pen
   * @param {Scale} xOf
   * @param {Scale} yOf
   */
  #drawLetters(pen, xOf, yOf) {
    const { lastFrame } = this.#recording;
    const lasts = this.#series.map((values, seat) => ({ seat, value: values[lastFrame] }));
    const ends = lasts.filter(({ value }) => value > 0).map(({ seat, value }) => ({ seat, y: yOf(value) }));
    Object.assign(pen, { fillStyle: palette().muted, textAlign: "left" });
    let lowest = 0;
    for (const { seat, y } of ends.sort((one, other) => one.y - other.y)) {
      lowest = Math.max(y, lowest + LETTER_HEIGHT);
      if (lowest <= yOf(0)) pen.fillText(letterOf(seat), xOf(lastFrame) + 8, lowest);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Scale} xOf
   * @param {Scale} yOf
   */
  #drawMarks(pen, xOf, yOf) {
    Object.assign(pen, { strokeStyle: palette().ink, lineWidth: 0.6 });
    for (const { frame, kind, seat } of [...this.#events, ...this.#mistakes]) {
      // A seat's end is marked where its line stood just before.
      const at = kind === "elimination" ? frame - 1 : frame;
      if (seat === null) continue;
      const mark = new Path2D();
      mark.addPath(MARKS[kind], { e: xOf(frame), f: yOf(this.#series[seat][at]) });
      pen.fillStyle = kind === "mistake" ? MISTAKE_INK : styleOf(seat).fill;
      pen.fill(mark);
      pen.stroke(mark);
    }
  }

  /** @returns {Scale} From a frame to its place across the chart. */
  #scale() {
    const step = (this.#canvas.clientWidth - MARGIN.left - MARGIN.right) / Math.max(1, this.#recording.lastFrame);
    return (frame) => MARGIN.left + frame * step;
  }

  /** @param {number} x */
  #frameAt(x) {
    const xOf = this.#scale();
    return Math.max(0, Math.min(Math.round((x - xOf(0)) / (xOf(1) - xOf(0))), this.#recording.lastFrame));
  }

  /** @param {number} x */
  #eventNear(x) {
    const xOf = this.#scale();
    const distance = (/** @type {Moment} */ { frame }) => Math.abs(xOf(frame) - x);
    return [...this.#events, ...this.#mistakes]
      .filter((event) => distance(event) <= SNAP)
      .sort((one, other) => distance(one) - distance(other))
      .at(0);
  }
}
