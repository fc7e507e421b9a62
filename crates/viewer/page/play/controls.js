import { bindKeys, byId } from "#page/dom.js";

/** @import { Orders } from "#page/play/orders.js" */
/** @import { Stage } from "#page/stage.js" */

/** In the order of the league's directions. */
const MOVE_KEYS = [
  ["w", "arrowup"],
  ["s", "arrowdown"],
  ["a", "arrowleft"],
  ["d", "arrowright"],
];

/**
 * Lets keys, buttons and clicks on the board give `orders`.
 * @param {Orders} orders
 * @param {Stage} stage
 * @param {{ building: boolean, redraw: () => void }} options
 */
export function bindControls(orders, stage, { building, redraw }) {
  const shown = (/** @type {() => void} */ change) => () => {
    change();
    redraw();
  };
  const followed = (/** @type {() => void} */ change) =>
    shown(() => {
      change();
      if (orders.selected !== undefined) stage.centreOn(orders.selected);
    });
  const buttons = {
    half: shown(() => orders.toggleHalf()),
    build: shown(() => building && orders.build()),
    undo: shown(() => orders.undo()),
    clear: shown(() => orders.clear()),
  };
  for (const [id, onclick] of Object.entries(buttons)) byId(id).onclick = onclick;

  const moves = MOVE_KEYS.flatMap((keys, direction) =>
    keys.map((key) => [key, followed(() => orders.move(direction))]),
  );
  bindKeys({
    ...Object.fromEntries(moves),
    z: buttons.half,
    b: buttons.build,
    e: buttons.undo,
    q: buttons.clear,
    g: followed(() => orders.selectGeneral()),
    " ": shown(() => orders.select(undefined)),
  });
  stage.onClick = (tile) => shown(() => orders.click(tile))();
}
