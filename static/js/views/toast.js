/** A passing message, usually a refusal. */
import { byId } from "../dom.js";

const element = byId("toast");
let timer = 0;

element.addEventListener("click", () => element.hidePopover());

/** @param {string} text */
export function toast(text) {
  element.textContent = text;
  element.hidePopover(); // showing it afresh puts it above any open dialog
  element.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => element.hidePopover(), 3000 + 50 * text.length);
}
