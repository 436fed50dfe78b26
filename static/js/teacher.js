/** The teacher's page: opens classes, loads lessons, and directs the class on the board. */
/** @import { Board, Me, Rooms, RunList } from "./protocol.js" */
import "./shell.js";
import { api, blob, download, form, poll } from "./api.js";
import { ask } from "./controls/dialogs.js";
import { button, byId, el, fillOptions, setText, typed } from "./dom.js";
import { recall, remember } from "./memory.js";
import { showSeats } from "./teacher/board.js";
import { toast } from "./views/toast.js";
import { inLanguage, language, runTitle, t } from "./words.js";

// The secret leaves the address bar at once, because this page is often projected.
if (location.hash) remember("teacher", location.hash.slice(1));
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());
const secret = recall("teacher");

/** @type {(route: string, content?: object) => Promise<any>} */
const asTeacher = (route, content) => api(route, content, secret ?? "");

const [rooms, lessonPicker, runPicker] = ["rooms", "lesson-choice", "run-choice"].map((id) =>
  typed(id, HTMLSelectElement),
);
const [name, address, lessonFile] = ["room-name", "address", "lesson-file"].map((id) =>
  typed(id, HTMLInputElement),
);
const qr = typed("qr", HTMLImageElement);

/** @type {Me["lessons"]} */
let lessons = [];
/** @type {Board | undefined} */
let board;

/** @param {string} [chosen] */
async function load(chosen) {
  /** @type {[Rooms, Me]} */
  const [{ classes, public_url, local_only }, me] = await Promise.all([
    asTeacher("GET classes"),
    api("GET me"),
  ]);
  lessons = me.lessons;
  [byId("locked-out").hidden, byId("teaching").hidden] = [true, false];
  byId("local-only").hidden = !local_only || Boolean(public_url);
  const isLocal = /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(location.hostname);
  address.value ||= public_url ?? (isLocal ? "" : new URL(".", location.href).href);
  fillOptions(rooms, [
    ...classes.map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
    ["", t("teacher.new")],
  ]);
  rooms.value = chosen ?? classes[0]?.id ?? "";
  fillOptions(
    lessonPicker,
    lessons.map(({ id, title }, index) => [id, `${index + 1}. ${inLanguage(title)}`]),
  );
  byId("loaded").replaceChildren(...lessons.filter(({ built_in }) => !built_in).map(loadedLesson));
  await Promise.all([showRoom(), listRuns()]);
}

/** @param {Me["lessons"][number]} lesson */
function loadedLesson({ id, title }) {
  const remove = async () => {
    if (await ask(t("saved.confirm", { name: inLanguage(title) }), t("saved.delete")))
      await asTeacher(`DELETE lessons/${id}`);
    await load(rooms.value);
  };
  return el("li", {}, inLanguage(title), button({ class: "quiet" }, remove, t("saved.delete")));
}

async function listRuns() {
  /** @type {RunList} */
  const { runs } = await api("GET runs");
  fillOptions(
    runPicker,
    runs.map((run) => [run.id, runTitle(run)]),
  );
  byId("own-set-up").hidden = !runs.length;
}

async function showRoom() {
  [byId("new-room").hidden, byId("room").hidden, rooms.hidden] = [
    Boolean(rooms.value),
    !rooms.value,
    rooms.length < 2,
  ];
  if (!rooms.value) return;
  await refresh();
  URL.revokeObjectURL(qr.src);
  qr.src = URL.createObjectURL(await blob(`GET classes/${rooms.value}/qr.svg`, undefined, secret ?? ""));
}

async function refresh() {
  const id = rooms.value;
  /** @type {Board | undefined} */
  const latest = id ? await asTeacher(`GET classes/${id}`) : undefined;
  if (!latest || id !== rooms.value) return;
  board = latest;
  setText(byId("join-address"), `${board.address}/join`);
  setText(byId("class-code"), board.code);
  setText(byId("pause"), t(board.paused ? "teacher.resume" : "teacher.pause"));
  byId("pause").classList.toggle("primary", board.paused);
  showSeats(board.seats, lessons, typed("hide-names", HTMLInputElement).checked);
}

/** @param {object} instruction */
const instruct = (instruction) => asTeacher(`PATCH classes/${rooms.value}`, instruction).then(refresh);
const sent = () => toast(t("teacher.sent"));

rooms.addEventListener("change", showRoom);
addEventListener("focus", listRuns); // the set-up is made in another tab
byId("hide-names").addEventListener("change", refresh);
byId("send-lesson").addEventListener("click", () => instruct({ lesson: lessonPicker.value }).then(sent));
byId("send-run").addEventListener("click", () => instruct({ run: runPicker.value }).then(sent));
byId("pause").addEventListener("click", () => instruct({ paused: !board?.paused }));
byId("csv").addEventListener("click", () =>
  download(`GET classes/${rooms.value}/results.csv?language=${language}`, undefined, secret ?? ""),
);
byId("delete").addEventListener("click", async () => {
  if (!(await ask(t("teacher.confirm", { name: board?.name ?? "" }), t("saved.delete")))) return;
  const id = rooms.value;
  rooms.value = "";
  await asTeacher(`DELETE classes/${id}`).finally(load);
});
byId("new-room").addEventListener("submit", async (event) => {
  event.preventDefault();
  await load((await asTeacher("POST classes", { name: name.value, address: address.value })).id);
});
lessonFile.addEventListener("change", async () => {
  const content = form({ file: lessonFile.files?.[0] });
  lessonFile.value = "";
  await asTeacher("POST lessons", content);
  await load(rooms.value);
});

if (secret) load().then(() => poll(refresh, 1500));
