import { DIRECTIONS, letterOf } from "#page/board.js";
import { ask, follow } from "#page/data.js";
import { byId, chips, element, press, toast } from "#page/dom.js";
import { bindKeys } from "#page/keys.js";
import { playOnCommand, reviewCommand, whatIfCommand } from "#page/replay/commands.js";
import { BETTER_INK, MISTAKE_INK } from "#page/theme.js";

/** @import { Board } from "#page/board.js" */
/** @import { Recording } from "#page/replay/recording.js" */

/** The review of one seat: its mistakes, moves of one's own, and playing on. */
export class ReviewPanel {
  #recording;
  #seek;
  #onChange;
  #seat;
  #markSeat;
  #frame = 0;
  /** The move of one's own that is being picked or was tried. @type {{ from?: number, half: boolean, move?: Action } | undefined} */
  #trial;
  /** Counts the questions, so that the answer to an outdated one is dropped. */
  #asked = 0;

  /**
   * @param {Recording} recording
   * @param {(frame: number) => void} seek
   * @param {() => void} onChange Called when there is something else to draw.
   */
  constructor(recording, seek, onChange) {
    const { players, reviews, ending } = recording.data;
    this.#recording = recording;
    this.#seek = seek;
    this.#onChange = onChange;
    const seats = [...players.keys()];
    // Whoever opens a lost game wants to know why.
    this.#seat = seats.find((seat) => reviews[seat]) ?? seats.find((seat) => ending && ending.scores[seat] < 0) ?? 0;
    const choices = seats.map((value) => ({ value, label: letterOf(value) }));
    this.#markSeat = chips(byId("reviewed"), choices, (seat) => this.turnTo(seat));
    byId("find-mistakes").onclick = () => this.#review();
    byId("what-if").onclick = () => this.#toggleTrial();
    byId("play-on").onclick = () => this.#playOn();
    bindKeys({ m: ({ shiftKey }) => this.#visit(shiftKey), w: () => this.#toggleTrial() });
    this.#list();
  }

  /** The mistakes on show, each with its frame. */
  get marks() {
    const marks = this.#recording.data.reviews[this.#seat] ?? [];
    return marks.map((mark) => ({ ...mark, seat: this.#seat, frame: this.#recording.frameOf(mark.turn) }));
  }

  /** @param {number} seat */
  turnTo(seat) {
    this.#seat = seat;
    this.#forget();
    this.#list();
    this.#onChange();
  }

  /**
   * Fills the panel for `frame`, and adds to the `overlays` of its board.
   * @param {number} frame
   * @param {Board} board
   * @param {Overlays} overlays
   */
  show(frame, board, overlays) {
    if (frame !== this.#frame) this.#forget();
    this.#frame = frame;
    const mark = this.marks.find((mark) => mark.frame === frame);
    byId("mistake").textContent = mark?.text ?? "";
    this.marks.forEach((it, place) => press(byId("mistakes").children[place], it.frame === frame));
    press(byId("what-if"), this.#isPicking);
    if (this.#isPicking) overlays.selected = this.#trial?.from;
    if (mark) draw(mark.played, MISTAKE_INK, "played", board, overlays);
    if (this.#trial?.move) draw(this.#trial.move, BETTER_INK, "tried", board, overlays);
    else if (mark) draw(mark.better, BETTER_INK, "better", board, overlays);
  }

  /**
   * Picks a move as in a game: a tile, the same again for half, and then a neighbour.
   * @param {number} tile
   */
  click(tile) {
    const [trial, board] = [this.#trial, this.#recording.boardAt(this.#frame)];
    if (!trial || trial.move) return;
    const { from } = trial;
    const direction = DIRECTIONS.findIndex((_, way) => from !== undefined && board.neighbour(from, way) === tile);
    if (from !== undefined && direction >= 0) {
      trial.move = [0, ...board.coordinates(from), direction, Number(trial.half)];
      this.#try(board.turn, trial.move);
    } else if (board.owner[tile] === this.#seat) {
      Object.assign(trial, { from: tile, half: tile === from && !trial.half });
      say(trial.half ? "Click a neighbour, to send half." : "Click a neighbour, or the tile again for half.");
    }
    this.#onChange();
  }

  get #isPicking() {
    return this.#trial !== undefined && this.#trial.move === undefined;
  }

  #list() {
    this.#markSeat((seat) => seat === this.#seat);
    const isReviewed = Boolean(this.#recording.data.reviews[this.#seat]);
    const buttons = this.marks.map(({ turn, label, frame }) =>
      Object.assign(element("button", "", `Turn ${turn}: ${label}`), { onclick: () => this.#seek(frame) }),
    );
    const none = isReviewed && buttons.length === 0 ? ["No mistake stands out from the noise."] : [];
    byId("mistakes").replaceChildren(...buttons, ...none);
    byId("find-mistakes").hidden = isReviewed;
  }

  /** @param {boolean} isBack */
  #visit(isBack) {
    const frames = this.marks.map(({ frame }) => frame).sort((one, other) => (isBack ? other - one : one - other));
    const next = frames.find((frame) => (isBack ? frame < this.#frame : frame > this.#frame)) ?? frames.at(0);
    if (next === undefined) toast(`No mistake of ${letterOf(this.#seat)} is marked`);
    else this.#seek(next);
  }

  #forget() {
    this.#trial = undefined;
    this.#asked++;
    say("");
  }

  #toggleTrial() {
    const wasPicking = this.#isPicking;
    this.#forget();
    if (!wasPicking && this.#isPlaying()) {
      this.#trial = { half: false };
      say(`Click a tile of ${letterOf(this.#seat)}, and then a neighbour.`);
    }
    this.#onChange();
  }

  /** Stops the playback, and tells whether the seat has a move to make here. If not, it says so. */
  #isPlaying() {
    this.#seek(this.#frame);
    const isOver = this.#frame === this.#recording.lastFrame || this.#recording.isOut(this.#seat, this.#frame);
    if (isOver) say(`Seat ${letterOf(this.#seat)} has no move here. Go back to an earlier turn.`);
    return !isOver;
  }

  async #review() {
    const [{ data }, seat, button] = [this.#recording, this.#seat, byId("find-mistakes")];
    button.toggleAttribute("disabled", true);
    const marks = await this.#ask(["review", seat], "Playing the suspect turns out…", reviewCommand(data, seat));
    button.toggleAttribute("disabled", false);
    if (!marks) return;
    data.reviews[seat] = marks;
    this.turnTo(seat);
  }

  /**
   * @param {number} turn
   * @param {Action} move
   */
  async #try(turn, move) {
    const [asked, command] = [this.#asked, whatIfCommand(this.#recording.data, this.#seat, turn, move)];
    const answer = await this.#ask(["what-if", this.#seat, turn, ...move], "Playing it out…", command);
    if (answer && asked === this.#asked) say(answer);
  }

  async #playOn() {
    if (!this.#isPlaying()) return;
    const { data } = this.#recording;
    const turn = data.turns[this.#frame];
    const link = await this.#ask(["play-on", this.#seat, turn], "Setting up…", playOnCommand(data, this.#seat, turn));
    if (link) follow(link);
  }

  /**
   * The server's answer. Without one, the panel gives the reason, or the `command` if there is no server.
   * @param {(string | number)[]} question
   * @param {string} meanwhile
   * @param {string} command
   */
  async #ask(question, meanwhile, command) {
    const { coach } = this.#recording.data;
    if (coach === null) return say("This page is a plain file, so run:", element("code", "", command));
    say(meanwhile);
    return ask(coach, question.join()).catch(({ message }) => say(`That failed: ${message}.`));
  }
}

/** @param {...(string | Node)} parts */
function say(...parts) {
  byId("answer").replaceChildren(...parts.filter(Boolean));
}

/**
 * A ring around the tile of `action`, so that it is found at a glance, and an arrow if it is a move.
 * @param {Action} action
 * @param {string} colour
 * @param {string} label
 * @param {Board} board
 * @param {Overlays} overlays
 */
function draw([kind, row, column, direction, half], colour, label, board, { arrows, rings }) {
  const [isMove, isPass] = [kind === 0, kind === 1];
  const tile = board.tileAt([row, column]);
  if (isPass || tile === undefined) return;
  const shared = rings.find((ring) => ring.tile === tile && ring.colour === MISTAKE_INK);
  if (shared) shared.label = `${shared.label}, ${label}`;
  else rings.push({ tile, colour, label });
  if (isMove)
    arrows.push({
      steps: [[tile, board.neighbour(tile, direction) ?? tile]],
      colour,
      isHalf: half === 1,
      isBold: true,
    });
}
