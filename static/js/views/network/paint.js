/** Paints the whole graph from the latest frame. */
/** @import { Box, Pen } from "../../drawing/sheet.js" */
/** @import { State } from "../../store.js" */
/** @import { Layout } from "./layout.js" */
import { bitmap, stamp } from "../../drawing/bitmap.js";
import { level, palette, signedColour } from "../../drawing/palette.js";
import { outline, stroke, write } from "../../drawing/sheet.js";
import { fixed, nodeName, t } from "../../words.js";
import { paintLink, pill } from "./edges.js";
import { overlay } from "./overlay.js";

const ENLARGED = 150;
const NAMED_TILE = 48; // the narrowest that has room for a name

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {State} state
 * @param {Box} bounds
 */
export function paintNetwork(pen, layout, state, bounds) {
  const shown = overlay(state);
  layout.links.forEach((link, index) => {
    const layer = state.scene.layers[index];
    const number = (/** @type {number} */ input, /** @type {number} */ unit) =>
      shown.values[link.offset + input * layer.units + unit];
    paintLink(pen, link, layer, {
      number,
      strength: (input, unit) => number(input, unit) * shown.gain(index, input),
      dimmed: (input, unit) => shown.dimmed(index, input, unit),
      decimals: shown.decimals,
      flow: shown.flow,
    });
  });
  const pixels = state.focus.point && state.frame.probe?.x;
  const darkest = Math.max(...(pixels || []));
  const strips = layout.columns.map((_, index) => strip(layout, state, index));
  layout.columns.forEach((column, index) => {
    column.nodes.forEach((node, unit) => {
      const activation = shown.activations[index]?.[unit];
      const image = strips[index];
      if (image) paintTile(pen, image, node, unit, !(index === 1 && state.scene.image_side));
      else
        paintCell(pen, node, column.style === "image" && pixels ? (2 * pixels[unit]) / darkest : activation);
      const ring = shown.marked(index, unit)
        ? palette().highlight
        : shown.accused(index, unit) && palette().alert;
      if (ring) stroke(pen, image ? outline(node, 6, 2) : outline(node), ring, image ? 2.5 : 1.5);
      if (index > 0) {
        const { kind, inputs, units, offset } = state.scene.layers[index - 1];
        const bias = shown.values[offset + inputs * units + unit];
        const label = `${kind === "radial" ? "σ" : "b"} ${fixed(bias, shown.decimals)}`;
        paintBias(pen, node, bias * shown.gain(index - 1, inputs), column.roomy && label);
      }
      if (image && activation !== undefined) paintActivation(pen, node, activation);
    });
    if (column.style !== "grid" || !shown.activations[index]) paintNames(pen, layout, state, index);
  });
  const { enlarged } = state;
  const node = enlarged && layout.columns[enlarged.column]?.nodes[enlarged.unit];
  const image = enlarged && strips[enlarged.column];
  if (node && image) paintEnlarged(pen, image, node, bounds, state);
}

/**
 * A column's pictures, one below the other: activation maps, or for image data the first layer's weights.
 * @param {Layout} layout
 * @param {State} state
 * @param {number} column
 */
function strip(layout, { frame, scene }, column) {
  const { signed, washes } = palette();
  const units = layout.columns[column].nodes.length;
  if (column === 1 && scene.image_side) {
    const { inputs } = scene.layers[0];
    const largest = new Float32Array(units).fill(1e-30);
    for (let i = 0; i < inputs * units; i++) {
      largest[i % units] = Math.max(largest[i % units], Math.abs(frame.weights[i]));
    }
    return bitmap("weights", scene.image_side, scene.image_side * units, (i) => {
      const unit = Math.floor(i / inputs);
      return signed[level(frame.weights[(i % inputs) * units + unit] / largest[unit])];
    });
  }
  const [maps, side] = [frame.picture.neurons[column], frame.picture.neuron_side];
  if (!maps.length || ["list", "image"].includes(layout.columns[column].style)) return null;
  const perClass = column === scene.layers.length && scene.classes.length > 2;
  return bitmap(`maps${column}`, side, side * units, (i) =>
    perClass ? washes[Math.floor(i / side ** 2) % washes.length][128 + (maps[i] >> 1)] : signed[maps[i]],
  );
}

/**
 * @param {Pen} pen
 * @param {HTMLCanvasElement} image
 * @param {Box} node
 * @param {number} tile
 * @param {boolean} smooth
 */
function paintTile(pen, image, node, tile, smooth) {
  stamp(pen, image, node, { tile, smooth });
  if (node.width < 24) return;
  stroke(pen, outline(node, 5, 1), palette().card, 3); // rounds the picture's corners
  stroke(pen, outline(node, 4), palette().muted);
}

/**
 * One of many inputs: coloured only while a point is probed.
 * @param {Pen} pen
 * @param {Box} node
 * @param {number | undefined} value
 */
function paintCell(pen, node, value) {
  pen.fillStyle = value === undefined ? palette().line : signedColour(value / 2);
  pen.fillRect(node.x, node.y, node.width - 1, Math.max(0.5, node.height - 1));
}

/**
 * @param {Pen} pen
 * @param {Box} node
 * @param {number} bias
 * @param {string | false} label Printed if there is room.
 */
function paintBias(pen, { x, y, width, height }, bias, label) {
  const side = Math.min(8, width / 3);
  const chip = label
    ? { x: x + width / 2 - 27, y: y + height + 6, width: 8, height: 8 }
    : { x: x - side / 2, y: y + height - side * 0.75, width: side, height: side };
  pen.fillStyle = signedColour(Math.tanh(bias));
  pen.fill(outline(chip, 2));
  stroke(pen, outline(chip, 2), palette().muted, 0.75);
  const style = /** @type {const} */ ({ align: "left", size: 10.5, weight: 500, colour: palette().ink });
  if (label) write(pen, label, chip.x + 12, chip.y + 4.5, style);
}

/**
 * @param {Pen} pen
 * @param {Box} node
 * @param {number} value
 */
function paintActivation(pen, node, value) {
  const { ink, card } = palette();
  if (node.width >= 24) {
    pill(pen, fixed(value), [node.x + node.width / 2, node.y + node.height / 2], { fill: ink, colour: card });
  } else {
    pen.fillStyle = signedColour(value);
    pen.fillRect(node.x, node.y, node.width, node.height);
  }
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {State} state
 * @param {number} index
 */
function paintNames(pen, { columns }, { scene, focus }, index) {
  const { nodes, style, box } = columns[index];
  const colour = palette().ink;
  if (style === "image" && !focus.point)
    write(pen, t("network.pixels"), box.x + box.width / 2, box.y + box.height + 12);
  const isHidden = index > 0 && index < columns.length - 1;
  if (isHidden && nodes[0].width >= NAMED_TILE) {
    for (const [unit, { x, y }] of nodes.entries()) pill(pen, nodeName(scene, index, unit), [x + 12, y + 9]);
  }
  const named = index === 0 || (index === columns.length - 1 && nodes.length > 1);
  if (!named || style === "image" || nodes[0].height < 7.5) return;
  const size = Math.min(style === "list" ? 10.5 : 13, nodes[0].height);
  nodes.forEach((node, unit) => {
    const room = style === "grid" ? node.width : index === 0 ? node.x - 9 : 90;
    const name = withinRoom(pen, nodeName(scene, index, unit), room);
    const y = node.y + node.height / 2;
    if (style === "grid") write(pen, name, node.x + node.width / 2, y, { weight: 700, colour, room });
    else if (index === 0) write(pen, name, node.x - 7, y, { size, colour, align: "right", room });
    else write(pen, name, node.x + node.width + 7, y, { size, colour, align: "left", room });
  });
}

/**
 * Where there is no room for `sex = male`, its end says more than its start.
 * @param {Pen} pen
 * @param {string} name
 * @param {number} room
 */
const withinRoom = (pen, name, room) =>
  pen.measureText(name).width > room ? name.replace(/^.* = (?=.)/, "") : name;

/**
 * @param {Pen} pen
 * @param {HTMLCanvasElement} image
 * @param {Box} node
 * @param {Box} bounds
 * @param {State} state
 */
function paintEnlarged(pen, image, node, bounds, { enlarged, scene }) {
  if (!enlarged) return;
  const side = Math.min(ENLARGED, bounds.height - 36);
  const fitsRight = node.x + node.width + side + 22 < bounds.width;
  const x = Math.max(8, fitsRight ? node.x + node.width + 14 : node.x - side - 14);
  const y = Math.max(8, Math.min(node.y + (node.height - side) / 2, bounds.height - side - 28));
  const plate = outline({ x, y, width: side, height: side + 18 }, 8, 6);
  pen.fillStyle = palette().card;
  pen.fill(plate);
  stroke(pen, plate, palette().muted);
  const smooth = !(enlarged.column === 1 && scene.image_side);
  stamp(pen, image, { x, y, width: side, height: side }, { tile: enlarged.unit, smooth });
  const name = nodeName(scene, enlarged.column, enlarged.unit);
  const caption = enlarged.column ? t("network.click_to_edit", { name }) : name;
  write(pen, caption, x + side / 2, y + side + 12, { colour: palette().ink, room: side });
}
