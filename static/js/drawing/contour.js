/** The line where a square grid of values crosses a threshold (marching squares). */
/** @import { Box } from "./sheet.js" */

/**
 * @param {ArrayLike<number>} values In reading order, sampled at the centres of the cells that fill `box`.
 * @param {number} side
 * @param {number} threshold
 * @param {Box} box
 */
export function contour(values, side, threshold, box) {
  const path = new Path2D();
  const [cellWidth, cellHeight] = [box.width / side, box.height / side];
  // Corners clockwise from the top left, with the first repeated.
  const across = [0, 1, 1, 0, 0];
  const down = [0, 0, 1, 1, 0];
  for (let row = 0; row < side - 1; row++) {
    for (let column = 0; column < side - 1; column++) {
      const at = row * side + column;
      const above = values[at] > threshold;
      const alike = (/** @type {number} */ step) => values[at + step] > threshold === above;
      if (alike(1) && alike(side) && alike(side + 1)) continue;
      let crossings = 0;
      for (let corner = 0; corner < 4; corner++) {
        const from = values[at + across[corner] + side * down[corner]] - threshold;
        const to = values[at + across[corner + 1] + side * down[corner + 1]] - threshold;
        if (from > 0 === to > 0) continue;
        const share = from / (from - to);
        const x = column + 0.5 + across[corner] + share * (across[corner + 1] - across[corner]);
        const y = row + 0.5 + down[corner] + share * (down[corner + 1] - down[corner]);
        path[crossings++ % 2 ? "lineTo" : "moveTo"](box.x + x * cellWidth, box.y + y * cellHeight);
      }
    }
  }
  return path;
}
