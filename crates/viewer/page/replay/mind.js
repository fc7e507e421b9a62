import { letterOf } from "#page/board.js";
import { byId, chips, element, patch } from "#page/dom.js";
import { bindKeys } from "#page/keys.js";
import { heatGradient } from "#page/overlays.js";
import { brief, percent } from "#page/replay/describe.js";
import { guessesOf } from "#page/replay/guesses.js";
import { heatOf, splitName } from "#page/replay/layers.js";
import { account, weighsChances } from "#page/replay/thought.js";
import { styleOf } from "#page/theme.js";

/** @import { Board } from "#page/board.js" */
/** @import { Place } from "#page/replay/link.js" */

/** The name by which the rings around generals are switched off, as arrows are by theirs. */
const RINGS = "generals";

/** The panel of explanations. It knows no agent: layers, arrows and plans are whatever the replay names. */
export class MindPanel {
  #data;
  #onChange;
  /** The seat on show, which may have no thoughts. @type {number | undefined} */
  #seat;
  /** @type {string | undefined} */
  #layer;
  /** @type {number | undefined} */
  #opponent;
  /** @type {Set<string>} */
  #hidden = new Set();
  #areChances = false;
  /** One for each name of arrows, whichever seat draws them. */
  #colours;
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
    this.#colours = coloursFor([...new Set(data.minds.flatMap(arrowNamesIn))].sort());
    byId("mind").hidden = byId("drawing").hidden = data.minds.length === 0;
    bindKeys({
      l: () => this.#showLayer(this.#layerNames[(this.#layerNames.indexOf(this.#layer) + 1) % this.#layerNames.length]),
    });
  }

  /** @returns {Omit<Place, "turn" | "fog">} */
  get place() {
    const mind = this.#data.minds.length > 0 ? this.#seat : undefined;
    return { mind, layer: this.#layer, of: this.#opponent, hide: [...this.#hidden] };
  }

  /** @param {Place} place */
  goTo({ fog, mind, layer, of, hide }) {
    this.#turnTo(mind ?? fog ?? this.#usualSeat);
    [this.#layer, this.#opponent, this.#hidden] = [layer, of, new Set(hide)];
  }

  /** @param {number | undefined} fog The seat whose fog has been picked, which brings its thoughts and no other's. */
  follow(fog) {
    this.#turnTo(fog ?? this.#mind?.seat ?? this.#usualSeat);
  }

  /**
   * Fills the panel for `frame`, and returns what to draw on its board.
   * @param {number} frame
   * @param {Board} board
   * @returns {Overlays}
   */
  show(frame, board) {
    const thought = this.#mind?.thoughts[frame];
    const layer = this.#layer;
    const heat = thought && layer !== undefined ? heatOf(this.#data, thought, layer, this.#opponent) : undefined;
    this.#markers.forEach((mark) => mark());
    showScale(heat);
    const nothing = element("h3", "", this.#mind ? "Nothing for this turn" : "This seat left no thoughts");
    const { regions, lines } = thought ? guessesOf(this.#data, thought, board) : { regions: [], lines: [] };
    const context = { colours: this.#colours, guesses: lines, areChances: this.#areChances };
    patch(byId("thought"), thought ? account(thought, context) : [nothing]);

    const onBoard = (/** @type {Coordinates[]} */ places) => places.flatMap((place) => board.tileAt(place) ?? []);
    const groups = (thought?.arrows ?? []).filter(({ name }) => !this.#hidden.has(name));
    const arrows = groups.map(({ name, steps }) => ({
      colour: this.#colours.get(name) ?? "",
      steps: /** @type {[number, number][]} */ (steps.map(onBoard).filter((ends) => ends.length === 2)),
    }));
    const rings = (this.#hidden.has(RINGS) ? [] : regions).map(({ seat, tile, reach, chance }) => ({
      tile,
      reach,
      colour: styleOf(seat).fill,
      label: percent(chance),
    }));
    return { heat, arrows, rings, remark: heat && ((tile) => `${heat.name}: ${heat.values[tile]}`) };
  }

  get #mind() {
    return this.#data.minds.find(({ seat }) => seat === this.#seat);
  }

  /** Whoever asked for a seat to be explained wants to see that one. */
  get #usualSeat() {
    const { minds } = this.#data;
    return (minds.find(({ by }) => by !== null) ?? minds.at(0))?.seat;
  }

  /** @param {number | undefined} seat */
  #turnTo(seat) {
    if (seat === undefined || seat === this.#seat) return;
    [this.#seat, this.#opponent] = [seat, undefined];
    const [by, letter] = [this.#mind?.by, letterOf(seat)];
    const heading = by ? `What ${by} would think as ${letter}` : `What ${this.#data.players[seat]} (${letter}) thinks`;
    byId("thinker").textContent = heading;
    this.#areChances = weighsChances(this.#mind);
    this.#buildChips();
    this.#onChange();
  }

  #buildChips() {
    const mind = this.#mind;
    const parts = namesIn(mind, ({ heat }) => heat.map(([name]) => name)).map(splitName);
    this.#layerNames = [undefined, ...new Set(parts.map(({ layer }) => layer))];
    const subjects = [...this.#data.players.keys()].filter((seat) => parts.some(({ of }) => of === seat));
    const thinkers = this.#data.minds.map(({ seat }) => seat).sort((one, other) => one - other);

    const seats = thinkers.map((seat) => ({ value: seat, label: letterOf(seat) }));
    const layers = this.#layerNames.map((name) => ({ value: name, label: name ?? "none" }));
    const opponents = [undefined, ...subjects].map((of) => ({
      value: of,
      label: of === undefined ? "all" : letterOf(of),
    }));
    const arrows = arrowNamesIn(mind).map((name) => ({ value: name, label: name, colour: this.#colours.get(name) }));
    const hasOthers = thinkers.some((seat) => seat !== this.#seat);
    const markSeat = chips(group("minds", "Seat", hasOthers), seats, (seat) => this.#turnTo(seat));
    const markLayer = chips(group("layers", "Heat", layers.length > 1), layers, (name) => this.#showLayer(name));
    const markOpponent = chips(group("opponents", "Of", subjects.length > 1), opponents, (seat) => {
      this.#opponent = seat;
      this.#showLayer(this.#layer ?? parts.find(({ of }) => of !== undefined)?.layer);
    });
    const toggle = (/** @type {string} */ name) => {
      if (!this.#hidden.delete(name)) this.#hidden.add(name);
      this.#onChange();
    };
    const hasRings = Boolean(mind?.thoughts.some((thought) => thought?.generals));
    const markArrows = chips(group("arrows", "Arrows", arrows.length > 0), arrows, toggle);
    const markRings = chips(group("rings", "Rings", hasRings), [{ value: RINGS, label: RINGS }], toggle);
    this.#markers = [
      () => markSeat((seat) => seat === this.#seat),
      () => markLayer((name) => name === this.#layer),
      () => markOpponent((seat) => seat === this.#opponent),
      () => markArrows((name) => !this.#hidden.has(name)),
      () => markRings((name) => !this.#hidden.has(name)),
    ];
  }

  /** @param {string | undefined} name */
  #showLayer(name) {
    this.#layer = name;
    this.#onChange();
  }
}

/**
 * Empties a group of chips but for its title.
 * @param {string} id
 * @param {string} title
 * @param {boolean} isUseful
 */
function group(id, title, isUseful) {
  byId(id).replaceChildren(element("span", "muted", title));
  return Object.assign(byId(id), { hidden: !isUseful });
}

/**
 * @param {Mind | undefined} mind
 * @param {(thought: Thought) => string[]} namesOf
 */
function namesIn(mind, namesOf) {
  return [...new Set(mind?.thoughts.flatMap((thought) => (thought ? namesOf(thought) : [])))];
}

/** @param {Mind | undefined} mind */
function arrowNamesIn(mind) {
  return namesIn(mind, ({ arrows = [] }) => arrows.map(({ name }) => name)).sort();
}

/**
 * Hues all round the wheel, with neighbours set apart by lightness. White is kept for the moves that were played.
 * @param {string[]} names
 */
function coloursFor(names) {
  const colour = (/** @type {number} */ index) =>
    `oklch(${index % 2 ? 0.72 : 0.88} 0.17 ${100 + (360 * index) / names.length})`;
  return new Map(names.map((name, index) => [name, colour(index)]));
}

/** @param {Heat | undefined} heat */
function showScale(heat) {
  byId("scale").hidden = !heat;
  if (!heat) return;
  const ramp = element("i");
  ramp.style.background = heatGradient();
  const [low, high] = [heat.low, heat.high].map((end) => new Text(brief(end)));
  patch(byId("scale"), [element("span", "name", heat.name), low, ramp, high]);
}
