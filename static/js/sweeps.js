/** The Sweeps page: vary one or two settings, and watch the results arrive. */
/** @import { RunList, StoredSweep, SweepProgress } from "./protocol.js" */
import "./shell.js";
import { api, download, poll } from "./api.js";
import { ask } from "./controls/dialogs.js";
import { NumberField } from "./controls/number-field.js";
import { byId, el, fillOptions, setText, typed } from "./dom.js";
import { readList } from "./numbers.js";
import { pathName, showResults } from "./sweeps/results.js";
import { toast } from "./views/toast.js";
import { runTitle, t } from "./words.js";

const base = typed("base", HTMLSelectElement);
const earlier = typed("earlier", HTMLSelectElement);
const axes = [0, 1].map((n) => ({
  path: typed(`path-${n}`, HTMLSelectElement),
  values: typed(`values-${n}`, HTMLInputElement),
}));
const [epochs, seeds] = ["epochs", "seeds"].map((id) => new NumberField(typed(id, HTMLInputElement)));
const shownId = () => encodeURIComponent(location.hash.slice(1));

for (const { path, values } of axes) {
  const suggest = () => {
    values.value = path.selectedOptions[0].dataset.values ?? "";
    values.disabled = !path.value;
  };
  path.addEventListener("change", suggest);
  suggest();
}

byId("sweep-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  /** @type {Record<string, (number | string)[]>} */
  const vary = {};
  for (const { path, values } of axes.filter(({ path }) => path.value)) {
    const read = readList(values.value);
    if (!Array.isArray(read)) return toast(t(read.key, read.values));
    vary[path.value] = read;
  }
  const fromRun = base.selectedOptions[0].closest("#my-runs");
  const experiment = fromRun ? await api(`GET runs/${base.value}/setup`) : { data: { name: base.value } };
  if (epochs.value) experiment.training = { ...experiment.training, epochs: epochs.value };
  if (experiment.training?.restore_at) experiment.training.restore_at = experiment.training.epochs;
  location.hash = (await api("POST sweeps", { experiment, seeds: seeds.value, vary })).id;
});

byId("cancel").addEventListener("click", () => api(`POST sweeps/${shownId()}/cancel`));
byId("csv").addEventListener("click", () => download(`GET sweeps/${shownId()}/results.csv`));
byId("delete").addEventListener("click", async () => {
  const id = shownId();
  if (!(await ask(t("sweeps.confirm"), t("saved.delete")))) return;
  await api(`DELETE sweeps/${id}`);
  location.hash = "";
});
earlier.addEventListener("change", () => location.assign(`#${earlier.value}`));

async function follow() {
  const id = shownId();
  /** @type {StoredSweep[]} */
  const sweeps = (await api("GET sweeps")).filter(
    (/** @type {StoredSweep} */ { vary }) => Object.keys(vary).length,
  );
  fillOptions(
    earlier,
    sweeps.map(({ id, vary, runs }) => [id, `${Object.keys(vary).map(pathName).join(" × ")} (${runs})`]),
  );
  [earlier.value, earlier.hidden] = [id, sweeps.length < 2];
  [byId("results").hidden, byId("no-results").hidden] = [!id, Boolean(id)];
  if (!id) return sweeps.length && location.replace(`#${sweeps[0].id}`);
  return poll(async () => {
    if (id !== shownId()) return true;
    /** @type {SweepProgress} */
    const sweep = await api(`GET sweeps/${id}?outcomes=false`);
    const unfinished = ["queued", "running"].includes(sweep.status);
    Object.assign(typed("progress", HTMLProgressElement), { max: sweep.runs, value: sweep.done });
    setText(
      byId("status"),
      sweep.message ??
        t("sweeps.progress", { done: sweep.done, runs: sweep.runs, status: t(`status.${sweep.status}`) }),
    );
    [byId("cancel").hidden, byId("delete").hidden] = [!unfinished, unfinished];
    showResults(sweep);
    return !unfinished;
  }, 400);
}

addEventListener("hashchange", follow);
follow();
api("GET runs").then((/** @type {RunList} */ { runs }) => {
  byId("my-runs").replaceChildren(...runs.map((run) => el("option", { value: run.id }, runTitle(run))));
});
