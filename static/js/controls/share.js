/** The share dialog: a link or an iframe for the run as it stands, with some controls locked or hidden. */
/** @import { View } from "../protocol.js" */
import { all, byId, el, typed } from "../dom.js";
import { onReply, send } from "../socket.js";
import { state } from "../store.js";
import { toast } from "../views/toast.js";
import { t } from "../words.js";

/** @typedef {Required<View>["locked"]} Controls */

const output = typed("share-text", HTMLTextAreaElement);
const embed = typed("share-embed", HTMLInputElement);
const choices = /** @type {HTMLSelectElement[]} */ (all("[data-share]"));

function requestLink() {
  const chosen = (/** @type {string} */ access) =>
    /** @type {Controls} */ (
      choices.filter(({ value }) => value === access).map(({ dataset }) => dataset.share)
    );
  output.value = "";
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
  const src = new URL(`./#${reply.fragment}`, document.baseURI).href;
  const frame = el("iframe", { src, title: "Glassnet", width: "100%", height: 640, style: "border: 0" });
  output.value = embed.checked ? frame.outerHTML : src;
});

byId("share-copy").addEventListener("click", () => {
  output.select();
  document.execCommand("copy"); // the clipboard API is missing over a school's plain HTTP
  toast(t("share.copied"));
});
