import { ROUND } from "#page/board.js";
import { byId, find, press } from "#page/dom.js";
import { bindKeys } from "#page/keys.js";

/** @import { Recording } from "#page/replay/recording.js" */

const LONG_STEP = 10;
/** After a longer gap between paints, as in a hidden tab, playback resumes where it was. */
const LONGEST_GAP_MILLIS = 250;

/** Keeps the current frame, and moves it by buttons, keys and the clock. */
export class Transport {
  frame = 0;
  #recording;
  #onMove;
  #scrub = find("scrub", HTMLInputElement);
  #turn = find("turn", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);
  /** The request for the next paint, while playing. @type {number | undefined} */
  #playing;

  /**
   * @param {Recording} recording
   * @param {() => void} onMove
   */
  constructor(recording, onMove) {
    this.#recording = recording;
    this.#onMove = onMove;
    this.#scrub.max = String(recording.lastFrame);
    this.#scrub.oninput = () => this.seek(this.#scrub.valueAsNumber);
    this.#turn.onfocus = () => {
      this.#pause();
      this.#turn.select();
    };
    this.#turn.onkeydown = ({ key }) => {
      if (key === "Escape") this.#moveTo(this.frame);
      if (key === "Escape" || key === "Enter") this.#turn.blur();
    };
    this.#turn.onchange = () => {
      this.seek(this.#turn.value ? recording.frameOf(this.#turn.valueAsNumber) : this.frame);
      this.#turn.blur();
    };
    byId("back").onclick = () => this.seek(this.frame - 1);
    byId("forward").onclick = () => this.seek(this.frame + 1);
    byId("play").onclick = () => this.#toggle();

    const { turns, events } = recording.data;
    bindKeys({
      " ": () => this.#toggle(),
      arrowleft: ({ shiftKey }) => this.seek(this.frame - (shiftKey ? LONG_STEP : 1)),
      arrowright: ({ shiftKey }) => this.seek(this.frame + (shiftKey ? LONG_STEP : 1)),
      arrowup: () => this.#changeSpeed(1),
      arrowdown: () => this.#changeSpeed(-1),
      home: () => this.seek(0),
      end: () => this.seek(recording.lastFrame),
      "[": () => this.seek(recording.frameOf((Math.ceil(turns[this.frame] / ROUND) - 1) * ROUND)),
      "]": () => this.seek(recording.frameOf((Math.floor(turns[this.frame] / ROUND) + 1) * ROUND)),
      p: () => this.seek(events.findLast(({ frame }) => frame < this.frame)?.frame ?? 0),
      n: () => this.seek(events.find(({ frame }) => frame > this.frame)?.frame ?? recording.lastFrame),
    });
  }

  /**
   * Stops at `frame`, or the nearest that there is.
   * @param {number} frame
   */
  seek(frame) {
    this.#pause();
    this.#moveTo(frame);
  }

  /** @param {number} frame */
  #moveTo(frame) {
    this.frame = Math.max(0, Math.min(frame, this.#recording.lastFrame));
    this.#scrub.valueAsNumber = this.frame;
    this.#turn.valueAsNumber = this.#recording.data.turns[this.frame];
    this.#onMove();
  }

  #toggle() {
    if (this.#playing === undefined) this.#play();
    else this.#pause();
  }

  #play() {
    const { lastFrame } = this.#recording;
    if (this.frame === lastFrame) this.#moveTo(0);
    let [position, paintedAt] = [this.frame, performance.now()];
    const tick = () => {
      const now = performance.now();
      position += (Math.min(now - paintedAt, LONGEST_GAP_MILLIS) / 1000) * Number(this.#speed.value);
      paintedAt = now;
      if (Math.floor(position) > this.frame) this.#moveTo(Math.floor(position));
      if (this.frame === lastFrame) this.#pause();
      else this.#playing = requestAnimationFrame(tick);
    };
    press(byId("play"), true);
    tick();
  }

  #pause() {
    if (this.#playing !== undefined) cancelAnimationFrame(this.#playing);
    this.#playing = undefined;
    press(byId("play"), false);
  }

  /** @param {number} notches */
  #changeSpeed(notches) {
    this.#speed.selectedIndex = Math.max(0, Math.min(this.#speed.selectedIndex + notches, this.#speed.length - 1));
  }
}
