/** Grids of values as small images, which the canvas then scales. */
/** @import { Box, Pen } from "./sheet.js" */

/** @type {Map<string, {canvas: HTMLCanvasElement, image: ImageData, pixels: Uint32Array}>} */
const reused = new Map();

/**
 * An image whose pixel number `index`, in reading order, has the colour `colourAt(index)`.
 * It is valid until the next call with the same name.
 * @param {string} name
 * @param {number} width
 * @param {number} height
 * @param {(index: number) => number} colourAt
 */
export function bitmap(name, width, height, colourAt) {
  let entry = reused.get(name);
  if (entry?.image.width !== width || entry.image.height !== height) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const image = new ImageData(width, height);
    entry = { canvas, image, pixels: new Uint32Array(image.data.buffer) };
    reused.set(name, entry);
  }
  for (let index = 0; index < entry.pixels.length; index++) entry.pixels[index] = colourAt(index);
  entry.canvas.getContext("2d")?.putImageData(entry.image, 0, 0);
  return entry.canvas;
}

/**
 * @param {Pen} pen
 * @param {HTMLCanvasElement} image
 * @param {Box} box
 * @param {{smooth?: boolean, tile?: number}} options `tile` picks one square from a vertical strip.
 */
export function stamp(pen, image, box, { smooth = true, tile } = {}) {
  pen.imageSmoothingEnabled = smooth;
  const inset = smooth && tile !== undefined ? 0.5 : 0; // keeps the neighbouring tile from bleeding in
  const height = tile === undefined ? image.height : image.width;
  const source = /** @type {const} */ ([0, (tile ?? 0) * height + inset, image.width, height - 2 * inset]);
  pen.drawImage(image, ...source, box.x, box.y, box.width, box.height);
}
