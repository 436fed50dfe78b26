/** The connection to the lab on the server. It reconnects by itself and brings the run back. */
/** @import { Command, Frame, Reply, Welcome } from "./protocol.js" */
import { state, update } from "./store.js";
import { toast } from "./views/toast.js";
import { unpack } from "./wire.js";
import { say, t } from "./words.js";

const LONGEST_RETRY_MS = 4000;
/** Frames carry these only when they change. */
const KEPT_PARTS = /** @type {const} */ ([
  "scene",
  "plot",
  "view",
  "curves",
  "findings",
  "comparison",
  "panel",
]);

/** @type {WebSocket} */
let socket;
let sent = 0;
let failures = 0;
let session = history.state?.session ?? "";
/** @type {((reply: Reply) => void)[]} */
const listeners = [];

/** @param {(reply: Reply) => void} listener */
export const onReply = (listener) => listeners.push(listener);

/** @param {Command} command */
export function send(command) {
  if (state.connection !== "open") {
    if (command.type !== "watch") toast(t("connection.not_sent"));
    return;
  }
  socket.send(JSON.stringify(command));
  sent += 1;
  state.current = false;
  if (command.type !== "watch") document.body.classList.add("waiting");
}

export function connect() {
  const url = new URL("live", document.baseURI);
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("session", session);
  socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onmessage = (event) => receive(unpack(event.data));
  socket.onclose = () => {
    update({ connection: "lost" });
    document.body.dataset.connection = "lost";
    setTimeout(connect, Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++));
  };
}

/** @param {Reply} reply */
function receive(reply) {
  if (reply.type === "welcome") begin(reply);
  if (reply.type === "frame") show(reply);
  if (reply.type === "refusal") toast(say(reply.problem));
  for (const listener of listeners) listener(reply);
}

/** @param {Welcome} welcome */
function begin(welcome) {
  [sent, failures, session] = [0, 0, welcome.session];
  update({ connection: "open" });
  document.body.dataset.connection = "open";
  history.replaceState({ session }, ""); // survives a reload, and needs no storage inside an iframe
  const { frame, scene, view, focus } = state;
  if (welcome.resumed) send(frame ? { type: "watch", view, focus } : { type: "show" });
  else if (frame) {
    const [epoch, row] = frame.replaying_to === null ? [frame.epoch, frame.row] : [frame.replaying_to, 0];
    send({ type: "open", opening: { experiment: scene.experiment, epoch, row, view } });
    if (frame.playing) send({ type: "play" });
  } else openFragment();
}

function openFragment() {
  send(location.hash.length > 1 ? { type: "open_link", name: location.hash.slice(1) } : { type: "show" });
}

addEventListener("hashchange", () => {
  history.replaceState({ session }, "");
  openFragment();
});

/** @param {Frame} frame */
function show(frame) {
  const from = socket;
  const acknowledge = () => from.readyState === WebSocket.OPEN && from.send("ack");
  /** @type {Partial<typeof state>} */
  const changes = { frame };
  if (frame.scene) changes.panel = null; // it described the network before this edit
  for (const part of KEPT_PARTS) if (frame[part]) Object.assign(changes, { [part]: frame[part] });
  if (frame.view) changes.focus = {};
  if (frame.revision === sent && !state.current) {
    changes.current = true;
    document.body.classList.remove("waiting");
  }
  update(changes, acknowledge);
}
