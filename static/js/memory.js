/** Small things that this browser keeps. An iframe may be denied storage; then they last until a reload. */

/**
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Pick<Storage, "getItem" | "setItem">}
 */
function openStorage(name) {
  try {
    return window[name];
  } catch {
    const kept = new Map();
    return { getItem: (key) => kept.get(key) ?? null, setItem: (key, value) => kept.set(key, value) };
  }
}

const storage = openStorage("localStorage");
const tabStorage = openStorage("sessionStorage");

/** @param {string} key */
export const recall = (key) => storage.getItem(`glassnet.${key}`);

/** @type {(key: string, value: string) => void} */
export const remember = (key, value) => storage.setItem(`glassnet.${key}`, value);

/** @param {string} key */
export const recallInTab = (key) => tabStorage.getItem(`glassnet.${key}`);

/** @type {(key: string, value: string) => void} */
export const rememberInTab = (key, value) => tabStorage.setItem(`glassnet.${key}`, value);
