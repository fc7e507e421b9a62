import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, PHONE, SIDEWAYS, areInSight, browse, generals, painted, placeOf, pressAll } from "./harness.js";
import { read, scoresOn, textOf, textsOf, write } from "./harness.js";
import { copy, edit, pixels, ready, shown, turnOf, urlOf, view } from "./viewing.js";

generals("play expander expander --seed 1 --max-turns 200 --replay duel.json");

test("scrubbing and fog show the engine's boards, and a copied position parses", () => {
  const use = async (page) => {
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
    write("position.txt", await copy(page));
    assert.match(generals("play passive passive --maps position.txt --max-turns 65"), /on turn 65/);
  };
  return view("duel.json", use);
});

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

test("a 2v2 names its winning team, and shows chat as text to the team that heard it", () => {
  generals("play hunter passive --variant 2v2 --replay teams.json");
  const replay = JSON.parse(read("teams.json"));
  replay.turns[0].team = [
    { from: 0, text: MARKUP },
    { from: 3, ping: [1, 2] },
  ];
  write("teams.json", JSON.stringify(replay));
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
  const replay = JSON.parse(read("duel.json"));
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
  write("largest.json", JSON.stringify(replay));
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

test("the bots' team chat shows in words", () => {
  generals("play human passive --variant 2v2 --max-turns 8 --replay chat.json");
  const use = async (page) => assert.match((await textsOf(page, "#chat li"))[0], /^a: (claims \d+ tiles|has no news)/);
  return view("chat.json", use, { link: "#turn=7" });
});

test("a fallen seat of a 2v2 has its ally's fog", () => {
  write("fallen.txt", "teams: a a c c\naG1 c50 cG1 . . . dG1 . . . bG1");
  generals("play passive hunter --variant 2v2 --maps fallen.txt --max-turns 2 --replay fallen.json");
  const use = async (page) => {
    assert.equal(await copy(page), shown("fallen.json --seat a"));
    assert.match((await scoresOn(page))[1], /^apassive\|0\|0\|/);
  };
  return view("fallen.json", use, { link: "#turn=2&fog=a" });
});

test("a seat that has left has the fog of its release, and a copy says who left", async () => {
  for (const release of ["0.7", "0.3"]) {
    generals(
      `play expander stdio:true expander random --variant ffa --league ${release} --max-turns 40 --replay left.json`,
    );
    const use = async (page) => assert.equal(await copy(page), shown("left.json --turn 30 --seat b"));
    await view("left.json", use, { link: "#turn=30&fog=b" });
  }
});

test("the address follows playback", () => {
  generals("play passive passive --max-turns 2000 --replay still.json");
  return view("still.json", async (page) => {
    await page.click("#play");
    await page.waitForURL(/#turn=[1-9]\d{1,2}$/);
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "true");
  });
});

test("the address keeps the last frame of a forfeit", () => {
  generals("play passive stdio:true --replay forfeit.json");
  return view("forfeit.json", async (page) => {
    await page.keyboard.press("End");
    await page.waitForURL(/#turn=end$/);
    await page.reload();
    await ready(page);
    assert.match((await scoresOn(page))[1], /\|0\|0\|0/);
  });
});

test("Space presses a focused button, and otherwise plays", () =>
  view("duel.json", async (page) => {
    await page.focus("#forward");
    await pressAll(page, "Space", "Space");
    assert.deepEqual([await turnOf(page), await page.getAttribute("#play", "aria-pressed")], [2, "false"]);
    await page.click("#back");
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.getElementById("turn").valueAsNumber > 2);
  }));

test("a page that was cut short says so", async () => {
  generals("view duel.json --out whole.html");
  const whole = read("whole.html");
  for (const end of ["<main>", '<script type="importmap">', '";</script>']) {
    write("cut.html", whole.slice(0, whole.indexOf(end) - 20));
    await browse(urlOf("cut.html"), async (page) => assert.match(await page.innerText("body"), /cut short/));
  }
});

test("on a phone a tap describes a tile, text wraps, and buttons fit a finger", () => {
  edit("duel.json", "names.json", (replay) => (replay.players = ["x".repeat(70), "a bot with a long name ".repeat(3)]));
  const use = async (page) => {
    const columns = JSON.parse(read("names.json")).start.army_grid[0].length;
    await page.touchscreen.tap(...(await placeOf(page, columns, 2, 3)));
    assert.match(await textOf(page, "#caption"), /^\(2, 3\) /);
    const clipped = (parts) =>
      parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent);
    assert.deepEqual(await page.$$eval("html, #title, #result, #scoreboard td", clipped), []);
    const sides = (parts) => parts.flatMap((part) => [part.offsetWidth, part.offsetHeight]);
    assert.equal(Math.min(...(await page.$$eval("button:visible, select, input", sides))), 44);
  };
  return view("names.json", use, PHONE);
});

test("the win chances of the sides add up, and a team has one", async () => {
  for (const variant of ["ffa-8", "2v2"]) {
    generals(`play expander random --variant ${variant} --max-turns 60 --replay sides.json`);
    await view("sides.json", async (page) => {
      for (const turn of [0, 20, 40, 55]) {
        await page.fill("#scrub", String(turn));
        const rows = (await scoresOn(page)).filter((row) => row.includes("%"));
        const total = rows.reduce((sum, row) => sum + parseInt(row.split("|")[4]), 0);
        assert.equal(total, 100, `${variant} on turn ${turn}`);
        assert.equal(rows.filter((row) => row.startsWith("Team")).length, variant === "2v2" ? 2 : 0);
      }
    });
  }
});

test("the table says when a seat fell, to whom, and its kills", () => {
  write("walled.txt", "aG1 aC1 M bG1 b50 cG1");
  generals("play passive hunter passive --variant ffa-3 --maps walled.txt --max-turns 9 --replay fates.json");
  return view("fates.json", async (page) => {
    assert.deepEqual(await textsOf(page, ".fate"), ["2 kills", "fell to b on turn 1"]);
    assert.match(await textOf(page, "#places"), /then the seats with a kill/);
  });
});

test("a phone held sideways gives the board its whole height, beside the step buttons", () => {
  const use = async (page) => {
    assert.ok(await areInSight(page, "#board", "#forward"));
    assert.ok((await page.locator("#board").boundingBox()).height > 270);
  };
  return view("duel.json", use, SIDEWAYS);
});

test("typing in the turn box replaces its number, and Enter and Escape give the keys back", () =>
  view(
    "duel.json",
    async (page) => {
      for (const [keys, turn] of [
        [["7", "Enter"], 8],
        [["Enter"], 9],
        [["5", "Escape"], 10],
      ]) {
        await page.click("#turn");
        await pressAll(page, ...keys, "ArrowRight");
        assert.equal(await turnOf(page), turn, String(keys));
      }
    },
    { link: "#turn=12" },
  ));
