/** A boundary's coloured regions, at full size or as a thumbnail. */
/** @import { Thumbnail } from "../protocol.js" */
/** @import { Box, Pen } from "./sheet.js" */
import { el } from "../dom.js";
import { bitmap, stamp } from "./bitmap.js";
import { palette } from "./palette.js";

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {{side: number, shade: Uint8Array, winner?: Uint8Array}} picture
 * @param {boolean} hard Whether only the winning class counts, not the confidence.
 */
export function paintRegions(pen, box, { side, shade, winner }, hard = false) {
  const { washes } = palette();
  const levelAt = (/** @type {number} */ i) => (hard ? (shade[i] < 128 ? 0 : 255) : shade[i]);
  const colourAt = (/** @type {number} */ i) => washes[winner ? winner[i] % washes.length : 1][levelAt(i)];
  stamp(pen, bitmap("regions", side, side, colourAt), box);
}

/** @param {Thumbnail | null | undefined} thumbnail */
export function thumbnailCanvas(thumbnail) {
  const size = 96;
  const canvas = el("canvas", { class: "picture", width: size, height: size, "aria-hidden": "true" });
  const pen = canvas.getContext("2d");
  if (!thumbnail || !pen) return canvas;
  const bytes = (/** @type {string} */ text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const { side, shade, winner } = thumbnail;
  const picture = { side, shade: bytes(shade), winner: winner ? bytes(winner) : undefined };
  paintRegions(pen, { x: 0, y: 0, width: size, height: size }, picture);
  return canvas;
}
