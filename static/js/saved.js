/** The Saved page: this browser's runs and tables. */
/** @import { RunList, StoredRun, StoredTable } from "./protocol.js" */
import "./shell.js";
import { api, poll } from "./api.js";
import { ask } from "./controls/dialogs.js";
import { button, byId, el, rebuild, setText, typed } from "./dom.js";
import { thumbnailCanvas } from "./drawing/regions.js";
import { openExports } from "./files/export.js";
import { openFilePrediction } from "./files/predict.js";
import { listenForFiles } from "./files/upload.js";
import { state } from "./store.js";
import { language, percent, runTitle, short, t } from "./words.js";

const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
const megabytes = (/** @type {number} */ bytes) => Number((bytes / 2 ** 20).toFixed(1));

async function refresh() {
  /** @type {[RunList, StoredTable[]]} */
  const [{ runs, used_bytes, quota_bytes }, tables] = await Promise.all([
    api("GET runs"),
    api("GET datasets"),
  ]);
  setText(byId("quota"), t("saved.quota", { used: megabytes(used_bytes), quota: megabytes(quota_bytes) }));
  for (const [id, named] of /** @type {const} */ ([
    ["named", true],
    ["unnamed", false],
  ])) {
    const shown = runs.filter((run) => Boolean(run.name) === named);
    rebuild(byId(id), [shown, state.theme], () => shown.map(runCard));
  }
  rebuild(byId("tables"), tables, () => tables.map(tableCard));
}

/** @type {(label: string, act: () => Promise<unknown>) => HTMLElement} */
const action = (label, act) => button({ class: "quiet" }, () => act().then(refresh), label);

/** @type {(path: string, name: string) => HTMLElement} */
const deletion = (path, name) =>
  action(
    t("saved.delete"),
    async () => (await ask(t("saved.confirm", { name }), t("saved.delete"))) && api(`DELETE ${path}`),
  );

/** @param {StoredRun} run */
function figures({ figures, baseline, epoch, status }) {
  const accuracy = figures?.val_accuracy ?? figures?.train_accuracy ?? null;
  const loss = short(figures?.val_loss ?? figures?.train_loss ?? null, 3);
  const parts = [
    t("saved.epoch", { epoch }),
    t("saved.loss", { loss }),
    accuracy !== null &&
      (baseline == null
        ? percent(accuracy)
        : t("saved.baseline", { accuracy: percent(accuracy), baseline: percent(baseline) })),
  ];
  return [...parts, !["paused", "finished"].includes(status) && t(`status.${status}`)]
    .filter(Boolean)
    .join(" · ");
}

/** @param {StoredRun} run */
function runCard(run) {
  const [title, path] = [runTitle(run), `runs/${run.id}`];
  /** @type {(label: string, route: string, suggestion: string) => HTMLElement} */
  const naming = (label, route, suggestion) =>
    action(label, async () => {
      const name = await ask(t("saved.name_it"), label, suggestion);
      return name && api(route, { name });
    });
  return el(
    "article",
    { class: "card item" },
    thumbnailCanvas(run.thumbnail),
    el(
      "div",
      {},
      el("h3", {}, el("a", { href: `./${run.link}` }, title)),
      el(
        "p",
        { class: "hint" },
        `${run.name ? `${runTitle({ ...run, name: null })} · ` : ""}${when.format(run.updated * 1000)}`,
      ),
      el("p", {}, figures(run)),
    ),
    el(
      "div",
      { class: "toolbar" },
      action(t("export.title"), async () => showDetails(run)),
      action(t("panel.predict"), async () => openFilePrediction(run.id)),
      naming(t(run.name ? "saved.rename" : "saved.keep"), `PATCH ${path}`, title),
      naming(t("saved.duplicate"), `POST ${path}/copy`, t("saved.copy_of", { name: title })),
      deletion(path, title),
    ),
  );
}

/** @param {StoredTable} table */
function tableCard({ id, name, rows, features, target }) {
  const summary = t("saved.table", { rows, features: features.length, target });
  const text = el("div", {}, el("h3", {}, el("a", { href: `./#table=${id}` }, name)), el("p", {}, summary));
  return el(
    "article",
    { class: "card item" },
    text,
    el("div", { class: "toolbar" }, deletion(`datasets/${id}`, name)),
  );
}

/** @param {StoredRun} run */
function showDetails(run) {
  setText(byId("export-figures"), `${runTitle(run)} · ${figures(run)}`);
  typed("export-curves", HTMLImageElement).src = `api/runs/${run.id}/export/curves.svg`;
  openExports(run.id);
}

listenForFiles((link) => location.assign(`./#${link}`));
addEventListener("restyle", refresh);
poll(refresh, 3000);
// The lab sends a network that is too wide to draw here, for its curves and results.
if (location.hash)
  api(`GET runs/${encodeURIComponent(location.hash.slice(1))}?result=false`).then(showDetails);
