/** Shows a control's one-sentence explanation, its `aria-description`, on hover or keyboard focus. */
import { byId } from "../dom.js";

const DELAY_MS = 550;
const tooltip = byId("tooltip");
let timer = 0;
/** The control last pointed at. It is explained once, not again after each click. @type {Element | null} */
let offered = null;

/**
 * Put a floating element below a rectangle, or above it, within the window.
 * @param {HTMLElement} element
 * @param {{left: number, top: number, bottom: number}} anchor
 */
export function floatNear(element, { left, top, bottom }) {
  const { offsetWidth, offsetHeight } = element;
  const fitsBelow = bottom + offsetHeight + 12 < innerHeight;
  element.style.left = `${Math.max(8, Math.min(left, innerWidth - offsetWidth - 8))}px`;
  element.style.top = `${fitsBelow ? bottom + 6 : Math.max(8, top - offsetHeight - 6)}px`;
}

function hide() {
  clearTimeout(timer);
  tooltip.hidePopover();
}

/** @param {Event} event */
function offer({ target, type }) {
  if (!(target instanceof Element) || (type === "focusin" && !target.matches(":focus-visible"))) return;
  const owner = (target.closest("label")?.control ?? target).closest("[aria-description]");
  if (owner === offered) return;
  hide();
  offered = owner;
  if (!owner) return;
  timer = setTimeout(() => {
    tooltip.textContent = owner.getAttribute("aria-description");
    tooltip.showPopover();
    floatNear(tooltip, (owner.closest(".field") ?? owner).getBoundingClientRect());
  }, DELAY_MS);
}

for (const type of ["pointerover", "focusin"]) addEventListener(type, offer);
for (const type of ["pointerdown", "keydown", "focusout", "scroll"]) addEventListener(type, hide, true);
