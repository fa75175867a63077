// Keys, the mouse, typing and fingers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGE, useBrowser, visit } from "./driver.js";

/** @import { Point, Report, Tab } from "./driver.js" */

useBrowser();

const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true };
const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * By the screen, since a view that has slid after an arrow eases home once the target is led.
 * @param {Tab} tab
 * @param {Report} report
 * @param {Point} place in CSS pixels
 */
function hasTargetAt(tab, report, place) {
  return distance(tab.placeOf(report.target, report), place) < 3;
}

test("the digits open the nine modes, and the address follows", async (t) => {
  const tab = await visit(t);
  const modes = ["seek", "flee", "pursue", "evade", "arrive", "wander", "flowfield", "path", "flocking"];
  for (const [index, mode] of modes.entries()) {
    await tab.press(String(index + 1));
    await tab.until((report) => report.scene === mode && report.step > 0);
  }
  assert.equal(tab.page.url(), `${PAGE}#flocking`);
});

test("the mouse leads, drags a slider, rewinds and compares", async (t) => {
  const tab = await visit(t, `${PAGE}#arrive`);
  await tab.page.mouse.move(...(await tab.onStage([300, 200])));
  await tab.settle();
  const pointer = await tab.onStage([500, 300]);
  await tab.page.mouse.move(...pointer);
  await tab.until((report) => hasTargetAt(tab, report, pointer) && report.step > 30);

  const { end } = await tab.press(" ");
  const rewound = await tab.clickAt(await tab.spot("timeline", 0.5));
  assert.ok(rewound.step > 0 && rewound.step < end);
  await tab.press("c");
  await tab.page.mouse.move(...(await tab.spot("car.arrive.slowing_radius", 0.2)));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...(await tab.spot("car.arrive.slowing_radius", 0.9)));
  await tab.settle();
  await tab.page.mouse.up();
  assert.match((await tab.settle()).differences.join(), /slowing_radius/);
  assert.deepEqual((await tab.press("Control+z")).differences, []);
});

test("a trackpad's small steps zoom as far out as they zoom in", async (t) => {
  const tab = await visit(t, `${PAGE}#arrive`);
  const { scale } = await tab.press(" ");
  await tab.page.mouse.move(...(await tab.onStage([500, 300])));
  /** @param {number} deltaY */
  const creep = (deltaY) =>
    tab.page.evaluate(`for (let step = 0; step < 100; step += 1) {
      document.querySelector("canvas").dispatchEvent(new WheelEvent("wheel", { deltaY: ${deltaY} }));
    }`);
  await tab.settle();
  await creep(-0.5);
  await tab.until((report) => report.scale > scale * 1.1);
  await creep(0.5);
  await tab.until((report) => Math.abs(report.scale / scale - 1) < 0.01);
});

test("a click counts even if the frames round it take a second each", async (t) => {
  const tab = await visit(t);
  await tab.page.evaluate(`addEventListener("pointerdown", () => {
    const app = wasm_exports;
    let slowFrames = 3;
    const frame = () => {
      app.frame();
      const end = performance.now() + (slowFrames-- > 0 ? 1000 : 0);
      while (performance.now() < end);
    };
    wasm_exports = { ...app, frame };
  }, true)`);
  assert.equal((await tab.click("arrive")).scene, "arrive");
});

test("the browser's own shortcuts are left alone", async (t) => {
  const tab = await visit(t);
  const { values } = await tab.report();
  const taken = await tab.page.evaluate(() => {
    /** @type {KeyboardEventInit[]} */
    const presses = [
      ...["F5", "F11", "F12", "F6"].map((key) => ({ key })),
      ...[..."rtwlfpd+-019", "Tab", "PageDown"].flatMap((key) => [{ key, ctrlKey: true }, { key, metaKey: true }]),
      ...["ArrowLeft", "Home", "d"].map((key) => ({ key, altKey: true })),
      ...[..."IOS"].map((key) => ({ key, ctrlKey: true, shiftKey: true })),
    ];
    return presses.filter((press) => !dispatchEvent(new KeyboardEvent("keydown", { ...press, cancelable: true })));
  });
  assert.deepEqual(taken, []);
  assert.deepEqual((await tab.settle()).values, values);
});

test("a script is pasted, typed with an input method, copied and run", async (t) => {
  const tab = await visit(t, `${PAGE}#script-orbit`, { permissions: ["clipboard-read", "clipboard-write"] });
  await tab.press(" ");
  await tab.click("script orbit", "script text");
  await tab.page.evaluate(() => navigator.clipboard.writeText("fn steer(me, world) {\r\n vec(7, 0) }\r\n"));
  await tab.press("Control+a", "Control+v");
  await tab.page.keyboard.type("// caf");
  const inputMethod = await tab.page.context().newCDPSession(tab.page);
  await inputMethod.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await inputMethod.send("Input.insertText", { text: "é" });
  await tab.press("!", "Backspace", "Control+a", "Control+c");
  const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, "fn steer(me, world) {\n vec(7, 0) }\n// café");
  assert.deepEqual((await tab.press("Control+s")).selected?.force, [7, 0]);
  assert.equal((await tab.press("Escape", "2")).scene, "flee");
});

test("a lesson opens at its page, and goes on by the keys", async (t) => {
  const tab = await visit(t, `${PAGE}#one-arrow-to-a-flock/4`);
  assert.deepEqual([(await tab.report()).page, (await tab.report()).phase], [4, "Waiting"]);
  assert.notEqual((await tab.press("PageDown")).phase, "Waiting");
  assert.equal((await tab.press("PageUp")).page, 3);
  assert.equal(tab.page.url(), `${PAGE}#one-arrow-to-a-flock/3`);
});

test("fingers tap, lead, drag and pinch", async (t) => {
  const tab = await visit(t, PAGE, TABLET);
  assert.equal((await tab.tap("arrive")).scene, "arrive");
  const lifted = await tab.onStage([600, 200]);
  await tab.touch([await tab.onStage([200, 150])], [await tab.onStage([400, 250])], [lifted]);
  await tab.until((report) => hasTargetAt(tab, report, lifted));

  const slider = "car.arrive.slowing_radius";
  const low = await tab.touch([await tab.spot(slider, 0.9)], [await tab.spot(slider, 0.1)]);
  const high = await tab.touch([await tab.spot(slider, 0.1)], [await tab.spot(slider, 0.9)]);
  assert.ok(Number(high.values[slider]) > 2 * Number(low.values[slider]));

  const [x, y] = await tab.spot("stage");
  const pinched = await tab.touch([[x - 50, y], [x + 50, y]], [[x - 100, y], [x + 100, y]]);
  assert.ok(Math.abs(pinched.scale / high.scale - 2) < 0.01);
  assert.deepEqual(pinched.target, high.target);
});

test("on a phone, a finger picks a mode and moves a slider", async (t) => {
  const tab = await visit(t, PAGE, PHONE);
  const before = await tab.tap("Modes", "flocking");
  const slider = "boids.cohesion.weight";
  const after = await tab.touch([await tab.spot(slider, 0.3)], [await tab.spot(slider, 0.9)]);
  assert.ok(Number(after.values[slider]) > Number(before.values[slider]));
});
