/** Each phase of an update as a formula, and as the same formula with this network's numbers in it. */
/** @import { Piece } from "../../mathml.js" */
/** @import { Scene, WorkedLayer, WorkedNeuron, WorkedStep } from "../../protocol.js" */
/** @import { Phase } from "./phases.js" */
import { m, over, power, result, root, sum } from "../../mathml.js";

/**
 * @typedef {{scene: Scene, step: WorkedStep, index: number, layer: WorkedLayer}} Context
 * @typedef {object} Rule
 * @property {(context: Context) => Element} general
 * @property {(context: Context, neuron: WorkedNeuron) => Element} [perNeuron]
 * @property {(context: Context, neuron: WorkedNeuron, input: number) => Element} [perWeight]
 * @property {(context: Context) => Element} [once]
 */

/** @param {Piece} value */
const squared = (value) => power(m`( ${value} )`, "2");
/** @param {Piece} value */
const exp = (value) => power("e", value);
/** @type {(top: string, bottom: string) => Element} */
export const partial = (top, bottom) => over(`∂ ${top}`, `∂ ${bottom}`);
const isRadial = (/** @type {Context} */ { layer }) => layer.activation === "gaussian";
const isPerceptron = (/** @type {Context} */ { scene }) => scene.model.kind === "perceptron";
const isEntropy = (/** @type {Context} */ { scene }) => scene.training.loss === "cross_entropy";

/** Each activation applied to z, and its slope at the output a. @type {Record<string, ((value: Piece) => Element)[]>} */
const ACTIVATIONS = {
  step: [(z) => m`step ( ${z} )`, () => m`0`],
  sigmoid: [(z) => over("1", m`1 + ${exp(m`− ${z}`)}`), (a) => m`${a} · ( 1 − ${a} )`],
  tanh: [(z) => m`tanh ( ${z} )`, (a) => m`( 1 − ${squared(a)} )`],
  relu: [(z) => m`max ( 0 , ${z} )`],
  leaky_relu: [(z) => m`max ( 0.01 · ${z} , ${z} )`],
  linear: [(z) => m`${z}`, () => m`1`],
  gaussian: [(z) => exp(m`− ${z}`), (a) => m`( − ${a} )`],
};

/** @type {(context: Context, neuron?: WorkedNeuron) => Piece} */
function slope({ layer }, neuron) {
  const rule = ACTIVATIONS[layer.activation][1];
  if (rule) return rule(neuron ? layer.activations[neuron.unit] : "a");
  return neuron ? Number(neuron.slope) : "f′ ( z )";
}

/** @type {(context: Context, term: (a: number, t: number) => Piece) => Piece[]} */
const overOutputs = ({ layer, step }, term) =>
  sum(step.target.length, (k) => term(layer.activations[k], step.target[k]), 3);

/** @type {(a: number, t: number) => Piece} */
function logLikelihood(a, t) {
  const [ifOne, ifZero] = [m`ln ( ${a} )`, m`ln ( 1 − ${a} )`];
  if (t === 0 || t === 1) return t ? ifOne : ifZero;
  return [t, "·", ifOne, "+ ( 1 −", t, ") ·", ifZero];
}

/** @type {Record<Phase["kind"], Rule>} */
export const RULES = {
  sums: {
    general: (c) =>
      isRadial(c) ? m`z = ${over(m`∑ ${squared("x_i − μ_i")}`, "2 σ^2")}` : m`z = ∑ x_i w_i + b`,
    perNeuron(c, { unit, weights }) {
      const { inputs, sums } = c.layer;
      const last = weights[inputs.length];
      if (!isRadial(c))
        return m`${sum(inputs.length, (i) => [inputs[i], "·", weights[i]])} + ${last} = ${result(sums[unit])}`;
      const distance = sum(inputs.length, (i) => squared([inputs[i], "−", weights[i]]), 3);
      return m`${over(distance, m`2 · ${squared(last)}`)} = ${result(sums[unit])}`;
    },
  },
  activations: {
    general: ({ layer: { activation } }) =>
      activation === "softmax"
        ? m`a = ${over(exp("z"), m`∑ ${exp("z_k")}`)}`
        : m`a = ${ACTIVATIONS[activation][0]("z")}`,
    perNeuron({ layer: { activation, sums, activations } }, { unit, dropout }) {
      const softmax = () =>
        over(
          exp(sums[unit]),
          sum(sums.length, (k) => exp(sums[k]), 3),
        );
      const applied = activation === "softmax" ? softmax() : ACTIVATIONS[activation][0](sums[unit]);
      return m`${applied} = ${result(activations[unit])} ${dropout === 1 ? "" : m`→ dropout · ${dropout}`}`;
    },
  },
  loss: {
    general(c) {
      if (!isEntropy(c)) return m`L = ½ ∑ ${squared("a − t")}`;
      return c.layer.activation === "softmax"
        ? m`L = − ∑ t ln ( a )`
        : m`L = − ∑ ( t ln ( a ) + ( 1 − t ) ln ( 1 − a ) )`;
    },
    once(c) {
      const total = result(c.step.loss);
      if (!isEntropy(c)) return m`L = ½ · ( ${overOutputs(c, (a, t) => squared([a, "−", t]))} ) = ${total}`;
      if (c.layer.activation === "softmax")
        return m`L = − ln ( ${c.layer.activations[c.step.target.indexOf(1)]} ) = ${total}`;
      return m`L = − ( ${overOutputs(c, logLikelihood)} ) = ${total}`;
    },
  },
  output_delta: {
    general(c) {
      if (isPerceptron(c)) return m`error = t − o`;
      if (isEntropy(c)) return m`δ = ${partial("L", "z")} = a − t`;
      if (c.layer.activation === "softmax") return m`δ = a · ( ( a − t ) − ∑ ( a_k − t_k ) a_k )`;
      return m`δ = ${partial("L", "z")} = ( a − t ) · ${slope(c)}`;
    },
    perNeuron(c, neuron) {
      const [a, t, delta] = [c.layer.activations, c.step.target, c.layer.deltas].map(
        (values) => values[neuron.unit],
      );
      if (isPerceptron(c)) return m`${t} − ${a} = ${result(-delta)}`;
      if (isEntropy(c)) return m`${a} − ${t} = ${result(delta)}`;
      if (c.layer.activation !== "softmax")
        return m`( ${a} − ${t} ) · ${slope(c, neuron)} = ${result(delta)}`;
      const shared = overOutputs(c, (ak, tk) => ["(", ak, "−", tk, ") ·", ak]);
      return m`${a} · ( ${Number(neuron.upstream)} − ( ${shared} ) ) = ${result(delta)}`;
    },
  },
  hidden_delta: {
    general: (c) => m`δ = ( ∑ w_k δ_k ) · ${slope(c)}`,
    perNeuron(c, neuron) {
      const { outgoing, dropout, unit } = neuron;
      const above = sum(outgoing.length, (k) => [outgoing[k], "·", c.step.layers[c.index + 1].deltas[k]], 3);
      return m`( ${above} ) ${dropout === 1 ? "" : ["·", dropout]} · ${slope(c, neuron)} = ${result(c.layer.deltas[unit])}`;
    },
  },
  gradients: {
    general: ({ step }) =>
      m`${partial("L", "w")} = δ · ${partial("z", "w")} ${step.batch_size > 1 ? m`, g = mean ( ${partial("L", "w")} )` : "= g"}`,
    perWeight({ step, layer }, { unit, sensitivity, row_gradient, gradient }, i) {
      const mean = step.batch_size > 1 ? m`, g = ${result(gradient[i])}` : "";
      return m`${layer.deltas[unit]} · ${sensitivity[i]} = ${result(row_gradient[i])} ${mean}`;
    },
  },
  terms: {
    general({ scene: { training } }) {
      const pull = training.l1 || training.l2 ? m`p = ${over("l_1 sign ( w ) + l_2 w", "N")} ,` : m`p = 0 ,`;
      if (training.optimizer === "sgd") return m`${pull} Δw = μ v − η ( g + p )`;
      return m`${pull} Δw = − η ${over("m / ( 1 − 0.9^t )", m`${root("s / ( 1 − 0.999^t )")} + ε`)}`;
    },
    perWeight({ scene: { training }, step }, { gradient, penalty, velocity, square, change }, i) {
      const { learning_rate, momentum, optimizer } = training;
      const pulled = m`( ${gradient[i]} + ${penalty[i]} )`;
      if (optimizer === "sgd")
        return m`${momentum} · ${velocity[i]} − ${learning_rate} · ${pulled} = ${result(change[i])}`;
      /** @type {(value: number, beta: string) => Element} */
      const corrected = (value, beta) => m`${value} / ( 1 − ${power(beta, step.adam_steps)} )`;
      const ratio = over(corrected(velocity[i], "0.9"), m`${root(corrected(square[i], "0.999"))} + ε`);
      return m`− ${learning_rate} · ${ratio} = ${result(change[i])}`;
    },
  },
  update: {
    general: (c) => (isPerceptron(c) ? m`w ← w + η ( t − o ) x` : m`w ← w + Δw`),
    perWeight(c, { unit, weights, change, new_weights, sensitivity }, i) {
      const rule = [c.scene.training.learning_rate, "·", -c.layer.deltas[unit], "·", sensitivity[i]];
      return m`${weights[i]} + ${isPerceptron(c) ? rule : change[i]} = ${result(new_weights[i])}`;
    },
  },
};
