// What outlives a reload: a token for each name, shared by all tabs, and this tab's own place.

/** Stands in where the browser refuses storage. @type {Map<string, string>} */
const unsaved = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @type {(store: Store, key: string) => string} */
const read = (store, key) => {
  try {
    return window[store].getItem(key) ?? unsaved.get(key) ?? "";
  } catch {
    return unsaved.get(key) ?? "";
  }
};

/** @type {(store: Store, key: string, value: string) => void} */
const write = (store, key, value) => {
  try {
    window[store].setItem(key, value);
  } catch {
    unsaved.set(key, value);
  }
};

/** @type {(name: string) => string} */
export const tokenFor = (name) => {
  const key = `token ${name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase()}`;
  if (!read("localStorage", key)) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
    write("localStorage", key, bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return read("localStorage", key);
};

/** @type {() => string} */
export const lastName = () => read("localStorage", "name");

/** @type {() => Visit | null} */
export const recall = () => JSON.parse(read("sessionStorage", "visit") || "null");

/** @type {(visit: Visit | null) => void} */
export const remember = (visit) => {
  write("sessionStorage", "visit", JSON.stringify(visit));
  if (visit) write("localStorage", "name", visit.name);
};
