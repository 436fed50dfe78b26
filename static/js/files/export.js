/** The dialog in which a stored run is downloaded, or asked about new rows. */
/** @import { Column, Predictions } from "../protocol.js" */
import { api, download, form } from "../api.js";
import { all, byId, el, fillOptions, setText, typed } from "../dom.js";
import { inputName, short, t } from "../words.js";

const fields = byId("predict-fields");
const picker = typed("predict-file", HTMLInputElement);
let runId = "";

/** @param {string} id */
export async function openExports(id) {
  runId = id;
  fields.replaceChildren();
  setText(byId("prediction"), "");
  typed("export", HTMLDialogElement).showModal();
  /** @type {Column[]} */
  const columns = await api(`GET runs/${id}/columns`);
  fields.replaceChildren(...columns.map(field));
}

/** @param {Column} column */
function field({ name, categories, fill }) {
  const select = el("select");
  fillOptions(
    select,
    (categories ?? []).map((label) => [label, label]),
  );
  const control = categories
    ? select
    : el("input", { type: "number", step: "any", placeholder: short(fill ?? 0, 3) });
  return el("label", { class: "field" }, el("span", {}, inputName(name)), control);
}

for (const each of all("[data-format]")) {
  each.addEventListener("click", () => download(`GET runs/${runId}/export/${each.dataset.format}`));
}

byId("predict").addEventListener("submit", async (event) => {
  event.preventDefault();
  const row = /** @type {HTMLInputElement[]} */ (all("input, select", fields)).map(({ value }) => value);
  /** @type {Predictions} */
  const {
    predictions: [answer],
    outputs: [outputs],
  } = await api(`POST runs/${runId}/predict`, { rows: [row] });
  const output = short(Math.max(...outputs), 3);
  setText(
    byId("prediction"),
    typeof answer === "string" ? t("predict.class", { answer, output }) : short(answer, 6),
  );
});

picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  if (file) download(`POST runs/${runId}/predict-file`, form({ file }));
  picker.value = "";
});
