// The keys. The app takes only those that it uses, and the rest stay the browser's.

import { byHand } from "./clipboard.js";
import { isStopped } from "./cover.js";
import { element, isFramed } from "./elements.js";
import { uploadList, uploadText } from "./files.js";
import { appStatus, inbox, runFrame, withApp } from "./inbox.js";

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const EDITING_KEYS = [...ARROWS, "Home", "End", "Backspace", "Delete"];
const NAMED_KEYS = [...EDITING_KEYS, "Tab", "Enter", "Escape", "PageUp", "PageDown"];
/** With Ctrl or Cmd: undo, save and open, which the browser would apply to the page itself. */
const COMMANDS = ["z", "s", "o"];
const TYPING_COMMANDS = [...COMMANDS, "a", "y"];
/**
 * miniquad's codes for the keys that leave a text field.
 * @type {Record<string, number>}
 */
const FOCUS_KEYS = { Escape: 256, Tab: 258 };
/** A phone's keyboard sends no Backspace in an empty field, so the field begins with these. */
const PADDING = " ".repeat(32);

/** Text goes by way of this field, so that accents, input methods and a phone's keyboard all work. */
const typingField = element("#typing", HTMLTextAreaElement);
let typedSoFar = PADDING;

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const gesture = isStopped() || byHand.open || event.isComposing ? null : gestureFor(event);
    if (gesture === null) {
      return;
    }
    event.preventDefault();
    emptyTypingField();
    tellEguiOfFocusKey(event);
    // A held key repeats only where that is of use.
    if (!event.repeat || appStatus.isTyping || ARROWS.includes(event.key)) {
      inbox.gestures.push(gesture);
    }
    if (!event.repeat) {
      runFrame();
    }
  });
  typingField.addEventListener("input", (event) => {
    passOnTyping();
    const isComposing = event instanceof InputEvent && event.isComposing;
    if (!isComposing && typedSoFar.length < PADDING.length) {
      emptyTypingField();
    }
  });
  addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (appStatus.isTyping) {
      inbox.gestures.push({ kind: "paste", text: text.replace(/\r\n?/g, "\n") });
    } else if (event.clipboardData?.files.length) {
      uploadList(event.clipboardData.files);
    } else {
      uploadText(text);
    }
  });
}

/**
 * egui moves its focus before the app reads the keys.
 * @param {KeyboardEvent} event
 */
function tellEguiOfFocusKey(event) {
  if (appStatus.isTyping && event.key in FOCUS_KEYS) {
    withApp((app) => {
      app.key_down(FOCUS_KEYS[event.key], 0, false);
      app.key_up(FOCUS_KEYS[event.key], 0);
    });
  }
}

/** Brings a phone's keyboard up while the app has a text field open, and puts it away after. */
export function focusForTyping() {
  if (!appStatus.isTyping) {
    typingField.blur();
  } else if (document.activeElement !== typingField) {
    typingField.focus({ preventScroll: true });
    emptyTypingField();
  }
}

/**
 * @param {KeyboardEvent} event
 * @returns {Gesture | null}
 */
function gestureFor(event) {
  // AltGr arrives as Ctrl with Alt, and types characters.
  const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (NAMED_KEYS.includes(event.key)) {
    // In a frame, Tab must be able to leave.
    const leavesFrame = event.key === "Tab" && isFramed && !appStatus.isTyping;
    const isEditing = appStatus.isTyping && EDITING_KEYS.includes(event.key) && !isHistoryKey(event);
    return (isPlain && !leavesFrame) || isEditing ? keyGesture(event.key, event) : null;
  }
  if ([...event.key].length !== 1) {
    return null;
  }
  if (isCommand) {
    return commandFor(event);
  }
  // Alt with a letter opens a menu of the browser's, while Option on a Mac types a bracket.
  const isAltShortcut = event.altKey && !event.ctrlKey && /^[\p{L}\d]$/u.test(event.key);
  if (appStatus.isTyping || isAltShortcut) {
    return null;
  }
  // By Shift and not by case, so that Caps Lock does not turn R into Shift+R.
  const letter = latinLetter(event);
  return { kind: "text", text: event.shiftKey ? letter.toUpperCase() : letter };
}

/**
 * Alt with an arrow goes back or forward, except on a Mac, where it moves by a word.
 * @param {KeyboardEvent} event
 */
function isHistoryKey(event) {
  return event.altKey && !navigator.userAgent.includes("Mac");
}

/**
 * @param {KeyboardEvent} event
 * @returns {Gesture | null}
 */
function commandFor(event) {
  const letter = latinLetter(event);
  // With Shift or Alt these are the browser's tools, all but Redo.
  if (event.altKey || (event.shiftKey && letter !== "z")) {
    return null;
  }
  if (appStatus.isTyping && (letter === "c" || letter === "x")) {
    return { kind: letter === "c" ? "copy" : "cut" };
  }
  const commands = appStatus.isTyping ? TYPING_COMMANDS : COMMANDS;
  return commands.includes(letter) ? keyGesture(letter.toUpperCase(), event) : null;
}

/**
 * In lower case. A letter of another alphabet gives the Latin one on the same key.
 * @param {KeyboardEvent} event
 */
function latinLetter(event) {
  const isOtherAlphabet = /^[^\p{Script=Latin}\p{Script=Common}]$/u.test(event.key);
  const letter = isOtherAlphabet && event.code.startsWith("Key") ? event.code.slice("Key".length) : event.key;
  return letter.toLowerCase();
}

/**
 * @param {string} name
 * @param {{ shiftKey?: boolean, altKey?: boolean, ctrlKey?: boolean, metaKey?: boolean }} held
 * @returns {Gesture}
 */
function keyGesture(name, { shiftKey = false, altKey = false, ctrlKey = false, metaKey = false } = {}) {
  return { kind: "key", name, shift: shiftKey, alt: altKey, ctrl: ctrlKey, cmd: metaKey };
}

/** An input method may rewrite what it has typed, so the field is compared with how it was. */
function passOnTyping() {
  const was = [...typedSoFar];
  const is = [...typingField.value];
  let same = 0;
  while (same < was.length && was[same] === is[same]) {
    same += 1;
  }
  for (let deleted = same; deleted < was.length; deleted += 1) {
    inbox.gestures.push(keyGesture("Backspace"));
  }
  for (const piece of is.slice(same).join("").split(/(\n)/)) {
    if (piece !== "") {
      inbox.gestures.push(piece === "\n" ? keyGesture("Enter") : { kind: "text", text: piece });
    }
  }
  typedSoFar = typingField.value;
}

/** For when the app's cursor may have moved, and the field no longer shows what is before it. */
export function emptyTypingField() {
  typedSoFar = PADDING;
  typingField.value = PADDING;
}
