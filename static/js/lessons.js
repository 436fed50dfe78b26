/** The Lessons page, which is also where a student joins a class. */
/** @import { LessonCard, Me } from "./protocol.js" */
import "./shell.js";
import { api, poll } from "./api.js";
import { ask } from "./controls/dialogs.js";
import { byId, el, rebuild, setText, typed } from "./dom.js";
import { inLanguage, t } from "./words.js";

const [code, nickname] = ["code", "nickname"].map((id) => typed(id, HTMLInputElement));

/** @param {Me} me */
function show({ lessons, membership }) {
  if (membership?.called) location.assign("./");
  rebuild(byId("lessons"), lessons, () => lessons.map(card));
  [byId("join").hidden, byId("member").hidden] = [Boolean(membership) && !code.value, !membership];
  setText(
    byId("member-text"),
    membership ? t("join.member", { name: membership.nickname, room: membership.class_name }) : "",
  );
  setText(byId("rejoin-code"), membership?.rejoin_code.replace(/.{5}/, "$&-") ?? "");
}

/**
 * @param {LessonCard} lesson
 * @param {number} index
 */
function card({ id, title, task, stage }, index) {
  const standing = stage === "stuck" ? "working" : stage; // that word is for the teacher
  return el(
    "a",
    { class: "card lesson-card", href: `./#lesson=${id}` },
    el("span", { class: "number" }, String(index + 1)),
    el("h3", {}, inLanguage(title)),
    el("p", { class: "hint" }, inLanguage(task)),
    standing === "not_started"
      ? ""
      : el("span", { class: "stage", "data-stage": standing }, t(`stage.${standing}`)),
  );
}

const refresh = async () => show(await api("GET me"));

byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  const me = await api("POST membership", { code: code.value, nickname: nickname.value });
  code.value = "";
  history.replaceState(null, "", "lessons");
  show(me);
});

byId("leave").addEventListener("click", async () => {
  if (await ask(t("join.confirm_leave"), t("join.leave"))) await api("DELETE membership").then(refresh);
});

code.value = location.hash.slice(1); // from the QR code
if (location.pathname.endsWith("/join")) (code.value ? nickname : code).focus();
poll(refresh, 2000);
