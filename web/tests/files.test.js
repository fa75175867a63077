// Uploads, downloads, links, saved pages and what is kept over a reload.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { PAGE, ROOT, Tab, scratch, useBrowser, visit } from "./driver.js";

useBrowser();

const DESKTOP = process.env.STEERLAB ?? join(ROOT, "target/debug/steerlab");
const SHIP = `[[group]]
name = "ship"
behaviour = [{ kind = "script", file = "scripts/push.rhai" }]
`;
const PUSH = "fn steer(me, world) { vec(12, 0) }";
const SLIDER = "car.arrive.slowing_radius";

/** @param {Tab} tab */
async function placeRock(tab) {
  await tab.press("e");
  await tab.click("Rock");
  await tab.clickAt(await tab.onStage([300, 200]));
  const { values } = await tab.press("Escape", "e");
  assert.ok(Object.keys(values).some((address) => address.startsWith("obstacle")));
  return values;
}

test("recordings made on the desktop give their hashes", async (t) => {
  const tab = await visit(t, PAGE, { viewport: { width: 760, height: 500 } });
  const folder = join(ROOT, "tests/recordings");
  for (const line of readFileSync(join(folder, "hashes.txt"), "utf8").trim().split("\n")) {
    const [name, step, hash] = line.split(" ");
    await tab.upload({ [name]: readFileSync(join(folder, name)) });
    await tab.until((report) => report.scene === name);
    const { end } = await tab.press(" ");
    assert.equal(end, Number(step), name);
    const report = await tab.clickAt(await tab.spot("timeline", 0.999));
    assert.deepEqual([report.step, report.hash, report.diverged], [Number(step), Number(hash), null], name);
  }
});

test("a scene comes in with its script, and its recording, table and figures go out", async (t) => {
  const tab = await visit(t);
  await tab.upload({ "ship.toml": SHIP, "push.rhai": PUSH });
  await tab.until((report) => report.scene === "ship.toml" && report.caught_up && report.step > 20);
  const { end, selected } = await tab.press(" ");
  assert.deepEqual(selected?.force, [12, 0]);

  const table = readFileSync(await tab.saveAs("Export CSV…", "run"), "utf8");
  assert.equal(table.trim().split("\n").length, end + 2);
  const recording = await tab.saveAs("Save a recording…", "run");
  assert.equal(execFileSync(DESKTOP, ["run", recording]).toString(), table.replace("\uFEFF", ""));

  const beginnings = { svg: "<svg", png: "\x89PNG", gif: "GIF89a" };
  for (const [extension, beginning] of Object.entries(beginnings)) {
    const figure = readFileSync(await tab.saveAs("Export a figure…", `ship.${extension}`), "latin1");
    assert.ok(figure.slice(0, 100).includes(beginning), extension);
  }
  const scene = await tab.download(() => tab.press("Control+s"));
  assert.ok(readFileSync(scene, "utf8").includes(PUSH));
});

test("a dropped folder opens its lesson, and a wrong file is named for what it is", async (t) => {
  const folder = join(scratch, "week 3");
  mkdirSync(join(folder, "scripts"), { recursive: true });
  writeFileSync(join(folder, "a.toml"), SHIP);
  writeFileSync(join(folder, "scripts/push.rhai"), PUSH);
  writeFileSync(join(folder, "lesson.toml"), '[[page]]\ntitle = "Ships"\nscene = "a.toml"\n');
  writeFileSync(join(scratch, "slides.pdf"), "%PDF-1.7\n\0\0");

  const tab = await visit(t);
  const system = await tab.page.context().newCDPSession(tab.page);
  /** @param {string} path */
  const drop = async (path) => {
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await system.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files: [path], dragOperationsMask: 1 } });
    }
  };
  await drop(join(scratch, "slides.pdf"));
  await tab.until((report) => report.notice?.includes("slides.pdf"));
  await drop(folder);
  await tab.until((report) => report.page === 1 && report.selected?.force[0] === 12);
});

test("a link and a saved page carry the changed scene to someone else", async (t) => {
  const teacher = await visit(t, `${PAGE}#script-orbit`, { permissions: ["clipboard-read"] });
  const built = await placeRock(teacher);
  await teacher.click("File", "Copy a link");
  const link = await teacher.page.evaluate(() => navigator.clipboard.readText());
  const savedPage = await teacher.download(() => teacher.click("File", "Save as a web page"));

  for (const address of [link, pathToFileURL(savedPage).href]) {
    const student = await visit(t, address);
    assert.deepEqual((await student.report()).values, { ...built, "moon.orbit.file": "" });
    await student.reload();
    assert.equal((await student.report()).scene, "script-orbit.toml");
    await student.page.close();
  }

  await teacher.press("1");
  await teacher.upload({ "saved.html": readFileSync(savedPage) });
  await teacher.until((report) => report.scene === "script-orbit.toml");
  await teacher.press("1", "Control+v");
  await teacher.until((report) => report.scene === "script-orbit.toml");
});

test("a link's text stays text, in the page and in a copy of it", async (t) => {
  const markup = '</script></title>"><img src=x onerror="window.ran = true">';
  const name = '"><img src=x onerror="window.ran = true">.toml';
  const contents = { format: 1, open: name, texts: { [name]: `title = '${markup}'\n[[group]]` } };
  const tab = await visit(t, `${PAGE}#data=${deflateSync(JSON.stringify(contents)).toString("base64url")}`);
  assert.equal((await tab.report()).scene, name);
  const savedPage = await tab.download(() => tab.click("File", "Save as a web page"));
  const copy = await visit(t, pathToFileURL(savedPage).href);
  assert.equal((await copy.report()).scene, name);

  await tab.page.goto(`${PAGE}#${markup}`);
  await tab.until((report) => report.notice?.startsWith("The link does not open"));
  for (const { page } of [tab, copy]) {
    assert.deepEqual(await page.evaluate("[window.ran, document.images.length]"), [undefined, 0]);
  }
});

test("settings and unsaved work outlive a reload, and a closed tab's work is offered in the next", async (t) => {
  const tab = await visit(t, `${PAGE}#arrive`);
  await tab.clickAt(await tab.spot(SLIDER, 0.9));
  const built = await placeRock(tab);
  const { spots } = await tab.press("+");
  await tab.reload();
  const reloaded = await tab.report();
  assert.deepEqual([reloaded.scene, reloaded.values, reloaded.spots.File], ["arrive", built, spots.File]);

  const beside = await Tab.open(await tab.page.context().newPage(), PAGE);
  assert.ok(!("recover arrive" in (await beside.report()).spots));
  await tab.page.close();
  await beside.reload();
  assert.deepEqual((await beside.click("recover arrive")).values, built);
});

test("a task is done from a link, handed in as one file, and marked there and on the desktop", async (t) => {
  const tab = await visit(t, `${PAGE}#task-park`);
  await tab.until((report) => report.held === 1);
  await tab.click(`${SLIDER}:value`);
  await tab.page.keyboard.type("220");
  await tab.press("Enter");
  await tab.until((report) => report.held === 2);
  const handIn = await tab.download(async () => {
    await tab.click("Hand in");
    await tab.press("Enter");
  });
  assert.match(execFileSync(DESKTOP, ["check", handIn, "--task", "task-park"]).toString(), /\.toml,2,holds,/);

  const honest = readFileSync(handIn, "utf8");
  const cheat = honest.replace("= 220", "= 60").replace("max_force = 150", "max_force = 5000");
  await tab.click("Lessons", "task-park", "Lessons", "Mark hand-ins…");
  await tab.upload({ "al.toml": honest, "bo.txt": cheat });
  const { marks } = await tab.until((report) => report.marks?.every(([, held]) => held !== null));
  assert.deepEqual(marks, [
    ["al.toml", 2],
    ["bo.txt", 1],
  ]);
});
