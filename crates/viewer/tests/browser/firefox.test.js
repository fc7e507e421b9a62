// Playwright needs its own build of Firefox, so Puppeteer drives the ordinary one that FIREFOX names, or the PATH has.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { PATIENCE_MILLIS, generals, onPath, pressAll, scoresOn } from "./harness.js";
import { DUEL, WINNING_PATH, serve } from "./hosting.js";
import { copy, pixels, ready, shown, urlOf } from "./viewing.js";

let browser;

before(async () => {
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox"),
    // The pages are files or at an address, so no name need be looked up.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.connectivity-service.enabled": false },
    timeout: PATIENCE_MILLIS,
  });
});

after(() => browser?.close());

async function browse(url, use) {
  const [page, errors] = [await browser.newPage(), []];
  page.setDefaultTimeout(PATIENCE_MILLIS);
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(errors, []);
}

test("Firefox shows a replay's boards, fog and heat", () => {
  generals("play human expander --seed 1 --max-turns 60 --explain --replay duel.json");
  generals("view duel.json --out page.html");
  return browse(`${urlOf("page.html")}#turn=50`, async (page) => {
    await ready(page);
    const pictures = [await pixels(page)];
    for (const key of ["ArrowRight", "f", "l"]) {
      await page.keyboard.press(key);
      pictures.push(await pixels(page));
    }
    assert.equal(new Set(pictures).size, 4);
    assert.equal(await copy(page), shown("duel.json --turn 51 --seat a"));
  });
});

test("Firefox wins a game, and opens its replay", async (t) => {
  const line = serve(t, ["person", "passive", "--max-turns", "50000"], DUEL);
  await browse(await line(/http.*\/play.*/), async (page) => {
    await page.locator("#start").click();
    await page.waitForSelector("#board", { visible: true });
    await pressAll(page, ...WINNING_PATH);
    await page.waitForSelector("#replay", { visible: true });
    assert.match((await scoresOn(page))[0], /^aperson\|10\|\d+\|1st/);
    await page.click("#replay");
    await page.waitForSelector("#result ::-p-text(wins by general capture)");
  });
});
