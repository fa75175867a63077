// The address: what it opens, and keeping it up to date so that a reload comes back to the same place.

import { element, isFramed } from "./elements.js";
import { inbox } from "./inbox.js";

/** A longer fragment is kept out of the address bar, and only in the tab's history. */
const MAX_SHOWN_LETTERS = 32_000;
/** About what a browser keeps for a tab. */
const MAX_KEPT_LETTERS = 4_000_000;

/** What a saved page opens on. */
export const opensOn = element("#opens-on", HTMLMetaElement).content;
const [ownDestination] = opensOn.split("/");

/** A course page's reload loads its frames afresh, so a frame knows its place again by this key. */
const frameKey = textOrNull(history.state?.frameKey) ?? `steerlab/frame/${frameNumber()}/${location.href.slice(0, 500)}`;
const remembered = history.state ?? placeOfFrame();

/** From before a reload, if there was one. A `fragment` that is only `/PAGE` is of the page's own lesson. */
export const before = {
  fragment: textOrNull(remembered?.fragment),
  copy: textOrNull(remembered?.copy),
  wasTooLarge: remembered?.wasTooLarge === true,
};
const place = { ...before, frameKey };
let shownDestination = "";
let isFirstAddress = true;

function frameNumber() {
  return Array.from({ length: parent.length }, (_, number) => parent[number]).indexOf(window);
}

function placeOfFrame() {
  try {
    return isFramed ? JSON.parse(sessionStorage.getItem(frameKey) ?? "null") : null;
  } catch {
    // Storage is refused.
    return null;
  }
}

/** @param {unknown} value */
function textOrNull(value) {
  return typeof value === "string" ? value : null;
}

export function firstFragment() {
  if (before.wasTooLarge) {
    inbox.news.push({ kind: "trouble", text: "What was open is too large to keep over a reload. Open it again." });
  }
  if (before.fragment?.startsWith("/")) {
    return ownDestination + before.fragment;
  }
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

/**
 * @param {string | null} destination nothing, if it is the same as before
 * @param {number | null} page
 */
export function showAddress(destination, page) {
  shownDestination = destination ?? shownDestination;
  const fragment = shownDestination + (page === null ? "" : `/${page}`);
  const isOwn = shownDestination === ownDestination;
  const kept = isOwn ? `/${page ?? ""}` : fragment;
  place.wasTooLarge = kept.length > MAX_KEPT_LETTERS;
  place.fragment = place.wasTooLarge ? null : kept;
  const isShown = fragment.length <= MAX_SHOWN_LETTERS && !(isOwn && fragment.startsWith("data="));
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
    if (isFramed) {
      sessionStorage.setItem(frameKey, JSON.stringify(place));
    }
  } catch {
    // A sandboxed frame may refuse, and Safari does if asked too often. Only a reload is the worse for it.
  }
}
