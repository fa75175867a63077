// Unpacks the program that is in the page, and starts it. This is the place to start reading.

import { followAddress, startAfresh } from "./address.js";
import { bridgeFor, report } from "./bridge.js";
import { crash, stopWith } from "./cover.js";
import { element } from "./elements.js";
import { acceptFiles } from "./files.js";
import { appStatus, eguiSeconds, inbox, noteRunning, runFrame, withApp } from "./inbox.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import { hasWebGl, runFrames } from "./screen.js";
import { openStorage } from "./storage.js";

const TOO_OLD = "This browser cannot run Steerlab. It needs Chrome or Edge 103, Firefox 113, Safari 16.4, or later.";
const NO_WEBGL =
  "Steerlab needs WebGL, which this browser has switched off or lacks. " +
  "Switch on hardware acceleration in its settings, or try another browser.";
const DAMAGED = "This copy of Steerlab is cut short or damaged. Download it again.";

async function start() {
  if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") {
    return stopWith(TOO_OLD);
  }
  if (!hasWebGl()) {
    return stopWith(NO_WEBGL);
  }
  const bytes = await unpackProgram().catch((error) => stopWith(DAMAGED, String(error)));
  if (!bytes) {
    return;
  }
  const program = await WebAssembly.compile(bytes).catch((error) => stopWith(TOO_OLD, String(error)));
  if (!program) {
    return;
  }
  const instance = await WebAssembly.instantiate(program, importsFor(program, await openStorage()));
  wasm_exports = /** @type {AppExports} */ (/** @type {unknown} */ (instance.exports));
  wasm_memory = wasm_exports.memory;
  noteRunning();
  // miniquad alerts where there are no depth textures, as in some WebKits, though nothing here has depth.
  window.alert = console.warn;
  withApp((app) => app.steerlab_start());

  followAddress();
  acceptFiles();
  listenToKeys();
  listenToPointers();
  keepWorkOnLeaving();
  runFrames();
}

async function unpackProgram() {
  const parts = [];
  for (const script of document.querySelectorAll("script.program")) {
    const letters = atob(script.textContent ?? "");
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < letters.length; index += 1) {
      bytes[index] = letters.charCodeAt(index);
    }
    parts.push(bytes);
  }
  return new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {WebAssembly.Module} program
 * @param {string | null} tab
 */
function importsFor(program, tab) {
  /** @type {WebAssembly.Imports} */
  const imports = {
    // miniquad's own loop would take the browser's keys, and knows nothing of pinching.
    env: { ...importObject.env, run_animation_loop() {}, now: eguiSeconds },
    steerlab: bridgeFor(tab),
  };
  // Some crates import things for wasm-bindgen or for opening links, which the app never calls.
  for (const { module, name } of WebAssembly.Module.imports(program)) {
    imports[module] ??= {};
    imports[module][name] ??= () => {
      throw new Error(`${module}.${name} was called`);
    };
  }
  return imports;
}

function keepWorkOnLeaving() {
  const keepWork = () => {
    inbox.news.push({ kind: "leaving" });
    runFrame();
  };
  // A phone may end a hidden tab without a word.
  document.addEventListener("visibilitychange", () => document.hidden && keepWork());
  addEventListener("beforeunload", (event) => {
    keepWork();
    if (appStatus.wouldLoseWork) {
      event.preventDefault();
    }
  });
}

window.steerlab = { report };
element("#reload", HTMLElement).onclick = () => location.reload();
element("#afresh", HTMLElement).onclick = startAfresh;
start().catch(crash);
