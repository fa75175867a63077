// What a step costs in the browser against one thread of the desktop program, and the largest flock that
// keeps up. Run `node tests/bench.js PROGRAM` with a release build; docs/performance.md has the figures.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PAGE, ROOT, Tab, launch, scratch } from "./driver.js";

const ROUNDS = 5;
const STEPS = 300;
const STEPS_A_SECOND = 60;
/** The benchmark's world has this side for one boid, and keeps its density. */
const SIDE_FOR_ONE = 19.817;

/** @param {number} count */
function flockOf(count) {
  const side = SIDE_FOR_ONE * Math.sqrt(count);
  const benchmark = readFileSync(join(ROOT, "assets/benchmark.toml"), "utf8");
  return benchmark.replace(/size = .*/, `size = [${side}, ${side}]`).replace(/count = .*/, `count = ${count}`);
}

/** @param {number[]} numbers */
function median(numbers) {
  return [...numbers].sort((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

let opened = 0;

/**
 * @param {Tab} tab
 * @param {Record<string, string>} files with the scene as `scene`
 */
async function runInBrowser(tab, { scene, ...others }) {
  opened += 1;
  const name = `${opened}.toml`;
  await tab.upload({ [name]: scene, ...others });
  const first = await tab.until((report) => report.scene === name && report.caught_up && report.step > 10);
  const began = performance.now();
  const costs = [];
  let report = first;
  while (report.step < STEPS) {
    await sleep(100);
    report = await tab.report();
    costs.push(report.seconds_a_step);
  }
  const stepsASecond = (report.step - first.step) / ((performance.now() - began) / 1000);
  return { secondsAStep: median(costs), stepsASecond };
}

/** @param {string} scene a path, or a bundled name */
function secondsAStepOnDesktop(scene) {
  /** @param {number} steps */
  const secondsFor = (steps) => {
    const began = performance.now();
    const options = ["--steps", `${steps}`, "--every", `${2 * STEPS}`, "--threads", "1"];
    execFileSync(process.argv[2], ["run", scene, ...options], { stdio: "ignore" });
    return (performance.now() - began) / 1000;
  };
  return (secondsFor(STEPS) - secondsFor(0)) / STEPS;
}

const browser = await launch();
const tab = await Tab.open(await browser.newPage({ viewport: { width: 720, height: 480 } }), PAGE);
/** @param {string} name */
const bundled = (name) => readFileSync(join(ROOT, "scenes", name), "utf8");
writeFileSync(join(scratch, "flock.toml"), flockOf(10_000));
const scripts = ["separation", "cohesion", "alignment"].map((name) => [`${name}.rhai`, bundled(`scripts/${name}.rhai`)]);
const cases = {
  [join(scratch, "flock.toml")]: { scene: flockOf(10_000) },
  "script-flock": { scene: bundled("script-flock.toml"), ...Object.fromEntries(scripts) },
};
for (const [scene, files] of Object.entries(cases)) {
  const inBrowser = [];
  const onDesktop = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    inBrowser.push((await runInBrowser(tab, files)).secondsAStep * 1000);
    // The software renderer would take a core from the desktop program.
    await tab.page.goto("about:blank");
    onDesktop.push(secondsAStepOnDesktop(scene) * 1000);
    await Tab.open(tab.page, PAGE);
  }
  const [web, native] = [median(inBrowser), median(onDesktop)];
  console.log(`${scene}: ${web.toFixed(2)} ms against ${native.toFixed(2)} ms, ${(web / native).toFixed(2)} times`);
}
for (const count of [10_000, 20_000, 30_000, 40_000, 50_000]) {
  const { stepsASecond } = await runInBrowser(tab, { scene: flockOf(count) });
  console.log(`${count} boids: ${stepsASecond.toFixed(1)} steps a second, of ${STEPS_A_SECOND}`);
}
await browser.close();
rmSync(scratch, { recursive: true });
