/** Mouse, touch and keys on the boundary: probing, drawing, moving and erasing points, dragging centres. */
/** @import { Axes } from "../../drawing/axes.js" */
/** @import { Sheet } from "../../drawing/sheet.js" */
/** @import { PointRef } from "../../protocol.js" */
import { allowed, changeFocus, changeView, edit } from "../../actions.js";
import { contains } from "../../drawing/sheet.js";
import { send } from "../../socket.js";
import { state } from "../../store.js";
import { centreHandles } from "./models.js";
import { SPLITS } from "./paint.js";

/**
 * @typedef {{x: number, y: number}} Spot
 * @typedef {(spot: Spot, continues: boolean) => boolean} Gesture Acts at a spot; says whether it edited.
 */

const REACH = 12;
const BRUSH_SPACING = 12;
const DRAG_THRESHOLD = 4;

const canEditPoints = () => state.scene.points_editable && allowed("points");

/**
 * @param {Axes} axes
 * @param {Spot} spot
 * @returns {PointRef | null}
 */
function pointAt(axes, spot, reach = REACH) {
  let nearest = null;
  for (const split of SPLITS) {
    if (split === "validation" && !state.view.show_validation) continue;
    const { u, v, stride } = state.plot[split];
    const head = split === "train" && u.length <= 12 ? 7 : 0; // big markers win within their outline
    for (let i = 0; i < u.length; i++) {
      const [x, y] = axes.pixel(u[i], v[i]);
      const distance = Math.hypot(x - spot.x, y - spot.y) - head;
      if (distance <= reach) [reach, nearest] = [distance, { split, index: i * stride }];
    }
  }
  return nearest;
}

/**
 * @param {Axes} axes
 * @param {Spot} spot
 */
function handleAt(axes, spot) {
  if (!allowed("weights")) return null;
  const handles = state.frame.centres.map((centre) => centreHandles(axes, centre));
  for (const part of /** @type {const} */ (["middle", "rim"])) {
    const unit = handles.findIndex(({ [part]: [x, y] }) => Math.hypot(x - spot.x, y - spot.y) < 9);
    if (unit >= 0) return { unit, rim: part === "rim" };
  }
  return null;
}

/**
 * The row that a spot stands for. On a curve, its height is its target.
 * @param {Axes} axes
 * @param {Spot} spot
 * @returns {{x: number[], y?: number}}
 */
function rowAt(axes, spot) {
  const [u, v] = axes.values(spot);
  if (state.plot.kind !== "line") return { x: [u, v] };
  return state.scene.classes.length ? { x: [u] } : { x: [u], y: v };
}

const penTarget = () => (state.scene.classes.length ? state.pen : state.plot.y_range[state.pen]);

/**
 * What pressing at `start` and then dragging does with the present tool, if anything.
 * @param {Axes} axes
 * @param {Spot} start
 * @returns {Gesture | null}
 */
function gestureFrom(axes, start) {
  if (!contains(axes.box, start)) return null;
  if (state.tool !== "move" && canEditPoints()) return state.tool === "draw" ? brush(axes) : eraser(axes);
  const handle = handleAt(axes, start);
  const point = canEditPoints() && pointAt(axes, start);
  if (!handle && !point) return null;
  return (spot, continues) => {
    if (!continues && Math.hypot(spot.x - start.x, spot.y - start.y) < DRAG_THRESHOLD) return false;
    if (handle) send({ type: "drag_centre", ...handle, to: axes.values(spot), continues });
    else if (point) edit({ kind: "change_point", ...point, ...rowAt(axes, spot) }, continues);
    return true;
  };
}

/**
 * Pressing on a point of another class relabels it; anywhere else adds points.
 * @param {Axes} axes
 * @returns {Gesture}
 */
function brush(axes) {
  let last = { x: Number.POSITIVE_INFINITY, y: 0 };
  return (spot, continues) => {
    if (Math.hypot(spot.x - last.x, spot.y - last.y) < BRUSH_SPACING) return false;
    last = spot;
    const row = { y: penTarget(), ...rowAt(axes, spot) };
    const under = continues || state.plot.kind === "line" ? null : pointAt(axes, spot, 4);
    const relabels = under && state.plot[under.split].y[under.index] !== row.y;
    edit(relabels ? { kind: "change_point", ...under, y: row.y } : { kind: "add_point", ...row }, continues);
    return true;
  };
}

/**
 * @param {Axes} axes
 * @returns {Gesture}
 */
function eraser(axes) {
  let erasedFrom = {};
  return (spot, continues) => {
    const point = erasedFrom !== state.plot && pointAt(axes, spot); // each erasure renumbers the points
    if (!point) return false;
    erasedFrom = state.plot;
    edit({ kind: "erase_point", ...point }, continues);
    return true;
  };
}

/**
 * @param {Sheet} sheet
 * @param {() => Axes} currentAxes
 */
export function listenToPointer(sheet, currentAxes) {
  const { canvas } = sheet;
  /** @type {Gesture | null} */
  let gesture = null;
  let edited = false;
  const act = (/** @type {Spot} */ spot) => {
    edited = Boolean(gesture?.(spot, edited)) || edited;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (!state.frame || event.button) return;
    const spot = sheet.locate(event);
    [gesture, edited] = [gestureFrom(currentAxes(), spot), false];
    if (gesture) canvas.setPointerCapture(event.pointerId);
    act(spot);
    const point = state.tool === "move" ? pointAt(currentAxes(), spot) : null;
    changeFocus({ point });
    if (point?.split === "train" && state.view.tab === "step") changeView({ point: point.index });
  });
  canvas.addEventListener("touchstart", (event) => gesture && event.preventDefault(), { passive: false });
  canvas.addEventListener("pointermove", (event) => {
    if (!state.frame) return;
    const [axes, spot] = [currentAxes(), sheet.locate(event)];
    if (gesture) return state.current && act(spot);
    const point = state.tool === "move" ? pointAt(axes, spot) : null;
    const grabs = handleAt(axes, spot) || (point && canEditPoints());
    canvas.style.cursor = state.tool !== "move" ? "crosshair" : grabs ? "grab" : "";
    changeFocus({ point });
  });
  canvas.addEventListener("pointerup", (event) => {
    if (state.tool === "move") act(sheet.locate(event));
    gesture = null;
  });
  canvas.addEventListener("pointercancel", () => {
    gesture = null;
  });
  const unfocus = () => state.frame && changeFocus({ point: null });
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && unfocus());
  canvas.addEventListener("blur", unfocus);
  canvas.addEventListener("keydown", stepThroughPoints);
}

/** @param {KeyboardEvent} event */
function stepThroughPoints(event) {
  const { point } = state.focus;
  if (event.key === "Delete" && point && canEditPoints()) edit({ kind: "erase_point", ...point });
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const { u, stride } = state.plot.train;
  const next = point?.split === "train" ? (point.index / stride + step + u.length) % u.length : 0;
  changeFocus({ point: { split: "train", index: next * stride } });
}
