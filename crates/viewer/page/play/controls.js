import { byId, toast } from "#page/dom.js";
import { bindKeys } from "#page/keys.js";

/** @import { Orders } from "#page/play/orders.js" */
/** @import { Stage } from "#page/stage.js" */

/** In the order of the league's directions. */
const MOVE_KEYS = [
  ["KeyW", "arrowup"],
  ["KeyS", "arrowdown"],
  ["KeyA", "arrowleft"],
  ["KeyD", "arrowright"],
];

/**
 * Lets keys, buttons and clicks on the board give orders.
 * @param {Stage} stage
 * @param {(change: (orders: Orders) => void) => void} command Makes the change, if the seat still takes orders.
 */
export function bindControls(stage, command) {
  const followed = (/** @type {(orders: Orders) => void} */ change) => () =>
    command((orders) => {
      change(orders);
      if (orders.selected !== undefined) stage.centreOn(orders.selected);
    });
  const buttons = {
    half: () => command((orders) => orders.toggleHalf()),
    build: () => command((orders) => orders.build() || toast("No castle can be built here")),
    undo: () => command((orders) => orders.undo()),
    clear: () => command((orders) => orders.clear()),
  };
  for (const [id, onclick] of Object.entries(buttons)) byId(id).onclick = onclick;

  const moves = MOVE_KEYS.flatMap((keys, direction) =>
    keys.map((key) => [key, followed((orders) => orders.move(direction))]),
  );
  bindKeys({
    ...Object.fromEntries(moves),
    z: buttons.half,
    b: buttons.build,
    e: buttons.undo,
    q: buttons.clear,
    g: followed((orders) => orders.select(orders.general)),
    " ": () => command((orders) => orders.select(undefined)),
  });
  stage.onClick = (tile) => command((orders) => orders.click(tile));
}
