/** Data points. Classes differ in shape as well as colour, and validation points are hollow. */
/** @import { Pen } from "./sheet.js" */
import { el, range } from "../dom.js";
import { classColour, palette } from "./palette.js";
import { polyline, stroke } from "./sheet.js";

/** Corners, first corner's angle in turns, and size. No corners is a circle. */
const SHAPES = [
  [4, 1 / 8, 1.25],
  [0, 0, 1],
  [3, -1 / 4, 1.4],
  [4, 0, 1.3],
  [3, 1 / 4, 1.4],
  [5, -1 / 4, 1.2],
  [3, 0, 1.4],
  [6, 0, 1.15],
  [3, 1 / 2, 1.4],
  [5, 1 / 4, 1.2],
];

/**
 * @param {Pen} pen
 * @param {[number, number]} at
 * @param {{shape: number, colour: string, radius: number, hollow?: boolean}} look
 */
export function marker(pen, [x, y], { shape, colour, radius, hollow }) {
  const [corners, turn, size] = SHAPES[shape % SHAPES.length];
  const angles = range(corners).map((corner) => 2 * Math.PI * (turn + corner / corners));
  const path = polyline(
    angles.map((a) => [x + radius * size * Math.cos(a), y + radius * size * Math.sin(a)]),
  );
  if (!corners) path.arc(x, y, radius, 0, 2 * Math.PI);
  path.closePath();
  pen.fillStyle = hollow ? palette().card : colour;
  pen.fill(path);
  stroke(pen, path, hollow ? colour : palette().card, radius > 5 ? 2 : hollow ? 1.2 : 0.8);
}

/**
 * @param {[number, number]} at
 * @param {number} radius
 */
export function ring([x, y], radius, radiusUp = radius) {
  const path = new Path2D();
  path.ellipse(x, y, radius, radiusUp, 0, 0, 2 * Math.PI);
  return path;
}

/**
 * A marker as an element, for legends and tables.
 * @param {number} shape
 */
export function swatch(shape, colour = classColour(shape), hollow = false) {
  const canvas = el("canvas", { class: "swatch", width: 42, height: 42, "aria-hidden": "true" });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(3, 3);
  marker(pen, [7, 7], { shape, colour, radius: 4.6, hollow });
  return canvas;
}
