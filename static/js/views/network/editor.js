/** The card in which a neuron's weights and bias are typed. */
import { allowed, changeFocus, edit } from "../../actions.js";
import { NumberField } from "../../controls/number-field.js";
import { byId, el, range, setText } from "../../dom.js";
import { state, subscribe, update } from "../../store.js";
import { nodeName, t } from "../../words.js";
import { floatNear } from "../tooltip.js";

const card = byId("editor");
const fields = byId("editor-fields");
/** The field to select once its value has arrived. */
let wanted = -1;
/** @type {HTMLInputElement | null} */
let beingTyped = null;
/** @type {NumberField[]} */
let numberFields = [];

/**
 * @param {number} layer
 * @param {number} unit
 * @param {number} input The weight to start in; one past the last is the bias.
 * @param {DOMRect} anchor
 */
export function openEditor(layer, unit, input, anchor) {
  const { scene } = state;
  const { kind, inputs, activation } = scene.layers[layer];
  const [weight, bias] = kind === "radial" ? ["centre", "width"] : ["weight", "bias"];
  setText(byId("editor-title"), `${nodeName(scene, layer + 1, unit)} · ${t(`activation.${activation}`)}`);
  setText(byId("editor-formula"), t(`formula.${activation}`));
  numberFields = [];
  fields.replaceChildren(
    ...range(inputs).map((from) =>
      field(t(`editor.${weight}`, { name: nodeName(scene, layer, from) }), layer, unit, from),
    ),
    field(t(`editor.${bias}`), layer, unit, null),
  );
  const locked = !allowed(input < inputs ? "weights" : "biases");
  [wanted, beingTyped] = [locked && allowed("biases") ? inputs : input, null];
  update({ enlarged: null });
  changeFocus({ neuron: { layer, unit } });
  card.showPopover();
  const [beside, furthest] = [
    anchor.right + 10,
    byId("network").getBoundingClientRect().right - card.offsetWidth,
  ];
  if (beside <= furthest) floatNear(card, { left: beside, top: anchor.bottom, bottom: anchor.top });
  else floatNear(card, { left: furthest, top: anchor.top, bottom: anchor.bottom + 16 }); // clear of the boundary
  fill();
}

/**
 * @param {string} label
 * @param {number} layer
 * @param {number} unit
 * @param {number | null} input
 */
function field(label, layer, unit, input) {
  const box = el("input", { readonly: !allowed(input === null ? "biases" : "weights") });
  /** @param {number | null} value */
  const onChange = (value) => {
    edit({ kind: "weight", layer, unit, input, value: Number(value) }, beingTyped === box);
    beingTyped = box;
  };
  numberFields.push(new NumberField(box, { onChange, live: true, step: 0.1 }));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.defaultPrevented) return;
    event.preventDefault(); // or it would press the neuron that gets the focus back
    card.hidePopover();
  });
  return el("label", { class: "field" }, el("span", {}, label), box);
}

function fill() {
  const { incoming } = state.frame;
  if (!state.focus.neuron || !state.current) return;
  if (incoming?.length !== numberFields.length) return card.hidePopover();
  numberFields.forEach((each, index) => {
    // A box with the focus holds still while training moves its weight.
    const holdsStill = state.frame.playing && each.input === document.activeElement;
    if (!holdsStill) each.show(Number(incoming[index].toPrecision(6)));
  });
  numberFields[wanted]?.input.focus();
  numberFields[wanted]?.input.select();
  wanted = -1;
}

subscribe(["frame"], fill);
card.addEventListener("toggle", () => {
  if (!card.matches(":popover-open")) changeFocus({ neuron: null });
});
