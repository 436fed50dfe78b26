/** Hidden space: the points and the input grid, as a hidden layer has bent them. */
/** @import { HiddenSpace, Scene } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
import { changeView } from "../../actions.js";
import { byId, fillOptions, range, setText, typed } from "../../dom.js";
import { Axes } from "../../drawing/axes.js";
import { marker } from "../../drawing/markers.js";
import { palette } from "../../drawing/palette.js";
import { polyline, Sheet, stroke } from "../../drawing/sheet.js";
import { state } from "../../store.js";
import { nodeName, t } from "../../words.js";
import { placeLine } from "../boundary/models.js";
import { pointLook } from "../boundary/paint.js";

const picker = typed("space-layer", HTMLSelectElement);
picker.addEventListener("change", () => changeView({ layer: Number(picker.value) }));

const sheet = new Sheet(typed("space", HTMLCanvasElement), (pen, width, height) => {
  const space = state.panel?.space;
  if (!space) return;
  const { points, y, grid, line_points, line } = space;
  const axes = new Axes(width, height, space.u_range, space.v_range, 1.6);
  /** @type {(places: Float32Array, index: number) => [number, number]} */
  const pixel = (places, index) => axes.pixel(places[2 * index], places[2 * index + 1]);
  axes.draw(pen, titles(space, state.scene), () => {
    const mesh = new Path2D();
    for (let start = 0; start < grid.length / 2; start += line_points) {
      polyline(
        range(line_points).map((step) => pixel(grid, start + step)),
        mesh,
      );
    }
    pen.globalAlpha = 0.4;
    stroke(pen, mesh, palette().muted, 0.75);
    pen.globalAlpha = 1;
    const boundary = line && placeLine(axes, line);
    if (boundary) stroke(pen, boundary.path, palette().ink, 2);
    y.forEach((target, index) => {
      marker(pen, pixel(points, index), { ...pointLook(state, target), radius: y.length <= 12 ? 7 : 3 });
    });
  });
});

/**
 * @param {HiddenSpace} space
 * @param {Scene} scene
 * @returns {[string, string]}
 */
function titles({ axes, layer }, scene) {
  if (axes === "output") return [t("space.along_output"), t("space.across_output")];
  if (axes === "components") return [t("boundary.component", { n: 1 }), t("boundary.component", { n: 2 })];
  return [nodeName(scene, layer + 1, 0), scene.layers[layer].units > 1 ? nodeName(scene, layer + 1, 1) : ""];
}

/** @param {State} state */
export function render({ panel, scene }) {
  if (panel?.space === undefined) return;
  const { space } = panel;
  fillOptions(
    picker,
    range(scene.layers.length - 1).map((layer) => [layer, t("network.layer", { n: layer + 1 })]),
  );
  picker.hidden = scene.layers.length < 3;
  if (space) picker.value = String(space.layer);
  const sentences = space ? ["note", space.line && "line", space.axes !== "units" && "projected"] : ["none"];
  setText(byId("space-note"), sentences.flatMap((key) => (key ? t(`space.${key}`) : [])).join(" "));
  sheet.draw();
}
