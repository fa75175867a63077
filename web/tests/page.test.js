// The page itself: where it runs, what it says when it cannot, and that it never freezes.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PAGE, PAGE_FILE, Tab, newVisitor, scratch, useBrowser, visit } from "./driver.js";

/** @import { AddressInfo } from "node:net" */
/** @import { TestContext } from "node:test" */

useBrowser();

/** Each vehicle spends most of its budget, so that one step takes many frames. */
const SLOW_SCRIPT = `[[group]]
count = 1500
behaviour = [{ kind = "script", source = "fn steer(me, world) { let x = 0; for i in 0..15000 { x += 1 } vec(1, 0) }" }]
`;

/**
 * A static host, with a course page at its root.
 * @param {TestContext} t
 * @param {string} attributes of the frame
 */
async function host(t, attributes) {
  const frame = `<iframe src="steerlab.html#flee" width="900" height="620" style="border: 0" ${attributes}></iframe>`;
  const coursePage = `<link rel="icon" href="data:,"><body style="margin: 0">${frame}<input></body><div style="height: 3000px"></div>`;
  const server = createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(request.url === "/" ? coursePage : readFileSync(PAGE_FILE));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/`;
}

for (const attributes of ["", 'sandbox="allow-scripts"']) {
  test(`it runs in a course page's frame${attributes && " that refuses storage"}, and Tab leaves it`, async (t) => {
    const page = await (await newVisitor(t)).newPage();
    await page.goto(await host(t, attributes));
    const tab = await new Tab(page, page.frames()[1]).started();
    assert.equal((await tab.report()).scene, "flee");
    await tab.click("arrive");
    await tab.clickAt(await tab.spot("car.arrive.slowing_radius", 0.9));
    const report = await tab.press("9", "Tab");
    assert.deepEqual([report.scene, report.notice], ["flocking", null]);
    assert.equal(await page.evaluate(() => document.activeElement?.tagName), "INPUT");
  });
}

test("a course page scrolls over its frame, and its reload keeps the frame's place", async (t) => {
  const page = await (await newVisitor(t)).newPage();
  await page.goto(await host(t, ""));
  const tab = await new Tab(page, page.frames()[1]).started();
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction("scrollY === 100");
  await page.evaluate("scrollTo(0, 0)");

  await tab.click("arrive");
  const { values } = await tab.clickAt(await tab.spot("car.arrive.slowing_radius", 0.9));
  await page.reload();
  const reloaded = await new Tab(page, page.frames()[1]).started();
  assert.deepEqual((await reloaded.report()).values, values);
});

test("it runs offline", async (t) => {
  const tab = await visit(t, `${PAGE}#wander`, { offline: true });
  await tab.until((report) => report.scene === "wander" && report.step > 10);
});

test("without WebGL, it says so", async (t) => {
  const page = await (await newVisitor(t)).newPage();
  await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await page.goto(PAGE);
  await page.getByText("Steerlab needs WebGL").waitFor();
  assert.ok(await page.locator("#progress").isHidden());
});

test("without depth textures, it runs and shows no alert", async (t) => {
  const page = await (await newVisitor(t)).newPage();
  await page.addInitScript(`{
    const { getExtension } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_depth_texture" ? null : getExtension.call(this, name);
    };
  }`);
  /** @type {string[]} */
  const alerts = [];
  page.on("dialog", (dialog) => {
    alerts.push(dialog.message());
    void dialog.dismiss();
  });
  await (await Tab.open(page, PAGE)).until((report) => report.step > 10);
  assert.deepEqual(alerts, []);
});

test("a copy that is cut short shows how far it got, and says so", async (t) => {
  const path = join(scratch, "cut.html");
  writeFileSync(path, readFileSync(PAGE_FILE).subarray(0, 3_000_000));
  const page = await (await newVisitor(t)).newPage();
  await page.goto(pathToFileURL(path).href);
  await page.getByText("cut short or damaged").waitFor();
  const progress = Number(await page.locator("#progress").getAttribute("value"));
  assert.ok(progress > 0.2 && progress < 0.8);
});

test("after a crash it says so, and Reload comes back to the same place", async (t) => {
  const tab = await visit(t, `${PAGE}#path`);
  await tab.page.evaluate("WebGLRenderingContext.prototype.bindTexture = () => { throw new Error('no driver') }; 0");
  await tab.page.getByText("Steerlab has crashed").waitFor();
  await Promise.all([tab.page.waitForEvent("load"), tab.page.getByText("Reload", { exact: true }).click()]);
  assert.equal((await (await tab.started()).report()).scene, "path");
});

test("frames go on during one slow step, and a key cuts it short", async (t) => {
  const tab = await visit(t);
  await tab.upload({ "slow.toml": SLOW_SCRIPT });
  const first = await tab.until((report) => report.scene === "slow.toml" && report.caught_up);
  const later = await tab.until((report) => report.frame > first.frame + 10);
  assert.ok(later.step <= first.step + 1);
  assert.equal((await tab.press("2")).scene, "flee");
});

test("paused and untouched it draws hardly a frame, and a key wakes it", async (t) => {
  // A report would keep the frames coming, so they are counted at the canvas.
  const page = await (await newVisitor(t)).newPage();
  await page.goto(PAGE);
  await page.locator("#cover").waitFor({ state: "hidden" });
  await page.evaluate(`{
    window.drawn = 0;
    const clear = WebGLRenderingContext.prototype.clear;
    WebGLRenderingContext.prototype.clear = function (bits) { window.drawn += 1; clear.call(this, bits) };
  }`);
  const drawnInASecond = async () => {
    await page.evaluate("window.drawn = 0");
    await page.waitForTimeout(1000);
    return Number(await page.evaluate("window.drawn"));
  };
  await page.keyboard.press("Space");
  let tries = 0;
  while ((await drawnInASecond()) > 0) {
    tries += 1;
    assert.ok(tries < 30, "it never rests");
  }
  await page.evaluate("window.drawn = 0");
  await page.keyboard.press("Space");
  await page.waitForFunction("window.drawn > 100");
});

test("a script that does much in few operations is stopped", async (t) => {
  const tab = await visit(t);
  const source = "fn steer(me, world) { let a = []; a.pad(1900, 1.5); for i in 0..9000 { a.sort() } vec(1, 0) }";
  await tab.upload({ "sort.toml": `[[group]]\ncount = 20\nbehaviour = [{ kind = "script", source = "${source}" }]` });
  await tab.until((report) => report.notice?.includes("too much work"));
});

test("frames go on during a long seek and a long export, which can be cancelled", async (t) => {
  const tab = await visit(t);
  const lesson = '[[page]]\ntitle = "Late"\nscene = "murmuration"\nstart_at = 120\n';
  await tab.upload({ "late.toml": lesson });
  const first = await tab.until((report) => report.scene === "late.toml");
  assert.ok(!(await tab.until((report) => report.frame > first.frame + 10)).caught_up);
  await tab.press("9");

  await tab.click("File", "Export a figure…", "GIF", "3240 × 2160", "the last 20 s", "Confirm");
  await tab.settle();
  await tab.page.mouse.click(...(await tab.spot("Cancel export")));
  await tab.until((report) => report.notice === "The export was cancelled");
});
