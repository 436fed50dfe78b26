/** Paints a layer's weights: as edges whose width is their size and colour their sign, or as a matrix. */
/** @import { Pen } from "../../drawing/sheet.js" */
/** @import { Link } from "./layout.js" */
import { bitmap, stamp } from "../../drawing/bitmap.js";
import { ring } from "../../drawing/markers.js";
import { level, palette } from "../../drawing/palette.js";
import { outline, stroke, write } from "../../drawing/sheet.js";
import { fixed } from "../../words.js";

/**
 * @typedef {object} Shown How one layer's weights appear.
 * @property {(input: number, unit: number) => number} number What its label says.
 * @property {(input: number, unit: number) => number} strength What its width shows, around ±1.
 * @property {(input: number, unit: number) => boolean} dimmed
 * @property {number} decimals
 * @property {number | null} flow How far along the edges the travelling dots are, if there are any.
 */

/**
 * @param {Pen} pen
 * @param {Link} link
 * @param {{inputs: number, units: number}} layer
 * @param {Shown} shown
 */
export function paintLink(pen, link, { inputs, units }, shown) {
  const colours = palette();
  if (link.band) {
    pen.fillStyle = colours.grid;
    pen.fill(link.band);
  }
  if (link.matrix) {
    const values = Float32Array.from({ length: inputs * units }, (_, i) => {
      return shown.strength(Math.floor(i / units), i % units);
    });
    const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-30);
    const image = bitmap(
      `matrix${link.offset}`,
      units,
      inputs,
      (i) => colours.signed[level(values[i] / largest)],
    );
    stamp(pen, image, link.matrix, { smooth: false });
    stroke(pen, outline(link.matrix), colours.line);
  }
  const thickest = link.edges.length > 40 ? 2.4 : link.edges.length > 16 ? 3.6 : 5;
  for (const { input, unit, path, at } of link.edges) {
    const strength = shown.strength(input, unit);
    const size = Math.tanh(Math.abs(strength) / 3) || 0;
    const colour = strength < 0 ? colours.negative : strength > 0 ? colours.positive : colours.line;
    pen.globalAlpha = shown.dimmed(input, unit) ? 0.12 : Math.min(0.85, 0.35 + size);
    stroke(pen, path, colour, 0.8 + thickest * size, strength < 0 ? [9, 4] : []);
    if (shown.flow !== null && size > 0.01) {
      pen.fillStyle = colour;
      pen.fill(ring(at(shown.flow), 2 + 0.7 * thickest * size));
    }
  }
  pen.globalAlpha = 1;
  for (const { input, unit, label } of link.edges) {
    if (label && !shown.dimmed(input, unit))
      pill(pen, fixed(shown.number(input, unit), shown.decimals), label);
  }
}

/**
 * A number on a small plate.
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} at
 */
export function pill(pen, text, [x, y], { fill = palette().card, colour = palette().ink } = {}) {
  const width = 8 + 6 * text.length;
  const plate = outline({ x: x - width / 2, y: y - 7.5, width, height: 15 }, 7.5);
  pen.fillStyle = fill;
  pen.fill(plate);
  stroke(pen, plate, palette().line);
  write(pen, text, x, y + 0.5, { size: 10.5, weight: 500, colour });
}
