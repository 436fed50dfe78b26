/** Keyboard shortcuts. A button declares its own in `aria-keyshortcuts`. */
import { all } from "../dom.js";

const TYPING = "input:not([type=range], [type=checkbox], [type=radio]), select, textarea, dialog *";

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.altKey || !key || !(target instanceof Element) || target.matches(TYPING)) return;
  // Space belongs to a control that was reached by keyboard, but not to one that was merely clicked.
  if (key === " " && target.matches("button, summary, input:not([type=range])") && !clicked.has(target))
    return;
  // By physical key, so that shortcuts also work while a Korean layout is active.
  const name = /^[ -~]$/.test(key) && key !== " " ? key.toUpperCase() : event.code.replace("Key", "");
  const pressed = `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
  const control = all("[aria-keyshortcuts]").find((each) =>
    each.ariaKeyShortcuts?.split(" ").includes(pressed),
  );
  if (!control || control.closest("[inert], [hidden]")) return;
  event.preventDefault();
  control.click();
});

/** @type {WeakSet<EventTarget>} */
const clicked = new WeakSet();
addEventListener("focusin", ({ target }) => {
  if (target instanceof Element) clicked[target.matches(":focus-visible") ? "delete" : "add"](target);
});
