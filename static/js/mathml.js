/**
 * Native MathML from a small notation: tokens are separated by spaces, and `a_i^2` has a subscript and a
 * superscript. An interpolated number is printed, in brackets if it is negative and follows an operator.
 */
import { short } from "./words.js";

/** @typedef {Node | number | string | Piece[]} Piece A string is more notation. */

const DECIMALS = 5;

/** @type {(tag: string, ...children: (Node | string)[]) => Element} */
function node(tag, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

/** @param {string} token @returns {Element} */
function symbol(token) {
  const [, base, mark, script] = token.match(/^(.+)([_^])([^_^]+)$/) ?? [];
  if (base) return node(mark === "_" ? "msub" : "msup", symbol(base), symbol(script));
  if (/^[\d.½]+$/.test(token)) return node("mn", token);
  if (/^[\p{L}∂][\p{L}\p{M}∂′]*$/u.test(token)) return node("mi", token);
  const operator = node("mo", token);
  if ("()‖".includes(token)) operator.setAttribute("stretchy", "false");
  return operator;
}

/**
 * A number as the worked step prints it.
 * @param {number | null} value
 */
export function digits(value) {
  const plain = value !== null && Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6;
  return plain ? short(Number(value.toFixed(DECIMALS)), 12) : short(value, 3);
}

/**
 * @param {TemplateStringsArray} notation
 * @param {...Piece} pieces
 */
export function m(notation, ...pieces) {
  const row = node("mrow");
  /** @param {Piece} piece */
  const append = (piece) => {
    if (Array.isArray(piece)) piece.forEach(append);
    else if (typeof piece === "string") row.append(...piece.split(" ").filter(Boolean).map(symbol));
    else if (piece instanceof Node) row.append(piece);
    else {
      const afterOperator = /^[+−·]$/.test(row.lastChild?.textContent ?? "");
      row.append(node("mn", piece < 0 && afterOperator ? `(${digits(piece)})` : digits(piece)));
    }
  };
  append(notation.flatMap((text, index) => (index < pieces.length ? [text, pieces[index]] : [text])));
  return row;
}

/** @type {(top: Piece, bottom: Piece) => Element} */
export const over = (top, bottom) => node("mfrac", m`${top}`, m`${bottom}`);

/** @type {(base: Piece, exponent: Piece) => Element} */
export const power = (base, exponent) => node("msup", m`${base}`, m`${exponent}`);

/** @param {Piece} piece */
export const root = (piece) => node("msqrt", m`${piece}`);

/**
 * A formula's result, which stands out.
 * @param {number | null} value
 */
export function result(value) {
  const number = node("mn", digits(value));
  number.classList.add("result");
  return number;
}

/**
 * A sum of `count` terms; a long one shows its first few and its last.
 * @param {number} count
 * @param {(index: number) => Piece} term
 * @returns {Piece[]}
 */
export function sum(count, term, most = 4) {
  const shown = count <= most ? [...Array(count).keys()] : [...Array(most - 2).keys(), -1, count - 1];
  return shown.flatMap((index, place) => [place ? "+" : "", index < 0 ? "⋯" : term(index)]);
}

/** @param {Element} row */
export function formula(row) {
  const math = node("math", row);
  math.setAttribute("displaystyle", "true");
  return math;
}

/** @type {(row: Element) => Element[]} */
const terms = (row) => (row.localName === "mrow" ? [...row.children].flatMap(terms) : [row]);

/**
 * One formula for each term, since browsers do not break MathML into lines.
 * @param {Element} row
 */
export function breakable(row) {
  /** @type {Element[][]} */
  const parts = [];
  for (const piece of terms(row)) {
    const joins = ["=", "+"].includes(piece.textContent);
    if (joins) piece.setAttribute("form", "infix");
    if (joins || !parts.length) parts.push([]);
    parts.at(-1)?.push(piece);
  }
  return parts.map((part) => formula(node("mrow", ...part)));
}
