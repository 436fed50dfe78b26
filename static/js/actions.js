/** What the page's controls can do. */
/** @import { Focus, MakeEdit, ModelChoices, TrainingChoices, View } from "./protocol.js" */
import { send } from "./socket.js";
import { state, update } from "./store.js";

/**
 * @param {MakeEdit["edit"]} change
 * @param {boolean} continues Whether it belongs to the same gesture as the edit before.
 */
export const edit = (change, continues = false) => send({ type: "edit", edit: change, continues });

/** @param {ModelChoices} model */
export const changeModel = (model) => edit({ kind: "settings", model });

/** @param {TrainingChoices} training */
export const changeTraining = (training) => edit({ kind: "settings", training });

/** @param {View} changes */
export function changeView(changes) {
  update({ view: { ...state.view, ...changes } });
  send({ type: "watch", view: state.view, focus: state.focus });
}

/** @param {Focus} changes */
export function changeFocus(changes) {
  const focus = { ...state.focus, ...changes };
  if (JSON.stringify(focus) === JSON.stringify(state.focus)) return;
  update({ focus });
  send({ type: "watch", view: state.view, focus });
}

/** @param {Required<View>["locked"][number]} control */
export const allowed = (control) =>
  !state.classroom.paused && ![...state.view.locked, ...state.view.hidden].includes(control);

/**
 * Of two numbered axes that must differ, set one and keep the other if possible.
 * @param {number} axis 0 or 1.
 * @param {number} chosen
 * @param {[number, number] | null | undefined} pair
 * @returns {[number, number]}
 */
export function pairWith(axis, chosen, pair) {
  const other = pair && pair[1 - axis] !== chosen ? pair[1 - axis] : Number(chosen === 0);
  return axis ? [other, chosen] : [chosen, other];
}
