/** Light and dark. The page follows the system until the button is pressed. */
import { byId } from "../dom.js";
import { recall, remember } from "../memory.js";
import { state, update } from "../store.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const repaint = () => update({ theme: state.theme + 1 });

function apply(theme = recall("theme") ?? (system.matches ? "dark" : "light")) {
  root.dataset.theme = theme;
  repaint();
}

byId("theme").addEventListener("click", () => {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", theme);
  apply(theme);
});
system.addEventListener("change", () => apply());
addEventListener("resize", repaint); // the type size follows the window
apply();
