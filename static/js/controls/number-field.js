/** The one box in which a number is typed. It takes what `readNumber` takes, or says why not and goes back. */
/** @import { Rules } from "../numbers.js" */
import { readNumber } from "../numbers.js";
import { toast } from "../views/toast.js";
import { t } from "../words.js";

/**
 * @typedef {object} Behaviour
 * @property {(value: number | null) => void} [onChange]
 * @property {boolean} [live] Whether `onChange` follows each keystroke, or waits for Enter or leaving the box.
 * @property {number} [step] What the arrow keys add. By default, one in the last digit.
 */

export class NumberField {
  /** @type {number | null} */
  value = null;
  /** Where a refusal goes back to. It differs from `value` only in a live box. @type {number | null} */
  #beforeTyping = null;
  #typing = false;

  /**
   * Rules that are not given are read from `data-min`, `data-max`, `data-whole` and `data-optional`.
   * @param {HTMLInputElement} input
   * @param {Rules & Behaviour} options
   */
  constructor(input, options = {}) {
    this.input = input;
    this.options = { ...rulesOf(input), ...options };
    // A phone's number pads have no minus sign, so they are only for boxes that never need one.
    const isUnsigned = (this.options.min ?? -1) >= 0;
    const pad = this.options.whole ? "numeric" : "decimal";
    Object.assign(input, { type: "text", autocomplete: "off", spellcheck: false });
    input.inputMode = isUnsigned ? pad : "text";
    input.classList.add("number");
    input.addEventListener("input", () => this.#type());
    input.addEventListener("blur", () => this.commit());
    input.addEventListener("keydown", (event) => this.#press(event));
    this.show(input.value ? Number(input.value) : null);
  }

  /**
   * The value in force. It does not disturb what is being typed.
   * @param {number | null} value
   */
  show(value) {
    if (this.#typing) return;
    this.value = value;
    const text = value === null ? "" : String(value);
    if (this.input.value !== text) this.input.value = text;
  }

  /** Takes what has been typed, and says whether it could. */
  commit() {
    if (!this.#typing) return true;
    this.#typing = false;
    const read = readNumber(this.input.value, this.options);
    const isRefused = read !== null && typeof read === "object";
    if (isRefused) toast(t(read.key, read.values));
    this.#change(isRefused ? this.#beforeTyping : read);
    this.show(this.value);
    return !isRefused;
  }

  #type() {
    if (!this.#typing) this.#beforeTyping = this.value;
    this.#typing = true;
    const read = readNumber(this.input.value, this.options);
    if (this.options.live && (read === null || typeof read === "number")) this.#change(read);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Enter" && !this.commit()) event.preventDefault();
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction || this.input.readOnly || !this.commit()) return;
    event.preventDefault();
    const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = this.options;
    const step = this.options.step ?? 10 ** -(this.input.value.split(".")[1]?.length ?? 0);
    const stepped = Number(((this.value ?? 0) + direction * step).toFixed(12));
    this.#change(Math.min(max, Math.max(min, stepped)));
    this.show(this.value);
  }

  /** @param {number | null} value */
  #change(value) {
    if (value === this.value) return;
    this.value = value;
    this.options.onChange?.(value);
  }
}

/**
 * @param {HTMLElement} input
 * @returns {Rules}
 */
function rulesOf({ dataset }) {
  const [min, max] = [dataset.min, dataset.max].map((bound) => (bound ? Number(bound) : undefined));
  return { min, max, whole: "whole" in dataset, optional: "optional" in dataset };
}
