/** What every page has: theme, projector mode, language, explanations and dialogs. */
import "./controls/dialogs.js";
import "./views/tooltip.js";
import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { state, update } from "./store.js";
import { language } from "./words.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function restyle() {
  root.dataset.theme = recall("theme") ?? (system.matches ? "dark" : "light");
  root.dataset.projector = byId("projector").ariaPressed = recall("projector") ?? "false";
  update({ theme: state.theme + 1 });
  dispatchEvent(new Event("restyle"));
}

byId("theme").addEventListener("click", () => {
  remember("theme", root.dataset.theme === "dark" ? "light" : "dark");
  restyle();
});
byId("projector").addEventListener("click", () => {
  remember("projector", String(root.dataset.projector !== "true"));
  restyle();
});
byId("language").addEventListener("click", () => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
  document.cookie = `glassnet-language=${language === "ko" ? "en" : "ko"}; max-age=31536000; samesite=lax`;
  history.replaceState(history.state, "", location.pathname + location.hash); // ?lang= would outrank it
  location.reload();
});
system.addEventListener("change", restyle);
addEventListener("resize", restyle); // the type size follows the window
restyle();
