/** The next batch as matrix products, forwards and backwards, and each activation's curve. */
/** @import { LayerMatrices, Matrix, Scene } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
import { byId, el, fillOptions, range, typed } from "../../dom.js";
import { bitmap, stamp } from "../../drawing/bitmap.js";
import { level, palette, signedColour } from "../../drawing/palette.js";
import { state } from "../../store.js";
import { count, fixed, subscript, t } from "../../words.js";
import { renderCurve } from "./activation-curve.js";

const MOST_PRINTED = { rows: 6, columns: 5 };

const picker = typed("matrices-layer", HTMLSelectElement);
picker.addEventListener("change", () => render(state));

/** @param {State} state */
export function render({ panel, scene }) {
  if (!panel?.matrices) return;
  const { layers, targets } = panel.matrices;
  const last = layers.length - 1;
  const name = (/** @type {number} */ i) =>
    i === last ? t("network.output_heading") : t("network.layer", { n: i + 1 });
  fillOptions(
    picker,
    layers.map((_, index) => [index, name(index)]),
  );
  const forward = layers.map((layer, index) => forwardProduct(layer, index, scene));
  const backward = range(layers.length)
    .reverse()
    .flatMap((index) => [
      deltaProduct(layers, index, targets, scene),
      gradientProduct(layers[index], index, scene),
    ]);
  const products = [
    el("h3", {}, t("matrices.forward")),
    ...forward,
    el("h3", {}, t("matrices.backward")),
    ...backward,
  ];
  byId("matrices").replaceChildren(...products);
  renderCurve(layers[Number(picker.value)], Number(picker.value), scene);
}

/** @type {(letter: string, layer: number) => string} */
const named = (letter, layer) => (letter === "A" && layer < 0 ? "X" : letter + subscript(layer + 1));

/** @param {...(Node | string)} parts */
const equation = (...parts) =>
  el(
    "div",
    { class: "equation" },
    ...parts.map((part) => (typeof part === "string" ? el("span", {}, part) : part)),
  );

/**
 * @param {LayerMatrices} layer
 * @param {number} index
 * @param {Scene} scene
 */
function forwardProduct({ x, w, b, z, a }, index, scene) {
  const { kind, activation } = scene.layers[index];
  const inputs = matrix(named("A", index - 1), x);
  const sums =
    kind === "radial"
      ? ["‖", inputs, "−", matrix("μ", w), "‖² / 2", matrix("σ", b), "²"]
      : [inputs, "·", matrix(named("W", index), w), "+", matrix(named("b", index), b)];
  const arrow = el("span", { class: "arrow" }, el("small", {}, t(`activation.${activation}`)), "→");
  return equation(...sums, "=", matrix(named("Z", index), z), arrow, matrix(named("A", index), a));
}

/**
 * @param {LayerMatrices[]} layers
 * @param {number} index
 * @param {Matrix} targets
 * @param {Scene} scene
 */
function deltaProduct(layers, index, targets, { training, model }) {
  const { a, slope, delta } = layers[index];
  const above = layers[index + 1];
  const error = above
    ? [matrix(named("Δ", index + 1), above.delta), "·", matrix(`${named("W", index + 1)}ᵀ`, above.w, true)]
    : [matrix(named("A", index), a), "−", matrix("T", targets)];
  const direct = !above && (training.loss === "cross_entropy" || model.kind === "perceptron");
  const slopes =
    !above && model.output === "softmax" ? ["· ∂A/∂Z"] : ["⊙", matrix(`f′(${named("Z", index)})`, slope)];
  const mask = above && training.dropout ? [`⊙ ${t("matrices.mask")}`] : [];
  return equation(
    ...(direct ? error : ["(", ...error, ")", ...slopes, ...mask]),
    "=",
    matrix(named("Δ", index), delta),
  );
}

/**
 * @param {LayerMatrices} layer
 * @param {number} index
 * @param {Scene} scene
 */
function gradientProduct({ x, delta, w_gradient, b_gradient }, index, scene) {
  if (scene.layers[index].kind === "radial") {
    return equation(matrix("∂L/∂μ", w_gradient), "", matrix("∂L/∂σ", b_gradient));
  }
  return equation(
    matrix(`${named("A", index - 1)}ᵀ`, x, true),
    "·",
    matrix(named("Δ", index), delta),
    `/ ${count(x.rows)} =`,
    matrix(`∂L/∂${named("W", index)}`, w_gradient),
    "",
    matrix(`∂L/∂${named("b", index)}`, b_gradient),
  );
}

/**
 * Numbers when it is small, and a heat map of its first rows when it is large.
 * @param {string} name
 * @param {Matrix} source
 */
function matrix(name, { rows, columns, values }, transposed = false) {
  const sent = values.length / columns;
  const [height, width] = transposed ? [columns, sent] : [sent, columns];
  const at = (/** @type {number} */ i) =>
    transposed ? values[(i % width) * columns + Math.floor(i / width)] : values[i];
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-30);
  const shape = (transposed ? [columns, rows] : [rows, columns]).map(count).join("×");
  const caption = el("figcaption", {}, el("b", {}, name), ` ${shape}`);
  if (height <= MOST_PRINTED.rows && width <= MOST_PRINTED.columns) {
    const cells = range(values.length).map((i) => {
      return el(
        "span",
        { style: `background: ${signedColour((0.6 * at(i)) / largest, palette().washes[1])}` },
        fixed(at(i)),
      );
    });
    return el("figure", {}, el("div", { class: "numbers", style: `--columns: ${width}` }, ...cells), caption);
  }
  const rem = (/** @type {number} */ cells) => `${Math.min(6, Math.max(0.6, cells * 0.5))}rem`;
  const canvas = el("canvas", { width, height, style: `width: ${rem(width)}; height: ${rem(height)}` });
  const pen = canvas.getContext("2d");
  const image = bitmap("product", width, height, (i) => palette().signed[level(at(i) / largest)]);
  if (pen) stamp(pen, image, { x: 0, y: 0, width, height });
  return el("figure", {}, canvas, caption);
}
