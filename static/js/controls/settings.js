/** Binds every form control that has `data-setting="part.name"` to that setting. */
/** @import { State } from "../store.js" */
import { changeModel, changeTraining, changeView } from "../actions.js";
import { all } from "../dom.js";
import { send } from "../socket.js";
import { state, subscribe } from "../store.js";
import { NumberField } from "./number-field.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @type {Record<string, {values: (state: State) => object, change: (changes: any) => void}>} */
const PARTS = {
  data: { values: ({ scene }) => scene.experiment.data, change: (data) => send({ type: "data", data }) },
  model: { values: ({ scene }) => scene.model, change: changeModel },
  start: { values: ({ scene }) => scene.model, change: (model) => send({ type: "redraw", model }) },
  training: { values: ({ scene }) => scene.training, change: changeTraining },
  stop: {
    values: ({ scene }) => scene.experiment.training,
    change: ({ epochs }) => send({ type: "stop_at", epoch: epochs }),
  },
  view: { values: ({ view }) => view, change: changeView },
};

const controls = /** @type {Control[]} */ (all("[data-setting]"));
/** Sliders that the user is still dragging. @type {Set<Control>} */
const unfinished = new Set();
/** @type {Map<Control, NumberField>} */
const numberFields = new Map();

/** A slider moves through the values listed in its `data-stops`. @param {Control} control */
const stops = (control) => (control.dataset.stops ?? "").split(" ").map(Number);

/** @param {Control} control */
function read(control) {
  if (control instanceof HTMLSelectElement || control.type === "radio") return control.value;
  if (control.type === "range") return stops(control)[control.valueAsNumber];
  return "on" in control.dataset
    ? (control.dataset[control.checked ? "on" : "off"] ?? null)
    : control.checked;
}

/**
 * @param {Control} control
 * @param {unknown} value
 */
function write(control, value) {
  if (control instanceof HTMLSelectElement) control.value = String(value);
  else if (control.type === "radio") control.checked = control.value === value;
  else if (control.type === "checkbox") control.checked = value === (control.dataset.on ?? true);
  else if (control.type === "text") numberFields.get(control)?.show(typeof value === "number" ? value : null);
  else {
    const distances = stops(control).map((stop) => Math.abs(stop - Number(value)));
    control.valueAsNumber = distances.indexOf(Math.min(...distances));
    control.ariaValueText = String(value);
  }
}

for (const control of controls) {
  const [part, name] = String(control.dataset.setting).split(".");
  const change = (/** @type {unknown} */ value) => PARTS[part].change({ [name]: value });
  if (control instanceof HTMLInputElement && control.type === "text") {
    numberFields.set(control, new NumberField(control, { onChange: change }));
    continue;
  }
  const twins = controls.filter(
    (other) => other !== control && other.dataset.setting === control.dataset.setting,
  );
  control.addEventListener("input", () => {
    unfinished.add(control);
    if (control.type === "range") for (const twin of twins) write(twin, read(control));
  });
  control.addEventListener("change", () => {
    unfinished.delete(control);
    change(read(control));
  });
  control.addEventListener("blur", () => {
    unfinished.delete(control);
    show();
  });
}

/** A frame from before the user's last change must not put a control back. */
function show() {
  if (!state.current) return;
  for (const control of controls) {
    const [part, name] = String(control.dataset.setting).split(".");
    const values = /** @type {Record<string, unknown>} */ (PARTS[part].values(state));
    if (!unfinished.has(control)) write(control, values[name]);
  }
}

subscribe(["scene", "view", "current"], show);
