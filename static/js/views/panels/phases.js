/** The phases of one update, in order, and what each lights up in the graph. */
/** @import { Scene, WorkedStep } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
import { range } from "../../dom.js";

/**
 * @typedef {object} Phase
 * @property {"sums" | "activations" | "loss" | "output_delta" | "hidden_delta" | "gradients" | "terms" | "update"} kind
 * @property {number} layer For the phases that concern every layer, the output layer.
 */

/**
 * @param {Scene} scene
 * @returns {Phase[]}
 */
export function phasesOf({ layers, model }) {
  const last = layers.length - 1;
  /** @type {(kind: Phase["kind"], layer?: number) => Phase} */
  const phase = (kind, layer = last) => ({ kind, layer });
  const learns = (/** @type {number} */ layer) => layers[layer].trainable;
  const forward = range(last + 1).flatMap((layer) => [phase("sums", layer), phase("activations", layer)]);
  if (model.kind === "perceptron") return [...forward, phase("output_delta"), phase("update")];
  const backward = range(last)
    .filter(learns)
    .reverse()
    .map((layer) => phase("hidden_delta", layer));
  return [
    ...forward,
    phase("loss"),
    phase("output_delta"),
    ...backward,
    phase("gradients"),
    phase("terms"),
    phase("update"),
  ];
}

/** @param {State} state */
export function currentPhase({ scene, phase }) {
  const phases = phasesOf(scene);
  return phases[Math.min(phase, phases.length - 1)];
}

/**
 * The numbers that the nodes show in this phase, by column, and the layer whose edges carry them.
 * @param {Phase} phase
 * @param {WorkedStep} step
 * @returns {{numbers: (number[] | undefined)[], edges: number | null, column: number | null}}
 */
export function litBy({ kind, layer }, { layers }) {
  const forward = [layers[0].inputs, ...layers.slice(0, layer).map((each) => each.activations)];
  const backward = [undefined, ...layers.map((each, index) => (index >= layer ? each.deltas : undefined))];
  if (kind === "sums") return { numbers: [...forward, layers[layer].sums], edges: layer, column: layer + 1 };
  if (kind === "activations" || kind === "loss") {
    return { numbers: [...forward, layers[layer].activations], edges: -1, column: layer + 1 };
  }
  if (kind === "output_delta" || kind === "hidden_delta")
    return { numbers: backward, edges: layer + 1, column: layer + 1 };
  return { numbers: [], edges: null, column: null };
}
