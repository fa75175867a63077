// What is shown in place of the app: while it loads, and when it cannot go on.

import { element } from "./elements.js";

const cover = element("#cover", HTMLElement);
let hasStopped = false;

export function uncover() {
  cover.hidden = !hasStopped;
}

export function isStopped() {
  return hasStopped;
}

/**
 * Only the first cause is shown, since the rest follow from it.
 * @param {string} message
 * @param {string} detail
 */
export function stopWith(message, detail = "") {
  if (hasStopped) {
    return;
  }
  hasStopped = true;
  element("#message", HTMLElement).textContent = message;
  element("#detail", HTMLElement).textContent = detail;
  element("#progress", HTMLElement).hidden = true;
  element("#ways-on", HTMLElement).hidden = false;
  cover.hidden = false;
}

/** @param {unknown} cause */
export function crash(cause) {
  const message = "Steerlab has crashed. Reloading brings back any unsaved work that this browser has kept.";
  stopWith(message, String(cause));
}
