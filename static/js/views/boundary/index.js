/** The boundary plot: its canvas, its caption, and the choice of what wide data is drawn on. */
import { changeView, pairWith } from "../../actions.js";
import { byId, fillOptions, setText, typed } from "../../dom.js";
import { Axes } from "../../drawing/axes.js";
import { Sheet } from "../../drawing/sheet.js";
import { state, subscribe } from "../../store.js";
import { inputName, percent, t } from "../../words.js";
import { paintBoundary } from "./paint.js";
import { listenToPointer } from "./pointer.js";

/** @type {(width: number, height: number) => Axes} */
const axesFor = (width, height) => new Axes(width, height, state.plot.u_range, state.plot.v_range);

export const boundarySheet = new Sheet(typed("boundary", HTMLCanvasElement), (pen, width, height) =>
  paintBoundary(pen, axesFor(width, height), state),
);

listenToPointer(boundarySheet, () => axesFor(boundarySheet.width, boundarySheet.height));
subscribe(["frame", "view", "focus", "theme"], () => boundarySheet.draw());

const outputPicker = typed("boundary-output", HTMLSelectElement);
outputPicker.addEventListener("change", () => changeView({ output: Number(outputPicker.value) }));

const pickers = ["across", "up"].map((name) => typed(`column-${name}`, HTMLSelectElement));

subscribe(["plot", "scene", "view"], ({ plot, scene, view }) => {
  const sliced = plot.kind === "columns" || plot.kind === "components";
  setText(byId("boundary-title"), t(scene.classes.length ? "boundary.title" : "boundary.title_fit"));
  outputPicker.hidden = scene.targets.length < 2;
  fillOptions(outputPicker, [...scene.targets.map(inputName).entries()]);
  outputPicker.value = String(plot.output);
  const gate =
    state.frame.truth && scene.experiment.data.name && view.show_validation ? t("boundary.gate_note") : "";
  const rings = scene.classes.length ? t("boundary.rings") : "";
  const slice = sliced
    ? `${t(`boundary.slice_${plot.kind}`, { share: percent(plot.explained) })} ${rings}`
    : gate;
  const sample = plot.train.stride > 1 ? t("boundary.sample", { stride: plot.train.stride }) : "";
  setText(byId("boundary-note"), `${slice} ${sample}`.trim());
  byId("plane").hidden = !sliced;
  pickers.forEach((picker, axis) => {
    /** @type {[number, string][]} */
    const columns = scene.columns.map((name, index) => [index, inputName(name)]);
    fillOptions(picker, [["", t("boundary.component", { n: axis + 1 })], ...columns]);
    picker.value = plot.kind === "columns" ? String(plot.columns[axis]) : "";
  });
});

pickers.forEach((picker, axis) => {
  picker.addEventListener("change", () => {
    changeView({ columns: picker.value ? pairWith(axis, Number(picker.value), state.view.columns) : null });
  });
});
