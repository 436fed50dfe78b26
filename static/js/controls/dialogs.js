/** Dialogs: buttons with `data-opens`, and short questions. A click outside closes one. */
import { all, byId, typed } from "../dom.js";

for (const opener of all("[data-opens]")) {
  opener.addEventListener("click", () => typed(String(opener.dataset.opens), HTMLDialogElement).showModal());
}
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
}

byId("ask-no").addEventListener("click", () => typed("ask", HTMLDialogElement).close());

/**
 * Asks for a name if one is suggested, and otherwise just for a yes.
 * @param {string} question
 * @param {string} action The button's label.
 * @param {string} [suggestion]
 * @returns {Promise<string | null>} Null if the dialog was closed instead.
 */
export function ask(question, action, suggestion) {
  const [dialog, input] = [typed("ask", HTMLDialogElement), typed("ask-name", HTMLInputElement)];
  [byId("ask-title").textContent, byId("ask-yes").textContent] = [question, action];
  input.hidden = input.disabled = suggestion === undefined;
  [input.value, dialog.returnValue] = [suggestion ?? "", ""];
  dialog.showModal();
  if (suggestion === undefined)
    byId("ask-no").focus(); // so that a stray Enter destroys nothing
  else input.focus();
  input.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? input.value.trim() || action : null);
  });
}
