/** The legend, which doubles as the pen's palette and shows a probed point's class probabilities. */
/** @import { State } from "../../store.js" */
import { allowed } from "../../actions.js";
import { all, button, byId, el, rebuild, setAttribute, setText } from "../../dom.js";
import { swatch } from "../../drawing/markers.js";
import { classColour, palette } from "../../drawing/palette.js";
import { state, subscribe, update } from "../../store.js";
import { percent, short, t } from "../../words.js";
import { pointLook } from "./paint.js";

const legend = byId("legend");
const tools = all("[data-tool]");

/**
 * The classes, or the two ends of a regression's colour scale.
 * @param {State} state
 */
function entries({ scene, plot }) {
  if (scene.classes.length) return scene.classes.map((name, y) => ({ name, y }));
  return plot.kind === "line"
    ? []
    : plot.y_range_texts.map((text, end) => ({ name: text, y: plot.y_range[end] }));
}

subscribe(["scene", "plot", "theme", "tool", "pen", "view"], ({ scene, plot, theme, tool, pen }) => {
  const editable = scene.points_editable && allowed("points");
  const shown = entries(state);
  if (pen >= Math.max(2, shown.length)) update({ pen: 1 });
  if (!editable && tool !== "move") update({ tool: "move" });
  rebuild(legend, [shown, theme, editable], () =>
    shown.map(({ name, y }, index) => {
      const { shape, colour } = pointLook({ scene, plot }, y);
      const bar = el("span", { class: "bar", style: `background: ${classColour(index)}` });
      const parts = [
        bar,
        swatch(shape, colour),
        el("span", { class: "name" }, name),
        el("span", { class: "share" }),
      ];
      const help = { class: "entry", "aria-description": t("boundary.pen_help") };
      return editable
        ? button(help, () => update({ tool: "draw", pen: index }), ...parts)
        : el("div", { class: "entry" }, ...parts);
    }),
  );
  all("button", legend).forEach((entry, index) => {
    setAttribute(entry, "aria-pressed", tool === "draw" && index === pen);
  });
  rebuild(byId("validation-swatch"), theme, () => [swatch(1, palette().muted, true)]);
  byId("tools").hidden = !editable;
  for (const each of tools) setAttribute(each, "aria-pressed", each.dataset.tool === tool);
});

for (const each of tools) {
  each.addEventListener("click", () => update({ tool: /** @type {State["tool"]} */ (each.dataset.tool) }));
}

let showingProbe = false;

subscribe(["frame", "focus"], ({ frame, scene, focus }) => {
  const probe = focus.point ? frame.probe : null;
  if (!probe && !showingProbe) return;
  showingProbe = Boolean(probe);
  const outputs = probe?.activations.at(-1) ?? [];
  const probable = scene.classes.length && ["softmax", "sigmoid"].includes(scene.model.output);
  const shares = probable ? (outputs.length === 1 ? [1 - outputs[0], outputs[0]] : outputs) : [];
  all(".entry", legend).forEach((entry, index) => {
    entry.style.setProperty("--share", String(shares[index] ?? 0));
    setText(all(".share", entry)[0], index in shares ? percent(Number(shares[index].toFixed(2))) : "");
  });
  const name = (/** @type {number} */ y) => scene.classes[y] ?? short(y, 4);
  const reading =
    probe && t("boundary.reading", { target: name(probe.y), prediction: name(probe.prediction) });
  setText(byId("reading"), reading ?? "");
});
