/** What the perceptron and RBF networks draw on top of the boundary. */
/** @import { Axes } from "../../drawing/axes.js" */
/** @import { Pen } from "../../drawing/sheet.js" */
/** @import { Centre, PerceptronView } from "../../protocol.js" */
import { ring } from "../../drawing/markers.js";
import { palette } from "../../drawing/palette.js";
import { polyline, stroke, write } from "../../drawing/sheet.js";

/**
 * A centre and the handle on its ring, in pixels.
 * @param {Axes} axes
 * @param {Centre} centre
 */
export function centreHandles(axes, { at: [u, v], radii }) {
  const middle = axes.pixel(u, v);
  const corner = axes.pixel(u + radii[0], v + radii[1]);
  const [across, up] = [corner[0] - middle[0], middle[1] - corner[1]];
  return { middle, across, up, rim: /** @type {[number, number]} */ ([middle[0] + across, middle[1]]) };
}

/**
 * @param {Pen} pen
 * @param {Axes} axes
 * @param {Centre[]} centres
 */
export function paintCentres(pen, axes, centres) {
  const { ink, card } = palette();
  for (const centre of centres) {
    const { middle, across, up, rim } = centreHandles(axes, centre);
    if (!Number.isFinite(across + up + middle[0] + middle[1])) continue;
    const [x, y] = middle;
    pen.globalAlpha = 0.55;
    stroke(pen, ring(middle, across, up), ink, 1, across < 2000 ? [4, 3] : []);
    pen.globalAlpha = 1;
    pen.fillStyle = card;
    pen.fill(ring(rim, 3));
    stroke(pen, ring(rim, 3), ink, 1.25);
    const cross = polyline(
      [
        [x, y - 6],
        [x, y + 6],
      ],
      polyline([
        [x - 6, y],
        [x + 6, y],
      ]),
    );
    stroke(pen, cross, card, 5);
    stroke(pen, cross, ink, 2);
  }
}

/**
 * @param {Pen} pen
 * @param {Axes} axes
 * @param {PerceptronView} view
 */
export function paintPerceptron(pen, axes, { at, mistake, line, next_line, outcome }) {
  const { ink, alert } = palette();
  const now = line && placeLine(axes, line);
  const next = mistake && next_line && placeLine(axes, next_line);
  if (next) stroke(pen, next.path, alert, 1.5, [6, 4]);
  if (now) {
    stroke(pen, now.path, ink, 2.5);
    const [[x, y], [dx, dy]] = [now.foot, now.normal];
    /** @type {(out: number, side: number) => [number, number]} */
    const step = (out, side) => [x + out * dx - side * dy, y + out * dy + side * dx];
    stroke(
      pen,
      polyline([step(36, -5), step(44, 0), step(36, 5)], polyline([now.foot, step(44, 0)])),
      ink,
      2,
    );
    write(pen, "w", ...step(53, 0), { size: 13, weight: 700, colour: ink });
  }
  if (outcome !== "converged") stroke(pen, ring(axes.pixel(...at), 13), mistake ? alert : ink, 2.5);
}

/**
 * The line a·u + b·v + c = 0 in pixels: its path, its point nearest the middle, and its unit normal.
 * @param {Axes} axes
 * @param {[number, number, number]} line
 */
export function placeLine({ box, uRange, vRange }, [a, b, c]) {
  const slope = [(a * (uRange[1] - uRange[0])) / box.width, (-b * (vRange[1] - vRange[0])) / box.height];
  const length = Math.hypot(...slope);
  if (!length) return null;
  const [dx, dy] = slope.map((part) => part / length);
  const distance = ((a * (uRange[0] + uRange[1]) + b * (vRange[0] + vRange[1])) / 2 + c) / length;
  const [x, y] = [box.x + box.width / 2 - distance * dx, box.y + box.height / 2 - distance * dy];
  const reach = box.width;
  const path = polyline([
    [x - reach * dy, y + reach * dx],
    [x + reach * dy, y - reach * dx],
  ]);
  return { path, foot: /** @type {[number, number]} */ ([x, y]), normal: [dx, dy] };
}
