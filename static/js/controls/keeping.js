/** The lab's Save, Export and "Your data" buttons. */
/** @import { StoredTable } from "../protocol.js" */
import { api, saveFile } from "../api.js";
import { all, button, byId, el, typed } from "../dom.js";
import { openExports } from "../files/export.js";
import { listenForFiles } from "../files/upload.js";
import { loadPlotly } from "../plotly.js";
import { openLink, savedRun } from "../socket.js";
import { state } from "../store.js";
import { boundarySheet } from "../views/boundary/index.js";
import { networkSheet } from "../views/network/index.js";
import { toast } from "../views/toast.js";
import { dataName, t } from "../words.js";
import { ask } from "./dialogs.js";

const PICTURE_WIDTH = 2400; // pixels

/** The copy that Save made last. Saving under the same name again replaces it. @type {{id: string, name: string} | null} */
let lastSaved = null;

byId("save").addEventListener("click", async () => {
  const name = await ask(t("saved.name_it"), t("saved.save"), lastSaved?.name ?? dataName(state.scene));
  if (!name) return;
  const older = lastSaved?.name === name && lastSaved.id;
  lastSaved = await api(`POST runs/${await savedRun()}/copy`, { name });
  toast(t("saved.done", { name }));
  if (older) await api(`DELETE runs/${older}`).catch(() => null); // it may be gone already
});

byId("export-button").addEventListener("click", async () => openExports(await savedRun()));

/** @param {string} name */
async function picture(name) {
  const canvas = el("canvas");
  const sheet = { network: networkSheet, boundary: boundarySheet }[name];
  if (sheet) {
    sheet.draw(canvas, PICTURE_WIDTH / sheet.shown.width);
    return canvas;
  }
  const { data, layout } = /** @type {any} */ (byId("curves"));
  const size = /** @type {const} */ ({ format: "png", width: 640, height: 360, scale: PICTURE_WIDTH / 640 });
  const image = el("img", {
    src: await (await loadPlotly()).toImage({ data, layout: { ...layout, showlegend: true } }, size),
  });
  await image.decode();
  Object.assign(canvas, { width: image.naturalWidth, height: image.naturalHeight })
    .getContext("2d")
    ?.drawImage(image, 0, 0);
  return canvas;
}

for (const each of all("[data-picture]")) {
  each.addEventListener("click", async () => {
    const name = String(each.dataset.picture);
    (await picture(name)).toBlob((png) => png && saveFile(png, `glassnet-${name}.png`));
  });
}

listenForFiles(openLink);

byId("own-data").addEventListener("click", async () => {
  /** @type {StoredTable[]} */
  const tables = await api("GET datasets");
  const choose = (/** @type {string} */ id) => {
    typed("upload", HTMLDialogElement).close();
    openLink(`table=${id}`);
  };
  byId("upload-earlier").replaceChildren(
    ...tables.map(({ id, name }) => button({ class: "chip" }, () => choose(id), name)),
  );
});
