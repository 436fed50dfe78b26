/** The inspector's tabs. A closed tab is neither computed nor drawn, and its module loads on first use. */
/** @import { State } from "../../store.js" */
import { changeView } from "../../actions.js";
import { all, byId, setAttribute } from "../../dom.js";
import { state, subscribe, update } from "../../store.js";

/** @typedef {NonNullable<State["view"]["tab"]>} Tab */

/** @type {Record<Tab, () => Promise<{render: (state: State) => void}>>} */
const MODULES = {
  step: () => import("./step.js"),
  matrices: () => import("./matrices.js"),
  surface: () => import("./surface.js"),
  space: () => import("./space.js"),
  gradients: () => import("./gradients.js"),
  scores: () => import("./scores.js"),
  predict: () => import("./predict.js"),
  runs: () => import("./runs.js"),
};

const tabs = all("[data-tab]");

for (const each of tabs) {
  each.addEventListener("click", () => {
    const tab = /** @type {Tab} */ (each.dataset.tab);
    update({ panel: null });
    changeView({ tab: tab === state.view.tab ? null : tab });
  });
}

subscribe(["view"], ({ view }) => {
  for (const each of tabs) {
    const open = each.dataset.tab === view.tab;
    setAttribute(each, "aria-expanded", open);
    byId(`panel-${each.dataset.tab}`).hidden = !open;
  }
});

subscribe(["view", "panel", "phase", "comparison", "current", "theme"], async ({ view: { tab } }) => {
  if (tab) (await MODULES[tab]()).render(state);
});
