import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MARKUP, browse, folder, generals, painted, pressAll, serve } from "./harness.js";

const [UP, DOWN, LEFT, RIGHT] = [0, 1, 2, 3];
const PASS = 1;
const POSITION = `
  aG200 .  .  .  .  .  .  .
  .     M  .  .  .  .  .  .
  .     .  .  .  .  .  .  bG1`;

/** Seats a person at `POSITION`, with the page's timers stopped so that no turn ends while `give` gives orders. */
async function playByHand(t, parameters, give, afterwards = async () => {}) {
  writeFileSync(join(folder, "start.txt"), POSITION);
  const line = serve(t, ...parameters, "--maps", "start.txt", "--pace", "30", "--replay", "game.json");
  await browse(await line(/http.*\/play.*/), async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.click("#start");
    await page.waitForSelector("#curtain", { state: "hidden" });
    await page.clock.runFor(20);
    await give(page);
    await page.clock.resume();
    await page.waitForSelector("#replay");
    await afterwards(page);
  });
  await line(/Saved/);
  const { turns } = JSON.parse(readFileSync(join(folder, "game.json")));
  return turns.map(({ actions }) => actions[0]).filter(([kind]) => kind !== PASS);
}

test("moves by keyboard against the bot reach the engine", async (t) => {
  const played = await playByHand(t, ["person", "human", "--max-turns", "12"], async (page) => {
    await pressAll(page, "s", "s", "q");
    // The edge and the mountain each swallow a key.
    await pressAll(page, "w", "d", "s", "ArrowRight", "z", "s", "s", "e", "d", "ArrowUp", "a");
  });
  const expected = [
    [0, 0, 0, RIGHT, 0],
    [0, 0, 1, RIGHT, 0],
    [0, 0, 2, DOWN, 1],
    [0, 1, 2, RIGHT, 0],
    [0, 1, 3, UP, 0],
    [0, 0, 3, LEFT, 0],
  ];
  assert.deepEqual(played, expected);
  assert.match(generals("show game.json --turn 3"), /^\. +M +a99 /m);
});

test("clicks move, and a castle is built", async (t) => {
  const parameters = ["person", "passive", "--variant", "castles", "--max-turns", "6"];
  const played = await playByHand(t, parameters, async (page) => {
    const { x, y, width } = await page.locator("#board").boundingBox();
    const click = (row, column) => page.mouse.click(x + ((column + 0.5) * width) / 8, y + ((row + 0.5) * width) / 8);
    await click(0, 0);
    await click(1, 0);
    await page.keyboard.press("b");
  });
  assert.deepEqual(played, [
    [0, 0, 0, DOWN, 1],
    [2, 1, 0, 0, 0],
  ]);
  assert.match(generals("show game.json --turn 2"), /^aC54 /m);
});

test("a win leads to the replay, and markup in a name stays text", async (t) => {
  const walk = (page) => pressAll(page, ..."ssddddddd");
  await playByHand(t, [`person:${MARKUP}`, "passive"], walk, async (page) => {
    await painted(page);
    assert.equal(await page.textContent("#headline"), "Victory");
    assert.ok((await page.textContent("#detail")).startsWith(MARKUP));
    assert.equal(await page.locator("img").count(), 0);
    await page.click("#replay");
    await page.waitForSelector("#result:has-text('wins by general capture on turn 9')");
  });
});
