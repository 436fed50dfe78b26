/** The lab's Save, Export, "Predict a whole file" and "Your data" buttons. */
/** @import { StoredRun, StoredTable } from "../protocol.js" */
import { api, saveFile } from "../api.js";
import { all, button, byId, el, typed } from "../dom.js";
import { openExports } from "../files/export.js";
import { openFilePrediction } from "../files/predict.js";
import { listenForFiles } from "../files/upload.js";
import { loadPlotly } from "../plotly.js";
import { onReply, openLink, savedRun } from "../socket.js";
import { state } from "../store.js";
import { boundarySheet } from "../views/boundary/index.js";
import { networkSheet } from "../views/network/index.js";
import { toast } from "../views/toast.js";
import { dataName, t } from "../words.js";
import { ask } from "./dialogs.js";

const PICTURE_WIDTH = 2400; // pixels

/** What Save made last, so that its name is offered again for the same data. @type {{id: string, data: string} | null} */
let lastSaved = null;

const dataKey = () => JSON.stringify([dataName(state.scene), state.scene.experiment.data.id]);

/** @returns {Promise<StoredRun[]>} */
const storedRuns = async () => (await api("GET runs")).runs;

/** @param {string} suggestion */
async function save(suggestion) {
  const name = await ask(t("saved.name_it"), t("saved.save"), suggestion);
  if (!name) return;
  const namesake = async () => (await storedRuns()).find((run) => run.name === name);
  const older = await namesake();
  if (older && !(await ask(t("saved.confirm_replace", { name }), t("saved.replace")))) return save(name);
  const isStillThere = older && (await namesake())?.id === older.id; // another tab may have renamed it
  const { id } = await api(`POST runs/${await savedRun()}/copy`, { name });
  lastSaved = { id, data: dataKey() };
  if (isStillThere) await api(`DELETE runs/${older.id}`);
  toast(t("saved.done", { name }));
}

byId("save").addEventListener("click", async () => {
  const id = lastSaved?.data === dataKey() && lastSaved.id;
  const earlier = id ? (await storedRuns()).find((run) => run.id === id) : undefined;
  await save(earlier?.name ?? dataName(state.scene));
});

byId("export-button").addEventListener("click", async () => openExports(await savedRun()));
byId("predict-file-button").addEventListener("click", async () => openFilePrediction(await savedRun()));

onReply((reply) => {
  if (reply.type === "run_file") saveFile(new Blob([reply.content.slice()]), "run.glassnet");
});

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
