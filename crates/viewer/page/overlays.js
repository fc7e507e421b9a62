// Draws what is laid over the board: heat, arrows, rings and the selection.

import { DIRECTIONS } from "#page/board.js";
import { DARK_INK, FONT, LIGHT_INK, isDark, palette } from "#page/theme.js";

/** @import { Board } from "#page/board.js" */

/** From light to dark, so that it reads without colour. High values get the end that stands out from the page. */
const RAMP = [
  [255, 236, 179],
  [251, 154, 128],
  [214, 64, 140],
  [106, 16, 140],
];

/** The ramp as a CSS gradient, from low to high. */
export function heatGradient() {
  return `linear-gradient(to ${isDark() ? "left" : "right"}, ${RAMP.map((colour) => `rgb(${colour})`)})`;
}

/**
 * Fades the land, and fills each tile whose value is not 0.
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {number} side
 * @param {Heat} heat
 * @returns {(tile: number) => string | undefined} The ink that can be read on each tile now.
 */
export function drawHeat(pen, board, side, { values, low, high }) {
  const { wash, ink } = palette();
  const lightest = isDark() ? high : low;
  const darknessAt = (/** @type {number} */ tile) => Math.abs(values[tile] - lightest) / (high - low);
  pen.fillStyle = wash;
  pen.fillRect(0, 0, board.width * side, board.height * side);
  values.forEach((value, tile) => {
    if (value === 0) return;
    const [y, x] = board.coordinates(tile).map((steps) => steps * side);
    // Faint values fade out, or the long tail of a probability would hide its peak.
    pen.globalAlpha = Math.min(1, 0.2 + (4 * Math.abs(value)) / (high - low));
    pen.fillStyle = heatColour(darknessAt(tile));
    pen.beginPath();
    pen.roundRect(x + side * 0.08, y + side * 0.08, side * 0.81, side * 0.81, side * 0.14);
    pen.fill();
  });
  pen.globalAlpha = 1;
  return (tile) => {
    if (Math.abs(values[tile] ?? 0) > 0.08 * (high - low)) return darknessAt(tile) > 0.55 ? LIGHT_INK : DARK_INK;
    return board.army[tile] > 0 ? ink : undefined;
  };
}

/**
 * Arrows keep to the edges between tiles, so that they leave the armies readable, unless they are bold. A half move is a bare head.
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {number} side
 * @param {Overlays["arrows"][number]} arrows
 */
export function drawArrows(pen, board, side, { steps, colour, isHalf, isBold }) {
  const [margin, head, width] = (isBold ? [0.05, 0.27, 0.12] : [0.27, 0.17, 0.07]).map((share) => share * side);
  const [shafts, heads] = [new Path2D(), new Path2D()];
  for (const step of steps.filter(([from, to]) => from !== to)) {
    const [[fromY, fromX], [toY, toX]] = step.map((tile) =>
      board.coordinates(tile).map((steps) => (steps + 0.5) * side),
    );
    const length = Math.hypot(toX - fromX, toY - fromY);
    const [alongX, alongY] = [(toX - fromX) / length, (toY - fromY) / length];
    const [tipX, tipY] = [toX - alongX * margin, toY - alongY * margin];
    const tail = isBold ? side * 0.4 : margin;
    shafts.moveTo(fromX + alongX * tail, fromY + alongY * tail);
    shafts.lineTo(tipX, tipY);
    heads.moveTo(tipX - (alongX - alongY) * head, tipY - (alongY + alongX) * head);
    heads.lineTo(tipX, tipY);
    heads.lineTo(tipX - (alongX + alongY) * head, tipY - (alongY - alongX) * head);
  }
  if (!isHalf) heads.addPath(shafts);
  outline(pen, heads, width, colour);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {number} side
 * @param {Overlays["rings"][number]} ring
 */
export function drawRing(pen, board, side, { tile, colour, label, reach = 0 }) {
  const [y, x] = board.coordinates(tile).map((steps) => (steps + 0.5) * side);
  const [circle, radius] = [new Path2D(), side * (reach + 0.62)];
  circle.arc(x, y, radius, 0, 2 * Math.PI);
  outline(pen, circle, side * 0.08, colour);
  if (!label) return;
  const size = Math.max(side * 0.36, 10 * devicePixelRatio);
  const labelY = y + (y < radius + side * 1.4 ? 1 : -1) * (radius + side * 0.08 + size * 0.7);
  Object.assign(pen, {
    font: `700 ${size}px ${FONT}`,
    strokeStyle: DARK_INK,
    fillStyle: LIGHT_INK,
    lineWidth: size / 3,
  });
  const margin = pen.measureText(label).width / 2 + size / 3;
  const labelX = Math.max(margin, Math.min(x, board.width * side - margin));
  pen.strokeText(label, labelX, labelY);
  pen.fillText(label, labelX, labelY);
}

/**
 * Frames `tile`, and shades the tiles that it can move to.
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {number} side
 * @param {number} tile
 */
export function drawSelection(pen, board, side, tile) {
  pen.fillStyle = "#00000038";
  DIRECTIONS.forEach((_, direction) => {
    const neighbour = board.neighbour(tile, direction);
    if (neighbour === undefined) return;
    const [y, x] = board.coordinates(neighbour).map((steps) => steps * side);
    pen.fillRect(x, y, side, side);
  });
  const [y, x] = board.coordinates(tile).map((steps) => steps * side);
  const square = new Path2D();
  square.rect(x, y, side, side);
  outline(pen, square, side * 0.08, LIGHT_INK);
}

/**
 * Strokes `path` with a dark edge, which shows on any tile.
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {number} width
 * @param {string} colour
 */
function outline(pen, path, width, colour) {
  Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: DARK_INK, lineWidth: width * 2.1 });
  pen.stroke(path);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke(path);
}

/** @param {number} darkness From 0 to 1. */
function heatColour(darkness) {
  const position = darkness * (RAMP.length - 1);
  const below = Math.min(Math.floor(position), RAMP.length - 2);
  const mixed = RAMP[below].map((start, channel) => start + (RAMP[below + 1][channel] - start) * (position - below));
  return `rgb(${mixed.map(Math.round)})`;
}
