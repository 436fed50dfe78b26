/** A canvas that follows its element's size and the screen's pixel density. */
import { palette } from "./palette.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {(pen: Pen, width: number, height: number) => void} Paint
 */

export class Sheet {
  width = 0;
  height = 0;

  /**
   * Sizes are in CSS pixels divided by the page's type scale, so drawings grow with the text.
   * @param {HTMLCanvasElement} canvas
   * @param {Paint} paint
   */
  constructor(canvas, paint) {
    this.canvas = canvas;
    this.paint = paint;
    this.shown = { width: canvas.clientWidth, height: canvas.clientHeight };
    new ResizeObserver(([{ contentRect }]) => {
      this.shown = contentRect;
      if (this.width) this.draw();
    }).observe(canvas);
  }

  /** Redraw the canvas, or draw the same picture on another one at a higher density. */
  draw(canvas = this.canvas, density = devicePixelRatio) {
    const { scale, card } = palette();
    if (!this.shown.width) this.shown = this.canvas.getBoundingClientRect();
    const [width, height] = [this.shown.width, this.shown.height].map((side) => Math.round(side * density));
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    [this.width, this.height] = [this.shown.width / scale, this.shown.height / scale];
    const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
    pen.setTransform(density * scale, 0, 0, density * scale, 0, 0);
    pen.fillStyle = card;
    pen.fillRect(0, 0, this.width + 1, this.height + 1);
    this.paint(pen, this.width, this.height);
  }

  /**
   * Where the pointer is, in the drawing's units.
   * @param {{clientX: number, clientY: number}} event
   */
  locate({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: (clientX - left) / palette().scale, y: (clientY - top) / palette().scale };
  }
}

/**
 * @param {Box} box
 * @param {{x: number, y: number}} point
 */
export const contains = (box, { x, y }) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {{size?: number, weight?: number, align?: CanvasTextAlign, colour?: string, room?: number}} style
 */
export function write(pen, text, x, y, { size = 11, weight = 400, align = "center", colour, room } = {}) {
  const font = `${weight} ${size}px ${palette().font}`;
  if (pen.font !== font) pen.font = font;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillStyle = colour ?? palette().muted;
  let fitted = text.slice(0, 80);
  while (room && fitted.length > 2 && pen.measureText(fitted).width > room)
    fitted = `${fitted.slice(0, -2)}…`;
  pen.fillText(fitted, x, y);
}

/**
 * Stroke a path with a colour, a width and perhaps dashes.
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 * @param {number[]} dashes
 */
export function stroke(pen, path, colour, width = 1, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  if (dashes.length) pen.setLineDash(dashes);
  pen.stroke(path);
  if (dashes.length) pen.setLineDash([]);
}

/** @param {Iterable<[number, number]>} points */
export function polyline(points, path = new Path2D()) {
  let first = true;
  for (const [x, y] of points) {
    path[first ? "moveTo" : "lineTo"](x, y);
    first = false;
  }
  return path;
}

/** @param {Box} box */
export function outline({ x, y, width, height }, radius = 0, grow = 0) {
  const path = new Path2D();
  path.roundRect(x - grow, y - grow, width + 2 * grow, height + 2 * grow, radius);
  return path;
}
