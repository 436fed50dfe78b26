/** The dialog in which a stored run is downloaded. */
import { download } from "../api.js";
import { all, typed } from "../dom.js";

let runId = "";

/** @param {string} id */
export function openExports(id) {
  runId = id;
  typed("export", HTMLDialogElement).showModal();
}

for (const each of all("[data-format]")) {
  each.addEventListener("click", () => download(`GET runs/${runId}/export/${each.dataset.format}`));
}
