/** The network graph: keeps its canvas, its layer controls and its focusable neurons in step. */
/** @import { Layout } from "./layout.js" */
import { allowed, changeView, pairWith } from "../../actions.js";
import { layerControls } from "../../controls/layers.js";
import { button, byId, rebuild, setText, typed } from "../../dom.js";
import { contains, Sheet } from "../../drawing/sheet.js";
import { state, subscribe, update } from "../../store.js";
import { weightIndex } from "../../weights.js";
import { nodeName, outputNames, t } from "../../words.js";
import { openEditor } from "./editor.js";
import { layOut } from "./layout.js";
import { overlay } from "./overlay.js";
import { paintNetwork } from "./paint.js";

const EDGE_REACH = 9;

/** @type {Layout} */
let layout;
let laidOutFor = "";

export const networkSheet = new Sheet(typed("network", HTMLCanvasElement), (pen, width, height) => {
  const { scene, view } = state;
  const key = JSON.stringify([
    width,
    height,
    scene.layers,
    scene.inputs,
    outputNames(scene),
    view.locked,
    view.hidden,
    state.classroom.paused,
  ]);
  if (key !== laidOutFor) {
    [layout, laidOutFor] = [layOut(scene, width, height), key];
    rebuild(byId("neurons"), key, neuronButtons);
    if (state.enlarged) update({ enlarged: null }); // a button that is gone never sees the pointer leave
    rebuild(byId("layer-controls"), key, () => layerControls(scene, layout.columns, width));
  }
  paintNetwork(pen, layout, state, { x: 0, y: 0, width, height });
});

subscribe(["frame", "theme", "enlarged", "focus", "phase", "view"], ({ scene, view, enlarged }) => {
  networkSheet.draw();
  const { flow, showing } = overlay(state);
  if (flow !== null) update({ enlarged }); // keeps the dots moving
  const usual =
    view.tab === "step" || view.tab === "surface" ? view.tab : scene.image_side ? "images" : "weights";
  const hint = showing === "weights" ? usual : showing;
  setText(byId("network-hint"), hint === "weights" && !allowed("biases") ? "" : t(`network.hint.${hint}`));
});

subscribe(["scene"], ({ scene }) => {
  const shape = [scene.inputs.length, ...scene.layers.map((layer) => layer.units)].join("-");
  setText(byId("network-size"), t("network.size", { shape, parameters: scene.parameters }));
});

/** Invisible buttons over the drawn nodes, for the pointer, the keyboard and screen readers. */
function neuronButtons() {
  return layout.columns.flatMap(({ nodes, style }, column) => {
    if (style === "list" || style === "image") return [];
    return nodes.map((box, unit) => {
      const name = nodeName(state.scene, column, unit);
      const label = column ? t("network.edit_neuron", { name }) : name;
      const edit = () => column && openEditor(column - 1, unit, 0, neuron.getBoundingClientRect());
      const neuron = button({ id: `neuron-${column}-${unit}`, class: "neuron", "aria-label": label }, edit);
      const [left, top, width, height] = [box.x, box.y, box.width, box.height].map(
        (side) => `${side / 16}rem`,
      );
      Object.assign(neuron.style, { left, top, width, height });
      const enlarge = () => update({ enlarged: state.focus.neuron ? null : { column, unit } });
      neuron.onpointerenter = enlarge;
      neuron.onfocus = () => neuron.matches(":focus-visible") && enlarge();
      neuron.onpointerleave = neuron.onblur = () => update({ enlarged: null });
      return neuron;
    });
  });
}

/**
 * The weight or bias drawn at this spot.
 * @param {{x: number, y: number}} spot
 * @returns {[layer: number, unit: number, input: number] | undefined}
 */
function weightAt(spot) {
  /** @type {ReturnType<typeof weightAt>} */
  let nearest;
  let reach = EDGE_REACH;
  for (const [layer, { edges, matrix }] of layout.links.entries()) {
    const { inputs, units } = state.scene.layers[layer];
    const biased = layout.columns[layer + 1].nodes.findIndex(({ x, y, width, height }) =>
      contains({ x: x - 6, y: y + height - 6, width: width + 12, height: 24 }, spot),
    );
    if (biased >= 0) return [layer, biased, inputs];
    if (matrix && contains(matrix, spot)) {
      const cell = (/** @type {number} */ share, /** @type {number} */ count) =>
        Math.min(count - 1, Math.floor(share * count));
      return [
        layer,
        cell((spot.x - matrix.x) / matrix.width, units),
        cell((spot.y - matrix.y) / matrix.height, inputs),
      ];
    }
    for (const { input, unit, at, label } of edges) {
      if (label && Math.abs(label[0] - spot.x) < 20 && Math.abs(label[1] - spot.y) < 8)
        return [layer, unit, input];
      for (let share = 0; share <= 1; share += 0.025) {
        const [x, y] = at(share);
        const distance = Math.hypot(x - spot.x, y - spot.y);
        if (distance < reach) [reach, nearest] = [distance, [layer, unit, input]];
      }
    }
  }
  return nearest;
}

const { canvas } = networkSheet;
canvas.addEventListener("pointermove", (event) => {
  canvas.style.cursor = layout && weightAt(networkSheet.locate(event)) ? "pointer" : "";
});
canvas.addEventListener("click", (event) => {
  const weight = layout && weightAt(networkSheet.locate(event));
  if (!weight) return;
  const index = weightIndex(state.scene, ...weight);
  if (state.view.tab === "step") changeView({ weight: index });
  else if (state.view.tab === "surface")
    changeView({ surface: pairWith(0, index, [index, state.view.surface?.[0] ?? 0]) });
  else openEditor(...weight, new DOMRect(event.clientX, event.clientY - 10, 0, 20));
});
