/** Parameters are numbered layer by layer: the rows of W, then b. */
/** @import { Scene } from "./protocol.js" */
import { range } from "./dom.js";
import { nodeName, t } from "./words.js";

/**
 * @param {Scene} scene
 * @param {number} layer
 * @param {number} unit
 * @param {number} input One past the last input is the bias.
 */
export function weightIndex({ layers }, layer, unit, input) {
  const before = layers.slice(0, layer).reduce((sum, { inputs, units }) => sum + (inputs + 1) * units, 0);
  return before + input * layers[layer].units + unit;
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
  return t(scene.layers[layer].activation === "gaussian" ? "network.width_of" : "network.bias_of", { name });
}

/**
 * @param {Scene} scene
 * @param {number} index
 */
export function nameAt(scene, index) {
  const layer = range(scene.layers.length).findLast((each) => weightIndex(scene, each, 0, 0) <= index) ?? 0;
  const [within, { units }] = [index - weightIndex(scene, layer, 0, 0), scene.layers[layer]];
  return weightName(scene, layer, within % units, Math.floor(within / units));
}
