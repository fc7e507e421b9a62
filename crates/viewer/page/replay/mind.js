import { letterOf } from "#page/board.js";
import { bindKeys, byId, chips, element } from "#page/dom.js";
import { heatGradient } from "#page/overlays.js";
import { brief, duration } from "#page/replay/describe.js";
import { styleOf } from "#page/theme.js";

/** @import { Board } from "#page/board.js" */

/** Bright, as each arrow has a dark edge. White is kept for the moves that were played. */
const ARROW_COLOURS = ["#ffe14d", "#5cf2d6", "#ff8a9b", "#b6a2ff", "#a3f05a", "#7cc8ff", "#ffb066"];

/** The panel of explanations. It knows no agent: layers, arrows and plans are whatever the replay names. */
export class MindPanel {
  /** The name of the heat layer on show. @type {string | undefined} */
  layer;
  #data;
  #onChange;
  /** @type {Mind | undefined} */
  #mind;
  /** @type {string[]} */
  #arrowNames = [];
  /** @type {Set<string>} */
  #hiddenArrows = new Set();
  /** @type {(string | undefined)[]} */
  #layerNames = [];
  /** Each marks the chosen chips of one group. @type {(() => void)[]} */
  #markers = [];

  /**
   * @param {ReplayData} data
   * @param {() => void} onChange
   */
  constructor(data, onChange) {
    this.#data = data;
    this.#onChange = onChange;
    byId("mind").hidden = data.minds.length === 0;
    if (data.minds.length > 0) this.follow(data.minds[0].seat);
    bindKeys({
      l: () => this.#showLayer(this.#layerNames[(this.#layerNames.indexOf(this.layer) + 1) % this.#layerNames.length]),
    });
  }

  /**
   * Turns to the thoughts of `seat`, if it has any.
   * @param {number} seat
   */
  follow(seat) {
    const mind = this.#data.minds.find((mind) => mind.seat === seat);
    if (!mind || mind === this.#mind) return;
    this.#mind = mind;
    const namesOf = (/** @type {(thought: Thought) => string[]} */ names) => [
      ...new Set(mind.thoughts.flatMap((thought) => (thought ? names(thought) : []))),
    ];
    this.#layerNames = [undefined, ...namesOf(({ heat }) => heat.map(([name]) => name))];
    this.#arrowNames = namesOf(({ arrows = [] }) => arrows.map(({ name }) => name));
    const name = this.#data.players[seat];
    byId("thinker").textContent = mind.by ? `What ${mind.by} would think as ${letterOf(seat)}` : `What ${name} thinks`;
    this.#buildChips();
    this.#onChange();
  }

  /**
   * Fills the panel for `frame`, and returns what to draw on its board.
   * @param {number} frame
   * @param {Board} board
   * @returns {Overlays}
   */
  show(frame, board) {
    const thought = this.#mind?.thoughts[frame];
    const heat = thought ? this.#heatOf(thought, board) : undefined;
    this.#markers.forEach((mark) => mark());
    showScale(heat);
    byId("thought").replaceChildren(...(thought ? account(thought) : [element("h3", "", "Nothing for this turn")]));

    const onBoard = (/** @type {Coordinates[]} */ places) => places.flatMap((place) => board.tileAt(place) ?? []);
    const groups = (thought?.arrows ?? []).filter(({ name }) => !this.#hiddenArrows.has(name));
    const arrows = groups.map(({ name, steps }) => ({
      colour: this.#colourOf(name),
      steps: /** @type {[number, number][]} */ (steps.map(onBoard).filter((ends) => ends.length === 2)),
    }));
    const rings = (thought?.generals ?? []).flatMap(({ seat, tile, probability }) =>
      onBoard([tile]).map((tile) => ({ tile, colour: styleOf(seat).fill, label: percent(probability) })),
    );
    return { heat, arrows, rings };
  }

  #buildChips() {
    const group = (/** @type {string} */ id, /** @type {string} */ title, /** @type {boolean} */ isUseful) => {
      byId(id).replaceChildren(...(title ? [element("span", "muted", title)] : []));
      return Object.assign(byId(id), { hidden: !isUseful });
    };
    const seats = this.#data.minds.map(({ seat }) => ({ value: seat, label: letterOf(seat) }));
    const layers = this.#layerNames.map((name) => ({ value: name, label: name ?? "none" }));
    const arrows = this.#arrowNames.map((name) => ({ value: name, label: name, colour: this.#colourOf(name) }));
    const markSeat = chips(group("minds", "", seats.length > 1), seats, (seat) => this.follow(seat));
    const markLayer = chips(group("layers", "Heat", layers.length > 1), layers, (name) => this.#showLayer(name));
    const markArrows = chips(group("arrows", "Arrows", arrows.length > 0), arrows, (name) => {
      if (!this.#hiddenArrows.delete(name)) this.#hiddenArrows.add(name);
      this.#onChange();
    });
    this.#markers = [
      () => markSeat((seat) => seat === this.#mind?.seat),
      () => markLayer((name) => name === this.layer),
      () => markArrows((name) => !this.#hiddenArrows.has(name)),
    ];
  }

  /** @param {string | undefined} name */
  #showLayer(name) {
    this.layer = name;
    this.#onChange();
  }

  /** @param {string} name */
  #colourOf(name) {
    return ARROW_COLOURS[this.#arrowNames.indexOf(name) % ARROW_COLOURS.length];
  }

  /**
   * The chosen layer. Several of one name, such as one for each opponent, show as their sum.
   * @param {Thought} thought
   * @param {Board} board
   * @returns {Heat | undefined}
   */
  #heatOf(thought, board) {
    const texts = thought.heat.filter(([name]) => name === this.layer).map(([, grid]) => this.#data.grids[grid]);
    const grids = texts.map((text) => text.split(" ").map(Number)).filter(({ length }) => length === board.army.length);
    if (this.layer === undefined || grids.length === 0) return undefined;
    const values = grids.reduce((sums, grid) => sums.map((sum, tile) => Number((sum + grid[tile]).toPrecision(7))));
    return { name: this.layer, values, low: Math.min(0, ...values), high: Math.max(0, ...values) };
  }
}

/** @param {Heat | undefined} heat */
function showScale(heat) {
  byId("scale").hidden = !heat;
  if (!heat) return;
  const ramp = element("i");
  ramp.style.background = heatGradient();
  byId("scale").replaceChildren(brief(heat.low), ramp, brief(heat.high));
}

/** @param {Thought} thought */
function account({ plan, value, rivals = [], notes = [], generals = [], phases = [] }) {
  const plans = [...(plan ? [{ plan, value }] : []), ...rivals.toSorted((one, other) => other.value - one.value)];
  const guesses = generals.map(
    ({ seat, tile, probability }) =>
      `The general of ${letterOf(seat)} is at (${tile.join(", ")}): ${percent(probability)}`,
  );
  const lines = [...notes, ...guesses].map((line) => element("li", "", line));
  const micros = phases.reduce((sum, phase) => sum + phase.micros, 0);
  return [
    ...section(
      "Plans",
      plans,
      bars(
        plans.map((it) => [it.plan, it.value]),
        brief,
        Boolean(plan),
      ),
    ),
    ...section("Notes", lines, element("ul", "notes", ...lines)),
    ...section(
      "Time",
      phases,
      bars(
        phases.map((it) => [it.name, it.micros]),
        duration,
        false,
      ),
      duration(micros),
    ),
  ];
}

/**
 * @param {string} title
 * @param {unknown[]} items With none, there is no section.
 * @param {HTMLElement} body
 * @param {string} [total]
 */
function section(title, items, body, total) {
  return items.length === 0
    ? []
    : [element("h3", "", title, ...(total ? [element("span", "total", total)] : [])), body];
}

/**
 * @param {[name: string, value: number][]} rows
 * @param {(value: number) => string} format
 * @param {boolean} isFirstChosen
 */
function bars(rows, format, isFirstChosen) {
  const longest = Math.max(...rows.map(([, value]) => Math.abs(value))) || 1;
  const cells = rows.flatMap(([name, value], index) => {
    const bar = element("i", value < 0 ? "negative" : "");
    bar.style.width = percent(Math.abs(value) / longest);
    const row = [
      Object.assign(element("span", "name", name), { title: name }),
      bar,
      element("span", "value", format(value)),
    ];
    for (const cell of row) cell.classList.toggle("chosen", isFirstChosen && index === 0);
    return row;
  });
  return element("div", "bars", ...cells);
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(100 * share)}%`;
}
