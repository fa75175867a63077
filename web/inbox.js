// What waits for the app's next frame, and the running of a frame.

import { crash, isStopped } from "./cover.js";

export const inbox = {
  /** @type {Gesture[]} */
  gestures: [],
  /** @type {News[]} */
  news: [],
};

/** @type {AppStatus} */
export const appStatus = { title: "", isTyping: false, isFullScreen: false, wouldLoseWork: false, copy: null };

let isRunning = false;
let isInsideApp = false;

export function noteRunning() {
  isRunning = true;
}

/**
 * Calls into the app, unless it cannot be called now.
 * @param {(app: AppExports) => void} call
 */
export function withApp(call) {
  if (!isRunning || isInsideApp || isStopped()) {
    return;
  }
  isInsideApp = true;
  try {
    call(wasm_exports);
  } catch (error) {
    crash(error);
  } finally {
    isInsideApp = false;
  }
}

/**
 * A browser lets a page use the clipboard, the file chooser, full screen and the keyboard of a phone only
 * while it handles a key or a click. So those run a frame at once, and do not wait for the next.
 */
export function runFrame() {
  withApp((app) => app.frame());
}
