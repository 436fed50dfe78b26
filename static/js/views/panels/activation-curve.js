/** An activation and its derivative, with one neuron's present sums marked on both. */
/** @import { LayerMatrices, Scene } from "../../protocol.js" */
import { fillOptions, range, typed } from "../../dom.js";
import { Axes } from "../../drawing/axes.js";
import { marker } from "../../drawing/markers.js";
import { palette } from "../../drawing/palette.js";
import { polyline, Sheet, stroke } from "../../drawing/sheet.js";
import { nodeName, t } from "../../words.js";

const picker = typed("matrices-unit", HTMLSelectElement);
/** @type {{layer: LayerMatrices, across: string} | undefined} */
let shown;

const sheet = new Sheet(typed("activation-curve", HTMLCanvasElement), (pen, width, height) => {
  if (!shown) return;
  const { curve, a, slope } = shown.layer;
  const [low, high] = [Math.min(0, ...curve.a, ...curve.slope), Math.max(1, ...curve.a)];
  const margin = (high - low) / 10;
  const axes = new Axes(
    width,
    height,
    [curve.z[0], curve.z[curve.z.length - 1]],
    [low - margin, high + margin],
    2,
  );
  const { ink, highlight } = palette();
  axes.draw(pen, [shown.across, ""], () => {
    /** @type {(heights: Float32Array, marks: Float32Array, colour: string, dashes: number[]) => void} */
    const plot = (heights, marks, colour, dashes) => {
      stroke(pen, polyline([...heights].map((y, i) => axes.pixel(curve.z[i], y))), colour, 1.5, dashes);
      for (let i = Number(picker.value); i < marks.length; i += a.columns) {
        marker(pen, axes.pixel(curve.places.values[i], marks[i]), { shape: 1, colour, radius: 3.5 });
      }
    };
    plot(curve.slope, slope.values, highlight, [2, 2]);
    plot(curve.a, a.values, ink, []);
  });
});

picker.addEventListener("change", () => sheet.draw());

/**
 * @param {LayerMatrices} layer
 * @param {number} index
 * @param {Scene} scene
 */
export function renderCurve(layer, index, scene) {
  shown = { layer, across: scene.layers[index].activation === "softmax" ? t("matrices.lead") : "z" };
  fillOptions(
    picker,
    range(layer.a.columns).map((unit) => [unit, nodeName(scene, index + 1, unit)]),
  );
  sheet.draw();
}
