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
 * As `replaceChildren`, but it changes only what differs, which leaves far less to lay out. Handlers are not carried over.
 * @param {Element} parent
 * @param {ChildNode[]} children
 */
export function patch(parent, children) {
  const present = [...parent.childNodes];
  for (const spare of present.slice(children.length)) spare.remove();
  children.forEach((child, index) => {
    const old = present.at(index);
    if (!old) parent.append(child);
    else if (old.nodeName !== child.nodeName) old.replaceWith(child);
    else if (old.isEqualNode(child)) return;
    else if (old instanceof Element && child instanceof Element) patchElement(old, child);
    else old.nodeValue = child.nodeValue;
  });
}

/**
 * @param {Element} old
 * @param {Element} model
 */
function patchElement(old, model) {
  for (const name of new Set([...old.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  patch(old, [...model.childNodes]);
}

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
