/** A plot's frame: the mapping between values and pixels, with ticks and titles. */
/** @import { Box, Pen } from "./sheet.js" */
import { short } from "../words.js";
import { palette } from "./palette.js";
import { outline, polyline, stroke, write } from "./sheet.js";

const MARGIN = { left: 40, right: 8, top: 6, bottom: 34 };

export class Axes {
  /**
   * The largest plot that fits, at most `widest` times as wide as it is high.
   * @param {number} width
   * @param {number} height
   * @param {[number, number]} uRange
   * @param {[number, number]} vRange
   */
  constructor(width, height, uRange, vRange, widest = 1) {
    const room = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
    const side = Math.max(1, Math.floor(Math.min(...room)));
    const across = Math.max(1, Math.floor(Math.min(room[0], side * widest)));
    const x = MARGIN.left + Math.floor((room[0] - across) / 2);
    /** @type {Box} */
    this.box = { x, y: MARGIN.top, width: across, height: side };
    this.uRange = uRange;
    this.vRange = vRange;
  }

  /**
   * @param {number} u
   * @param {number} v
   * @returns {[number, number]}
   */
  pixel(u, v) {
    const { box, uRange, vRange } = this;
    return [
      box.x + ((u - uRange[0]) / (uRange[1] - uRange[0])) * box.width,
      box.y + ((vRange[1] - v) / (vRange[1] - vRange[0])) * box.height,
    ];
  }

  /**
   * The values under a pixel, kept within the plot and rounded to what a pixel can tell apart.
   * @param {{x: number, y: number}} point
   * @returns {[number, number]}
   */
  values({ x, y }) {
    const { box } = this;
    return [along(this.uRange, (x - box.x) / box.width), along(this.vRange, 1 - (y - box.y) / box.height)];
  }

  /**
   * Run `paint` with drawing confined to the plot, then add the frame.
   * @param {Pen} pen
   * @param {[string, string]} titles
   * @param {() => void} paint
   */
  draw(pen, titles, paint) {
    const { box } = this;
    const bottom = box.y + box.height;
    pen.save();
    pen.clip(outline(box));
    paint();
    pen.restore();
    const marks = outline(box);
    for (const u of ticks(this.uRange)) {
      const [x] = this.pixel(u, 0);
      polyline(
        [
          [x, bottom],
          [x, bottom + 3],
        ],
        marks,
      );
      write(pen, short(u), x, bottom + 11, { size: 10 });
    }
    for (const v of ticks(this.vRange)) {
      const [, y] = this.pixel(0, v);
      polyline(
        [
          [box.x - 3, y],
          [box.x, y],
        ],
        marks,
      );
      write(pen, short(v), box.x - 5, y, { size: 10, align: "right" });
    }
    stroke(pen, marks, palette().line);
    const title = { size: 12, colour: palette().ink, room: box.width };
    write(pen, titles[0], box.x + box.width / 2, bottom + 26, title);
    pen.save();
    pen.translate(box.x - 33, box.y + box.height / 2);
    pen.rotate(-Math.PI / 2);
    write(pen, titles[1], 0, 0, title);
    pen.restore();
  }
}

/**
 * @param {[number, number]} range
 * @param {number} share
 */
function along([low, high], share) {
  const decimals = Math.min(20, Math.max(0, 3 - Math.floor(Math.log10(high - low))));
  return Number((low + Math.min(1, Math.max(0, share)) * (high - low)).toFixed(decimals));
}

/** @param {[number, number]} range */
function ticks([low, high]) {
  const magnitude = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = magnitude * ([1, 2, 5].find((size) => (high - low) / (size * magnitude) <= 6) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.min(8, Math.floor(high / step) - first + 1);
  return Array.from({ length }, (_, index) => (first + index) * step);
}
