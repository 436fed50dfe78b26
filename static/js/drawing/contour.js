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

/**
 * Each cell as the mean of its 5 × 5 neighbours, so that the contour of a jump is not a staircase.
 * @param {ArrayLike<number>} values
 * @param {number} side
 */
export function softened(values, side) {
  /** Blurs along the rows and transposes. @param {ArrayLike<number>} grid */
  const pass = (grid) => {
    const blurred = new Float32Array(grid.length);
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        for (let near = column - 2; near <= column + 2; near++) {
          blurred[column * side + row] += grid[row * side + Math.max(0, Math.min(side - 1, near))] / 5;
        }
      }
    }
    return blurred;
  };
  return pass(pass(values));
}
