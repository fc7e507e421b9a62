// The tests run the `generals` program that GENERALS names, in the browser that CHROMIUM names or the one on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** Only a failure waits this long. */
export const PATIENCE_MILLIS = 120_000;
export const MARKUP = "</script><img src=x onerror=alert(1)>";
export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };
export const program = process.env.GENERALS ?? assert.fail("set GENERALS to the path of the generals program");
export const folder = mkdtempSync(join(tmpdir(), "generals-"));
/** A promise, made when the first page is opened. */
let launched;

after(async () => {
  await (await launched)?.close();
  rmSync(folder, { recursive: true });
});

export function onPath(name) {
  const places = process.env.PATH.split(delimiter).map((directory) => join(directory, name));
  return places.find(existsSync) ?? assert.fail(`there is no ${name}`);
}

/** Runs the program to its end, and returns its output. */
export function generals(line) {
  return execFileSync(program, line.split(" "), { cwd: folder, encoding: "utf8" });
}

export const read = (name) => readFileSync(join(folder, name), "utf8");
export const write = (name, text) => writeFileSync(join(folder, name), text);

/**
 * Opens `url`, and lets `use` drive the page. An error in the console fails the test, unless it is `expectedError`.
 * `prepare` runs in the page before its own scripts.
 */
export async function browse(url, use, { prepare, expectedError, ...options } = {}) {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  launched ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const page = await (await launched).newPage(options);
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MILLIS);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.stack));
  try {
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
  }
  const unexpected = errors.filter((error) => !expectedError?.test(error));
  assert.deepEqual(unexpected, []);
}

/** Waits until what has been asked for is drawn. */
export function painted(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function pressAll(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const textOf = (page, selector) => painted(page).then(() => page.textContent(selector));
export const textsOf = (page, selector) => painted(page).then(() => page.locator(selector).allTextContents());

/** The scoreboard's rows below its heading, with a bar between cells. */
export async function scoresOn(page) {
  await painted(page);
  const lines = (rows) => rows.slice(1).map(({ cells }) => [...cells].map((cell) => cell.textContent).join("|"));
  return page.$$eval("#scoreboard tr:not(.fate)", lines);
}

/** Whether all of each of `selectors` is on the screen, without scrolling. */
export async function areInSight(page, ...selectors) {
  await painted(page);
  const isInSight = (part) => {
    const { top, bottom, left, right } = part.getBoundingClientRect();
    const isUncovered = part.contains(document.elementFromPoint((left + right) / 2, bottom - 2));
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth && isUncovered;
  };
  return (await Promise.all(selectors.map((selector) => page.$eval(selector, isInSight)))).every(Boolean);
}

/** Where on the screen the middle of a tile is, on a board of so many `columns`. */
export async function placeOf(page, columns, row, column) {
  const { x, y, width } = await page.locator("#board").boundingBox();
  return [x + ((column + 0.5) * width) / columns, y + ((row + 0.5) * width) / columns];
}
