/** Hides what does not apply to this run, and hides or locks what its link asks for. */
/** @import { State } from "../store.js" */
import { changeView } from "../actions.js";
import { all } from "../dom.js";
import { subscribe } from "../store.js";

/**
 * The conditions that `data-when` can name.
 * @param {State} state
 * @returns {Record<string, boolean>}
 */
function conditions({
  classroom,
  scene: { model, training, classes, experiment, offered_features, rows, takes_cross_entropy },
  view,
}) {
  return {
    free: !classroom.lesson,
    trains: !classroom.lesson || !view.hidden.includes("play"),
    mlp: model.kind === "mlp",
    rbf: model.kind === "rbf",
    descends: model.kind !== "perceptron",
    sgd: training.optimizer === "sgd",
    classes: classes.length > 0,
    amounts: !classes.length,
    reconstructs: experiment.data.x == null,
    probabilities: takes_cross_entropy,
    generated: experiment.data.samples != null,
    measured: experiment.data.samples == null,
    own: experiment.data.test != null,
    splittable: experiment.data.validation != null,
    validated: rows[1] > 0,
    tested: rows[2] > 0,
    losses: view.chart === "loss",
    features: offered_features.length > 0 && model.kind !== "rbf",
  };
}

/**
 * @param {HTMLElement} element
 * @param {string[]} groups
 */
const inAny = (element, groups) => groups.includes(element.dataset.control ?? "");

/** @param {HTMLElement} element */
const changesTheRun = ({ dataset }) => Boolean(dataset.control) && dataset.control !== "inspect";

subscribe(["scene", "view", "classroom"], (state) => {
  const holds = conditions(state);
  const { hidden, locked, embed } = state.view;
  for (const element of all("[data-when], [data-control]")) {
    const applies = (element.dataset.when?.split(" ") ?? []).every((condition) => holds[condition]);
    element.hidden = !applies || inAny(element, hidden);
    element.inert = inAny(element, locked) || (state.classroom.paused && changesTheRun(element));
    if (element instanceof HTMLOptionElement) element.disabled = !applies;
  }
  // Inner groups first, so that a section left with only empty folds goes too.
  for (const group of all(".settings, .settings :is(section, details:not([data-control]))").toReversed()) {
    group.hidden = !group.querySelector(":scope > :not(h2, summary, [hidden])");
    if (group instanceof HTMLDetailsElement && !holds.free) group.open = true;
  }
  if (!holds.classes && !holds.losses) changeView({ chart: "loss" });
  document.body.classList.toggle("embed", embed);
  document.body.classList.add("ready");
});
