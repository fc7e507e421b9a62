// What the tests of the replay's page share.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { browse, folder, generals, painted, read, write } from "./harness.js";

export const urlOf = (name) => String(pathToFileURL(join(folder, name)));
export const ready = (page) => page.waitForSelector("#scoreboard td:nth-child(2):not(:empty)");

/** Writes the page of `replay`, and lets `use` drive it once it shows a board. */
export function view(replay, use, { link = "", options = "", ...browserOptions } = {}) {
  generals(`view ${replay} --out page.html ${options}`.trim());
  return browse(urlOf("page.html") + link, (page) => ready(page).then(() => use(page)), {
    offline: true,
    ...browserOptions,
  });
}

/** Saves the replay `from` as `to`, once `change` has been at it. */
export function edit(from, to, change) {
  const replay = JSON.parse(read(from));
  change(replay);
  write(to, JSON.stringify(replay));
}

/** The position that the page hands to the clipboard. */
export async function copy(page) {
  await page.evaluate(() => {
    window.copied = new Promise((done) => (navigator.clipboard.writeText = async (text) => done(text)));
  });
  await page.keyboard.press("c");
  return page.evaluate(() => window.copied);
}

export const shown = (line) => generals(`show ${line}`).replace(/^# a [^]*/m, "");
export const turnOf = async (page) => Number(await page.inputValue("#turn"));
export const pixels = (page) => painted(page).then(() => page.$eval("#board", (board) => board.toDataURL()));
export const chartOf = (page, title) => page.locator(`.chart:has(h2:text-is('${title}')) canvas`);
