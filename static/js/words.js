/** Text from the message catalogue, and numbers as text. */
/** @import { Notice, Scene, StoredRun } from "./protocol.js" */
import { boot } from "./boot.js";

export const language = document.documentElement.lang;
const counts = new Intl.NumberFormat("en");

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  if (!(key in boot.words)) throw new Error(`No words for ${key}`);
  return boot.words[key].replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    if (typeof value === "string") return value;
    return Number.isSafeInteger(value) ? counts.format(value).replace("-", "−") : short(value);
  });
}

/** @param {Notice} notice */
export const say = ({ code, values }) => (values.where ? `${values.where}: ` : "") + t(code, values);

/**
 * A lesson's text, in the page's language if it has that one.
 * @param {string | Record<string, string>} text
 */
export const inLanguage = (text) =>
  typeof text === "string" ? text : (text[language] ?? Object.values(text)[0]);

/** @param {Scene} scene */
export const dataName = ({ experiment: { data }, title }) =>
  data.name ? t(`data.${data.name}`) : title || t("data.given");

/** @param {StoredRun} run */
export const runTitle = ({ name, data, table, shape }) =>
  name ?? `${table ? data || t("data.given") : t(`data.${data}`)} ${shape.join("-")}`;

/** @param {number} value */
export const count = (value) => counts.format(value);

/**
 * With a fixed number of decimals, unless that would be very long.
 * @param {number | null} value
 */
export function fixed(value, decimals = 2) {
  if (value === null || !Number.isFinite(value)) return "–";
  const text = Math.abs(value) < 1e5 ? value.toFixed(decimals) : value.toExponential(1);
  return text.replace(/^-(?=[0.]*$)/, "").replace("-", "−");
}

/**
 * With a few significant digits and no trailing zeros.
 * @param {number | null} value
 */
export function short(value, digits = 4) {
  if (value === null || !Number.isFinite(value)) return "–";
  const rounded = Number(value.toPrecision(digits));
  const extreme = Math.abs(rounded) >= 1e6 || (rounded !== 0 && Math.abs(rounded) < 1e-4);
  return (extreme ? rounded.toExponential() : String(rounded)).replaceAll("-", "−");
}

/** @param {number | null} share */
export const percent = (share) => (share === null ? "–" : `${Number((100 * share).toFixed(1))}%`);

/**
 * Never rounded up to certainty, or down to impossibility.
 * @param {number} share
 */
export const probability = (share) => (share > 0.999 ? ">99.9%" : share < 0.001 ? "<0.1%" : percent(share));

/** @param {number} number */
export const subscript = (number) => String(number).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);

/**
 * `x1^2` as x₁². A name from a user's table is left as it is.
 * @param {string} name
 */
export function inputName(name) {
  if (!/^(y\d+|x\d+(\^2|\*x2)?|sin\(x[12]\))$/.test(name)) return name;
  const spelled = name
    .replace("^2", "²")
    .replace("*", "·")
    .replace(/\((.*)\)/, " $1");
  return spelled.replace(/\d+/g, (digits) => subscript(Number(digits)));
}

/** @param {Scene} scene */
export const outputNames = ({ classes, targets }) => (classes.length ? classes : targets.map(inputName));

/**
 * The name of a node of the graph. Column 0 holds the inputs.
 * @param {Scene} scene
 * @param {number} column
 * @param {number} unit
 */
export function nodeName(scene, column, unit) {
  const { layers } = scene;
  if (column === 0) return inputName(scene.inputs[unit]);
  if (column === layers.length)
    return layers[column - 1].units > 1 ? outputNames(scene)[unit] : t("network.output");
  return layers.length > 2 ? `h${subscript(column)}.${subscript(unit + 1)}` : `h${subscript(unit + 1)}`;
}

/** @param {string} name */
export const settingName = (name) => t(`setting.${name}`);

/**
 * @param {unknown} value
 * @returns {string}
 */
export function settingValue(value) {
  if (value === null) return "–";
  if (typeof value === "number") return short(value, 7);
  if (typeof value === "boolean") return t(value ? "setting.on" : "setting.off");
  if (Array.isArray(value)) return value.length > 8 ? "…" : value.map(settingValue).join(", ") || "–";
  if (typeof value === "object") return Object.values(value).map(settingValue).join(" ");
  const key = ["activation", "choice", "data"]
    .map((group) => `${group}.${value}`)
    .find((each) => each in boot.words);
  return key ? t(key) : inputName(String(value));
}
