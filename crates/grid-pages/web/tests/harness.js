// A scratch folder in which to run our binaries, and a browser in which to open what they write.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const BINARIES = path.resolve(
  process.env.GRIDLAB_BIN ?? fileURLToPath(new URL("../../../../target/debug", import.meta.url)),
);

export const LAPTOP = { viewport: { width: 1366, height: 620 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 390, height: 664 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

/** The tests run in Firefox if FIREFOX names its program, and otherwise in Chromium. */
const IS_FIREFOX = Boolean(process.env.FIREFOX);

function launch() {
  const name = process.env.FIREFOX || (process.env.CHROMIUM ?? "chromium");
  const places = process.env.PATH.split(path.delimiter).map((folder) => path.resolve(folder, name));
  const found = places.find((place) => fs.existsSync(place));
  if (!found) throw new Error(`${name} is not on the path; set CHROMIUM to a browser's program`);
  // This channel drives an ordinary Firefox, through WebDriver BiDi.
  return IS_FIREFOX
    ? firefox.launch({ executablePath: found, channel: "moz-firefox" })
    : chromium.launch({ executablePath: found });
}

export class Lab {
  /** Unless it `isTimed`, its pages have a clock that a test can put forward. */
  static async start({ isTimed = false } = {}) {
    const lab = new Lab();
    lab.isTimed = isTimed;
    lab.folder = fs.mkdtempSync(path.join(os.tmpdir(), "gridlab-"));
    lab.browser = await launch();
    /** Errors of the pages' scripts, and attempts to load anything. */
    lab.faults = [];
    return lab;
  }

  async stop() {
    await this.browser.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** Runs words without blanks, and then any `more`. Status 1, for an illegal answer, is no failure. */
  run(line, ...more) {
    const [program, ...words] = line.split(" ");
    const env = { ...process.env, PATH: BINARIES + path.delimiter + process.env.PATH };
    const ran = spawnSync(program, [...words, ...more], {
      cwd: this.folder,
      env,
      encoding: "utf8",
      maxBuffer: 1 << 30,
    });
    if (ran.status !== 0 && ran.status !== 1) throw new Error(`${line}: ${ran.error ?? ran.stderr}`);
    return ran;
  }

  json(line) {
    return JSON.parse(this.run(`${line} --json`).stdout);
  }

  /** Writes `NAME.in`, our answer `NAME.out` and their page `NAME.html`. */
  solve(name, problem, shape, effort) {
    this.write(`${name}.in`, this.run(`gridlab gen ${problem} --seed 1 ${shape}`).stdout);
    this.write(`${name}.out`, this.run(`${problem} ${name}.in --effort ${effort}`).stdout);
    this.run(`gridlab vis ${problem} ${name}.in ${name}.out -o ${name}.html`);
  }

  async open(name, device = LAPTOP, hash = "", prepare = undefined) {
    const page = await (await this.browser.newContext(device)).newPage();
    if (!this.isTimed) await page.clock.install();
    if (prepare) await page.addInitScript(prepare);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("request", (request) => request.isNavigationRequest() || this.faults.push(request.url()));
    await page.goto(pathToFileURL(this.path(name)) + hash);
    await page
      .locator(prepare ? "body" : "canvas, #cases")
      .first()
      .waitFor();
    await drawn(page);
    return page;
  }

  /** Closes all pages, and throws if any had a fault. */
  async closePages() {
    await Promise.all(this.browser.contexts().map((context) => context.close()));
    if (this.faults.length > 0) throw new Error(this.faults.splice(0).join("\n"));
  }
}

/** Waits until what is pending has been drawn. */
export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function type(viewer, field, value) {
  const input = viewer.locator(`[name=${field}]`);
  await input.press("ControlOrMeta+a");
  await input.pressSequentially(`${value}\n`);
}

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export const textOf = (viewer, part) => viewer.locator(part).textContent();
export const stepOf = async (viewer) => Number(await viewer.locator("[name=slider]").inputValue());
export const pixelsOf = (viewer) => viewer.locator("canvas").evaluate((canvas) => canvas.toDataURL());

/** The row, the column and the zoom that the address holds, once it has caught up. */
export async function viewOf(page) {
  await page.clock.runFor(200);
  return new URLSearchParams(new URL(page.url()).hash.slice(1)).get("view").split(",").map(Number);
}

/** The page's pixel at the middle of the area inside the rulers, where the view's centre is. */
export async function centreOf(viewer) {
  const { x, y, width, height } = await viewer.locator("canvas").boundingBox();
  return { x: x + (width + 34) / 2, y: y + (height + 18) / 2 };
}

export const figureOf = (page, name) => textOf(page, `.figures div:has(dt:text-is("${name}")) dd`);

/** Opens the page of a run or a comparison at one of its cases. */
export async function openCase(lab, name, key, device = LAPTOP) {
  const page = await lab.open(name, device, `#case=${key}`);
  await page.locator("canvas").last().waitFor();
  await drawn(page);
  return page;
}
