/** Numbers as people type them. A browser's own number box misreads a comma or a true minus in silence. */

/** @typedef {{key: string, values?: Record<string, string | number>}} Complaint A message for `t`. */
/** @typedef {{min?: number, max?: number, whole?: boolean, optional?: boolean, unit?: string}} Rules */

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const ONE_GROUP = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/; // 1,250 is a decimal in Berlin and a thousand in London
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;

/**
 * @param {string} typed
 * @param {Rules} rules
 * @returns {number | null | Complaint} Null for an optional box that is empty.
 */
export function readNumber(typed, { min, max, whole, optional, unit = "" } = {}) {
  const text = bare(typed, unit);
  if (!typed.trim()) return optional ? null : { key: "number.required" };
  const values = { text: typed.trim() };
  if (ONE_GROUP.test(text) && text.includes(whole ? "." : ",")) {
    const readings = { decimal: String(Number(text.replace(",", "."))), grouped: text.replace(/[.,]/, "") };
    return { key: "number.unclear", values: { ...values, ...readings } };
  }
  const digits = withPointOnly(text);
  const value = Number(digits);
  if (!PLAIN.test(digits) || !Number.isFinite(value)) return { key: "number.not_a_number", values };
  if (whole && !Number.isInteger(value)) return { key: "number.not_whole", values };
  if (min !== undefined && value < min) return { key: "number.too_small", values: { bound: min } };
  if (max !== undefined && value > max) return { key: "number.too_large", values: { bound: max } };
  return value;
}

/**
 * Numbers and words, such as `0.1, 0.3`, `0,1 0,3` or `sgd,adam`.
 * @param {string} typed
 * @returns {(number | string)[] | Complaint}
 */
export function readList(typed) {
  const items = typed.split(/,?[;\s]+|,$/).filter(Boolean);
  const isAlone = items.length === 1;
  const isCommaList = isAlone && !/^[^,.]*\d,\d+$/.test(items[0]); // 1,2,4 and 0.1,0.3 but not 0,25
  const values = [];
  for (const item of isCommaList ? items[0].split(",") : items) {
    const isPlainlyDecimal = !isAlone && (item.startsWith("0,") || typed.includes(";"));
    if (item.includes(",") && !isPlainlyDecimal)
      return { key: "sweeps.unclear_list", values: { text: item } };
    const value = /^\p{L}/u.test(item) ? item : (readNumber(item) ?? item);
    if (typeof value === "object") return value;
    values.push(value);
  }
  return values;
}

/**
 * Without its unit, spaces between thousands, full-width forms or typographic dashes.
 * @param {string} typed
 * @param {string} unit
 */
function bare(typed, unit) {
  const [text, mark] = [typed.normalize("NFKC").trim(), unit.normalize("NFKC")];
  const number = text.startsWith(mark)
    ? text.slice(mark.length)
    : text.endsWith(mark)
      ? text.slice(0, -mark.length)
      : text;
  return number
    .replace(/[−–—‐]/g, "-")
    .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, "")
    .trim()
    .replace(/^([+-])\s+/, "$1");
}

/** @param {string} text */
function withPointOnly(text) {
  if (PLAIN.test(text)) return text;
  if (GROUPED_BY_COMMAS.test(text)) return text.replaceAll(",", "");
  return (GROUPED_BY_POINTS.test(text) ? text.replaceAll(".", "") : text).replace(",", ".");
}
