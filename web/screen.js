// The canvas: its WebGL, its size, its loop of frames, and full screen.

import { isStopped, stopWith, uncover } from "./cover.js";
import { isFramed, stage } from "./elements.js";
import { inbox, needsFrame, runFrame, withApp } from "./inbox.js";

/** miniquad draws everything with these. */
const NEEDED_EXTENSIONS = ["OES_vertex_array_object", "ANGLE_instanced_arrays"];
const WAKING_EVENTS = ["keydown", "input", "paste", "wheel", "resize", "hashchange"].concat(
  ["down", "move", "up", "cancel", "leave"].map((ending) => `pointer${ending}`),
);
/** At rest, it looks this often for what comes with none of those, such as a file that has been read. */
const MILLISECONDS_A_LOOK = 250;

let isFrameAsked = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let restTimer;
let lastPixelRatio = 0;

/** miniquad gets this same context when it asks. egui smooths its own edges. */
export function hasWebGl() {
  const context = stage.getContext("webgl", { alpha: false, antialias: false });
  return context !== null && NEEDED_EXTENSIONS.every((name) => context.getExtension(name) !== null);
}

/** A hidden tab gets no frames, and an app at rest hardly any. */
export function runFrames() {
  // Or a swipe would go back a page. A frame must pass scrolling on to its course page.
  document.documentElement.style.overscrollBehavior = isFramed ? "auto" : "none";
  stage.addEventListener("webglcontextlost", () => {
    inbox.news.push({ kind: "leaving" });
    runFrame();
    stopWith("The browser has taken the graphics card from this page. Reload it to go on.");
  });
  document.addEventListener("fullscreenchange", () => {
    inbox.news.push({ kind: "fullScreen", isOn: document.fullscreenElement !== null });
  });
  for (const kind of WAKING_EVENTS) {
    addEventListener(kind, askForFrame, { capture: true, passive: true });
  }
  askForFrame();
}

function askForFrame() {
  clearTimeout(restTimer);
  if (!isFrameAsked && !isStopped()) {
    isFrameAsked = true;
    requestAnimationFrame(eachFrame);
  }
}

function eachFrame() {
  isFrameAsked = false;
  fitCanvas();
  if (needsFrame()) {
    runFrame();
  }
  uncover();
  if (needsFrame()) {
    askForFrame();
  } else {
    restTimer = setTimeout(askForFrame, MILLISECONDS_A_LOOK);
  }
}

function fitCanvas() {
  // A frame that its page hides has no size.
  const width = Math.max(1, Math.round(stage.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(stage.clientHeight * devicePixelRatio));
  // The browser's zoom changes the ratio alone.
  if (width !== stage.width || height !== stage.height || devicePixelRatio !== lastPixelRatio) {
    lastPixelRatio = devicePixelRatio;
    stage.width = width;
    stage.height = height;
    withApp((app) => app.resize(width, height));
    // A new scale takes effect in the second frame, and an app at rest would get only one.
    runFrame();
    runFrame();
  }
}

/** @param {boolean} isWanted */
export async function setFullScreen(isWanted) {
  if (isWanted === Boolean(document.fullscreenElement)) {
    return;
  }
  try {
    if (!document.fullscreenEnabled) {
      throw new Error("not allowed");
    }
    await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    inbox.news.push({ kind: "fullScreen", isOn: Boolean(document.fullscreenElement) });
    inbox.news.push({ kind: "trouble", text: "The browser does not let this page go full screen." });
  }
}
