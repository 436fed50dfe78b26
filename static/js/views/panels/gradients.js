/** Each layer's gradient size over time. While this tab is open, the graph shows gradients too. */
/** @import { State } from "../../store.js" */
import { byId, range, setText } from "../../dom.js";
import { palette } from "../../drawing/palette.js";
import { axis, chart, logarithmic, plain } from "../../plotly.js";
import { t } from "../../words.js";

const draw = chart(byId("gradients"));

/** @param {State} state */
export function render({ panel, scene }) {
  if (!panel?.gradients) return;
  const { epochs, sizes, rows } = panel.gradients;
  const { ink, classes } = palette();
  const hiddenLayers = Math.max(...sizes.map((layers) => layers.length)) - 1;
  /** @type {(name: string, color: string, y: (number | null)[]) => object} */
  const line = (name, color, y) => {
    return {
      x: epochs,
      y,
      name: plain(name),
      mode: epochs.length > 1 ? "lines" : "markers",
      line: { color, width: 2 },
    };
  };
  const hidden = range(hiddenLayers).map((layer) => {
    const values = sizes.map((layers) => (layer < layers.length - 1 && layers[layer]) || null);
    return line(t("network.layer", { n: layer + 1 }), classes[2 + (layer % 8)], values);
  });
  draw({
    data: [
      ...hidden,
      line(
        t("network.output_heading"),
        ink,
        sizes.map((layers) => layers.at(-1) || null),
      ),
    ],
    layout: {
      showlegend: true,
      hovermode: "x unified",
      xaxis: axis(t("curves.epoch"), { range: [0, Math.max(10, epochs.at(-1) ?? 0)] }),
      yaxis: axis(t("gradients.size"), { ...logarithmic(sizes.flat()), hoverformat: ".3~g" }),
    },
  });
  const sampled = rows < scene.rows[0] ? t("panel.sampled", { rows }) : "";
  setText(byId("gradients-note"), `${t("gradients.note")} ${sampled}`);
}
