/** Paints the decision boundary or fitted curve, with the data on it. */
/** @import { Axes } from "../../drawing/axes.js" */
/** @import { Pen } from "../../drawing/sheet.js" */
/** @import { Plot } from "../../protocol.js" */
/** @import { State } from "../../store.js" */

import { contour, softened } from "../../drawing/contour.js";
import { marker, ring } from "../../drawing/markers.js";
import { classColour, palette, signedColour } from "../../drawing/palette.js";
import { paintRegions } from "../../drawing/regions.js";
import { polyline, stroke } from "../../drawing/sheet.js";
import { inputName, t } from "../../words.js";
import { paintCentres, paintPerceptron } from "./models.js";

export const SPLITS = /** @type {const} */ (["validation", "train"]);

/**
 * @param {Pen} pen
 * @param {Axes} axes
 * @param {State} state
 */
export function paintBoundary(pen, axes, state) {
  const { frame, scene, plot, view, focus } = state;
  axes.draw(pen, titles(state), () => {
    const { fit, side, shade } = frame.picture;
    if (!fit) paintRegions(pen, axes.box, frame.picture, view.hard_threshold && scene.classes.length > 0);
    if (scene.classes.length === 2 && !frame.perceptron?.line) {
      const jumps = scene.layers.some(({ activation }) => activation === "step");
      stroke(pen, contour(jumps ? softened(shade, side) : shade, side, 127.5, axes.box), palette().ink, 1.25);
    }
    pen.drawImage(pointsLayer(pen, axes, state), axes.box.x, axes.box.y, axes.box.width, axes.box.height);
    if (fit) {
      const [low, high] = plot.u_range;
      const line = polyline([...fit].map((y, i) => axes.pixel(low + ((i + 0.5) / side) * (high - low), y)));
      stroke(pen, line, palette().ink, 2.5);
    }
    const wrong = new Path2D();
    for (const index of frame.picture.wrong) {
      const trained = plot.train.u.length;
      const [{ u, v }, i] = index < trained ? [plot.train, index] : [plot.validation, index - trained];
      if (index < trained || view.show_validation) wrong.addPath(ring(axes.pixel(u[i], v[i]), 5.5));
    }
    stroke(pen, wrong, palette().alert, frame.picture.wrong.length > 40 ? 0.6 : 1.5);
    paintCentres(pen, axes, frame.centres);
    if (frame.perceptron) paintPerceptron(pen, axes, frame.perceptron);
    if (focus.point) {
      const { u, v, stride } = plot[focus.point.split];
      const i = focus.point.index / stride;
      if (i < u.length)
        stroke(pen, ring(axes.pixel(u[i], v[i]), pointRadius(plot.train) + 5), palette().ink, 2);
    }
  });
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function titles({ plot, scene }) {
  if (plot.kind === "components")
    return [t("boundary.component", { n: 1 }), t("boundary.component", { n: 2 })];
  const [across, up] = plot.columns.map((column) =>
    inputName(scene.columns[column] ?? scene.targets[plot.output]),
  );
  return [across, up];
}

/** @param {Plot["train"]} points */
const pointRadius = ({ u }) => (u.length <= 12 ? 7 : u.length <= 100 ? 3.8 : u.length <= 400 ? 2.9 : 2.3);

/**
 * How a point with target `y` is drawn.
 * @param {Pick<State, "scene" | "plot">} state
 * @param {number} y
 */
export function pointLook({ scene, plot }, y) {
  if (scene.classes.length) return { shape: y, colour: classColour(y) };
  const [low, high] = plot.y_range;
  return {
    shape: 1,
    colour: plot.kind === "line" ? classColour(1) : signedColour((2 * (y - low)) / (high - low) - 1),
  };
}

const layer = document.createElement("canvas");
/** @type {unknown[]} */
let layerKey = [];

/**
 * The points change far less often than the map below them, so they are drawn once and reused.
 * @param {Pen} target
 * @param {Axes} axes
 * @param {State} state
 */
function pointsLayer(target, axes, state) {
  const { plot, view, theme } = state;
  const [density, { x, y, width }] = [target.getTransform().a, axes.box];
  const key = [plot, view.show_validation, theme, width, density];
  if (key.every((part, index) => part === layerKey[index])) return layer;
  layerKey = key;
  layer.width = layer.height = Math.round(width * density);
  const pen = /** @type {Pen} */ (layer.getContext("2d"));
  pen.setTransform(density, 0, 0, density, -x * density, -y * density);
  for (const split of SPLITS) {
    const hollow = split === "validation";
    if (hollow && !view.show_validation) continue;
    const { u, v, y: targets } = plot[split];
    const radius = hollow ? Math.min(3, pointRadius(plot.train) - 0.3) : pointRadius(plot.train);
    targets.forEach((target, i) => {
      marker(pen, axes.pixel(u[i], v[i]), { ...pointLook(state, target), radius, hollow });
    });
  }
  return layer;
}
