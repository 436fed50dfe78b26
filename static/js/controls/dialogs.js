/** Opens the dialog that a button names in `data-opens`. A click outside closes it. */
import { all, typed } from "../dom.js";

for (const opener of all("[data-opens]")) {
  opener.addEventListener("click", () => typed(String(opener.dataset.opens), HTMLDialogElement).showModal());
}
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
}
