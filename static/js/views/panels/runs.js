/** Pinned runs beside the present one, with the settings in which they differ. */
/** @import { PinView } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
import { button, byId, el, rebuild } from "../../dom.js";
import { send } from "../../socket.js";
import { settingName, settingValue, short, t } from "../../words.js";
import { pinColour, pinName } from "../curves.js";

/** @param {State} state */
export function render({ comparison: { pins, differences }, theme }) {
  byId("runs-empty").hidden = pins.length > 0;
  rebuild(byId("runs"), [pins.map((pin) => [pin.number, pin.figures]), differences, theme], () => {
    if (!pins.length) return [];
    /** @type {(name: string, values: (Node | string)[]) => HTMLElement} */
    const row = (name, values) =>
      el("tr", {}, el("th", { scope: "row" }, name), ...values.map((value) => el("td", {}, value)));
    return [
      el("tr", {}, el("td"), el("th", { scope: "col" }, t("runs.this")), ...pins.map(heading)),
      ...Object.entries(differences).map(([name, values]) =>
        row(settingName(name), values.map(settingValue)),
      ),
      row(t("runs.epochs"), ["", ...pins.map(({ epoch }) => short(epoch, 7))]),
      row(t("runs.train_loss"), ["", ...pins.map(({ figures }) => short(figures.train_loss, 3))]),
      row(t("runs.val_loss"), ["", ...pins.map(({ figures }) => short(figures.val_loss, 3))]),
    ];
  });
}

/** @param {PinView} pin */
function heading(pin) {
  const { number } = pin;
  const name = pinName(pin);
  return el(
    "th",
    { scope: "col" },
    el("span", { class: "stroke", style: `color: ${pinColour(pin)}` }),
    button(
      { class: "link", "aria-description": t("runs.open_help") },
      () => send({ type: "open_pin", number }),
      name,
    ),
    button(
      { class: "quiet", "aria-label": t("runs.unpin", { name }) },
      () => send({ type: "unpin", number }),
      "×",
    ),
  );
}
