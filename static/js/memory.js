/** Small things that this browser keeps. An iframe may be denied storage; then they last until a reload. */

/** @returns {Pick<Storage, "getItem" | "setItem">} */
function openStorage() {
  try {
    return localStorage;
  } catch {
    const kept = new Map();
    return { getItem: (key) => kept.get(key) ?? null, setItem: (key, value) => kept.set(key, value) };
  }
}

const storage = openStorage();

/** @param {string} key */
export const recall = (key) => storage.getItem(`glassnet.${key}`);

/** @type {(key: string, value: string) => void} */
export const remember = (key, value) => storage.setItem(`glassnet.${key}`, value);
