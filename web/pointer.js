// The mouse, and fingers. One finger is passed on as a mouse that comes, presses and goes. Two pinch.

import { isFramed, stage } from "./elements.js";
import { inbox, runFrame, withApp } from "./inbox.js";
import { emptyTypingField, focusForTyping } from "./keyboard.js";

/** miniquad cannot say that the pointer has gone, so it is sent here. */
const FAR_AWAY = { x: -10_000, y: -10_000 };
const LEFT_BUTTON = 0;
/** A finger that moves fewer CSS pixels than this is still tapping. */
const TAP_WOBBLE = 10;
/** A finger presses only after this long, in case a second one follows. */
const MILLISECONDS_TO_PRESS = 90;
/** By a wheel event's `deltaMode`, the pixels in its unit: a pixel, a line or a page. */
const WHEEL_UNITS = [1, 30, 300];
/** A notch is about 100 pixels in a browser, and 40 on the desktop. */
const WHEEL_SPEED = 0.5;
/** A trackpad's pinch comes as a wheel, of which this much spreads the fingers by a factor of e. */
const WHEEL_TO_SPREAD = 100;

/** @typedef {{ x: number, y: number }} Place in CSS pixels */

/** @type {Map<number, Place>} */
const fingers = new Map();
/** @type {"none" | "waiting" | "pressed" | "dragging" | "pinching"} */
let touch = "none";
/** @type {Place} */
let pointerPlace = FAR_AWAY;
let pressTimer = 0;
let isMouseDown = false;
let isControlHeld = false;
/** The app takes whole pixels, and a slow trackpad sends less. */
const wheelLeftOver = { x: 0, y: 0 };

export function isTouching() {
  return touch !== "none";
}

export function listenToPointers() {
  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== LEFT_BUTTON) {
      return;
    }
    window.focus();
    emptyTypingField();
    if (event.isTrusted) {
      stage.setPointerCapture(event.pointerId);
    }
    (event.pointerType === "mouse" ? mouseDown : fingerDown)(event);
  });
  stage.addEventListener("pointermove", (event) => (event.pointerType === "mouse" ? mouseMove : fingerMove)(event));
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    stage.addEventListener(ending, (event) => (event.pointerType === "mouse" ? mouseUp : fingerUp)(event));
  }
  stage.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse" && !isMouseDown) {
      movePointer(FAR_AWAY);
    }
  });
  // It would take the focus from the field that collects typing.
  stage.addEventListener("mousedown", (event) => event.button === LEFT_BUTTON && event.preventDefault());
  stage.addEventListener("contextmenu", (event) => isTouching() && event.preventDefault());
  stage.addEventListener("wheel", turnWheel, { passive: false });
  addEventListener("keydown", (event) => (isControlHeld = event.ctrlKey));
  addEventListener("keyup", (event) => (isControlHeld = event.ctrlKey));
  addEventListener("blur", () => (isControlHeld = false));
}

/** @param {MouseEvent} event */
function placeOf(event) {
  return { x: event.clientX, y: event.clientY };
}

/**
 * @param {Place} place
 * @returns {[number, number]}
 */
function inPixels({ x, y }) {
  return [Math.round(x * devicePixelRatio), Math.round(y * devicePixelRatio)];
}

/** @param {Place} place */
function movePointer(place) {
  pointerPlace = place;
  withApp((app) => app.mouse_move(...inPixels(place)));
}

/**
 * The pointer arrives a frame before it presses, or its jump would count as the start of a drag.
 * @param {Place} place
 */
function arriveAt(place) {
  movePointer(place);
  runFrame();
}

function press() {
  withApp((app) => app.mouse_down(...inPixels(pointerPlace), LEFT_BUTTON));
  runFrame();
}

function release() {
  withApp((app) => app.mouse_up(...inPixels(pointerPlace), LEFT_BUTTON));
  runFrame();
  focusForTyping();
}

/** @param {PointerEvent} event */
function mouseDown(event) {
  arriveAt(placeOf(event));
  isMouseDown = true;
  press();
}

/** @param {PointerEvent} event */
function mouseMove(event) {
  if (!isTouching()) {
    movePointer(placeOf(event));
  }
}

function mouseUp() {
  if (isMouseDown) {
    isMouseDown = false;
    release();
  }
}

/** @param {PointerEvent} event */
function fingerDown(event) {
  if (fingers.size === 2) {
    return;
  }
  fingers.set(event.pointerId, placeOf(event));
  clearTimeout(pressTimer);
  if (touch === "none") {
    touch = "waiting";
    arriveAt(placeOf(event));
    pressTimer = setTimeout(pressIfWaiting, MILLISECONDS_TO_PRESS);
    return;
  }
  if (touch === "pressed" || touch === "dragging") {
    release();
  }
  touch = "pinching";
  movePointer(pinchOfFingers().middle);
}

function pressIfWaiting() {
  if (touch === "waiting") {
    touch = "pressed";
    press();
  }
}

/** @param {PointerEvent} event */
function fingerMove(event) {
  if (!fingers.has(event.pointerId)) {
    return;
  }
  const place = placeOf(event);
  if (touch === "pinching") {
    pinchTo(event.pointerId, place);
    return;
  }
  fingers.set(event.pointerId, place);
  if (touch === "dragging" || distance(place, pointerPlace) > TAP_WOBBLE) {
    pressIfWaiting();
    touch = "dragging";
    movePointer(place);
  }
}

/**
 * @param {number} finger
 * @param {Place} place
 */
function pinchTo(finger, place) {
  if (fingers.size < 2) {
    fingers.set(finger, place);
    return;
  }
  const was = pinchOfFingers();
  fingers.set(finger, place);
  const is = pinchOfFingers();
  movePointer(is.middle);
  const x = (is.middle.x - was.middle.x) * devicePixelRatio;
  const y = (is.middle.y - was.middle.y) * devicePixelRatio;
  inbox.gestures.push({ kind: "pinch", spread: is.width / was.width, x, y });
}

function pinchOfFingers() {
  const [a, b] = [...fingers.values()];
  return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, width: Math.max(distance(a, b), 1) };
}

/**
 * @param {Place} a
 * @param {Place} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {PointerEvent} event */
function fingerUp(event) {
  const wasKnown = fingers.delete(event.pointerId);
  if (!wasKnown || fingers.size > 0) {
    return;
  }
  clearTimeout(pressTimer);
  if (event.type === "pointerup") {
    pressIfWaiting();
  }
  // So that the last movement is seen while the finger is still down.
  runFrame();
  if (touch === "pressed" || touch === "dragging") {
    release();
  }
  movePointer(FAR_AWAY);
  touch = "none";
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  // Ctrl with the wheel is the browser's zoom. A frame that has not been clicked lets its page scroll.
  if (isControlHeld || event.metaKey || (isFramed && !document.hasFocus())) {
    return;
  }
  event.preventDefault();
  if (event.ctrlKey) {
    inbox.gestures.push({ kind: "pinch", spread: Math.exp(-event.deltaY / WHEEL_TO_SPREAD), x: 0, y: 0 });
    return;
  }
  const scale = -WHEEL_UNITS[event.deltaMode] * WHEEL_SPEED;
  const x = wheelLeftOver.x + event.deltaX * scale;
  const y = wheelLeftOver.y + event.deltaY * scale;
  wheelLeftOver.x = x % 1;
  wheelLeftOver.y = y % 1;
  withApp((app) => app.mouse_wheel(Math.trunc(x), Math.trunc(y)));
}
