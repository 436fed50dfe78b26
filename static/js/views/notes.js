/** The sentences under the network: what a preset shows, what the perceptron is doing, why a run ended. */
/** @import { PerceptronView } from "../protocol.js" */
import { boot } from "../boot.js";
import { byId, setText } from "../dom.js";
import { subscribe } from "../store.js";
import { dataName, say, short, t } from "../words.js";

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

subscribe(["frame"], ({ frame }) => {
  const { preset } = frame;
  const more = boot.words[`preset.${preset}.note`] ?? ""; // what is too long for its card in the gallery
  note("preset-note", preset && `${t(`preset.${preset}.watch`)} ${more}`.trim());
  note("perceptron-note", frame.perceptron && narrate(frame.perceptron));
  byId("unsaved").hidden = !frame.unsaved;
  note("unsaved-reason", frame.unsaved ? `${t("saved.failing")} ${say(frame.unsaved)}` : null);
  note("ending", frame.ending && say(frame.ending));
});

subscribe(["scene"], ({ scene }) => {
  setText(byId("data-name"), t("data.summary", { name: dataName(scene), rows: scene.rows[0] }));
  note("filled-note", scene.filled ? t("data.filled", { count: scene.filled }) : null);
});
