/** The design tokens, read from the stylesheet, for everything that is drawn and not styled. */
import { range } from "../dom.js";
import { state } from "../store.js";

/** @typedef {ReturnType<typeof readPalette>} Palette */

/** @type {Palette | undefined} */
let cached;

export function palette() {
  if (cached?.theme !== state.theme) cached = readPalette();
  return cached;
}

function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const token = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const [negative, neutral, positive] = ["negative", "neutral", "positive"].map(token);
  const classes = [negative, positive, ...range(8).map((index) => token(`class-${index + 2}`))];
  /** Colours for levels 0 to 255 of a signed value, reaching `strength` of the full colour. */
  const diverging = (/** @type {string} */ low, /** @type {string} */ high, strength = 1) =>
    Uint32Array.from(range(256), (level) =>
      mix(neutral, level < 128 ? low : high, (strength * Math.abs(level - 127.5)) / 127.5),
    );
  const wash = Number(token("wash"));
  return {
    theme: state.theme,
    ink: token("ink"),
    muted: token("muted"),
    line: token("line"),
    grid: token("grid"),
    card: token("card"),
    alert: token("alert"),
    highlight: token("highlight"),
    font: style.fontFamily,
    scale: Number.parseFloat(style.fontSize) / 16,
    negative,
    positive,
    classes,
    relief: range(5).map((index) => token(`relief-${index}`)),
    signed: diverging(negative, positive),
    washes: classes.map((colour) => diverging(negative, colour, wash)),
  };
}

/**
 * Part of the way from one #rrggbb colour to another, as the bytes of an opaque pixel.
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
function mix(from, to, share) {
  const [red, green, blue] = [1, 3, 5].map((start) => {
    const [a, b] = [from, to].map((colour) => Number.parseInt(colour.slice(start, start + 2), 16));
    return Math.round(a + (b - a) * share);
  });
  return (255 << 24) | (blue << 16) | (green << 8) | red;
}

/**
 * The level, from 0 to 255, of a value from −1 to +1.
 * @param {number} value
 */
export const level = (value) => Math.max(0, Math.min(255, Math.floor(128 + 128 * value))) || 0;

/**
 * The CSS colour of a value from −1 to +1.
 * @param {number} value
 */
export function signedColour(value, levels = palette().signed) {
  const pixel = levels[level(value)];
  return `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${(pixel >> 16) & 255})`;
}

/** @param {number} index */
export const classColour = (index) => palette().classes[index % palette().classes.length];
