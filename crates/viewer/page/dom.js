// All text reaches the page through `element` or `textContent`, never as HTML, so a stranger's markup stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 * @param {...(Node | string)} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @param {Element} button
 * @param {boolean} pressed
 */
export function press(button, pressed) {
  button.setAttribute("aria-pressed", String(pressed));
}

/** @param {string} colour */
export function dot(colour) {
  const made = element("i", "dot");
  made.style.background = colour;
  return made;
}

/**
 * Fills `group` with a button for each choice, and returns a function that marks those in force.
 * @template Value
 * @param {HTMLElement} group
 * @param {{ value: Value, label: string, colour?: string }[]} choices
 * @param {(value: Value) => void} choose
 * @returns {(isChosen: (value: Value) => boolean) => void}
 */
export function chips(group, choices, choose) {
  const buttons = choices.map(({ value, label, colour }) => {
    const button = element("button", "", ...(colour ? [dot(colour)] : []), label);
    button.onclick = () => choose(value);
    return button;
  });
  group.append(...buttons);
  return (isChosen) => buttons.forEach((button, index) => press(button, isChosen(choices[index].value)));
}

/**
 * A function that asks for `draw` to run before the next paint, once however often it is called.
 * @param {() => void} draw
 */
export function oncePerPaint(draw) {
  let isPending = false;
  return () => {
    if (isPending) return;
    isPending = true;
    requestAnimationFrame(() => {
      isPending = false;
      draw();
    });
  };
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 4000);
}
