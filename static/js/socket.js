/** The connection to the lab on the server. It reconnects by itself and brings the run back. */
/** @import { Command, Frame, Reply, Welcome } from "./protocol.js" */
import { Refused, token } from "./api.js";
import { recallInTab, rememberInTab } from "./memory.js";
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
  "fits",
  "findings",
  "comparison",
  "panel",
  "classroom",
]);

/** @type {WebSocket} */
let socket;
let sent = 0;
let failures = 0;
/** Kept in the history entry, which survives a reload and needs no storage. @type {{session?: string, run?: string}} */
let place = history.state ?? (location.hash ? {} : { run: recallInTab("run") ?? "" });
let lastLink = "";
/** As last opened. One that was typed since is about to be, and must stay. */
let openedHash = location.hash;
/** @type {Set<(reply: Reply) => void>} */
const listeners = new Set();

/** @param {(reply: Reply) => void} listener */
export const onReply = (listener) => listeners.add(listener);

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

/** @param {string} link What follows the # in a lab's address. */
export function openLink(link) {
  lastLink = link;
  send({ type: "open_link", name: link });
}

/**
 * The id under which the run as it stands now is stored.
 * @returns {Promise<string>}
 */
export function savedRun() {
  if (state.connection !== "open") return Promise.reject(new Refused(null));
  send({ type: "save" });
  const revision = sent;
  return new Promise((resolve, reject) => {
    /** @param {Reply} reply */
    const listener = (reply) => {
      if (reply.type !== "frame" || reply.revision < revision) return;
      if (reply.replaying_to !== null) return; // the frame that ends a replay follows its save
      listeners.delete(listener);
      if (reply.saved_as && !reply.unsaved) resolve(reply.saved_as);
      else reject(new Refused(reply.unsaved ?? null));
    };
    onReply(listener);
  });
}

export function connect() {
  const url = new URL("live", document.baseURI);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(JSON.stringify({ token, ...place }));
  socket.onmessage = (event) => receive(unpack(event.data));
  socket.onclose = () => {
    setConnection("lost");
    setTimeout(connect, Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++));
  };
}

/** @param {typeof state.connection} connection */
function setConnection(connection) {
  update({ connection });
  document.body.dataset.connection = connection;
}

/** @param {typeof place} changes */
function rememberPlace(changes) {
  place = { ...place, ...changes };
  history.replaceState(place, "");
}

/** @param {Reply} reply */
function receive(reply) {
  if (reply.type === "welcome") begin(reply);
  if (reply.type === "frame") show(reply);
  if (reply.type === "refusal") {
    const tooWide = reply.problem.code === "problem.too_wide_for_page" && lastLink.startsWith("run=");
    if (tooWide) location.replace(`saved#${lastLink.slice("run=".length)}`);
    else toast(say(reply.problem));
  }
  for (const listener of listeners) listener(reply);
}

/** @param {Welcome} welcome */
function begin({ session, resumed }) {
  [sent, failures] = [0, 0];
  setConnection("open");
  rememberPlace({ session });
  const { frame, scene, view, focus } = state;
  if (!frame) return resumed ? send({ type: "show" }) : openFragment();
  const [epoch, row] = frame.replaying_to === null ? [frame.epoch, frame.row] : [frame.replaying_to, 0];
  if (resumed) send({ type: "watch", view, focus });
  else send({ type: "open", opening: { experiment: scene.experiment, epoch, row, view } }); // it was never stored
  if (frame.playing) send({ type: "play" });
}

function openFragment() {
  openedHash = location.hash;
  const link = openedHash.slice(1);
  if (link) openLink(link);
  else send({ type: "show" });
  if (link.includes("=")) clearAddress(); // only a share link says exactly what is shown
}

function clearAddress() {
  history.replaceState(place, "", location.pathname + location.search);
}

addEventListener("hashchange", () => {
  rememberPlace({});
  openFragment();
});
// Another tab may have gone on with the lesson meanwhile.
addEventListener(
  "focus",
  () => state.classroom?.lesson && state.connection === "open" && send({ type: "show" }),
);
addEventListener("pagehide", () => socket.close()); // or a page kept for the Back button would hold its seat

/** @param {Frame} frame */
function show(frame) {
  const from = socket;
  const acknowledge = () => from.readyState === WebSocket.OPEN && from.send("ack");
  /** @type {Partial<typeof state>} */
  const changes = { frame };
  if (frame.scene) changes.panel = null; // it described the network before this edit
  for (const part of KEPT_PARTS) if (frame[part]) Object.assign(changes, { [part]: frame[part] });
  if (frame.view) Object.assign(changes, { focus: {}, phase: 0 });
  if (frame.news) toast(say(frame.news));
  if (frame.saved_as && frame.saved_as !== place.run) rememberPlace({ run: frame.saved_as });
  if (frame.revision === sent && !state.current) {
    [changes.current, lastLink] = [true, ""];
    document.body.classList.remove("waiting");
  }
  if (frame.revision === sent && location.hash === openedHash && openedHash && !frame.shows_link)
    clearAddress();
  update(changes, acknowledge);
  // So that the Lab link leads back here from the other pages.
  if (frame.saved_as && !state.classroom.lesson && !state.view.embed) rememberInTab("run", frame.saved_as);
}
