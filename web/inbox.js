// What waits for the app's next frame, and the running of a frame.

import { crash, isStopped } from "./cover.js";

export const inbox = {
  /** @type {Gesture[]} */
  gestures: [],
  /** @type {News[]} */
  news: [],
};

/** @type {AppStatus} */
export const appStatus = {
  title: "",
  isTyping: false,
  isFullScreen: false,
  wouldLoseWork: false,
  isAtRest: false,
  isMarking: false,
  copy: null,
};

/** The most that one call into the app moves egui's clock on. */
const MAX_MILLISECONDS_A_CALL = 50;
/** An app at rest gets a frame this seldom, in which a notice may end. */
const MILLISECONDS_A_RESTING_FRAME = 2000;

let millisecondsSkipped = 0;
let isRunning = false;
let isInsideApp = false;
let lastFrameTime = 0;
let isDisturbed = false;

export function noteRunning() {
  isRunning = true;
}

/** egui's clock. It skips slow frames, which would turn a quick click into a long press. */
export function eguiSeconds() {
  return (performance.now() - millisecondsSkipped) / 1000;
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
  isDisturbed = true;
  const began = performance.now();
  try {
    call(wasm_exports);
  } catch (error) {
    crash(error);
  } finally {
    isInsideApp = false;
    millisecondsSkipped += Math.max(0, performance.now() - began - MAX_MILLISECONDS_A_CALL);
  }
}

/**
 * A browser lets a page use the clipboard, the file chooser, full screen and the keyboard of a phone only
 * while it handles a key or a click. So those run a frame at once, and do not wait for the next.
 */
export function runFrame() {
  withApp((app) => app.frame());
  lastFrameTime = performance.now();
  isDisturbed = false;
}

export function needsFrame() {
  const hasInput = isDisturbed || inbox.gestures.length > 0 || inbox.news.length > 0;
  return hasInput || !appStatus.isAtRest || performance.now() - lastFrameTime > MILLISECONDS_A_RESTING_FRAME;
}
