/** The open lesson: its text, its goal as a checklist, and the class's state. */
/** @import { Requirement, ClassroomView } from "../protocol.js" */
import { NumberField } from "../controls/number-field.js";
import { all, byId, el, rebuild, setAttribute, setText } from "../dom.js";
import { openLink, send } from "../socket.js";
import { state, subscribe } from "../store.js";
import { inLanguage, percent, settingName, settingValue, short, t } from "../words.js";

const RELATIONS = { at_least: "≥", at_most: "≤", exactly: "=" };

/** By the number of their question. @type {Map<string, NumberField>} */
const answerFields = new Map();

byId("lesson-next").addEventListener("click", () => openLink(`lesson=${state.classroom.lesson?.next}`));

// The links to the lab lead to this very page, which would bring the lesson back.
for (const exit of all('#lesson-leave, .top a[href="./"]')) {
  exit.addEventListener("click", (event) => {
    if (!state.classroom?.lesson) return;
    event.preventDefault();
    send({ type: "open" });
  });
}

subscribe(["classroom", "current"], ({ classroom }) => {
  const { lesson, passed, paused } = classroom;
  byId("class-paused").hidden = !paused;
  byId("lesson").hidden = !lesson;
  if (!lesson) return;
  setText(byId("lesson-number"), t("lesson.number", { n: lesson.number }));
  for (const part of /** @type {const} */ (["title", "explanation", "task"])) {
    setText(byId(`lesson-${part}`), inLanguage(lesson[part]));
  }
  rebuild(byId("lesson-hints"), lesson.id, () =>
    lesson.hints.map((hint, n) =>
      el("details", {}, el("summary", {}, t("lesson.hint", { n: n + 1 })), el("p", {}, inLanguage(hint))),
    ),
  );
  rebuild(byId("lesson-goal"), lesson.id, () => classroom.requirements.map((each) => item(each, classroom)));
  all("li", byId("lesson-goal")).forEach((row, index) => {
    const { met, kind, name, value } = classroom.requirements[index];
    if (kind === "question" && state.current)
      answerFields.get(name)?.show(/** @type {number | null} */ (value));
    const verdict = met ? "met" : kind === "question" && value !== null ? "wrong" : "open";
    setAttribute(row, "data-verdict", verdict);
    setAttribute(row.children[0], "aria-label", t(`lesson.${verdict}`));
  });
  byId("lesson-passed").hidden = !passed;
  byId("lesson-next").hidden = !lesson.next;
});

/**
 * @param {Requirement} requirement
 * @param {ClassroomView} classroom
 */
function item({ kind, name, value, prompt }, { lesson }) {
  const mark = el("span", { class: "mark", role: "img" });
  if (kind === "question") {
    const box = el("input");
    /** @param {number | null} answer */
    const onChange = (answer) => send({ type: "answer", question: Number(name), value: Number(answer) });
    answerFields.set(name, new NumberField(box, { onChange }));
    return el("li", {}, mark, el("label", { class: "field" }, el("span", {}, inLanguage(prompt ?? "")), box));
  }
  if (kind === "weight") return el("li", {}, mark, inLanguage(prompt ?? ""));
  if (kind === "setting") return el("li", {}, mark, `${settingName(name)}: ${settingValue(value)}`);
  const bound = name.endsWith("accuracy") ? percent(Number(value)) : short(Number(value), 7);
  const deadline =
    lesson?.within_epochs != null && /loss|accuracy/.test(name)
      ? t("lesson.within", { epoch: lesson.within_epochs })
      : "";
  return el("li", {}, mark, `${t(`measure.${name}`)} ${RELATIONS[kind]} ${bound} ${deadline}`);
}
