/** What the graph shows on its shape: weights, a point flowing through, a worked step, or gradients. */
/** @import { Scene, WorkedStep } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
import { weightIndex } from "../../weights.js";
import { currentPhase, litBy } from "../panels/phases.js";

/**
 * @typedef {object} Overlay
 * @property {ArrayLike<number>} values One for each parameter.
 * @property {(layer: number, input: number) => number} gain Scales a value to its edge's width.
 * @property {(layer: number, input: number, unit: number) => boolean} dimmed
 * @property {(column: number, unit: number) => boolean} marked
 * @property {(column: number, unit: number) => boolean} accused Evidence for a finding.
 * @property {(number[] | undefined)[]} activations For each column that shows numbers on its nodes.
 * @property {number | null} flow
 * @property {number} decimals
 * @property {"weights" | "gradients" | "changes" | "new_weights"} showing
 */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const FLOW_MS = 1100;

/**
 * @param {State} state
 * @returns {Overlay}
 */
export function overlay(state) {
  const { frame, focus, view, panel, findings } = state;
  const activations = (focus.point && frame.probe?.activations) || [];
  const { neuron } = focus;
  /** @type {Overlay} */
  const plain = {
    values: frame.weights,
    gain: (layer, input) => activations[layer]?.[input] ?? 1,
    dimmed: (layer, _, unit) => Boolean(neuron && (neuron.layer !== layer || neuron.unit !== unit)),
    marked: (column, unit) => neuron?.layer === column - 1 && neuron.unit === unit,
    accused: (column, unit) =>
      findings.some(({ neurons }) => neurons.some(([c, u]) => c === column && u === unit)),
    activations,
    flow: activations.length && !reducedMotion.matches ? (performance.now() / FLOW_MS) % 1 : null,
    decimals: 2,
    showing: "weights",
  };
  if (neuron || activations.length) return plain;
  if (view.tab === "gradients" && panel?.gradients)
    return { ...plain, ...small(panel.gradients.now, "gradients") };
  if (view.tab === "step" && panel?.step && !frame.playing) return { ...plain, ...worked(state, panel.step) };
  return plain;
}

/**
 * Values far smaller than weights get more decimals, and widths relative to the largest of them.
 * @param {Float32Array} values
 * @param {Overlay["showing"]} showing
 */
function small(values, showing) {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-30);
  return { values, showing, gain: () => 4 / largest, decimals: largest < 0.01 ? 4 : 3 };
}

/**
 * @param {State} state
 * @param {WorkedStep} step
 * @returns {Partial<Overlay>}
 */
function worked(state, step) {
  const phase = currentPhase(state);
  const { numbers, edges, column } = litBy(phase, step);
  if (edges !== null)
    return { activations: numbers, dimmed: (layer) => layer !== edges, marked: (c) => c === column };
  const { layer, unit } = step.check;
  /** @type {Overlay["marked"]} */
  const marked = (c, u) => c === layer + 1 && u === unit;
  const complete = step.layers.every(({ neurons, sums }) => neurons.length === sums.length);
  if (!complete) return { marked };
  if (phase.kind === "update")
    return { marked, values: flatten(state.scene, step, "new_weights"), showing: "new_weights" };
  const isGradient = phase.kind === "gradients";
  return {
    marked,
    ...small(
      flatten(state.scene, step, isGradient ? "gradient" : "change"),
      isGradient ? "gradients" : "changes",
    ),
  };
}

/**
 * @param {Scene} scene
 * @param {WorkedStep} step
 * @param {"gradient" | "change" | "new_weights"} part
 */
function flatten(scene, { layers }, part) {
  /** @type {number[]} */
  const values = [];
  layers.forEach(({ neurons }, layer) => {
    for (const neuron of neurons) {
      for (const [input, value] of neuron[part].entries())
        values[weightIndex(scene, layer, neuron.unit, input)] = value;
    }
  });
  return Float32Array.from(values);
}
