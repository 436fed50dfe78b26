/** The loss or accuracy curves, with a mark wherever the run was edited. */
/** @import { Curves, MakeEdit, PinView } from "../protocol.js" */
/** @import { Figure } from "../plotly.js" */
/** @import { State } from "../store.js" */
import { changeFocus } from "../actions.js";
import { byId } from "../dom.js";
import { palette } from "../drawing/palette.js";
import { axis, chart, logarithmic, plain } from "../plotly.js";
import { subscribe } from "../store.js";
import { settingName, settingValue, t } from "../words.js";

const MOST_MARKS = 40;
const MOST_LABELS = 4;

const draw = chart(byId("curves"), (graph) => {
  graph.on("plotly_relayout", (change) => {
    const [from, to] = [change["xaxis.range[0]"], change["xaxis.range[1]"]];
    if (from !== undefined || change["xaxis.autorange"]) {
      changeFocus({ zoom: from === undefined ? null : [Number(from), Number(to)] });
    }
  });
  graph.on("plotly_doubleclick", () => changeFocus({ zoom: null }));
});

subscribe(["curves", "comparison", "theme"], (state) => draw(figure(state)));

/** @param {PinView} pin */
export const pinColour = ({ number }) => palette().classes[2 + (number % 8)];

/** @param {PinView} pin */
export const pinName = ({ number, branch }) => t(branch ? "runs.branch" : "runs.pin", { n: number });

/** @param {MakeEdit["edit"]} edit */
function describe(edit) {
  if (edit.kind !== "settings") return t(`edit.${edit.kind}`);
  const changes = Object.entries({ ...edit.model, ...edit.training });
  return changes.map(([name, value]) => `${settingName(name)} ${settingValue(value)}`).join(", ");
}

/**
 * One mark for each epoch at which something was changed. A drag over many epochs gets one.
 * @param {State} state
 */
function marks({ scene, frame }) {
  /** @type {{epoch: number, text: string}[]} */
  const found = [];
  for (const edit of scene.experiment.edits) {
    const [epoch, text, last] = [edit.epoch ?? 0, describe(edit), found.at(-1)];
    if (
      !epoch ||
      epoch > frame.last_epoch ||
      (last?.text === text && epoch - last.epoch < frame.last_epoch / 20)
    )
      continue;
    if (last?.epoch !== epoch) found.push({ epoch, text });
    else if (!last.text.includes(text)) last.text += `, ${text}`;
  }
  return found.slice(-MOST_MARKS);
}

/**
 * @param {Curves | PinView["loss"]} curves
 * @param {string} name
 * @param {[string, string]} colours
 * @param {number} width
 * @returns {Figure["data"]}
 */
function lines(curves, name, colours, width) {
  return /** @type {const} */ (["train", "validation"]).map((split, index) => ({
    x: curves[split].epochs,
    y: curves[split].values,
    name: plain(`${name} ${t(`curves.${split}`)}`.trim()),
    mode: curves[split].epochs.length > 1 ? "lines" : "markers",
    line: { color: colours[index], width, dash: index ? "dot" : "solid" },
  }));
}

/**
 * @param {State} state
 * @returns {Figure}
 */
function figure(state) {
  const { curves, view, frame, focus, findings } = state;
  const { pins } = state.comparison;
  const end = Math.max(10, frame.last_epoch, ...pins.map(({ epoch }) => epoch));
  const { card, ink, muted, highlight, alert } = palette();
  const accuracy = view.chart === "accuracy";
  const edits = marks(state);
  const rewound = frame.epoch < frame.last_epoch ? [frame.epoch] : [];
  /** @type {(x: number, line: object) => object} */
  const upright = (x, line) => ({ type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line });
  const evidence = /** @type {const} */ ({ type: "rect", fillcolor: alert, opacity: 0.1 });
  return {
    data: [
      ...pins.flatMap((pin) => lines(pin[view.chart], pinName(pin), [pinColour(pin), pinColour(pin)], 1.25)),
      ...lines(curves, "", [ink, highlight], 2),
    ],
    layout: {
      hovermode: "x unified",
      xaxis: axis(t("curves.epoch"), { range: focus.zoom ?? [0, end], tickformat: ",~f", hoverformat: ",d" }),
      yaxis: axis(t(`curves.${view.chart}`), {
        fixedrange: true,
        nticks: 6,
        hoverformat: accuracy ? ".1%" : ".4~g",
        ...(accuracy && { tickformat: ".0%", range: [0, 1.04] }),
        ...(!accuracy &&
          (view.log_scale
            ? logarithmic([...curves.train.values, ...curves.validation.values])
            : { type: "linear", rangemode: "tozero" })),
      }),
      shapes: [
        ...findings.flatMap(({ epochs }) =>
          epochs ? [{ ...upright(epochs[0], { width: 0 }), ...evidence, x1: epochs[1] }] : [],
        ),
        ...edits.map(({ epoch }) => upright(epoch, { color: muted, width: 1, dash: "dot" })),
        ...rewound.map((epoch) => upright(epoch, { color: ink, width: 1.5 })),
      ],
      annotations: edits.map(({ epoch, text }, index) => ({
        x: epoch,
        y: 1 - 0.11 * (index % MOST_LABELS),
        yref: "paper",
        text: index < edits.length - MOST_LABELS ? "◆" : plain(text.slice(0, 32)),
        hovertext: plain(text),
        showarrow: false,
        bgcolor: card,
        xanchor: epoch > 0.6 * end ? "right" : "left",
        yanchor: "top",
      })),
    },
  };
}
