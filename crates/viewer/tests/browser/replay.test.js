import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { MARKUP, browse, folder, generals, painted, pressAll } from "./harness.js";

generals("play expander expander --seed 1 --max-turns 200 --replay duel.json");

/** Writes the page of `replay`, and lets `use` drive it once it shows a board. */
function view(replay, use, { link = "", options = "", ...browserOptions } = {}) {
  generals(`view ${replay} --out page.html ${options}`.trim());
  const url = pathToFileURL(join(folder, "page.html")) + link;
  const useWhenReady = (page) => page.waitForSelector("#scoreboard td:nth-child(2):not(:empty)").then(() => use(page));
  return browse(url, useWhenReady, { offline: true, ...browserOptions });
}

async function copy(page) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.keyboard.press("c");
  return page.evaluate(async () => {
    let text = "";
    while (!text) text = await navigator.clipboard.readText();
    return text;
  });
}

const shown = (line) => generals(`show ${line}`).replaceAll(/^#.*\n/gm, "");
const turnOf = async (page) => Number(await page.inputValue("#turn"));
const pixels = (page) => painted(page).then(() => page.$eval("#board", (board) => board.toDataURL()));

test("scrubbing and fog show the engine's boards, and a copied position parses", () =>
  view("duel.json", async (page) => {
    for (const turn of [150, 3, 200, 64]) {
      await page.fill("#scrub", String(turn));
      assert.equal(await copy(page), shown(`duel.json --turn ${turn}`));
    }
    const truth = await pixels(page);
    await page.click("#fog >> text='b'");
    assert.notEqual(await pixels(page), truth);
    const position = await copy(page);
    assert.equal(position, shown("duel.json --turn 64 --seat b"));

    await page.click("#fog >> text='No fog'");
    writeFileSync(join(folder, "position.txt"), await copy(page));
    assert.match(generals("play passive passive --maps position.txt --max-turns 65"), /on turn 65/);
  }));

test("keys, buttons and charts move through the game", () =>
  view("duel.json", async (page) => {
    const moves = { ArrowRight: 1, "Shift+ArrowRight": 11, "]": 50, ArrowLeft: 49, "[": 0, End: 200, Home: 0 };
    for (const [key, turn] of Object.entries(moves)) {
      await page.keyboard.press(key);
      assert.equal(await turnOf(page), turn, key);
    }
    await page.click("#forward");
    assert.equal(await turnOf(page), 1);
    await page.click(".chart canvas");
    assert.ok(Math.abs((await turnOf(page)) - 100) < 10);
    await page.selectOption("#speed", "250×");
    await page.click("#play");
    await page.waitForURL(/#turn=200$/);
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  }));

test("a link names a turn and a fog, and a phone needs no scrolling sideways", () =>
  view(
    "duel.json",
    async (page) => {
      assert.equal(await copy(page), shown("duel.json --turn 120 --seat a"));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
    { link: "#turn=120&fog=a", viewport: { width: 360, height: 740 } },
  ));

test("human explains one of the league's replays", () => {
  copyFileSync(new URL("../../../arena/tests/fixtures/ffa.json.gz", import.meta.url), join(folder, "league.json.gz"));
  const use = async (page) => {
    assert.match(await page.textContent("#thinker"), /human would think as b/);
    assert.match(await page.textContent("#thought"), /Plans.*It would/s);
    assert.equal(await copy(page), shown("league.json.gz --turn 20"));
  };
  return view("league.json.gz", use, { link: "#turn=20", options: "--explain b" });
});

test("any agent's layers and arrows are drawn, and its markup stays text", () => {
  const replay = JSON.parse(readFileSync(join(folder, "duel.json")));
  const values = replay.start.army_grid.map((row, index) => row.map(() => index / 4));
  const step = [0, 1].map((column) => [0, column]);
  replay.players[0] = MARKUP;
  replay.turns[0].explanations = [
    {
      plan: MARKUP,
      rivals: [{ plan: "wait", value: -2.5 }],
      layers: [{ name: MARKUP, values }],
      arrows: [{ name: "threat", steps: [step] }],
      notes: [MARKUP],
      phases: [{ name: "search", micros: 1500 }],
      generals: [{ seat: 1, tile: [3, 4], probability: 0.25 }],
    },
  ];
  writeFileSync(join(folder, "explained.json"), JSON.stringify(replay));
  return view("explained.json", async (page) => {
    const pictures = [await pixels(page)];
    await page.click("#layers button >> nth=1");
    pictures.push(await pixels(page));
    await page.click("#arrows button");
    pictures.push(await pixels(page));
    assert.equal(new Set(pictures).size, 3);

    const { height } = await page.locator("#board").boundingBox();
    await page.hover("#board", { position: { x: 5, y: (2.5 * height) / values.length } });
    assert.ok((await page.textContent("#caption")).endsWith(`${MARKUP}: 0.5`));
    assert.match(await page.textContent("#thought"), /wait-2.5.*b is at \(3, 4\): 25%.*search1.5 ms/s);
    for (const part of ["#title", "#scoreboard", "#thinker", "#layers", "#thought .bars", "#thought .notes"]) {
      assert.ok((await page.textContent(part)).includes(MARKUP), part);
    }
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a 2v2 names its winning team, and shows chat as text to the team that heard it", () => {
  generals("play hunter passive --variant 2v2 --replay teams.json");
  const replay = JSON.parse(readFileSync(join(folder, "teams.json")));
  replay.turns[0].team = [
    { from: 0, text: MARKUP },
    { from: 3, ping: [1, 2] },
  ];
  writeFileSync(join(folder, "teams.json"), JSON.stringify(replay));
  return view("teams.json", async (page) => {
    assert.match(await page.textContent("#result"), /^hunter & hunter \(a, b\) win by/);
    assert.deepEqual(await page.locator("#chat li").allTextContents(), [`a: ${MARKUP}`, "d pings (1, 2)"]);
    assert.equal(await page.locator("img").count(), 0);
    await pressAll(page, "f", "f", "f");
    await painted(page);
    assert.deepEqual(await page.locator("#chat li").allTextContents(), ["d pings (1, 2)"]);
  });
});

test("sixteen seats in teams on the largest board", () => {
  const rows = Array.from({ length: 64 }, () => Array(64).fill("."));
  [..."abcdefghijklmnop"].forEach((seat, index) => (rows[4 * index][(12 * index) % 64] = `${seat}G20`));
  const grid = (value) => rows.map((row) => row.map(value));
  const replay = JSON.parse(readFileSync(join(folder, "duel.json")));
  Object.assign(replay, {
    players: Array(16).fill("still"),
    teams: Array.from({ length: 16 }, (_, seat) => seat % 8),
    result: null,
    start: {
      type_grid: grid((word) => (word === "." ? 1 : 4)),
      owner_grid: grid((word) => (word === "." ? 0 : word.charCodeAt(0) - 96)),
      army_grid: grid((word) => Number(word.slice(2))),
    },
    turns: Array(60).fill({ actions: Array(16).fill([1, 0, 0, 0, 0]), checksum: 0 }),
  });
  writeFileSync(join(folder, "largest.json"), JSON.stringify(replay));
  const use = async (page) => {
    assert.equal(await copy(page), shown("largest.json --turn 55 --seat p"));
    const width = () => page.$eval("#board", (board) => board.width);
    const fitted = await width();
    await pressAll(page, "+", "+");
    assert.ok((await width()) > fitted);
  };
  return view("largest.json", use, { link: "#turn=55&fog=p" });
});

test("a game of 50,000 turns opens, and ends as the engine says", () => {
  generals("play random passive --max-turns 50000 --seed 1 --replay long.json");
  return view("long.json", async (page) => {
    await page.keyboard.press("End");
    assert.equal(await turnOf(page), 50_000);
    assert.equal(await copy(page), shown("long.json"));
  });
});
