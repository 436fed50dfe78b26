/** Play, pause, step, reset, undo, speed and the timeline, with their readouts. */
/** @import { Press } from "../protocol.js" */
/** @import { State } from "../store.js" */
import { changeView } from "../actions.js";
import { all, byId, setAttribute, setText, typed } from "../dom.js";
import { send } from "../socket.js";
import { state, subscribe } from "../store.js";
import { count, fixed, percent, short, t } from "../words.js";

/** Epochs a second; null is as fast as possible. */
const SPEEDS = [0.25, 0.5, 1, 3, 10, 30, 100, 300, 1000, null];

const play = byId("play");
const speed = typed("speed", HTMLInputElement);
const timeline = typed("timeline", HTMLInputElement);
const isPerceptron = () => state.scene.model.kind === "perceptron";

play.addEventListener("click", () => send({ type: state.frame.playing ? "pause" : "play" }));
byId("step").addEventListener("click", () => send({ type: isPerceptron() ? "step_batch" : "step" }));
for (const each of all("[data-press]")) {
  each.addEventListener("click", () => send({ type: /** @type {Press["type"]} */ (each.dataset.press) }));
}

speed.max = String(SPEEDS.length - 1);
speed.addEventListener("input", () => changeView({ speed: SPEEDS[speed.valueAsNumber] }));

subscribe(["view"], ({ view }) => {
  speed.valueAsNumber = SPEEDS.findIndex(
    (step) => step === null || (view.speed !== null && step >= view.speed),
  );
  const text =
    view.speed === null ? t("transport.top_speed") : t("transport.per_second", { speed: view.speed });
  setText(byId("speed-text"), text);
  speed.ariaValueText = text;
});

/** While the server is still seeking, only the latest wish is kept. */
let wantedEpoch = -1;

function seek() {
  if (wantedEpoch < 0 || !state.current) return;
  send({ type: "seek", epoch: wantedEpoch });
  wantedEpoch = -1;
}

timeline.addEventListener("input", () => {
  wantedEpoch = timeline.valueAsNumber;
  seek();
});

subscribe(["scene"], () => {
  const unit = isPerceptron() ? "step_row" : "step";
  setAttribute(byId("step"), "aria-label", t(`transport.${unit}`));
  setAttribute(byId("step"), "aria-description", t(`transport.${unit}_help`));
});

subscribe(["frame"], ({ frame, scene }) => {
  seek();
  const { figures, playing, epoch, replaying_to } = frame;
  setAttribute(play, "data-playing", playing);
  setText(byId("play-text"), t(playing ? "transport.pause" : "transport.play"));
  setText(byId("epoch"), count(epoch));
  const within = frame.row && (!playing || isPerceptron()) ? `+ ${frame.row}/${count(scene.rows[0])}` : "";
  setText(byId("epoch-detail"), replaying_to === null ? within : `→ ${count(replaying_to)}`);
  if (state.current) {
    setAttribute(timeline, "max", frame.last_epoch);
    if (timeline.valueAsNumber !== (replaying_to ?? epoch)) timeline.valueAsNumber = replaying_to ?? epoch;
  }
  typed("undo", HTMLButtonElement).disabled = !frame.can_undo;
  typed("redo", HTMLButtonElement).disabled = !frame.can_redo;
  if (!figures && playing) return; // in mid-epoch, the last whole epoch's figures stay up
  const loss = (/** @type {number | null} */ value) =>
    value && value < 1e-3 ? short(value, 2) : fixed(value, 3);
  setText(byId("train-loss"), loss(figures?.train_loss ?? null));
  setText(byId("val-loss"), loss(figures?.val_loss ?? null));
  setText(byId("accuracy"), percent(figures?.[`${scoredSplit(state)}_accuracy`] ?? null));
  setText(
    byId("penalty"),
    figures?.penalty ? t("curves.penalty", { penalty: short(figures.penalty, 2) }) : "",
  );
});

/** @param {State} state */
const scoredSplit = ({ scene, view }) => (scene.rows[1] && view.show_validation ? "val" : "train");

subscribe(["scene", "view", "fits"], ({ scene, plot, fits }) => {
  const split = scoredSplit(state);
  setText(byId("accuracy-name"), t(`measure.${split}_accuracy`));
  const baseline = percent(scene.baselines[split === "val" ? 1 : 0]);
  setText(byId("accuracy-baseline"), t("scores.guessing", { baseline }));
  const fit = fits[plot.output];
  if (!fit) return;
  setText(byId("r2-name"), t(`measure.${split}_r2`));
  setText(byId("r2"), fixed(fit.r2, 3));
  setText(byId("error"), fit.error_text);
  setText(byId("error-baseline"), t("scores.guessing", { baseline: fit.baseline_text }));
});
