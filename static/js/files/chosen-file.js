/** A table that the user has picked, with their choices of how to read it. The server previews each change. */
/** @import { Notice } from "../protocol.js" */
import { api, form, Refused } from "../api.js";
import { all, fillOptions, setText } from "../dom.js";
import { say, t } from "../words.js";

/**
 * @typedef {Record<string, string | string[] | undefined>} Choices
 * @typedef {{sheets?: string[], sheet?: string, encoding?: string, problem?: Notice | null}} Reading
 */

/** Choices after which the file may have other columns. */
const RESHAPING = ["sheet", "encoding", "header"];
const ABOUT_COLUMNS = {
  target: undefined,
  text: undefined,
  numbers: undefined,
  left_out: undefined,
  task: undefined,
};
/** Refusals that one of the folded choices settles. */
const SETTLED_BY_A_CHOICE = ["problem.ambiguous_number", "problem.wrong_encoding"];

/** @template {Reading} Preview */
export class ChosenFile {
  file = new File([], "");
  /** @type {Choices} */
  choices = {};
  #latestRequest = 0;

  /**
   * @param {HTMLElement} dialog Holds the selects that have `data-choice`.
   * @param {() => string} route Where the file is previewed.
   * @param {(preview: Partial<Preview>, problem: string) => void} show
   */
  constructor(dialog, route, show) {
    this.dialog = dialog;
    this.route = route;
    this.show = show;
    this.selects = /** @type {HTMLSelectElement[]} */ (all("[data-choice]", dialog));
    for (const select of this.selects) {
      const name = String(select.dataset.choice);
      const outdated = RESHAPING.includes(name) ? ABOUT_COLUMNS : {};
      select.addEventListener("change", () =>
        this.choose({ ...outdated, [name]: select.value || undefined }),
      );
    }
  }

  /** @param {File} file */
  take(file) {
    this.file = file;
    this.choices = {};
    return this.choose({});
  }

  /** @param {Choices} changes */
  async choose(changes) {
    this.choices = { ...this.choices, ...changes };
    const request = ++this.#latestRequest;
    this.dialog.ariaBusy = "true";
    for (const button of this.dialog.querySelectorAll("button.primary")) button.setAttribute("disabled", "");
    setText(all("[role=status]", this.dialog)[0], t("upload.reading", { name: this.file.name }));
    all(".stack", this.dialog)[0].hidden = false;
    /** @type {Preview | Refused} */
    const reply = await api(this.route(), this.form()).catch((refusal) => refusal);
    if (request !== this.#latestRequest) return;
    this.dialog.ariaBusy = null;
    if (reply instanceof Refused) return this.show({}, reply.message);
    this.#showChoices(reply);
    this.show(reply, reply.problem ? say(reply.problem) : "");
  }

  form() {
    return form({ file: this.file, ...this.choices });
  }

  /** @param {Reading} reading */
  #showChoices({ sheets = [], sheet, encoding, problem }) {
    for (const select of this.selects) {
      const name = String(select.dataset.choice);
      if (name === "sheet") {
        fillOptions(
          select,
          sheets.map((each) => [each, each]),
        );
        select.closest("label")?.toggleAttribute("hidden", sheets.length < 2);
      }
      if (name === "encoding") {
        setText(
          select.options[0],
          encoding ? `${t("setting.automatic")} (${encoding})` : t("setting.automatic"),
        );
        select.closest("label")?.toggleAttribute("hidden", Boolean(sheet));
      }
      select.value = String((name === "sheet" ? sheet : this.choices[name]) ?? "");
      if (SETTLED_BY_A_CHOICE.includes(problem?.code ?? ""))
        select.closest("details")?.setAttribute("open", "");
    }
  }
}

/**
 * @param {HTMLInputElement} picker
 * @param {(file: File) => void} take
 */
export function listenToPicker(picker, take) {
  picker.addEventListener("change", () => picker.files?.[0] && take(picker.files[0]));
  picker.addEventListener("click", () => {
    picker.value = ""; // so that a mended file can be picked again
  });
}
