import { element, oncePerPaint, penOf } from "#page/dom.js";
import { bindKeys } from "#page/keys.js";
import { drawArrows, drawHeat, drawRing, drawSelection } from "#page/overlays.js";
import { drawLand, drawPieces } from "#page/tiles.js";

/** @import { Board } from "#page/board.js" */

/** The longest side of a tile, in CSS pixels. */
const LARGEST_TILE = 72;
/** The longest side of a canvas that phones will draw. */
const LARGEST_CANVAS = 4096;
const ZOOM_STEP = 1.4;

/** The board on the page: it fits its space, zooms, and says what is under the pointer. */
export class Stage {
  #canvas = element("canvas");
  #viewport = element("div", "viewport", this.#canvas);
  #caption = element("span");
  #host;
  #seatCount;
  #zoom = 1;
  /** @type {{ board: Board, overlays: Overlays, caption: string } | undefined} */
  #scene;
  /** @type {number | undefined} */
  #hovered;
  /** Kept until it changes, as measuring makes the browser lay the page out. @type {DOMRect | undefined} */
  #space;

  /** @type {(tile: number) => void} */
  onClick = () => {};

  /**
   * @param {HTMLElement} host
   * @param {number} seatCount
   */
  constructor(host, seatCount) {
    this.#host = host;
    this.#seatCount = seatCount;
    const [zoomIn, zoomOut] = [() => this.#zoomBy(ZOOM_STEP), () => this.#zoomBy(1 / ZOOM_STEP)];
    const buttons = [
      Object.assign(element("button", "icon", "−"), { ariaLabel: "Zoom out", onclick: zoomOut }),
      Object.assign(element("button", "icon", "+"), { ariaLabel: "Zoom in", onclick: zoomIn }),
    ];
    bindKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut });
    host.append(this.#viewport, element("div", "footer", this.#caption, ...buttons));

    Object.assign(this.#canvas, { id: "board", role: "img", ariaLabel: "The board" });
    this.#caption.id = "caption";
    // A finger cannot hover, so the tile that it tapped stays described until it is tapped again.
    this.#canvas.onpointermove = (event) => event.pointerType === "touch" || this.#hover(this.#tileUnder(event));
    this.#canvas.onpointerleave = (event) => event.pointerType === "touch" || this.#hover(undefined);
    this.#canvas.onpointerup = (event) => {
      const tile = this.#tileUnder(event);
      if (event.pointerType === "touch") this.#hover(tile === this.#hovered ? undefined : tile);
    };
    this.#canvas.onclick = (event) => {
      const tile = this.#tileUnder(event);
      if (tile !== undefined) this.onClick(tile);
    };
    const refit = oncePerPaint(() => {
      this.#space = undefined;
      this.#draw();
    });
    new ResizeObserver(refit).observe(this.#viewport, { box: "border-box" });
  }

  /**
   * @param {Board} board
   * @param {Overlays} overlays
   * @param {string} caption What to say while the pointer is elsewhere.
   */
  show(board, overlays, caption) {
    if (!this.#scene) this.#host.style.setProperty("--aspect", String(board.height / board.width));
    this.#scene = { board, overlays, caption };
    this.#draw();
    this.#hover(this.#hovered);
  }

  /**
   * Scrolls a zoomed board so that `tile` is in the middle.
   * @param {number} tile
   */
  centreOn(tile) {
    if (!this.#scene) return;
    const { board } = this.#scene;
    const [row, column] = board.coordinates(tile);
    this.#scrollTo((column + 0.5) / board.width, (row + 0.5) / board.height);
  }

  #draw() {
    if (!this.#scene) return;
    const { board, overlays } = this.#scene;
    const side = this.#fit(board);
    const pen = penOf(this.#canvas);
    drawLand(pen, board, side);
    const inkAt = overlays.heat ? drawHeat(pen, board, side, overlays.heat) : () => undefined;
    if (overlays.selected !== undefined) drawSelection(pen, board, side, overlays.selected);
    drawPieces(pen, board, side, { hasLetters: this.#seatCount > 2, inkAt });
    for (const arrows of overlays.arrows) drawArrows(pen, board, side, arrows);
    for (const ring of overlays.rings) drawRing(pen, board, side, ring);
  }

  /**
   * Sizes the canvas, and returns the side of a tile: a whole number of the screen's pixels, so that edges are sharp.
   * @param {Board} board
   */
  #fit({ height, width }) {
    const space = (this.#space ??= this.#viewport.getBoundingClientRect());
    const fitting = Math.max(1, Math.min(space.width / width, space.height / height));
    const largest = Math.min(LARGEST_TILE, LARGEST_CANVAS / devicePixelRatio / Math.max(height, width));
    this.#zoom = Math.max(1, Math.min(this.#zoom, largest / fitting));
    const side = Math.max(1, Math.floor(Math.min(fitting * this.#zoom, largest) * devicePixelRatio));
    const canvas = this.#canvas;
    if (canvas.width !== side * width || canvas.height !== side * height) {
      Object.assign(canvas, { width: side * width, height: side * height });
    }
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    return side;
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.#viewport;
    const focus = this.#focusInView();
    this.#zoom *= factor;
    this.#draw();
    if (focus !== undefined) this.centreOn(focus);
    else this.#scrollTo((scrollLeft + clientWidth / 2) / scrollWidth, (scrollTop + clientHeight / 2) / scrollHeight);
  }

  /** The tile to keep in view, unless the board has been scrolled away from it. */
  #focusInView() {
    const focus = this.#scene?.overlays.focus;
    if (!this.#scene || focus === undefined) return undefined;
    const [view, canvas] = [this.#viewport.getBoundingClientRect(), this.#canvas.getBoundingClientRect()];
    const side = canvas.width / this.#scene.board.width;
    const [row, column] = this.#scene.board.coordinates(focus);
    const [x, y] = [canvas.left + (column + 0.5) * side, canvas.top + (row + 0.5) * side];
    return x >= view.left && x <= view.right && y >= view.top && y <= view.bottom ? focus : undefined;
  }

  /**
   * @param {number} across The share of the board's width to put in the middle.
   * @param {number} down
   */
  #scrollTo(across, down) {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = this.#viewport;
    this.#viewport.scrollTo(across * scrollWidth - clientWidth / 2, down * scrollHeight - clientHeight / 2);
  }

  /** @param {MouseEvent} event */
  #tileUnder({ offsetX, offsetY }) {
    if (!this.#scene) return undefined;
    const side = this.#canvas.getBoundingClientRect().width / this.#scene.board.width;
    return this.#scene.board.tileAt([Math.floor(offsetY / side), Math.floor(offsetX / side)]);
  }

  /** @param {number | undefined} tile */
  #hover(tile) {
    this.#hovered = tile;
    if (!this.#scene) return;
    const { board, overlays, caption } = this.#scene;
    const parts = tile === undefined ? [caption] : [board.describe(tile), overlays.remark?.(tile)];
    this.#caption.textContent = parts.filter(Boolean).join(" · ");
  }
}
