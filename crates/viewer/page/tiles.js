// Draws the board itself, in two passes so that overlays can go between the land and what stands on it.

import { NOBODY, Terrain, isStructure, letterOf } from "#page/board.js";
import { FONT, LIGHT_INK, palette, styleOf } from "#page/theme.js";

/** @import { Board } from "#page/board.js" */

const ICON_SIDE = 24;
const CROWN = new Path2D("M3 19 .5 5l6.5 5.5L12 2l5 8.5L23.5 5 21 19zM3 20.5h18V23H3z");
const TOWER = new Path2D("M2 3h5v3.5h2.5V3h5v3.5H17V3h5v8l-2 1.5V23h-5v-5a3 3 0 0 0-6 0v5H4V12.5L2 11z");
const PEAKS = new Path2D("M0 20 8.5 4l5 9.4L16.5 9 24 20z");
const ICONS = {
  [Terrain.GENERAL]: CROWN,
  [Terrain.CASTLE]: TOWER,
  [Terrain.MOUNTAIN]: PEAKS,
  [Terrain.OBSTACLE]: PEAKS,
};

/** Below these sides of a tile, in CSS pixels, numbers and then seats' letters are too small to read. */
const [SIDE_FOR_NUMBERS, SIDE_FOR_LETTERS] = [13, 18];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {number} side The side of a tile, in the canvas's pixels.
 */
export function drawLand(pen, board, side) {
  const colours = palette();
  const { fog, plain, mountain, castle } = colours;
  const unowned = [fog, plain, mountain, castle, castle, fog];
  const gap = side < 8 ? 0 : Math.max(1, Math.round(side / 40));
  pen.fillStyle = colours.grid;
  pen.fillRect(0, 0, board.width * side, board.height * side);
  board.owner.forEach((owner, tile) => {
    const x = (tile % board.width) * side;
    const y = Math.floor(tile / board.width) * side;
    const style = owner === NOBODY ? undefined : styleOf(owner);
    pen.fillStyle = style?.fill ?? unowned[board.terrain[tile]];
    pen.fillRect(x, y, side - gap, side - gap);
    if (style && isStructure(board.terrain[tile])) frame(pen, x, y, side - gap, board.terrain[tile], style.ink);
    if (style?.isStriped) stripe(pen, x, y, side - gap);
  });
}

/**
 * Draws icons and armies, and each owner's letter where colour alone would have to tell many seats apart.
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {number} side
 * @param {{ hasLetters: boolean, inkAt: (tile: number) => string | undefined }} options
 */
export function drawPieces(pen, board, side, { hasLetters, inkAt }) {
  const colours = palette();
  const unowned = [colours.ink, colours.ink, colours.peak, LIGHT_INK, LIGHT_INK, colours.obstacle];
  const hasNumbers = side / devicePixelRatio >= SIDE_FOR_NUMBERS;
  const ink = (/** @type {number} */ tile) =>
    inkAt(tile) ?? (board.owner[tile] === NOBODY ? unowned[board.terrain[tile]] : styleOf(board.owner[tile]).ink);

  Object.assign(pen, { textAlign: "center", textBaseline: "middle", font: `600 ${side * 0.42}px ${FONT}` });
  board.terrain.forEach((terrain, tile) => {
    const icon = ICONS[terrain];
    const hasNumber = hasNumbers && (board.army[tile] > 0 || isStructure(terrain));
    if (!icon && !hasNumber) return;
    const x = (tile % board.width) * side;
    const y = Math.floor(tile / board.width) * side;
    pen.fillStyle = ink(tile);
    if (icon) {
      const [share, top] = hasNumber ? [0.44, 0.08] : [0.66, 0.16];
      const scale = (side * share) / ICON_SIDE;
      pen.setTransform(scale, 0, 0, scale, x + (side * (1 - share)) / 2, y + side * top);
      pen.fill(icon);
      pen.resetTransform();
    }
    if (hasNumber)
      pen.fillText(abbreviate(board.army[tile]), x + side / 2, y + side * (icon ? 0.75 : 0.53), side * 0.84);
  });

  if (!hasLetters || side / devicePixelRatio < SIDE_FOR_LETTERS) return;
  Object.assign(pen, { font: `${side * 0.29}px ${FONT}`, globalAlpha: 0.75 });
  board.owner.forEach((owner, tile) => {
    if (owner === NOBODY) return;
    const x = (tile % board.width) * side;
    const y = Math.floor(tile / board.width) * side;
    pen.fillStyle = ink(tile);
    pen.fillText(letterOf(owner), x + side * 0.15, y + side * 0.17);
  });
  pen.globalAlpha = 1;
}

/**
 * A number in at most four characters.
 * @param {number} number
 */
export function abbreviate(number) {
  if (number < 1e4) return String(number);
  return number < 1e6 ? `${Math.floor(number / 1e3)}k` : `${Math.floor(number / 1e6)}M`;
}

/**
 * Sets an owned castle off from the land around it, and a general more so.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} side
 * @param {number} terrain
 * @param {string} ink
 */
function frame(pen, x, y, side, terrain, ink) {
  pen.fillStyle = ink === LIGHT_INK ? "#00000047" : "#ffffff59";
  pen.fillRect(x, y, side, side);
  if (terrain !== Terrain.GENERAL) return;
  const width = Math.max(1, Math.round(side / 18));
  Object.assign(pen, { strokeStyle: ink, lineWidth: width });
  pen.strokeRect(x + width / 2, y + width / 2, side - width, side - width);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} side
 */
function stripe(pen, x, y, side) {
  pen.fillStyle = "#00000040";
  for (const top of [0.1, 0.6]) pen.fillRect(x, y + side * top, side, side * 0.25);
}
