/** REST calls, and this browser's anonymous token. A refusal that nobody catches is shown as a toast. */
/** @import { Notice } from "./protocol.js" */
import { el } from "./dom.js";
import { recall, remember } from "./memory.js";
import { toast } from "./views/toast.js";
import { say, t } from "./words.js";

const randomToken = () =>
  [...crypto.getRandomValues(new Uint8Array(20))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const token = recall("token") ?? randomToken();
remember("token", token);

export class Refused extends Error {
  /** @param {Notice | null} notice Null if the server could not be reached. */
  constructor(notice) {
    super(notice ? say(notice) : t("connection.not_sent"));
    this.code = notice?.code;
  }
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  toast(event.reason.message);
});

/**
 * @param {string} route A method and a path under api/, such as "GET runs".
 * @param {object} [content] A FormData, or something to send as JSON.
 */
async function call(route, content, bearer = token) {
  const [method, path] = route.split(" ");
  const isForm = content instanceof FormData;
  const headers = {
    Authorization: `Bearer ${bearer}`,
    ...(!isForm && { "Content-Type": "application/json" }),
  };
  const body = isForm ? content : content && JSON.stringify(content);
  const reply = await fetch(`api/${path}`, { method, headers, body }).catch(() => null);
  if (reply?.ok) return reply;
  throw new Refused((await reply?.json().catch(() => null)) ?? null);
}

/** @type {(...request: Parameters<typeof call>) => Promise<any>} */
export async function api(...request) {
  const reply = await call(...request);
  return reply.status === 204 ? null : reply.json();
}

/** @type {(...request: Parameters<typeof call>) => Promise<Blob>} */
export const blob = async (...request) => (await call(...request)).blob();

/** @type {(...request: Parameters<typeof call>) => Promise<void>} */
export async function download(...request) {
  const reply = await call(...request);
  const name = reply.headers.get("Content-Disposition")?.split("''")[1] ?? "";
  saveFile(await reply.blob(), decodeURIComponent(name));
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Record<string, string | Blob | string[] | undefined>} fields */
export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const each of [value ?? []].flat()) data.append(name, each);
  }
  return data;
}

/**
 * Calls `refresh` again and again until it returns true. A server that is away is simply asked again.
 * @param {() => Promise<boolean | void>} refresh
 * @param {number} milliseconds
 */
export async function poll(refresh, milliseconds) {
  const unreachable = (/** @type {unknown} */ error) => {
    if (!(error instanceof Refused) || error.code) throw error;
  };
  while (!(await refresh().catch(unreachable))) await new Promise((wake) => setTimeout(wake, milliseconds));
}
