/** @type {Map<string, (event: KeyboardEvent) => void>} */
const bound = new Map();
/** @type {Record<string, string>} */
const AMERICAN_LABELS = { BracketLeft: "[", BracketRight: "]" };
/** The label at each position of the user's keyboard, as far as it is known. @type {Map<string, string>} */
const layout = new Map();

/**
 * Runs an action for each key pressed, unless the key belongs to a control or to the browser.
 * @param {Record<string, (event: KeyboardEvent) => void>} actions By position, as `KeyW`, or by lower-case label.
 */
export function bindKeys(actions) {
  for (const [name, action] of Object.entries(actions)) bound.set(name, action);
  relabel();
}

addEventListener("keydown", (event) => {
  const { code, key } = event;
  const action = bound.get(nameOf(code, key));
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Only some browsers tell their layout. In the others it is learnt key by key.
  if (key.length === 1 && !event.shiftKey) learn([[code, key]]);
  if (!action || belongsToControl(event)) return;
  event.preventDefault();
  action(event);
});

navigator.keyboard?.getLayoutMap().then(learn, () => {});

// A button that kept the focus after a click would take the next Space, which is meant for the game.
addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});

/**
 * The name under which a key is bound. A label with no action, as in another alphabet, counts as the American one in
 * its position.
 * @param {string} code
 * @param {string} label
 */
function nameOf(code, label) {
  const american = AMERICAN_LABELS[code] ?? code.replace(/^Key/, "").toLowerCase();
  return [code, label.toLowerCase()].find((name) => bound.has(name)) ?? american;
}

/** @param {Iterable<[code: string, label: string]>} keys */
function learn(keys) {
  for (const [code, label] of keys) layout.set(code, label.toLowerCase());
  relabel();
}

/** Gives each `kbd` with a `data-key` the label of a key that runs its action. */
function relabel() {
  for (const kbd of document.querySelectorAll("kbd")) {
    const { key: name } = kbd.dataset;
    const labels = [...layout].filter(([code, label]) => nameOf(code, label) === name).map(([, label]) => label);
    const label = (labels.find((label) => label === name) ?? labels.at(0))?.toUpperCase();
    if (label && label !== kbd.textContent) kbd.textContent = label;
  }
}

/** @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  const takers = key === " " ? "button, select, textarea, input[type=number]" : "textarea, input[type=number]";
  return Boolean(document.querySelector("dialog[open]")) || (target instanceof Element && target.matches(takers));
}
