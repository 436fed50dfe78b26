/** The Predict tab: type a row, and the answer follows it, and follows the network as it trains. */
/** @import { Entry, PredictedTarget, Scene, TypedPrediction } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
import { changeFocus } from "../../actions.js";
import { NumberField } from "../../controls/number-field.js";
import { byId, el, fillOptions, rebuild } from "../../dom.js";
import { classColour } from "../../drawing/palette.js";
import { state } from "../../store.js";
import { inputName, probability, say, short, t } from "../../words.js";

const MOST_CLASSES_LISTED = 5;

/** How each column's control shows what is typed for it. @type {Map<string, (typed?: string | number) => void>} */
const showEntry = new Map();

/** @param {State} state */
export function render({ panel, scene, frame, focus, fits, theme }) {
  const found = panel?.predict;
  if (!found) return;
  rebuild(byId("predict-entries"), found.entries, () => found.entries.map(entryRow));
  for (const { name } of found.entries) showEntry.get(name)?.(focus.entries?.[name]);
  const isUntrained = !frame.last_epoch && !scene.experiment.edits.length && !scene.experiment.model.weights;
  const isTrusted = !isUntrained && !found.warnings.length;
  rebuild(byId("predict-answer"), [found, fits, isUntrained, theme], () => [
    ...found.targets.map((target, index) => answer(target, isTrusted ? fits[index]?.error_text : "")),
    ...warnings(found, isUntrained),
    ...probabilityBars(found, scene),
  ]);
}

/**
 * @param {string} name
 * @param {string | number | null} value
 */
function enter(name, value) {
  const others = Object.entries(state.focus.entries ?? {}).filter(([each]) => each !== name);
  changeFocus({ entries: Object.fromEntries(value === null ? others : [...others, [name, value]]) });
}

/** @param {Entry} entry */
function entryRow(entry) {
  const name = el("span", { class: "name" }, inputName(entry.name));
  if (entry.categories) return el("label", {}, name, categoryPicker(entry, entry.categories));
  const range = el("span", { class: "hint" }, t("predict.range", { low: entry.low, high: entry.high }));
  name.append(range);
  return el("label", {}, name, numberBox(entry), el("span", { class: "hint" }, entry.unit));
}

/**
 * @param {Entry} entry
 * @param {string[]} categories
 */
function categoryPicker({ name, typical }, categories) {
  const select = el("select");
  fillOptions(
    select,
    categories.map((label) => [label, label || t("predict.blank")]),
  );
  select.addEventListener("change", () => enter(name, select.value));
  showEntry.set(name, (typed) => {
    select.value = categories.find((label) => label === typed) ?? categories[typical];
  });
  return select;
}

/** @param {Entry} entry */
function numberBox({ name, typical, unit }) {
  const box = el("input", { placeholder: short(typical, 4) });
  const onChange = (/** @type {number | null} */ value) => enter(name, value);
  const field = new NumberField(box, { onChange, live: true, optional: true, unit, min: -1e100, max: 1e100 });
  showEntry.set(name, (typed) => field.show(typeof typed === "number" ? typed : null));
  return box;
}

/**
 * @param {PredictedTarget} predicted
 * @param {string | undefined} error
 */
function answer(predicted, error) {
  const sureness =
    predicted.probability !== null && t("predict.probability", { share: probability(predicted.probability) });
  const detail = sureness || (error ? t("predict.typical_error", { error }) : "");
  return el(
    "p",
    { class: "answer" },
    el("span", { class: "caption" }, inputName(predicted.target)),
    el("b", {}, predicted.text),
    el("span", { class: "caption" }, detail),
  );
}

/**
 * @param {TypedPrediction} found
 * @param {boolean} isUntrained
 */
function warnings(found, isUntrained) {
  const texts = [...(isUntrained ? [t("predict.untrained")] : []), ...found.warnings.map(say)];
  return texts.map((text) => el("p", { class: "note warning" }, text));
}

/**
 * @param {TypedPrediction} found
 * @param {Scene} scene
 */
function probabilityBars({ class_probabilities }, { classes }) {
  const likeliest = [...class_probabilities.entries()].sort(([, a], [, b]) => b - a);
  return likeliest
    .slice(0, MOST_CLASSES_LISTED)
    .map(([index, share]) =>
      el(
        "div",
        { class: "entry", style: `--share: ${share}` },
        el("span", { class: "bar", style: `background: ${classColour(index)}` }),
        el("span", { class: "name" }, classes[index]),
        el("span", {}, probability(share)),
      ),
    );
}
