/** The dialog in which a stored run predicts every row of a file. */
/** @import { PredictionPreview, PreviewedRow } from "../protocol.js" */
import { download } from "../api.js";
import { byId, el, setText, typed } from "../dom.js";
import { language, t } from "../words.js";
import { ChosenFile, listenToPicker } from "./chosen-file.js";

const dialog = typed("predict", HTMLDialogElement);
const save = typed("predict-download", HTMLButtonElement);
let runId = "";
/** @type {ChosenFile<PredictionPreview>} */
const chosen = new ChosenFile(dialog, () => `POST runs/${runId}/predict-preview?language=${language}`, show);

/** @param {string} id */
export function openFilePrediction(id) {
  runId = id;
  byId("predict-result").hidden = true;
  dialog.showModal();
}

listenToPicker(typed("predict-file", HTMLInputElement), (file) => chosen.take(file));
// Anywhere else on the page, a dropped or pasted table is one to train on.
dialog.addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopPropagation();
  const file = event.dataTransfer?.files[0];
  if (file) chosen.take(file);
});
dialog.addEventListener("paste", (event) => {
  event.stopPropagation();
  const text = event.clipboardData?.getData("text/plain");
  if (text) chosen.take(new File([text], t("upload.pasted")));
});
save.addEventListener("click", () =>
  download(`POST runs/${runId}/predict-file?language=${language}`, chosen.form()),
);

/**
 * @param {Partial<PredictionPreview>} preview
 * @param {string} problem
 */
function show({ rows = 0, predicted = 0, noted = 0, titles = [], first_rows = [], notes = [] }, problem) {
  const { name } = chosen.file;
  byId("predict-problem").hidden = !problem;
  setText(byId("predict-problem"), problem);
  const counts = t("predict.file_summary", { name, rows, predicted });
  setText(
    byId("predict-summary"),
    problem ? name : `${counts} ${noted ? t("predict.file_notes", { count: noted }) : ""}`,
  );
  const head = el("tr", {}, ...["", ...titles].map((text) => el(text ? "th" : "td", {}, text)));
  byId("predict-rows").replaceChildren(head, ...first_rows.map(line));
  byId("predict-notes").replaceChildren(...notes.map((note) => el("li", {}, note)));
  save.disabled = Boolean(problem);
}

/** @param {PreviewedRow} row */
function line({ number, cells, has_note }) {
  const texts = [`${number}${has_note ? " ⚠" : ""}`, ...cells];
  return el("tr", { class: has_note ? "noted" : "" }, ...texts.map((text) => el("td", {}, text)));
}
