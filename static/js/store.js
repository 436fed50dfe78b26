/** The page's one state. Views subscribe to keys, and are redrawn at most once per screen frame. */
/** @import { Comparison, Curves, Finding, Fit, Focus, Frame, Panel, Plot, Scene, ClassroomView, View } from "./protocol.js" */

/**
 * @typedef {object} Local
 * @property {Required<View>} view
 * @property {Focus} focus
 * @property {"connecting" | "open" | "lost"} connection
 * @property {boolean} current Whether the last frame reflects every command sent.
 * @property {"move" | "draw" | "erase"} tool
 * @property {number} pen The class that drawing uses.
 * @property {{column: number, unit: number} | null} enlarged
 * @property {Panel | null} panel The open tab's numbers.
 * @property {number} phase How far the worked step has been walked.
 * @property {number} theme Counts changes of colours or type size.
 *
 * @typedef {{frame: Frame, scene: Scene, plot: Plot, curves: Curves, fits: Fit[]}} Pictures
 * @typedef {Local & Pictures & {findings: Finding[], comparison: Comparison, classroom: ClassroomView}} State
 */

/** Its run's parts are missing until the first frame; subscribers are not called before that. */
export const state = /** @type {State} */ ({
  focus: {},
  connection: "connecting",
  current: false,
  tool: "move",
  pen: 1,
  enlarged: null,
  panel: null,
  phase: 0,
  theme: 0,
});

/** @type {{keys: (keyof State)[], render: (state: State) => void}[]} */
const subscribers = [];
/** @type {Set<string>} */
let changed = new Set();
/** @type {(() => void)[]} */
let whenDrawn = [];
let scheduled = false;

/**
 * @param {(keyof State)[]} keys
 * @param {(state: State) => void} render
 */
export function subscribe(keys, render) {
  subscribers.push({ keys, render });
}

/**
 * @param {Partial<State>} changes
 * @param {() => void} [drawn] Called in the screen frame that shows these changes.
 */
export function update(changes, drawn) {
  Object.assign(state, changes);
  for (const key in changes) changed.add(key);
  if (drawn) whenDrawn.push(drawn);
  if (scheduled || !state.frame) return;
  scheduled = true;
  requestAnimationFrame(flush);
}

function flush() {
  const [keysChanged, callbacks] = [changed, whenDrawn];
  [changed, whenDrawn, scheduled] = [new Set(), [], false];
  for (const callback of callbacks) callback();
  for (const { keys, render } of subscribers) {
    if (keys.some((key) => keysChanged.has(key))) render(state);
  }
}
