// Drives target/dist/steerlab.html in headless Chromium. Set CHROMIUM if that is not on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, CDPSession, Frame, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

/**
 * @typedef {[number, number]} Point
 * @typedef {object} Report
 * @property {number} frame
 * @property {boolean} caught_up
 * @property {string} scene
 * @property {number} step
 * @property {number} end
 * @property {number} hash
 * @property {number | null} diverged
 * @property {number} seconds_a_step
 * @property {boolean} paused
 * @property {Point} target
 * @property {{ id: number, position: Point, force: Point } | null} selected
 * @property {string[]} differences
 * @property {number | null} page
 * @property {string | null} phase
 * @property {number | null} held
 * @property {[string, number | null][] | null} marks
 * @property {string | null} notice
 * @property {Point} origin
 * @property {number} scale
 * @property {Record<string, unknown>} values
 * @property {Record<string, [number, number, number, number]>} spots
 */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE_FILE = join(ROOT, "target/dist/steerlab.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;
/** Only a hang takes this long, however busy the machine is. */
const MILLISECONDS_OF_PATIENCE = 90_000;

/** @type {Browser} */
let browser;
/** For downloads and other files of the tests. */
export const scratch = mkdtempSync(join(tmpdir(), "steerlab-"));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
}

export function useBrowser() {
  before(async () => {
    browser = await launch();
  });
  after(async () => {
    await browser.close();
    rmSync(scratch, { recursive: true });
  });
}

/**
 * A browser of its own, with nothing stored. Its test fails on any error in a console, and on any
 * request but for a page that was opened.
 * @param {TestContext} test
 * @param {BrowserContextOptions} options
 */
export async function newVisitor(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(MILLISECONDS_OF_PATIENCE);
  /** @type {string[]} */
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => request.isNavigationRequest() || faults.push(`request: ${request.url()}`));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/**
 * @param {TestContext} test
 * @param {string} address
 * @param {BrowserContextOptions} options
 */
export async function visit(test, address = PAGE, options = {}) {
  const context = await newVisitor(test, options);
  return Tab.open(await context.newPage(), address);
}

export class Tab {
  /**
   * @param {Page} page
   * @param {Frame} frame which holds the app, at the top left of the page
   */
  constructor(page, frame = page.mainFrame()) {
    this.page = page;
    this.frame = frame;
    this.pixelRatio = 1;
    /** @type {CDPSession | null} */
    this.touchscreen = null;
    // Playwright takes a moment to begin listening, and would miss a chooser that opens at once.
    page.on("filechooser", () => {});
  }

  /**
   * @param {Page} page
   * @param {string} address
   */
  static async open(page, address) {
    await page.goto(address);
    return new Tab(page).started();
  }

  async started() {
    await this.frame.locator("#cover").waitFor({ state: "hidden" });
    this.pixelRatio = await this.frame.evaluate("devicePixelRatio");
    await this.settle();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** @returns {Promise<Report>} */
  report() {
    return this.frame.evaluate("window.steerlab.report()");
  }

  /** @param {(report: Report) => unknown} holds */
  async until(holds) {
    const end = Date.now() + MILLISECONDS_OF_PATIENCE;
    for (;;) {
      const report = await this.report();
      if (holds(report)) {
        return report;
      }
      const { scene, step, notice } = report;
      assert.ok(Date.now() < end, `never: ${holds} in ${JSON.stringify({ scene, step, notice })}`);
      await sleep(20);
    }
  }

  /** Until what was just done shows on the screen. */
  async settle() {
    const { frame } = await this.report();
    return this.until((report) => report.frame > frame + 2 && report.caught_up);
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
    return this.report();
  }

  /**
   * @param {string} name of a control
   * @param {number} along from 0 at its left to 1 at its right
   * @returns {Promise<Point>} in CSS pixels
   */
  async spot(name, along = 0.5) {
    const { spots } = await this.report();
    assert.ok(name in spots, `no ${name} among ${Object.keys(spots).join(", ")}`);
    const [left, top, right, bottom] = spots[name];
    return [(left + (right - left) * along) / this.pixelRatio, (top + bottom) / 2 / this.pixelRatio];
  }

  /**
   * @param {Point} point of the world
   * @returns {Promise<Point>} in CSS pixels
   */
  async onStage(point) {
    return this.placeOf(point, await this.report());
  }

  /**
   * @param {Point} point of the world
   * @param {Report} report
   * @returns {Point} in CSS pixels
   */
  placeOf([x, y], { origin, scale }) {
    return [(origin[0] + x * scale) / this.pixelRatio, (origin[1] + y * scale) / this.pixelRatio];
  }

  /** @param {Point} place */
  async clickAt(place) {
    await this.page.mouse.click(...place);
    return this.settle();
  }

  /** @param {string[]} names */
  async click(...names) {
    for (const name of names) {
      await this.clickAt(await this.spot(name));
    }
    return this.report();
  }

  /** @param {Point[][]} moments each with the place of every finger, in CSS pixels */
  async touch(...moments) {
    this.touchscreen ??= await this.page.context().newCDPSession(this.page);
    for (const [index, places] of moments.entries()) {
      const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
      await this.touchscreen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
      if (index > 0) {
        await this.settle();
      }
    }
    await this.touchscreen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return this.settle();
  }

  /** @param {string[]} names */
  async tap(...names) {
    for (const name of names) {
      await this.page.touchscreen.tap(...(await this.spot(name)));
      await this.settle();
    }
    return this.report();
  }

  /** @param {Record<string, string | Buffer>} files by name */
  async upload(files) {
    const choosing = this.page.waitForEvent("filechooser");
    await this.page.keyboard.press("Control+o");
    const chosen = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    }));
    await (await choosing).setFiles(chosen);
  }

  /**
   * @param {() => Promise<unknown>} cause
   * @returns {Promise<string>} the path of what was downloaded
   */
  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    const path = join(scratch, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /**
   * Through an entry of the File menu.
   * @param {string} entry
   * @param {string} name
   */
  saveAs(entry, name) {
    return this.download(async () => {
      await this.click("File", entry);
      await this.page.keyboard.type(name);
      await this.page.keyboard.press("Enter");
    });
  }
}
