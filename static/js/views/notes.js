/** The sentences under the network: what a preset shows, what the perceptron is doing, why a run ended. */
/** @import { PerceptronView } from "../protocol.js" */
import { byId, setText } from "../dom.js";
import { subscribe } from "../store.js";
import { say, short, t } from "../words.js";

/**
 * @param {string} id
 * @param {string | null} text
 */
function note(id, text) {
  byId(id).hidden = !text;
  setText(byId(id), text ?? "");
}

/** @param {PerceptronView} view */
function narrate({ outcome, mistakes, period, mistake, target, output, correction }) {
  const list = (/** @type {number[]} */ values) =>
    values.length > 4 ? "…" : values.map((value) => short(value, 3)).join(", ");
  if (outcome === "converged") return t("perceptron.converged", { mistakes });
  const change = { weights: list(correction.slice(0, -1)), bias: list(correction.slice(-1)) };
  const sentences = [
    t(mistake ? "perceptron.wrong" : "perceptron.right", { target: list(target), output: list(output) }),
    mistake && correction.length ? t("perceptron.correction", change) : "",
    t("perceptron.mistakes", { mistakes }),
    outcome === "cycling" ? t("perceptron.cycling", { period }) : "",
  ];
  return sentences.filter(Boolean).join(" ");
}

subscribe(["frame", "preset"], ({ frame, preset }) => {
  note("preset-note", preset && t(`preset.${preset}.watch`));
  note("perceptron-note", frame.perceptron && narrate(frame.perceptron));
  note("ending", frame.ending && say(frame.ending));
});

subscribe(["scene"], ({ scene: { experiment, rows } }) => {
  const name = experiment.data.name ? t(`data.${experiment.data.name}`) : t("data.given");
  setText(byId("data-name"), t("data.summary", { name, rows: rows[0] }));
});
