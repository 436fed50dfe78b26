/** What the server put into the page for its scripts. */
import { byId } from "./dom.js";

/**
 * @type {{
 *   words: Record<string, string>,
 *   plotly: string,
 *   public_url: string | null,
 *   activations: string[],
 *   limits: Record<string, number>,
 * }}
 */
export const boot = JSON.parse(byId("boot").textContent);
