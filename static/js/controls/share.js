/** The share dialog: a link or an iframe for the run as it stands, with some controls locked or hidden. */
/** @import { View } from "../protocol.js" */
import { boot } from "../boot.js";
import { all, byId, el, setText, typed } from "../dom.js";
import { onReply, send } from "../socket.js";
import { state } from "../store.js";
import { toast } from "../views/toast.js";
import { say, t } from "../words.js";

/** @typedef {Required<View>["locked"]} Controls */

const output = typed("share-text", HTMLTextAreaElement);
const embed = typed("share-embed", HTMLInputElement);
const choices = /** @type {HTMLSelectElement[]} */ (all("[data-share]"));

/**
 * @param {string} link
 * @param {string} problem Why there is none.
 */
function show(link, problem = "") {
  output.value = link;
  typed("share-copy", HTMLButtonElement).disabled = !link;
  [output.hidden, byId("share-problem").hidden] = [Boolean(problem), !problem];
  setText(byId("share-problem"), problem);
}

function requestLink() {
  const chosen = (/** @type {string} */ access) =>
    /** @type {Controls} */ (
      choices.filter(({ value }) => value === access).map(({ dataset }) => dataset.share)
    );
  show("");
  const view = { ...state.view, locked: chosen("locked"), hidden: chosen("hidden"), embed: embed.checked };
  send({ type: "share", view });
}

byId("share-button").addEventListener("click", () => {
  for (const choice of choices) {
    const control = /** @type {Controls[number]} */ (choice.dataset.share);
    choice.value =
      /** @type {const} */ (["hidden", "locked"]).find((access) => state.view[access].includes(control)) ??
      "";
  }
  requestLink();
});
byId("share").addEventListener("change", requestLink);

onReply((reply) => {
  if (reply.type !== "link") return;
  if (reply.problem) return show("", say(reply.problem));
  const src = new URL(`./#${reply.fragment}`, boot.public_url ?? document.baseURI).href;
  const frame = el("iframe", { src, title: "Glassnet", width: "100%", height: 640, style: "border: 0" });
  show(embed.checked ? frame.outerHTML : src);
});

byId("share-copy").addEventListener("click", () => {
  output.select();
  document.execCommand("copy"); // the clipboard API is missing over a classroom's plain HTTP
  toast(t("share.copied"));
});
