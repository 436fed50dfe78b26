/** One row for each column of a table: its first cells, what it is used as, and what was noted about it. */
/** @import { ColumnRole, Notice } from "../protocol.js" */
/** @import { Choices } from "./chosen-file.js" */
import { el } from "../dom.js";
import { say, t } from "../words.js";

/** @typedef {ColumnRole["role"]} Role */

/** The field of the upload form that lists the columns with each role. */
const FIELDS = { number: "numbers", category: "text", target: "target", left_out: "left_out" };

/**
 * @param {ColumnRole[]} columns
 * @param {Notice[]} notes
 * @param {(name: string, role: Role) => void} onChoose
 */
export function columnRows(columns, notes, onChoose) {
  return columns.map(({ name, role, examples }, index) => {
    const options = /** @type {Role[]} */ (Object.keys(FIELDS)).map((each) => {
      const radio = el("input", {
        type: "radio",
        id: `role-${index}-${each}`,
        name: `role-${index}`,
        checked: each === role,
      });
      radio.addEventListener("change", () => onChoose(name, each));
      return el("label", {}, radio, t(`upload.role.${each}`));
    });
    const own = notes.filter(({ values }) => values.column === name);
    return el(
      "div",
      { class: "column", "data-role": role },
      el("b", {}, name),
      el("span", { class: "examples" }, examples.join(" · ")),
      el("div", { class: "segments", role: "radiogroup", "aria-label": name }, ...options),
      el("p", { class: "hint" }, own.map(say).join(" ")),
    );
  });
}

/**
 * The choices that give one column a role, and leave the others as they are shown.
 * @param {Choices} choices
 * @param {ColumnRole[]} columns
 * @param {{name: string, role: Role}} change
 * @param {boolean} severalTargets
 * @returns {Choices}
 */
export function withRole(choices, columns, { name, role }, severalTargets) {
  /** @type {Record<string, string[]>} */
  const lists = {};
  for (const field of Object.values(FIELDS))
    lists[field] = [choices[field] ?? []].flat().filter((each) => each !== name);
  const others = columns.filter((column) => column.name !== name);
  const targets = others.filter((column) => column.role === "target").map((column) => column.name);
  const lastInUse = others.findLast((column) => column.role !== "left_out") ?? others.at(-1);
  if (role === "target") lists.target = severalTargets ? targets : [];
  else lists.target = targets.length || !lastInUse ? targets : [lastInUse.name];
  lists[FIELDS[role]].push(name);
  const before = columns.filter((column) => column.role === "target").map((column) => column.name);
  return String(before) === String(lists.target) ? lists : { ...lists, task: undefined };
}
