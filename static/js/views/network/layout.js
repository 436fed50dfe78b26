/** Where the nodes and edges of the graph go. Wide layers become grids joined by weight matrices. */
/** @import { Box } from "../../drawing/sheet.js" */
/** @import { Scene } from "../../protocol.js" */
import { range } from "../../dom.js";
import { polyline } from "../../drawing/sheet.js";
import { outputNames } from "../../words.js";

/**
 * @typedef {object} Column
 * @property {"nodes" | "grid" | "list" | "image"} style
 * @property {Box} box
 * @property {Box[]} nodes
 * @property {boolean} roomy Whether numbers fit beside its nodes.
 *
 * @typedef {object} Edge
 * @property {number} input
 * @property {number} unit
 * @property {(share: number) => [number, number]} at
 * @property {Path2D} path
 * @property {[number, number]} [label]
 *
 * @typedef {{offset: number, edges: Edge[], matrix?: Box, band?: Path2D}} Link The weights of one layer.
 * @typedef {{columns: Column[], links: Link[]}} Layout
 */

const MOST_IN_A_COLUMN = 12;
const MOST_NUMBERED_EDGES = 24;
const WIDE_LETTERS = /[\u1100-\u11ff\u2e80-\ud7af]/g;
const TOP = 8;
const BOTTOM = 8;

/**
 * @param {Scene} scene
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut(scene, width, height) {
  const counts = [scene.inputs.length, ...scene.layers.map((layer) => layer.units)];
  const letters = (/** @type {string} */ name) => name.replace(WIDE_LETTERS, "MMM").length;
  const longest = (/** @type {string[]} */ names) => Math.max(...names.map(letters));
  const gutter = (/** @type {number} */ length) => Math.min(width * 0.2, 10 + 6 * length);
  const left = scene.image_side ? 8 : gutter(longest(scene.inputs) + 2);
  const right = counts[counts.length - 1] > 1 ? gutter(longest(outputNames(scene)) + 2) : 22;
  const slot = (width - left - right) / counts.length;
  const columns = counts.map((count, index) => shape(count, index, scene, slot, height - TOP - BOTTOM));
  const spare = width - left - right - columns.reduce((sum, { box }) => sum + box.width, 0);
  const gap = Math.min(spare / (counts.length - 1), 300);
  let x = left + (spare - gap * (counts.length - 1)) / 2;
  for (const { box, nodes } of columns) {
    const y = TOP + (height - TOP - BOTTOM - box.height) / 2;
    for (const part of [box, ...nodes])
      Object.assign(part, { x: Math.round(part.x + x), y: Math.round(part.y + y) });
    x += box.width + gap;
  }
  const links = scene.layers.map(({ offset }, index) => ({
    offset,
    ...join(columns[index], columns[index + 1]),
  }));
  const edges = links.flatMap((link) => link.edges);
  if (edges.length <= MOST_NUMBERED_EDGES && gap > 64) links.forEach(placeLabels);
  return { columns, links };
}

/**
 * A column with its top left corner at the origin.
 * @param {number} count
 * @param {number} index
 * @param {Scene} scene
 * @param {number} slot The width that it may share with one gap.
 * @param {number} height
 * @returns {Column}
 */
function shape(count, index, scene, slot, height) {
  if (index === 0 && scene.image_side) {
    const pixel = Math.floor(Math.min(slot / 2, 96) / scene.image_side);
    return tiles("image", count, scene.image_side, [pixel, pixel], [pixel, pixel]);
  }
  if (index === 0 && count > MOST_IN_A_COLUMN) {
    const pitch = Math.min(20, height / count);
    return tiles("list", count, 1, [8, pitch], [8, pitch]);
  }
  const pitch = Math.min(count <= 2 ? 170 : 118, height / count);
  if (count <= MOST_IN_A_COLUMN && pitch >= 18) {
    const roomy = pitch >= 56 && slot >= 56;
    const size = Math.floor(Math.min(slot * 0.5, 66, roomy ? pitch - 24 : pitch - 5));
    const column = tiles("nodes", count, 1, [size, size], [size, pitch]);
    column.box.height += roomy ? 16 : 0;
    return { ...column, roomy };
  }
  const cellFor = (/** @type {number} */ across) =>
    Math.min(46, (slot * 0.8) / across, height / Math.ceil(count / across));
  const across = range(8).reduce((best, less) => (cellFor(less + 1) > cellFor(best) ? less + 1 : best), 1);
  const cell = Math.floor(cellFor(across));
  const size = cell - (cell > 16 ? 5 : 1);
  return tiles("grid", count, across, [size, size], [cell, cell]);
}

/**
 * @param {Column["style"]} style
 * @param {number} count
 * @param {number} across
 * @param {[number, number]} size
 * @param {[number, number]} pitch
 * @returns {Column}
 */
function tiles(style, count, across, [width, height], [right, down]) {
  const nodes = range(count).map((index) => {
    return { x: (index % across) * right, y: Math.floor(index / across) * down, width, height };
  });
  const box = { x: 0, y: 0, width: (across - 1) * right + width, height: nodes[count - 1].y + height };
  return { style, box, nodes, roomy: false };
}

/**
 * @param {Column} from
 * @param {Column} to
 * @returns {Omit<Link, "offset">}
 */
function join(from, to) {
  const [start, end] = [from.box.x + from.box.width, to.box.x];
  if (from.style === "nodes" && to.style === "nodes") {
    return { edges: from.nodes.flatMap((a, input) => to.nodes.map((b, unit) => curve(a, b, input, unit))) };
  }
  const band = polyline([
    [start + 3, from.box.y],
    [end - 3, to.box.y],
    [end - 3, to.box.y + to.box.height],
    [start + 3, from.box.y + from.box.height],
  ]);
  if (from.style === "image") return { edges: [], band }; // the next layer's tiles show these weights
  const width = Math.min((end - start) * 0.72, 16 * to.nodes.length);
  if (from.style === "list") {
    return { edges: [], band, matrix: { ...from.box, x: start + 3, width } }; // each row beside its name
  }
  const height = Math.min(
    0.9 * Math.min(from.box.height, Math.max(to.box.height, 200)),
    16 * from.nodes.length,
  );
  const y = from.box.y + (from.box.height - height) / 2;
  return { edges: [], band, matrix: { x: (start + end - width) / 2, y, width, height } };
}

/**
 * @param {Box} from
 * @param {Box} to
 * @param {number} input
 * @param {number} unit
 * @returns {Edge}
 */
function curve(from, to, input, unit) {
  const [x0, x1] = [from.x + from.width, to.x];
  const [middle0, middle1] = [from.y + from.height / 2, to.y + to.height / 2];
  const lean = Math.tanh((middle1 - middle0) / 220) * 0.4; // fans the ends out along each node's side
  const [y0, y1] = [middle0 + lean * from.height, middle1 - lean * to.height];
  const [c0, c1] = [x0 + 0.4 * (x1 - x0), x1 - 0.4 * (x1 - x0)];
  const path = polyline([[x0, y0]]);
  path.bezierCurveTo(c0, y0, c1, y1, x1, y1);
  /** @type {Edge["at"]} */
  const at = (s) => {
    const [a, b, c, d] = [(1 - s) ** 3, 3 * s * (1 - s) ** 2, 3 * s * s * (1 - s), s ** 3];
    return [a * x0 + b * c0 + c * c1 + d * x1, (a + b) * y0 + (c + d) * y1];
  };
  return { input, unit, at, path };
}

/**
 * Number the edges towards the side where they are further apart, unless some label finds no room.
 * @param {Link} link
 */
function placeLabels({ edges }) {
  const last = edges.at(-1);
  if (!last) return;
  const shares = [0.76, 0.62, 0.86, 0.5, 0.38, 0.24].map((s) => (last.unit >= last.input ? s : 1.08 - s));
  /** @type {[number, number][]} */
  const taken = [];
  for (const edge of edges) {
    const spots = (last.unit ? shares : [0.42]).map(edge.at);
    const spot = spots.find(([x, y]) =>
      taken.every(([u, v]) => Math.abs(x - u) > 40 || Math.abs(y - v) > 16),
    );
    if (!spot) return;
    taken.push(spot);
  }
  edges.forEach((edge, index) => {
    edge.label = taken[index];
  });
}
