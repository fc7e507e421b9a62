import { letterOf } from "#page/board.js";
import { byId, element } from "#page/dom.js";

export const FONT = getComputedStyle(document.documentElement).fontFamily;
export const [DARK_INK, LIGHT_INK] = ["#14181f", "#ffffff"];
/** A mistake and the better move. They differ in lightness too, and have labels. */
export const [MISTAKE_INK, BETTER_INK] = ["#ff3b30", "#8dffb0"];

/** Okabe and Ito's colours for colour-blind readers, with a violet in place of black. */
const SEATS = [
  { fill: "#0072b2", ink: LIGHT_INK },
  { fill: "#e69f00", ink: DARK_INK },
  { fill: "#009e73", ink: LIGHT_INK },
  { fill: "#cc79a7", ink: DARK_INK },
  { fill: "#56b4e9", ink: DARK_INK },
  { fill: "#d55e00", ink: LIGHT_INK },
  { fill: "#f0e442", ink: DARK_INK, onLight: "#cfc000" },
  { fill: "#4b2e9e", ink: LIGHT_INK, onDark: "#8a6be8" },
];

const LIGHT = {
  grid: "#d9dce3",
  plain: "#fdfdfe",
  mountain: "#c9ced8",
  peak: "#6b7486",
  castle: "#59616f",
  fog: "#9da5b4",
  obstacle: "#7b8496",
  wash: "#ffffff8c",
  ink: "#1a202b",
  muted: "#5d6778",
  rule: "#1a202b17",
  band: "#1a202b26",
};

const DARK = {
  grid: "#1b2029",
  plain: "#333b49",
  mountain: "#232934",
  peak: "#8792a5",
  castle: "#6b7484",
  fog: "#0b0d12",
  obstacle: "#384151",
  wash: "#1013198c",
  ink: "#e6e9ef",
  muted: "#98a3b5",
  rule: "#e6e9ef17",
  band: "#e6e9ef2e",
};

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement.style;

export const isDark = () => (root.colorScheme ? root.colorScheme === "dark" : systemIsDark.matches);

/** The colours for a canvas, which cannot read the style sheet's. */
export const palette = () => (isDark() ? DARK : LIGHT);

/** No more colours can be told apart, so the seats after the eighth repeat them with stripes. */
const STYLES = [false, true].flatMap((isStriped) => SEATS.map((style) => ({ ...style, isStriped })));

/** @param {number} seat */
export const styleOf = (seat) => STYLES[seat % STYLES.length];

/**
 * The colour of `seat` for a thin line, where yellow is lost on white and violet on black.
 * @param {number} seat
 */
export function lineColourOf(seat) {
  const { fill, onLight = fill, onDark = fill } = styleOf(seat);
  return isDark() ? onDark : onLight;
}

/** @param {number} seat */
export function badge(seat) {
  const { fill, ink, isStriped } = styleOf(seat);
  const made = element("span", isStriped ? "badge striped" : "badge", letterOf(seat));
  Object.assign(made.style, { backgroundColor: fill, color: ink });
  return made;
}

/**
 * Makes the theme's button work, and calls `redraw` whenever the theme changes.
 * @param {() => void} redraw
 */
export function watchTheme(redraw) {
  systemIsDark.onchange = redraw;
  byId("theme").onclick = () => {
    root.colorScheme = isDark() ? "light" : "dark";
    redraw();
  };
}
