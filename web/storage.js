// Local storage, which a browser may refuse, and which other tabs share.

/** Locks with this prefix are held by open tabs, and lifted however a tab ends. */
const TAB_LOCK = "steerlab/tab/";
const MILLISECONDS_BETWEEN_LOOKS = 3000;

/** It has no `-` or `/`, which divide a copy's key. */
const thisTab = crypto.getRandomValues(new Uint32Array(2)).join("x");

/** @type {string[]} */
let otherTabs = [];

/** @returns {Promise<string | null>} this tab's name, or nothing if storage is refused */
export async function openStorage() {
  try {
    localStorage.getItem("steerlab/settings");
  } catch {
    return null;
  }
  try {
    await lookForOtherTabs();
    void navigator.locks.request(TAB_LOCK + thisTab, () => new Promise(() => {}));
    setInterval(lookForOtherTabs, MILLISECONDS_BETWEEN_LOOKS);
  } catch {
    // Plain HTTP has no locks. The work of an open tab is then offered in others too, which loses nothing.
  }
  return thisTab;
}

async function lookForOtherTabs() {
  const { held = [] } = await navigator.locks.query();
  const names = held.map((lock) => lock.name ?? "").filter((name) => name.startsWith(TAB_LOCK));
  otherTabs = names.map((name) => name.slice(TAB_LOCK.length)).filter((tab) => tab !== thisTab);
}

/**
 * An item is the time of its writing in milliseconds, a line break, and the text.
 * @param {string} key
 */
export function readItem(key) {
  const item = localStorage.getItem(key);
  return item === null ? null : item.slice(item.indexOf("\n") + 1);
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} whether there was room
 */
export function writeItem(key, text) {
  try {
    localStorage.setItem(key, `${Date.now()}\n${text}`);
    return true;
  } catch {
    return false;
  }
}

/**
 * The copies that no other open tab is working on, with their ages in seconds.
 * @param {string} prefix
 * @param {string | null} ownCopy from before a reload, whose lock may not have been lifted yet
 */
export function listItems(prefix, ownCopy) {
  const listed = [];
  for (const key of Object.keys(localStorage)) {
    const isInUse = key !== ownCopy && otherTabs.some((tab) => key.startsWith(`${prefix}${tab}-`));
    if (key.startsWith(prefix) && !isInUse) {
      const written = Number.parseInt(localStorage.getItem(key) ?? "", 10);
      const age = Math.floor((Date.now() - written) / 1000);
      listed.push({ key, age: age > 0 && Number.isSafeInteger(age) ? age : 0 });
    }
  }
  return listed;
}
