/** The error surface as a contour map and in 3-D, with the descent path. A click moves the weights. */
/** @import { Scene, Surface } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
import { allowed, changeView, pairWith } from "../../actions.js";
import { byId, fillOptions, range, setText, typed } from "../../dom.js";
import { palette } from "../../drawing/palette.js";
import { axis, chart, plain } from "../../plotly.js";
import { send } from "../../socket.js";
import { state } from "../../store.js";
import { nameAt } from "../../weights.js";
import { percent, t } from "../../words.js";

const MOST_LISTED = 400;

const pickers = ["across", "up"].map((name) => typed(`surface-${name}`, HTMLSelectElement));
const drawRelief = chart(byId("surface-relief"));
const drawMap = chart(byId("surface-map"), (graph) => {
  graph.on("plotly_click", ({ points: [{ x, y }] }) => {
    if (allowed("weights")) send({ type: "move_on_surface", to: [Number(x), Number(y)] });
  });
});

pickers.forEach((picker, index) => {
  picker.addEventListener("change", () => {
    changeView({
      surface: picker.value ? pairWith(index, Number(picker.value), state.panel?.surface?.weights) : null,
    });
  });
});

/** @type {unknown[]} */
let drawn = [];

/** @param {State} state */
export function render({ panel, scene, theme }) {
  const surface = panel?.surface;
  if (!surface || (surface === drawn[0] && theme === drawn[1])) return;
  drawn = [surface, theme];
  const direction = (/** @type {number} */ index) => t("surface.direction", { n: index + 1 });
  const names = [0, 1].map((index) =>
    surface.weights ? nameAt(scene, surface.weights[index]) : direction(index),
  );
  pickers.forEach((picker, index) => {
    fillOptions(picker, [["", direction(index)], ...listed(scene, surface)]);
    picker.value = String(surface.weights?.[index] ?? "");
  });
  const notes = [
    surface.weights ? t("surface.weights") : t("surface.directions", { share: percent(surface.explained) }),
    scene.training.l1 || scene.training.l2 ? t("surface.penalty") : "",
    surface.rows < scene.rows[0] ? t("panel.sampled", { rows: surface.rows }) : "",
  ];
  setText(byId("surface-note"), notes.join(" "));
  draw(surface, names);
}

/**
 * The first weights, and any chosen by clicking the graph.
 * @param {Scene} scene
 * @param {Surface} surface
 * @returns {[number, string][]}
 */
function listed(scene, { weights }) {
  const last = scene.layers[scene.layers.length - 1];
  const size = last.offset + last.size;
  const indices = new Set([...range(Math.min(size, MOST_LISTED)), ...(weights ?? [])]);
  return [...indices].map((index) => [index, nameAt(scene, index)]);
}

/**
 * @param {Surface} surface
 * @param {string[]} names
 */
function draw({ u, v, loss, path_u, path_v, path_loss }, names) {
  const { ink, card, muted, grid, relief } = palette();
  const [x, y] = [[...u], [...v]];
  const z = y.map((_, row) => [...loss.subarray(row * x.length, (row + 1) * x.length)]);
  /** @type {[number, string][]} Most of the colours go to the low ground, where training happens. */
  const colorscale = relief.map((colour, index) => [(index / (relief.length - 1)) ** 2, colour]);
  const ground = { x, y, z, colorscale, showscale: false };
  const size = [...path_u].map((_, index) => (index === path_u.length - 1 ? 11 : 0));
  const path = {
    x: [...path_u],
    y: [...path_v],
    mode: "lines+markers",
    hoverinfo: "skip",
    line: { color: ink, width: 2 },
  };
  const marker = { size, color: ink, opacity: 1, line: { color: card, width: 2 } };
  const hovertemplate = `%{x:.3~f}, %{y:.3~f}<br>${plain(t("curves.loss"))} %{z:.4~g}<extra></extra>`;
  const [xaxis, yaxis] = [x, y].map((values, i) =>
    axis(names[i], { range: [values[0], values.at(-1)], fixedrange: true }),
  );
  drawMap({
    data: [
      { type: "contour", ...ground, ncontours: 24, line: { width: 0.4, color: muted }, hovertemplate },
      { ...path, marker },
    ].map((trace) => /** @type {object} */ (trace)),
    layout: { xaxis, yaxis },
  });
  const wall = (/** @type {string} */ text) => ({
    title: { text: plain(text), font: { size: 10 } },
    tickfont: { size: 9 },
    gridcolor: grid,
    nticks: 4,
    showspikes: false,
  });
  drawRelief({
    data: [
      { type: "surface", ...ground, opacity: 0.85, hovertemplate },
      { type: "scatter3d", ...path, z: [...path_loss], line: { color: ink, width: 5 }, marker },
    ].map((trace) => /** @type {object} */ (trace)),
    layout: {
      margin: { l: 0, r: 0, t: 0, b: 0 },
      uirevision: "keep the camera",
      scene: {
        xaxis: wall(names[0]),
        yaxis: wall(names[1]),
        zaxis: wall(t("curves.loss")),
        aspectratio: { x: 1, y: 1, z: 0.6 },
        camera: { eye: { x: 1.2, y: -1.35, z: 1.25 }, center: { x: 0, y: 0, z: -0.3 } },
      },
    },
  });
}
