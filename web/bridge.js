// Answers the app's requests. `src/app/platform/web/bridge.rs` is the other end.

import { before, firstFragment, noteCopy, opensOn, showAddress } from "./address.js";
import { copyAddress, copyText } from "./clipboard.js";
import { crash } from "./cover.js";
import { chooseFiles, download, downloadPage, takeFile } from "./files.js";
import { appStatus, inbox, runFrame } from "./inbox.js";
import { focusForTyping } from "./keyboard.js";
import { isTouching } from "./pointer.js";
import { setFullScreen } from "./screen.js";
import { listItems, readItem, writeItem } from "./storage.js";

let hasWarnedOfStorage = false;
let wantsReport = false;
let lastReport = "null";

/** What `--report` writes on the desktop. Until the app has started, it is null. */
export function report() {
  // Reports cost time, so they begin with the first that is asked for.
  wantsReport = true;
  if (lastReport === "null") {
    runFrame();
  }
  return JSON.parse(lastReport);
}

/**
 * What the app imports. A pointer arrives signed, and `>>> 0` mends one that is past 2 GB.
 * @param {string | null} tab
 */
export function bridgeFor(tab) {
  /** @type {Uint8Array} */
  let reply = new Uint8Array();
  return {
    seconds_now: () => performance.now() / 1000,
    /** @type {(json: number, jsonLength: number, bytes: number, bytesLength: number) => number} */
    request(json, jsonLength, bytes, bytesLength) {
      const message = JSON.parse(new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, json >>> 0, jsonLength)));
      const result = answer(message, new Uint8Array(wasm_memory.buffer, bytes >>> 0, bytesLength), tab);
      reply = result instanceof Uint8Array ? result : new TextEncoder().encode(JSON.stringify(result ?? null, mendText));
      return reply.length;
    },
    /** @param {number} into */
    read_reply: (into) => new Uint8Array(wasm_memory.buffer).set(reply, into >>> 0),
  };
}

/**
 * JavaScript's text can hold half of a letter, and Rust's cannot.
 * @param {string} _key
 * @param {unknown} value
 */
function mendText(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

/**
 * @param {AppRequest} request
 * @param {Uint8Array<ArrayBuffer>} attached valid only during this call
 * @param {string | null} tab
 * @returns {unknown} bytes, or something to send as JSON
 */
function answer(request, attached, tab) {
  switch (request.kind) {
    case "start":
      return {
        opensOn: opensOn || null,
        fragment: firstFragment(),
        copy: before.copy,
        tab,
        isTouchscreen: matchMedia("(pointer: coarse)").matches,
      };
    case "input":
      return takeInput();
    case "takeFile":
      return takeFile(request.number);
    case "chooseFiles":
      return chooseFiles();
    case "download":
      return download(request.name, attached);
    case "downloadPage":
      return downloadPage(request.name, request.fragment);
    case "copyAddress":
      return void copyAddress(request.fragment, request.remark);
    case "copyText":
      return void copyText(request.text);
    case "showAddress":
      return showAddress(request.destination, request.page);
    case "showStatus":
      return showStatus(request, tab !== null);
    case "report":
      lastReport = new TextDecoder().decode(attached);
      return null;
    case "crash":
      return crash(request.message);
    case "read":
      return tab === null ? null : readItem(request.key);
    case "write":
      return writeItem(request.key, request.text);
    case "remove":
      return localStorage.removeItem(request.key);
    case "list":
      return listItems(request.prefix, before.copy);
  }
}

function takeInput() {
  const gestures = inbox.gestures.splice(0);
  if (isTouching()) {
    gestures.push({ kind: "finger" });
  }
  return { pixelRatio: devicePixelRatio, wantsReport, gestures, news: inbox.news.splice(0) };
}

/**
 * @param {AppStatus} status
 * @param {boolean} hasStorage
 */
function showStatus(status, hasStorage) {
  // A sandboxed frame may not even ask before it is left.
  if (status.wouldLoseWork && !hasStorage && !hasWarnedOfStorage) {
    hasWarnedOfStorage = true;
    inbox.news.push({ kind: "notice", text: "Nothing is kept here. Save or copy a link before you leave." });
  }
  if (status.isFullScreen !== appStatus.isFullScreen) {
    void setFullScreen(status.isFullScreen);
  }
  Object.assign(appStatus, status);
  document.title = `${status.title} – Steerlab`;
  noteCopy(status.copy);
  focusForTyping();
}
