/** The gallery of presets. */
import { all, typed } from "../dom.js";
import { openLink } from "../socket.js";
import { update } from "../store.js";

for (const card of all("[data-preset]")) {
  card.addEventListener("click", () => {
    openLink(`preset=${card.dataset.preset}`);
    typed("gallery", HTMLDialogElement).close();
  });
}

for (const choice of all('[data-setting="data.name"], [data-setting="start.kind"]')) {
  choice.addEventListener("change", () => update({ preset: null }));
}
