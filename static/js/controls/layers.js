/** Adding and removing layers, neurons and input features, and choosing activations. */
/** @import { Hidden, Scene } from "../protocol.js" */
/** @import { Column } from "../views/network/layout.js" */
import { allowed, changeModel, edit } from "../actions.js";
import { boot } from "../boot.js";
import { button, byId, el, fillOptions, rebuild, setText, typed } from "../dom.js";
import { state, subscribe } from "../store.js";
import { inputName, t } from "../words.js";
import { NumberField } from "./number-field.js";

/** The layers as last asked for, so that quick clicks add up before the server has answered. @type {Hidden[]} */
let asked = [];
const hiddenLayers = () => (state.current ? state.scene.model.hidden : asked);

/** The box above each hidden layer. @type {NumberField[]} */
const unitFields = [];

subscribe(["current"], ({ scene, current }) => {
  if (!current) return;
  for (const [layer, { units }] of scene.layers.entries()) unitFields[layer]?.show(units); // after a refusal
});

/** @param {Hidden[]} hidden */
function setHidden(hidden) {
  asked = hidden;
  changeModel({ hidden });
}

/** @type {(index: number, changes: Hidden) => void} */
const changeLayer = (index, changes) =>
  setHidden(hiddenLayers().with(index, { ...hiddenLayers()[index], ...changes }));

byId("add-layer").addEventListener("click", () => {
  const hidden = hiddenLayers();
  setHidden([
    ...hidden,
    hidden.at(-1) ?? { units: 2, activation: state.scene.model.output === "step" ? "step" : "tanh" },
  ]);
});
byId("remove-layer").addEventListener("click", () => setHidden(hiddenLayers().slice(0, -1)));
byId("solve").addEventListener("click", () => edit({ kind: "solve" }));

subscribe(["scene"], ({ scene }) => {
  asked = scene.model.hidden;
  setText(byId("layer-count"), t("network.layers", { count: asked.length }));
  typed("add-layer", HTMLButtonElement).disabled = asked.length >= boot.limits.max_layers;
  typed("remove-layer", HTMLButtonElement).disabled = !asked.length;
  byId("network")
    .closest(".graph")
    ?.setAttribute("style", `--columns: ${scene.layers.length + 1}`);
  rebuild(byId("features"), [scene.offered_features, scene.inputs], () => featureButtons(scene));
});

/** @param {Scene} scene */
function featureButtons({ offered_features, inputs }) {
  return offered_features.map((feature, index) => {
    const on = inputs.includes(feature);
    const features = offered_features.filter((each) => (each === feature ? !on : inputs.includes(each)));
    const attributes = {
      id: `feature-${index}`,
      class: "chip",
      "aria-pressed": String(on),
      disabled: !features.length,
    };
    return button(attributes, () => changeModel({ features }), inputName(feature));
  });
}

/**
 * The controls that stand above each column of the graph.
 * @param {Scene} scene
 * @param {Column[]} columns
 * @param {number} width
 */
export function layerControls(scene, columns, width) {
  return columns.map(({ box }, column) => {
    const layer = column - 1;
    const last = column === columns.length - 1;
    const heading = el(
      "span",
      { class: "heading" },
      t(last ? "network.output_heading" : "network.inputs_heading"),
    );
    const count = el("span", { class: "heading" }, t("network.layer", { n: column }));
    const parts =
      column === 0
        ? [heading]
        : [last ? heading : allowed("layers") ? stepper(scene, layer) : count, activation(scene, layer)];
    const group = el("div", { class: "layer" }, ...parts);
    const room = Math.min(88, width / columns.length - 2);
    const middle = Math.max(room / 2, Math.min(width - room / 2, box.x + box.width / 2));
    Object.assign(group.style, { left: `${middle / 16}rem`, width: `${room / 16}rem` });
    return group;
  });
}

/**
 * @param {Scene} scene
 * @param {number} layer
 */
function stepper(scene, layer) {
  const { units } = scene.layers[layer];
  const most = boot.limits.max_page_units;
  /** @param {number} count */
  const resize = (count) => {
    if (count < 1 || count > most) return;
    if (scene.model.kind === "rbf") changeModel({ centres: count });
    else changeLayer(layer, { units: count });
  };
  /** @type {(name: string, step: number, disabled: boolean) => HTMLElement} */
  const stepButton = (name, step, disabled) => {
    const attributes = {
      id: `${name}-${layer}`,
      disabled,
      "aria-label": t(`network.${name}`, { n: layer + 1 }),
    };
    return button(
      attributes,
      () => resize((hiddenLayers()[layer]?.units ?? units) + step),
      step > 0 ? "+" : "−",
    );
  };
  const box = el("input", {
    id: `units-${layer}`,
    value: units,
    "aria-label": t("network.units", { n: layer + 1 }),
  });
  const onChange = (/** @type {number | null} */ count) => resize(Number(count));
  unitFields[layer] = new NumberField(box, { min: 1, max: most, whole: true, onChange });
  const help = { class: "stepper", "aria-description": t("network.units_help") };
  return el("div", help, stepButton("fewer", -1, units <= 1), box, stepButton("more", 1, units >= most));
}

/**
 * @param {Scene} scene
 * @param {number} layer
 */
function activation(scene, layer) {
  const { kind, activation: current } = scene.layers[layer];
  if (kind === "radial" || scene.model.kind === "perceptron" || !allowed("activations")) {
    return el("span", { class: "heading" }, t(`activation.${current}`));
  }
  const isOutput = layer === scene.layers.length - 1;
  const select = el("select", {
    id: `activation-${layer}`,
    "aria-label": isOutput ? t("network.output_activation") : t("network.activation", { n: layer + 1 }),
    "aria-description": t("network.activation_help"),
  });
  const names = [...boot.activations, ...(isOutput && scene.classes.length ? ["softmax"] : [])];
  fillOptions(
    select,
    names.map((name) => [name, t(`activation.${name}`)]),
  );
  select.value = current;
  select.addEventListener("change", () => {
    const chosen = /** @type {Hidden["activation"]} */ (select.value);
    if (isOutput) changeModel({ output: chosen });
    else changeLayer(layer, { activation: chosen });
  });
  return select;
}
