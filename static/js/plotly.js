/** Plotly charts in the page's colours. The library is large, so it loads after the first picture. */
/** @import * as Plotly from "plotly.js" */
import { boot } from "./boot.js";
import { el } from "./dom.js";
import { palette } from "./drawing/palette.js";

const CONFIG = { displayModeBar: false, displaylogo: false, showSendToCloud: false, showTips: false };

/** @type {Promise<typeof Plotly> | undefined} */
let loading;

export function loadPlotly() {
  loading ??= new Promise((resolve) => {
    const script = el("script", { src: boot.plotly });
    script.onload = () => resolve(/** @type {any} */ (window).Plotly);
    script.onerror = () => {
      loading = undefined; // the next chart tries again
    };
    setTimeout(() => document.head.append(script));
  });
  return loading;
}

/**
 * Plotly reads labels as HTML.
 * @param {string} text
 */
export const plain = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * @param {string} title
 * @param {Partial<Plotly.LayoutAxis>} extras
 * @returns {Partial<Plotly.LayoutAxis>}
 */
export function axis(title, extras = {}) {
  const { line, grid } = palette();
  const look = { gridcolor: grid, linecolor: line, zeroline: false, automargin: true };
  return { title: { text: plain(title), standoff: 6 }, exponentformat: "e", ...look, ...extras };
}

/**
 * A log axis whose ticks do not crowd, whatever the span of its values.
 * @param {number[]} values
 * @returns {Partial<Plotly.LayoutAxis>}
 */
export function logarithmic(values) {
  const positive = values.filter((value) => value > 0);
  const decades = Math.log10(Math.max(...positive) / Math.min(...positive));
  const dtick = decades > 2 ? Math.ceil(decades / 6) : decades > 0.7 ? "D2" : undefined;
  return { type: "log", tickformat: ".3~g", dtick };
}

/** @typedef {{data: Partial<Plotly.Data>[], layout: Partial<Plotly.Layout>}} Figure */

/**
 * A function that draws figures into `element`. One that arrives while another is drawing replaces any
 * that was waiting.
 * @param {HTMLElement} element
 * @param {(chart: Plotly.PlotlyHTMLElement) => void} [listen] Called once, to attach event handlers.
 */
export function chart(element, listen) {
  /** @type {Figure | undefined} */
  let latest;
  /** @type {Figure | undefined} */
  let drawn;
  let listening = false;

  async function draw() {
    const plotly = await loadPlotly();
    if (!latest || latest === drawn || !element.clientWidth) return;
    drawn = latest;
    const graph = await plotly.react(element, latest.data, themed(latest.layout, element), CONFIG);
    if (!listening) listen?.(graph);
    listening = true;
  }

  new ResizeObserver(() => {
    drawn = undefined;
    if (latest) draw();
  }).observe(element);

  return (/** @type {Figure} */ figure) => {
    latest = figure;
    draw();
  };
}

/**
 * @param {Partial<Plotly.Layout>} layout
 * @param {HTMLElement} element
 * @returns {Partial<Plotly.Layout>}
 */
function themed(layout, element) {
  const { muted, ink, card, line, font, scale } = palette();
  return {
    width: element.clientWidth,
    height: element.clientHeight,
    margin: { l: 46 * scale, r: 10, t: 6, b: 36 * scale },
    font: { family: font, size: 11 * scale, color: muted },
    paper_bgcolor: card,
    plot_bgcolor: card,
    hoverlabel: { bgcolor: card, bordercolor: line, font: { color: ink, family: font } },
    showlegend: false,
    ...layout,
  };
}
