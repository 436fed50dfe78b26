/** The confusion matrix, misread pictures, and the test rows' score once it has been asked for. */
/** @import { Fit, Misread, Scene, Score } from "../../protocol.js" */
/** @import { State } from "../../store.js" */
import { byId, el, rebuild } from "../../dom.js";
import { bitmap, stamp } from "../../drawing/bitmap.js";
import { level, palette } from "../../drawing/palette.js";
import { count, fixed, inputName, percent, short, t } from "../../words.js";

const MOST_CLASSES = 20;

/** @param {State} state */
export function render({ panel, frame, scene, theme }) {
  if (!panel?.scores) return;
  const scores = frame.test ? [frame.test, panel.scores] : [panel.scores];
  rebuild(byId("scores"), [scores, scene.classes, theme], () =>
    scores.flatMap((score) => describe(score, scene)),
  );
}

/**
 * @param {Score} score
 * @param {Scene} scene
 */
function describe({ split, rows, loss, accuracy, baseline_accuracy, fits, confusion, misread }, scene) {
  const values = { split: t(`scores.${split}`), rows, loss: short(loss, 3), accuracy: percent(accuracy) };
  const right = confusion.reduce((sum, row, index) => sum + row[index], 0);
  const caption = el(
    "figcaption",
    {},
    t(confusion.length ? "scores.classes" : "scores.values", { ...values, right }),
    confusion.length
      ? el("p", { class: "hint" }, t("scores.baseline", { baseline: percent(baseline_accuracy) }))
      : "",
  );
  const isDrawn = confusion.length > 0 && confusion.length <= MOST_CLASSES;
  const details = isDrawn ? table(confusion, scene.classes) : fits.length ? fitTable(fits) : "";
  const figures = [el("figure", { "data-split": split }, caption, details)];
  if (misread.length) {
    const pictures = el("div", { class: "misread" }, ...misread.map((each) => picture(each, scene)));
    figures.push(el("figure", {}, el("figcaption", {}, t("scores.misread")), pictures));
  }
  return figures;
}

/** @param {Fit[]} fits */
function fitTable(fits) {
  const titles = ["scores.r2", "scores.error", "scores.guessing_error"];
  const rows = fits.map(({ target, r2, error_text, baseline_text }) => {
    const cells = [fixed(r2, 3), error_text, baseline_text].map((text) => el("td", {}, text));
    return el("tr", {}, el("th", { scope: "row" }, inputName(target)), ...cells);
  });
  const header = el("tr", {}, el("td"), ...titles.map((key) => el("th", { scope: "col" }, t(key))));
  return el("table", { class: "table" }, header, ...rows);
}

/**
 * @param {number[][]} confusion
 * @param {string[]} classes
 */
function table(confusion, classes) {
  const header = el("tr", {}, ...classes.map((name) => el("th", { scope: "col" }, name)));
  const rows = confusion.map((counts, truth) => {
    const cells = counts.map((rowCount, predicted) => {
      return el(
        "td",
        { class: !rowCount ? "none" : truth === predicted ? "right" : "wrong" },
        count(rowCount),
      );
    });
    return el("tr", {}, el("th", { scope: "row" }, classes[truth]), ...cells);
  });
  const caption = el(
    "tr",
    {},
    el("th", { rowspan: 2 }, t("scores.corner")),
    el("th", { colspan: classes.length }, t("scores.predicted")),
  );
  return el(
    "table",
    { class: classes.length > 5 ? "confusion dense" : "confusion" },
    caption,
    header,
    ...rows,
  );
}

/**
 * @param {Misread} misread
 * @param {Scene} scene
 */
function picture({ pixels, y, prediction }, { image_side, classes }) {
  const [side, darkest] = [image_side ?? 0, Math.max(...pixels)];
  const canvas = el("canvas", { width: side, height: side, "aria-hidden": "true" });
  const image = bitmap("misread", side, side, (i) => palette().signed[level(pixels[i] / darkest)]);
  const pen = canvas.getContext("2d");
  if (pen) stamp(pen, image, { x: 0, y: 0, width: side, height: side });
  return el("span", {}, canvas, `${classes[y]} → ${classes[prediction]}`);
}
