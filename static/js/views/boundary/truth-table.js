/** A gate's truth table, with the network's live output for each row. */
import { changeFocus } from "../../actions.js";
import { all, byId, el, range, rebuild, setAttribute, setText } from "../../dom.js";
import { subscribe } from "../../store.js";
import { fixed, short, t } from "../../words.js";

const body = byId("truth-rows");

/** @param {number} index */
function emptyRow(index) {
  const row = el("tr", { tabindex: 0 }, ...range(5).map(() => el("td")));
  row.onpointerenter = row.onfocus = () => changeFocus({ point: { split: "train", index } });
  row.onblur = () => changeFocus({ point: null });
  row.onpointerleave = ({ pointerType }) => pointerType !== "touch" && changeFocus({ point: null });
  return row;
}

subscribe(["frame"], ({ frame: { truth } }) => {
  byId("truth").hidden = !truth;
  if (!truth) return;
  rebuild(body, truth.length, () => range(truth.length).map(emptyRow));
  all("tr", body).forEach((row, index) => {
    const { x, y, output, right } = truth[index];
    const texts = [short(x[0], 1), short(x[1], 1), String(y), fixed(output), right ? "✓" : "✗"];
    for (const [column, text] of texts.entries()) setText(row.children[column], text);
    setAttribute(row, "data-right", right);
    setAttribute(row.children[4], "aria-label", t(right ? "truth.right" : "truth.wrong"));
  });
});
