/** The gallery of presets. */
import { all, typed } from "../dom.js";
import { thumbnailCanvas } from "../drawing/regions.js";
import { openLink } from "../socket.js";

for (const card of all("[data-preset]")) {
  card.addEventListener("click", () => {
    openLink(`preset=${card.dataset.preset}`);
    typed("gallery", HTMLDialogElement).close();
  });
}

all('[data-opens="gallery"]')[0].addEventListener("click", async () => {
  const pictures = await (await fetch("static/gallery.json")).json();
  for (const card of all("[data-preset]")) {
    card.querySelector("canvas")?.remove();
    card.prepend(thumbnailCanvas(pictures[String(card.dataset.preset)]));
  }
});
