/** Bringing a table in: drop, pick or paste it, check how it was read, and keep it. */
/** @import { ColumnRole, Preview, Summary } from "../protocol.js" */
import { api, form } from "../api.js";
import { all, byId, el, rebuild, setText, typed } from "../dom.js";
import { say, t } from "../words.js";
import { ChosenFile, listenToPicker } from "./chosen-file.js";
import { columnRows, withRole } from "./column-roles.js";

/** Refusals of one cell, which go away if such cells count as missing. */
const BAD_CELLS = ["problem.not_a_number", "problem.other_unit"];

const dialog = typed("upload", HTMLDialogElement);
const use = typed("upload-use", HTMLButtonElement);
const several = typed("upload-several", HTMLInputElement);
/** @type {ChosenFile<Preview>} */
const chosen = new ChosenFile(dialog, () => "POST datasets/preview", show);

/** @type {ColumnRole[]} */
let columns = [];

/** @param {(link: string) => void} open Given the lab link of what was brought in. */
export function listenForFiles(open) {
  /** @param {File} file */
  async function take(file) {
    if (file.name.toLowerCase().endsWith(".glassnet")) {
      const { id } = await api("POST runs/import", form({ file }));
      dialog.close();
      return open(`run=${id}`);
    }
    several.checked = false;
    if (!dialog.open) dialog.showModal();
    await chosen.take(file);
    dialog.querySelector("[data-role=target]")?.scrollIntoView({ block: "nearest" });
  }

  listenToPicker(typed("upload-file", HTMLInputElement), take);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) take(file);
  });
  addEventListener("paste", ({ clipboardData, target }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    const typing =
      target instanceof Element && target.matches("input:not([type=file], [type=radio]), textarea");
    if (!typing && text.trim().includes("\n")) take(new File([text], t("upload.pasted")));
  });
  use.addEventListener("click", async () => {
    use.disabled = true;
    const { id } = await api("POST datasets", chosen.form()).finally(() => {
      use.disabled = false;
    });
    dialog.close();
    open(`table=${id}`);
  });
}

/** @type {(name: string, role: ColumnRole["role"]) => void} */
function giveRole(name, role) {
  const choices = withRole(chosen.choices, columns, { name, role }, several.checked);
  // A second click may come before the server has answered this one.
  columns = columns.map((each) => {
    if (choices.target?.includes(each.name)) return { ...each, role: "target" };
    if (each.name === name) return { ...each, role };
    return each.role === "target" ? { ...each, role: "number" } : each;
  });
  chosen.choose(choices);
}

several.addEventListener("change", () => {
  const last = columns.findLast(({ role }) => role === "target");
  if (!several.checked && last) giveRole(last.name, "target");
});

/**
 * @param {Partial<Preview>} preview
 * @param {string} problemText
 */
function show({ table, roles = [], problem }, problemText) {
  columns = roles;
  const notes = table?.notes ?? [];
  byId("upload-problem").hidden = !problemText;
  setText(all("p", byId("upload-problem"))[0], problemText);
  byId("upload-as-missing").hidden = !BAD_CELLS.includes(problem?.code ?? "");
  byId("upload-as-missing").onclick = () =>
    chosen.choose({ numbers: [chosen.choices.numbers ?? [], String(problem?.values.column)].flat() });
  setText(byId("upload-summary"), table ? summary(table) : chosen.file.name);
  rebuild(byId("upload-columns"), [roles, notes, chosen.choices], () => columnRows(roles, notes, giveRole));
  const general = notes.filter(({ values }) => !("column" in values));
  byId("upload-notes").replaceChildren(...general.map((note) => el("li", {}, say(note))));
  byId("upload-rows").hidden = !table;
  byId("upload-preview").replaceChildren(...(table ? rows(table) : []));
  if (table) typed("upload-task", HTMLSelectElement).value = table.task;
  use.disabled = !table;
}

/** @param {Summary} table */
function summary({ name, rows, target, classes }) {
  return t(classes.length ? "upload.classes" : "upload.values", {
    name,
    rows,
    target,
    classes: classes.length,
  });
}

/** @param {Summary} table */
function rows({ features, targets, preview }) {
  const cell = (/** @type {string | number | null} */ value) =>
    el(
      "td",
      {},
      typeof value === "number" ? String(Number(value.toPrecision(12))) : (value ?? t("upload.missing")),
    );
  return [
    el("tr", {}, ...[...features, ...targets].map((name) => el("th", { scope: "col" }, name))),
    ...preview.map((row) => el("tr", {}, ...row.map(cell))),
  ];
}
