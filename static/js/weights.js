/** Parameters are numbered layer by layer: the rows of W, then b. */
/** @import { Scene } from "./protocol.js" */
import { nodeName, t } from "./words.js";

/**
 * @param {Scene} scene
 * @param {number} layer
 * @param {number} unit
 * @param {number} input One past the last input is the bias.
 */
export function weightIndex({ layers }, layer, unit, input) {
  const { offset, units } = layers[layer];
  return offset + input * units + unit;
}

/**
 * @param {Scene} scene
 * @param {number} layer
 * @param {number} unit
 * @param {number} input
 */
export function weightName(scene, layer, unit, input) {
  const name = nodeName(scene, layer + 1, unit);
  if (input < scene.layers[layer].inputs) return `${nodeName(scene, layer, input)} → ${name}`;
  return t(scene.layers[layer].kind === "radial" ? "network.width_of" : "network.bias_of", { name });
}

/**
 * @param {Scene} scene
 * @param {number} index
 */
export function nameAt(scene, index) {
  const layer = scene.layers.findLastIndex(({ offset }) => offset <= index);
  const { offset, units } = scene.layers[layer];
  const within = index - offset;
  return weightName(scene, layer, within % units, Math.floor(within / units));
}
