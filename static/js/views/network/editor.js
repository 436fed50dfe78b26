/** The card in which a neuron's weights and bias are typed. */
import { allowed, changeFocus, edit } from "../../actions.js";
import { all, byId, el, range, setText } from "../../dom.js";
import { state, subscribe, update } from "../../store.js";
import { nodeName, t } from "../../words.js";
import { floatNear } from "../tooltip.js";

const card = byId("editor");
const fields = byId("editor-fields");
/** The field to select once its value has arrived. */
let wanted = -1;
/** @type {HTMLInputElement | null} */
let beingTyped = null;

/**
 * @param {number} layer
 * @param {number} unit
 * @param {number} input The weight to start in; one past the last is the bias.
 * @param {DOMRect} anchor
 */
export function openEditor(layer, unit, input, anchor) {
  const { scene } = state;
  const { inputs, activation } = scene.layers[layer];
  const [weight, bias] = activation === "gaussian" ? ["centre", "width"] : ["weight", "bias"];
  setText(byId("editor-title"), `${nodeName(scene, layer + 1, unit)} · ${t(`activation.${activation}`)}`);
  setText(byId("editor-formula"), t(`formula.${activation}`));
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
  const box = el("input", {
    type: "number",
    step: 0.1,
    readonly: !allowed(input === null ? "biases" : "weights"),
  });
  box.addEventListener("input", () => {
    if (!Number.isFinite(box.valueAsNumber)) return;
    edit({ kind: "weight", layer, unit, input, value: box.valueAsNumber }, beingTyped === box);
    beingTyped = box;
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would press the neuron that gets the focus back
    card.hidePopover();
  });
  return el("label", { class: "field" }, el("span", {}, label), box);
}

function fill() {
  const { incoming } = state.frame;
  if (!state.focus.neuron || !state.current) return;
  const boxes = /** @type {HTMLInputElement[]} */ (all("input", fields));
  if (incoming?.length !== boxes.length) return card.hidePopover();
  boxes.forEach((box, index) => {
    if (box !== document.activeElement) box.value = String(Number(incoming[index].toPrecision(6)));
  });
  boxes[wanted]?.focus();
  boxes[wanted]?.select();
  wanted = -1;
}

subscribe(["frame"], fill);
card.addEventListener("toggle", () => {
  if (!card.matches(":popover-open")) changeFocus({ neuron: null });
});
