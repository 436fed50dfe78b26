/** The grid of students by lessons, each row with that student's present boundary and loss. */
/** @import { LessonCard, Seat } from "../protocol.js" */
import { byId, el, range, rebuild, setText } from "../dom.js";
import { thumbnailCanvas } from "../drawing/regions.js";
import { state } from "../store.js";
import { inLanguage, short, t } from "../words.js";

const SIGNS = { not_started: "·", working: "●", stuck: "!", passed: "✓" };

/**
 * @param {Seat[]} seats
 * @param {LessonCard[]} lessons
 * @param {boolean} anonymous
 */
export function showSeats(seats, lessons, anonymous) {
  setText(
    byId("head-count"),
    t(seats.length ? "teacher.students" : "teacher.waiting", { count: seats.length }),
  );
  byId("board").hidden = !seats.length;
  rebuild(byId("board-head"), lessons, () => [
    ...["join.nickname", "teacher.now", "curves.loss"].map((key) => el("th", { scope: "col" }, t(key))),
    ...lessons.map(({ title }, index) =>
      el("th", { scope: "col", title: inLanguage(title) }, String(index + 1)),
    ),
  ]);
  const body = byId("board-rows");
  rebuild(body, seats.length, () => range(seats.length).map(() => el("tr")));
  seats.forEach((seat, index) => {
    const name = anonymous ? t("teacher.student", { n: index + 1 }) : seat.nickname;
    rebuild(body.children[index], [seat, name, lessons.length, state.theme], () => row(seat, name, lessons));
  });
}

/**
 * @param {Seat} seat
 * @param {string} name
 * @param {LessonCard[]} lessons
 */
function row({ id, run, glance, stages, lesson }, name, lessons) {
  const link = {
    id: `open-${id}`,
    href: `./#run=${run}`,
    target: "_blank",
    "aria-label": t("teacher.open", { name }),
  };
  return [
    el("th", { scope: "row" }, name),
    el("td", {}, run ? el("a", link, thumbnailCanvas(glance?.thumbnail)) : ""),
    el("td", {}, short(glance?.figures?.train_loss ?? null, 3)),
    ...lessons.map((each) => {
      const stage = stages[each.id] ?? "not_started";
      const sign = el(
        "span",
        { class: "stage", "data-stage": stage, role: "img", "aria-label": t(`stage.${stage}`) },
        SIGNS[stage],
      );
      return el("td", { "aria-current": each.id === lesson && "step" }, sign);
    }),
  ];
}
