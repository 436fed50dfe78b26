/** Bringing a table in: drop, pick or paste it, check how it was read, and keep it. */
/** @import { Preview, Summary } from "../protocol.js" */
import { api, form, Refused } from "../api.js";
import { all, byId, el, fillOptions, setText, typed } from "../dom.js";
import { say, short, t } from "../words.js";

const dialog = typed("upload", HTMLDialogElement);
const picker = typed("upload-file", HTMLInputElement);
const use = typed("upload-use", HTMLButtonElement);
const selects = /** @type {HTMLSelectElement[]} */ (all("[data-choice]"));

/** @type {File} */
let file;
/** @type {Record<string, string | string[] | undefined>} */
let choices = {};
let latestRequest = 0;

/** @param {(link: string) => void} open Given the lab link of what was brought in. */
export function listenForFiles(open) {
  /** @param {File | undefined} chosen */
  async function take(chosen) {
    if (!chosen) return;
    if (chosen.name.toLowerCase().endsWith(".glassnet")) {
      const { id } = await api("POST runs/import", form({ file: chosen }));
      dialog.close();
      return open(`run=${id}`);
    }
    [file, choices] = [chosen, {}];
    if (!dialog.open) dialog.showModal();
    await preview();
  }

  picker.addEventListener("change", () => take(picker.files?.[0]));
  picker.addEventListener("click", () => Object.assign(picker, { value: "" })); // so a mended file can be picked again
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  });
  addEventListener("paste", ({ clipboardData, target }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    const typing = target instanceof Element && target.matches("input:not([type=file]), textarea");
    if (!typing && text.trim().includes("\n")) take(new File([text], t("upload.pasted")));
  });
  use.addEventListener("click", async () => {
    use.disabled = true;
    const { id } = await api("POST datasets", form({ file, ...choices })).finally(() => {
      use.disabled = false;
    });
    dialog.close();
    open(`table=${id}`);
  });
}

for (const select of selects) {
  select.addEventListener("change", () => {
    const name = String(select.dataset.choice);
    const changesColumns = ["sheet", "encoding", "header"].includes(name);
    const outdated = changesColumns ? { target: undefined, text: undefined } : {};
    const retargeted = changesColumns || name === "target" ? { features: undefined, task: undefined } : {};
    choices = { ...choices, ...outdated, ...retargeted, [name]: select.value || undefined };
    preview();
  });
}

async function preview() {
  const request = ++latestRequest;
  use.disabled = true;
  setText(byId("upload-summary"), t("upload.reading", { name: file.name }));
  /** @type {Preview | Refused} */
  const reply = await api("POST datasets/preview", form({ file, ...choices })).catch((refusal) => refusal);
  if (request !== latestRequest) return;
  const found = reply instanceof Refused ? {} : reply;
  const problem = reply instanceof Refused ? reply.message : reply.problem && say(reply.problem);
  byId("upload-problem").hidden = !problem;
  setText(byId("upload-problem"), problem ?? "");
  show(found);
}

/** @param {Preview} preview */
function show({ table, columns = [], sheets = [], sheet, encoding }) {
  const target = table?.target ?? String(choices.target ?? columns.at(-1));
  /** @type {(names: string[]) => [string, string][]} */
  const listed = (names) => names.map((name) => [name, name]);
  fillOptions(typed("upload-target", HTMLSelectElement), listed(columns));
  fillOptions(typed("upload-sheet", HTMLSelectElement), listed(sheets));
  /** @type {Record<string, unknown>} */
  const values = { ...choices, target, sheet, task: table?.task ?? choices.task };
  for (const select of selects) {
    const name = String(select.dataset.choice);
    select.value = String(values[name] ?? "");
    select
      .closest("label")
      ?.toggleAttribute("hidden", name === "sheet" ? !sheets.length : name === "encoding" && !!sheet);
  }
  setText(
    byId("upload-detected"),
    encoding ? `${t("setting.automatic")} (${encoding})` : t("setting.automatic"),
  );
  byId("upload-result").hidden = false;
  use.disabled = !table;
  const kind = table?.classes.length ? "upload.classes" : "upload.values";
  setText(
    byId("upload-summary"),
    table ? t(kind, { name: table.name, rows: table.rows, classes: table.classes.length }) : file.name,
  );
  byId("upload-notes").replaceChildren(...(table?.notes ?? []).map((note) => el("li", {}, say(note))));
  const features = table?.features ?? /** @type {string[]} */ (choices.features ?? columns);
  byId("upload-features").replaceChildren(
    ...featureBoxes(
      columns.filter((name) => name !== target),
      features,
    ),
  );
  byId("upload-preview").replaceChildren(...(table ? rows(table) : []));
}

/**
 * @param {string[]} columns
 * @param {string[]} features
 */
function featureBoxes(columns, features) {
  return columns.map((name) => {
    const box = el("input", { type: "checkbox", checked: features.includes(name) });
    box.disabled = box.checked && features.length === 1;
    box.addEventListener("change", () => {
      choices.features = columns.filter((each) => (each === name ? box.checked : features.includes(each)));
      preview();
    });
    return el("label", { class: "check" }, box, name);
  });
}

/** @param {Summary} table */
function rows({ features, target, preview }) {
  const cell = (/** @type {string | number | null} */ value) =>
    el("td", {}, typeof value === "string" ? value : value === null ? t("upload.missing") : short(value, 10));
  return [
    el("tr", {}, ...[...features, target].map((name) => el("th", { scope: "col" }, name))),
    ...preview.map((row) => el("tr", {}, ...row.map(cell))),
  ];
}
