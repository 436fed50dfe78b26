/** A sweep's standings as a heat map and a sortable table. */
/** @import { Standing, SweepProgress } from "../protocol.js" */
import { boot } from "../boot.js";
import { button, byId, el, rebuild, setText, typed } from "../dom.js";
import { palette } from "../drawing/palette.js";
import { axis, chart, plain } from "../plotly.js";
import { settingValue, short, t } from "../words.js";

/** @type {Record<string, (standing: Standing) => number | null>} */
const MEASURES = {
  score: ({ score }) => score,
  succeeded: ({ succeeded, runs }) => succeeded / runs,
  val_loss: ({ val_loss }) => val_loss,
  diverged: ({ diverged, runs }) => diverged / runs,
};

const measure = typed("measure", HTMLSelectElement);
const draw = chart(byId("heat-map"));
/** @type {SweepProgress | undefined} */
let shown;
let order = { column: 0, descending: false };

measure.addEventListener("change", () => shown && showResults(shown));
addEventListener("restyle", () => shown && showResults(shown));

/** @param {string} path */
export const pathName = (path) => boot.words[`setting.${path.split(".").at(-1)}`] ?? path;

/** @param {SweepProgress} sweep */
const isValidated = ({ standings }) => standings.every(({ val_loss }) => val_loss !== null);

/** @type {(name: string, sweep: SweepProgress) => string} */
const measureName = (name, sweep) =>
  t(name === "score" && !isValidated(sweep) ? "sweeps.training_score" : `sweeps.${name}`);

/** @param {SweepProgress} sweep */
export function showResults(sweep) {
  shown = sweep;
  const baseline = sweep.standings[0]?.baseline;
  const guessing = baseline == null ? "" : t("sweeps.baseline", { baseline: short(baseline, 3) });
  setText(
    byId("explanation"),
    `${t(isValidated(sweep) ? "sweeps.explain" : "sweeps.on_training")} ${guessing}`,
  );
  setText(measure.options[0], measureName("score", sweep));
  heatMap(sweep);
  rebuild(byId("standings"), [sweep.id, sweep.done, order], () => table(sweep));
}

/** @param {SweepProgress} sweep */
function heatMap({ vary, standings }) {
  const [across, up] = Object.keys(vary);
  const [x, y] = [across, up].map((path) => (vary[path] ?? [""]).map((value) => plain(settingValue(value))));
  const cell = (/** @type {number} */ column, /** @type {number} */ row) => {
    const found = standings.find(({ settings }) =>
      [
        [across, column],
        [up, row],
      ].every(
        ([path, place]) => !path || settingValue(settings[path]) === settingValue(vary[path][Number(place)]),
      ),
    );
    return found ? MEASURES[measure.value](found) : null;
  };
  const { relief } = palette();
  const trace = {
    type: "heatmap",
    x,
    y,
    z: y.map((_, row) => x.map((_, column) => cell(column, row))),
    colorscale: relief.map((colour, index) => [index / (relief.length - 1), colour]),
    texttemplate: "%{z:.3~g}",
    hoverinfo: "skip",
    showscale: false,
    xgap: 3,
    ygap: 3,
  };
  const labelled = (/** @type {string | undefined} */ path) =>
    axis(path ? pathName(path) : "", {
      type: "category",
      showgrid: false,
      showline: false,
      fixedrange: true,
    });
  draw({ data: [/** @type {object} */ (trace)], layout: { xaxis: labelled(across), yaxis: labelled(up) } });
}

/** @param {SweepProgress} sweep */
function table(sweep) {
  const paths = Object.keys(sweep.vary);
  const titles = [
    t("sweeps.rank"),
    ...paths.map(pathName),
    ...Object.keys(MEASURES).map((name) => measureName(name, sweep)),
  ];
  const rows = sweep.standings.map((standing, rank) => ({
    best: standing.best,
    cells: [
      rank + 1,
      ...paths.map((path) => standing.settings[path]),
      ...Object.values(MEASURES).map((read) => read(standing)),
    ],
  }));
  rows.sort((first, second) => {
    const [a, b] = [first, second].map(({ cells }) => cells[order.column] ?? Number.NEGATIVE_INFINITY);
    const difference =
      typeof a === "number" && typeof b === "number" ? a - b : settingValue(a).localeCompare(settingValue(b));
    return order.descending ? -difference : difference;
  });
  const headings = titles.map((title, column) => {
    const sorted = order.column === column && (order.descending ? "descending" : "ascending");
    const sort = () => {
      order = { column, descending: sorted === "ascending" };
      showResults(sweep);
    };
    return el(
      "th",
      { scope: "col", "aria-sort": sorted },
      button({ id: `sort-${column}`, class: "link" }, sort, title),
    );
  });
  const text = (/** @type {unknown} */ value) =>
    typeof value === "number" ? short(value) : settingValue(value);
  return [
    el("tr", {}, ...headings, el("td")),
    ...rows.map(({ cells, best }) => {
      const link = el("a", { href: `./#sweep=${sweep.id}/${best}` }, t("sweeps.open_best"));
      return el("tr", {}, ...cells.map((value) => el("td", {}, text(value))), el("td", {}, link));
    }),
  ];
}
