/** @type {Map<string, (event: KeyboardEvent) => void>} */
const bound = new Map();
/** @type {Record<string, string>} */
const AMERICAN_LABELS = { BracketLeft: "[", BracketRight: "]" };

/**
 * Runs an action for each key pressed, unless the key belongs to a control or to the browser.
 * @param {Record<string, (event: KeyboardEvent) => void>} actions By position, as `KeyW`, or by lower-case label.
 */
export function bindKeys(actions) {
  for (const [name, action] of Object.entries(actions)) bound.set(name, action);
}

addEventListener("keydown", (event) => {
  const { code, key } = event;
  // A label with no action, as in another alphabet, counts as the American one in its position.
  const american = AMERICAN_LABELS[code] ?? code.replace(/^Key/, "").toLowerCase();
  const action = bound.get(code) ?? bound.get(key.toLowerCase()) ?? bound.get(american);
  if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
  event.preventDefault();
  action(event);
});

// A button that kept the focus after a click would take the next Space, which is meant for the game.
addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});

/** @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  const takers = key === " " ? "button, select, textarea, input[type=number]" : "textarea, input[type=number]";
  return Boolean(document.querySelector("dialog[open]")) || (target instanceof Element && target.matches(takers));
}
