/** The worked step: one update, walked phase by phase, with one weight's chain rule checked beside it. */
/** @import { Scene, WorkedStep } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
/** @import { Phase } from "./phases.js" */
import { allowed, changeFocus, changeView, edit } from "../../actions.js";
import { NumberField } from "../../controls/number-field.js";
import { button, byId, el, fillOptions, range, rebuild, setText, typed } from "../../dom.js";
import { breakable, digits, formula, m, over, result } from "../../mathml.js";
import { send } from "../../socket.js";
import { state, update } from "../../store.js";
import { weightIndex, weightName } from "../../weights.js";
import { inputName, nodeName, short, t } from "../../words.js";
import { partial, RULES } from "./formulas.js";
import { currentPhase, phasesOf } from "./phases.js";

const MOST_LISTED_POINTS = 50;
const MOST_WEIGHTS_PER_NEURON = 5;

const picker = typed("step-point", HTMLSelectElement);
const member = new NumberField(typed("step-member", HTMLInputElement), {
  min: 1,
  whole: true,
  onChange: (place) => changeView({ member: Number(place) - 1 }),
});
const [back, next, apply] = ["back", "next", "apply"].map((name) => typed(`step-${name}`, HTMLButtonElement));

picker.addEventListener("change", () => changeView({ point: picker.value ? Number(picker.value) : null }));
back.addEventListener("click", () => update({ phase: state.phase - 1 }));
next.addEventListener("click", () => update({ phase: state.phase + 1 }));
apply.addEventListener("click", () => {
  const row = state.panel?.step?.row;
  if (state.view.point === null) send({ type: "step_batch" });
  else if (row !== undefined) edit({ kind: "learn", index: row });
  changeFocus({ point: null });
  update({ phase: 0 });
});

/** @param {State} state */
export function render(state) {
  const { scene, frame, phase: number } = state;
  const step = state.panel?.step;
  apply.disabled = !step || frame.playing || !allowed("play");
  if (!step) return;
  const [phases, phase] = [phasesOf(scene), currentPhase(state)];
  if (number >= phases.length) update({ phase: phases.length - 1 });
  fillPicker(state, step);
  byId("step-member-field").hidden = step.batch_size === 1;
  member.options.max = Math.min(step.batch_size, 1024);
  if (state.current) member.show(step.member + 1);
  [back.disabled, next.disabled] = [number === 0, number >= phases.length - 1];
  const title = t(
    `step.${scene.model.kind === "perceptron" && phase.kind === "output_delta" ? "error" : phase.kind}`,
  );
  const perLayer = ["sums", "activations", "hidden_delta"].includes(phase.kind) && scene.layers.length > 1;
  const layer =
    phase.layer === scene.layers.length - 1
      ? t("network.output_heading")
      : t("network.layer", { n: phase.layer + 1 });
  setText(byId("step-title"), `${number + 1}/${phases.length} · ${title}${perLayer ? ` · ${layer}` : ""}`);
  rebuild(byId("step-work"), [phase, step], () => work(phase, step, scene));
  rebuild(byId("step-chain"), step, () => chain(step, scene));
}

/**
 * @param {State} state
 * @param {WorkedStep} step
 */
function fillPicker({ scene, plot, view }, step) {
  const { u, v, y, stride } = plot.train;
  const target = scene.targets.length > 1 ? inputName(scene.targets[plot.output]) : "y";
  const listed = range(Math.min(scene.rows[0], MOST_LISTED_POINTS));
  const rows = new Set(view.point === null ? listed : [...listed, step.row]);
  /** @type {(row: number) => [number, string]} */
  const option = (row) => {
    if (plot.kind !== "whole" || stride > 1) return [row, t("step.row", { n: row + 1 })];
    return [
      row,
      `x = (${short(u[row], 2)}, ${short(v[row], 2)}), ${target} = ${scene.classes[y[row]] ?? short(y[row], 2)}`,
    ];
  };
  fillOptions(picker, [["", t("step.next_batch")], ...[...rows].map(option)]);
  picker.value = view.point === null ? "" : String(step.row);
}

/** @type {(label: Node | string, math: Element) => HTMLElement} */
const line = (label, math) =>
  el("div", { class: "line" }, el("span", {}, label), el("div", {}, ...breakable(math)));

/**
 * @param {Phase} phase
 * @param {WorkedStep} step
 * @param {Scene} scene
 */
function work(phase, step, scene) {
  const { general, once, perNeuron, perWeight } = RULES[phase.kind];
  const contexts = step.layers.map((layer, index) => ({ scene, step, index, layer }));
  const context = contexts[phase.layer];
  /** @type {Element[]} */
  const lines = [el("div", { class: "general" }, formula(general(context)))];
  if (once) lines.push(line("", once(context)));
  if (phase.kind === "update")
    lines.push(
      el("p", {}, t("step.loss_after", { before: digits(step.loss), after: digits(step.loss_after) })),
    );
  for (const neuron of perNeuron ? context.layer.neurons : []) {
    if (perNeuron)
      lines.push(line(nodeName(scene, phase.layer + 1, neuron.unit), perNeuron(context, neuron)));
  }
  for (const each of perWeight ? contexts.toReversed().filter(({ layer }) => layer.trainable) : []) {
    for (const neuron of each.layer.neurons) {
      const inputs = each.layer.inputs.length;
      for (const input of [...range(Math.min(inputs, MOST_WEIGHTS_PER_NEURON)), inputs]) {
        const weight = weightIndex(scene, each.index, neuron.unit, input);
        const name = weightName(scene, each.index, neuron.unit, input);
        const label = button({ id: `chain-${weight}`, class: "link" }, () => changeView({ weight }), name);
        if (perWeight) lines.push(line(label, perWeight(each, neuron, input)));
      }
    }
  }
  const shortened = step.layers.some(
    ({ neurons, sums, inputs }) => neurons.length < sums.length || inputs.length > MOST_WEIGHTS_PER_NEURON,
  );
  return shortened ? [...lines, el("p", { class: "hint" }, t("step.shortened"))] : lines;
}

/**
 * @param {WorkedStep} step
 * @param {Scene} scene
 */
function chain({ check, layers }, scene) {
  const layer = layers[check.layer];
  const neuron = layer.neurons.find(({ unit }) => unit === check.unit);
  const heading = el("h3", {}, weightName(scene, check.layer, check.unit, check.input));
  if (!neuron || !layer.trainable) return [heading, el("p", {}, t("step.fixed"))];
  const { upstream, slope, sensitivity, row_gradient } = neuron;
  /** @type {[Element, number][]} */
  const factors =
    upstream === null || slope === null
      ? [[partial("L", "z"), layer.deltas[check.unit]]]
      : [
          [partial("L", "a"), upstream],
          [partial("a", "z"), slope],
        ];
  factors.push([partial("z", "w"), sensitivity[check.input]]);
  const cells = factors.map(([name, value]) => el("span", {}, formula(name), digits(value)));
  const measured = m`${over("L ( w + ε ) − L ( w − ε )", "2 ε")} = ${result(check.finite_difference)}`;
  return [
    heading,
    el("div", { class: "factors" }, ...cells),
    line(t("step.product"), m`${result(row_gradient[check.input])}`),
    el(
      "p",
      { class: "hint" },
      t(scene.model.kind === "perceptron" ? "step.check_perceptron" : "step.check", { nudge: check.nudge }),
    ),
    el("div", { class: "line" }, el("div", {}, ...breakable(measured))),
  ];
}
