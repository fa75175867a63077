// The address: what it opens, and keeping it up to date so that a reload comes back to the same place.

import { element } from "./elements.js";
import { inbox } from "./inbox.js";

/** A longer fragment is kept out of the address bar, and only in the tab's history. */
const MAX_SHOWN_LETTERS = 32_000;
/** Firefox keeps 16 MB for an entry of its history, at two bytes a letter. */
const MAX_KEPT_LETTERS = 4_000_000;

const opensOn = element("#opens-on", HTMLMetaElement).content;

/** From before a reload, if there was one. Each frame of a course page has its own. */
export const before = {
  fragment: textOrNull(history.state?.fragment),
  copy: textOrNull(history.state?.copy),
};
const place = { ...before };
let isFirstAddress = true;

/** @param {unknown} value */
function textOrNull(value) {
  return typeof value === "string" ? value : null;
}

export function firstFragment() {
  return before.fragment || fragmentInAddress() || opensOn || null;
}

function fragmentInAddress() {
  const fragment = location.hash.slice(1);
  try {
    return decodeURIComponent(fragment);
  } catch {
    // The app will say what is wrong with it.
    return fragment;
  }
}

export function addressWithoutFragment() {
  return location.href.split("#")[0];
}

export function followAddress() {
  addEventListener("hashchange", () => {
    const fragment = fragmentInAddress() || opensOn;
    if (fragment) {
      inbox.news.push({ kind: "address", fragment });
    }
  });
}

/** @param {string} fragment */
export function showAddress(fragment) {
  place.fragment = fragment.length <= MAX_KEPT_LETTERS ? fragment : null;
  const isShown = fragment.length <= MAX_SHOWN_LETTERS && fragment !== opensOn;
  // The address that the user gave stays, even if it is faulty, so that they can mend it.
  remember(isFirstAddress ? undefined : addressWithoutFragment() + (isShown ? `#${fragment}` : ""));
  isFirstAddress = false;
}

/** @param {string | null} copy */
export function noteCopy(copy) {
  if (copy !== place.copy) {
    place.copy = copy;
    remember(undefined);
  }
}

/** For when what is open makes the app crash. Unsaved work is still offered. */
export function startAfresh() {
  place.fragment = "seek";
  place.copy = null;
  remember(addressWithoutFragment());
  location.reload();
}

/** @param {string | undefined} address */
function remember(address) {
  try {
    history.replaceState(place, "", address);
  } catch {
    // A sandboxed frame may refuse, and Safari does if asked too often. Only a reload is the worse for it.
  }
}
