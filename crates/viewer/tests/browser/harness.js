// The tests run the `generals` program that GENERALS names, in the browser that CHROMIUM names or the one on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

/** Only a failure waits this long. */
const PATIENCE_MILLIS = 120_000;
const program = process.env.GENERALS ?? assert.fail("set GENERALS to the path of the generals program");

export const MARKUP = "</script><img src=x onerror=alert(1)>";
export const folder = mkdtempSync(join(tmpdir(), "generals-"));
let browser;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("there is no chromium");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs the program to its end, and returns its output. */
export function generals(line) {
  return execFileSync(program, line.split(" "), { cwd: folder, encoding: "utf8" });
}

/** Starts `generals serve` for the length of `test`. Returns a function that waits for a line of its output. */
export function serve(test, ...parameters) {
  const options = { cwd: folder, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(program, ["serve", "--no-open", "--no-deadline", ...parameters], options);
  test.after(() => server.kill());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  return async (pattern) => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (pattern.test(line.value)) return line.value.match(pattern)[0];
    }
    assert.fail(`the server never printed ${pattern}`);
  };
}

/** Opens `url`, and lets `use` drive the page. An error in the console fails the test. */
export async function browse(url, use, options = {}) {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MILLIS);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.stack));
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

/** Waits until what has been asked for is drawn. */
export function painted(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function pressAll(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
