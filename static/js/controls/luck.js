/** "Was it luck?": the present set-up from a hundred seeds. */
/** @import { Outcome, SweepProgress } from "../protocol.js" */
import { api, poll } from "../api.js";
import { button, byId, setText, typed } from "../dom.js";
import { palette } from "../drawing/palette.js";
import { thumbnailCanvas } from "../drawing/regions.js";
import { axis, chart } from "../plotly.js";
import { openLink, savedRun } from "../socket.js";
import { state } from "../store.js";
import { percent, t } from "../words.js";

const SEEDS = 100;
const SUCCESS = 0.9;

const dialog = typed("luck", HTMLDialogElement);
const draw = chart(byId("luck-curves"));

byId("luck-button").addEventListener("click", async () => {
  /** @type {Outcome[]} */
  const outcomes = [];
  show("", outcomes);
  dialog.showModal();
  const experiment = await api(`GET runs/${await savedRun()}/setup`);
  const { id } = await api("POST sweeps", { experiment, seeds: SEEDS, success: SUCCESS }).catch((refusal) => {
    dialog.close();
    throw refusal;
  });
  let cursor = 0;
  await poll(async () => {
    /** @type {SweepProgress} */
    const news = await api(dialog.open ? `GET sweeps/${id}?cursor=${cursor}` : `POST sweeps/${id}/cancel`);
    if (!news.outcomes) return true;
    cursor = news.cursor;
    outcomes.push(...news.outcomes);
    if (news.outcomes.length) show(id, outcomes);
    if (news.message) setText(byId("luck-summary"), news.message);
    return !["queued", "running"].includes(news.status);
  }, 300);
});

/**
 * A target that never varies gives no score to fall short of.
 * @param {Outcome} outcome
 */
const succeeded = ({ score, status }) => status !== "diverged" && (score === null || score >= SUCCESS);

/** @param {Outcome[]} outcomes */
function verdict(outcomes) {
  const isScored = outcomes.some(({ score }) => score !== null);
  const losses = outcomes.filter(succeeded).map(({ figures }) => figures.train_loss);
  if (!isScored && losses.length)
    return t("luck.unscored", { low: Math.min(...losses), high: Math.max(...losses) });
  const rows = outcomes[0].figures.val_loss === null ? "_on_training" : "";
  return t(`luck.${state.scene.classes.length ? "classes" : "values"}${rows}`, {
    runs: SEEDS,
    succeeded: losses.length,
    bar: percent(SUCCESS),
    baseline: percent(outcomes[0].baseline ?? null),
  });
}

/**
 * @param {string} id
 * @param {Outcome[]} outcomes
 */
function show(id, outcomes) {
  const progress = t("luck.training", { done: outcomes.length, runs: SEEDS });
  setText(byId("luck-summary"), outcomes.length < SEEDS ? progress : `${verdict(outcomes)} ${t("luck.key")}`);
  const worstLast = outcomes.toSorted((a, b) => a.figures.train_loss - b.figures.train_loss);
  byId("luck-wall").replaceChildren(
    ...worstLast.map((outcome) => {
      const label = t(succeeded(outcome) ? "luck.good_seed" : "luck.bad_seed", {
        seed: String(outcome.seed),
      });
      const open = () => {
        dialog.close();
        openLink(`sweep=${id}/${outcome.number}`);
      };
      const attributes = { "aria-label": label, title: label, class: succeeded(outcome) ? "" : "failed" };
      return button(attributes, open, thumbnailCanvas(outcome.thumbnail));
    }),
  );
  const { ink, alert } = palette();
  const starts = outcomes.map(({ train_loss }) => train_loss[0]);
  draw({
    data: [true, false].map((good) => {
      const chosen = outcomes.filter((outcome) => succeeded(outcome) === good);
      const x = chosen.flatMap(({ curve_epochs }) => [...curve_epochs, null]);
      const y = chosen.flatMap(({ train_loss }) => [...train_loss, null]);
      return {
        x,
        y,
        mode: "lines",
        hoverinfo: "skip",
        opacity: good ? 0.35 : 0.8,
        line: { color: good ? ink : alert, width: 1 },
      };
    }),
    layout: {
      xaxis: axis(t("curves.epoch")),
      yaxis: axis(t("runs.train_loss"), { range: [0, 1.1 * Math.max(0.01, ...starts)] }),
    },
  });
}
