import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  MARKUP,
  PHONE,
  areInSight,
  folder,
  generals,
  painted,
  read,
  scoresOn,
  textOf,
  textsOf,
  write,
} from "./harness.js";
import { copy, edit, pixels, ready, shown, view } from "./viewing.js";

generals("play expander expander --seed 1 --max-turns 20 --replay duel.json");
edit("duel.json", "both.json", ({ turns }) => (turns[0].explanations = [{ plan: "attack" }, { plan: "defend" }]));
edit("duel.json", "first.json", ({ turns }) => (turns[0].explanations = [{ plan: "attack" }]));

const arrowsOf = (names) => names.map((name) => ({ name, steps: [] }));

test("human explains one of the league's replays", () => {
  copyFileSync(new URL("../../../replay/tests/fixtures/ffa.json.gz", import.meta.url), join(folder, "league.json.gz"));
  const use = async (page) => {
    assert.match(await page.textContent("#thinker"), /human would think as b/);
    assert.match(await page.textContent("#thought"), /Plans.*It would/s);
    assert.equal(await copy(page), shown("league.json.gz --turn 20"));
  };
  return view("league.json.gz", use, { link: "#turn=20", options: "--explain b" });
});

test("any agent's layers and arrows are drawn, and its markup stays text", () => {
  const replay = JSON.parse(read("duel.json"));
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
  write("explained.json", JSON.stringify(replay));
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

test("the address names whose thoughts are on show", () =>
  view("both.json", async (page) => {
    await page.click("#minds >> text='b'");
    await page.waitForURL(/mind=b/);
    await page.reload();
    await ready(page);
    assert.equal(await textOf(page, "#thinker"), "What expander (b) thinks");
    assert.deepEqual(await textsOf(page, "#thought .name"), ["defend"]);
  }));

test("the seat that was asked about comes first", () => {
  const use = async (page) => assert.equal(await textOf(page, "#thinker"), "What human would think as b");
  return view("first.json", use, { options: "--explain b" });
});

test("the fog of a seat without thoughts shows nobody else's", () =>
  view("first.json", async (page) => {
    await page.click("#fog >> text='b'");
    assert.equal(await textOf(page, "#thought"), "This seat left no thoughts");
    await page.click("#fog >> text='No fog'");
    assert.deepEqual(await textsOf(page, "#thought .name"), ["attack"]);
  }));

test("the panel is the same however a turn was reached", () => {
  generals("play human expander --seed 1 --max-turns 90 --explain --replay thinking.json");
  return view("thinking.json", async (page) => {
    const panel = () =>
      painted(page).then(() => page.locator("#thought").evaluate((it) => new XMLSerializer().serializeToString(it)));
    for (const turn of [80, 90, 3, 55, 60]) await page.fill("#scrub", String(turn)).then(panel);
    const scrubbed = await panel();
    await page.waitForURL(/#turn=60/);
    await page.reload();
    await ready(page);
    assert.equal(await panel(), scrubbed);
  });
});

test("close and small values have the digits to tell them apart", () => {
  const rivals = Object.entries({ wait: 0.52312, flee: -0.000417 }).map(([plan, value]) => ({ plan, value }));
  edit("duel.json", "close.json", ({ turns }) => (turns[0].explanations = [{ plan: "go", value: 0.52341, rivals }]));
  return view("close.json", async (page) => {
    assert.deepEqual(await textsOf(page, "#thought .value"), ["0.5234", "0.5231", "-0.000417"]);
  });
});

test("eight seats have one colour for each plan, the heat of a chosen opponent, and places", () => {
  generals("play expander expander --variant ffa-8 --max-turns 30 --replay eight.json");
  const plans = [..."ABCDEFGHIJKL"];
  edit("eight.json", "eight.json", ({ start, turns }) => {
    const layer = (name, value) => ({ name, values: start.army_grid.map((row) => row.map(() => value)) });
    const layers = [layer("general of c", 1), layer("general of h", 2)];
    turns[0].explanations = [{ arrows: arrowsOf(plans), layers }, { arrows: arrowsOf(["L", "C"]) }];
  });
  const { placements } = JSON.parse(read("eight.json")).result;
  return view("eight.json", async (page) => {
    const pairs = (buttons) => buttons.map((button) => [button.textContent, button.firstChild.style.background]);
    const colours = async () => Object.fromEntries(await page.$$eval("#arrows button", pairs));
    const ofFirst = await colours();
    assert.equal(new Set(Object.values(ofFirst)).size, plans.length);

    await page.click("#layers >> text='general'");
    await page.hover("#board");
    assert.match(await textOf(page, "#caption"), /general of c, h: 3$/);
    await page.click("#opponents >> text='h'");
    await page.hover("#board");
    assert.match(await textOf(page, "#caption"), /general of h: 2$/);

    await page.click("#minds >> text='b'");
    await painted(page);
    assert.deepEqual(await colours(), { C: ofFirst.C, L: ofFirst.L });
    const places = (await scoresOn(page)).map((row) => parseInt(row.split("|").at(-1)));
    assert.deepEqual(places, placements);
  });
});

test("the plan and the notes are in sight with the board and the step buttons", async () => {
  const plans = [..."ABCDEFGHIJKL"];
  const rivals = plans.slice(1, 7).map((plan) => ({ plan, value: 0.4 }));
  const thought = { plan: "A", value: 0.5, rivals, arrows: arrowsOf(plans), notes: ["the first note"] };
  edit("duel.json", "busy.json", ({ turns }) => (turns[0].explanations = [thought]));
  const use = async (page) =>
    assert.ok(await areInSight(page, "#board", "#forward", "#thought .name.chosen", "#thought .notes li"));
  for (const screen of [
    { viewport: { width: 1366, height: 650 } },
    { viewport: { width: 1000, height: 650 } },
    PHONE,
  ]) {
    await view("busy.json", use, screen);
  }
});

test("a seat's belief is in per cent, is told from the true chance, and the help explains both", () => {
  const use = async (page) => {
    assert.match(await textOf(page, "#thought"), /^Plansits own win chance, in its fog\w+[\d.]+%/);
    assert.doesNotMatch(await textOf(page, "#thought .notes"), /log odds|chance of 0\.\d/);
    assert.match(await textOf(page, "aside"), /Win is the chance on the true board/);
    await page.click("[aria-label=Help]");
    assert.match(await page.innerText("#keys"), /Plans.*own belief.*Rings.*general.*Bands/s);
  };
  return view("duel.json", use, { link: "#turn=10", options: "--explain a" });
});

test("a guess at a general is a region with its chance, whose ring can be hidden", () => {
  generals("play passive passive --variant ffa-3 --max-turns 1 --replay guess.json");
  edit("guess.json", "guess.json", ({ start, turns }) => {
    const isNear = (row, column) => Math.abs(row - 5) <= 1 && Math.abs(column - 6) <= 1;
    const values = start.army_grid.map((row, y) => row.map((_, x) => (isNear(y, x) ? 0.08 : 0)));
    const generals = [
      { seat: 1, tile: [5, 6], probability: 0.08 },
      { seat: 2, tile: [1, 1], probability: 0.002 },
    ];
    turns[0].explanations = [{ layers: [{ name: "general of b", values }], generals }];
  });
  return view("guess.json", async (page) => {
    assert.deepEqual(await textsOf(page, "#thought li"), [
      "The general of b is within 1 tile of (5, 6): 72%",
      "It has no good guess at the general of c",
    ]);
    const ringed = await pixels(page);
    await page.click("#rings button");
    assert.notEqual(await pixels(page), ringed);
  });
});
