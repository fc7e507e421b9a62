import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, browse, generals, placeOf, pressAll, scoresOn, textOf, textsOf } from "./harness.js";
import { DUEL, WINNING_PATH, clickAll, playByHand, playToTheEnd, playUntil, release, serve, sitAt } from "./hosting.js";

const FFA = "--variant ffa-3 --max-turns 1900";
/** Seat c is out of reach, and its castle keeps it from being removed as inactive. */
const THREE = `
  aG200 .  .  .  .  .  M  cG1
  .     .  .  .  .  .  M  cC1
  .     .  .  .  .  .  M  M
  .     .  .  .  .  .  .  bG1`;
const DOOMED = { position: THREE.replace("aG200 .", "aG1 b99") };

async function win(page) {
  await pressAll(page, ...WINNING_PATH);
  await playToTheEnd(page);
}

test("a win shows the final board and places, and leads to the replay", (t) => {
  const use = async (page) => {
    await win(page);
    assert.equal(await textOf(page, "#headline"), "Victory");
    assert.deepEqual(await scoresOn(page), [`a${MARKUP}|10|201|1st|1`, "bpassive|0|0|2nd|-1"]);
    assert.equal(await page.locator("img").count(), 0);
    await page.mouse.move(...(await placeOf(page, 8, 2, 7)));
    assert.match(await textOf(page, "#caption"), /^\(2, 7\) castle of a/);
    const [notice, board] = await Promise.all(["#curtain", "#board"].map((id) => page.locator(id).boundingBox()));
    assert.ok(notice.y + notice.height <= board.y);
    await page.click("#replay");
    await page.waitForSelector("#result:has-text('wins by general capture on turn 10')");
  };
  return playByHand(t, [`person:${MARKUP}`, "passive"], use);
});

test("going back or reloading after the end shows the result", (t) =>
  playByHand(t, "person passive", async (page) => {
    await win(page);
    await page.click("#replay");
    await page.waitForSelector("#scrub");
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await page.waitForSelector("#headline:text-is('Victory')");
      await page.waitForSelector("#board");
      assert.ok(await page.isHidden("#start"));
    }
  }));

test("an opponent who leaves a duel is reported, and finds the result on returning", async (t) => {
  const line = serve(t, ["person:Ann", "person:Bo"], DUEL);
  const [ann, bo] = [await line(/http.*\/play.*/), await line(/http.*\/play.*/)];
  const stay = async (page) => {
    await playUntil(page, 5);
    assert.deepEqual(await textsOf(page, "#news li"), ["Bo (b) is away: 5 turns missed, and forfeits at 20"]);
    await playToTheEnd(page);
    assert.deepEqual(await textsOf(page, "#news li"), ["Bo (b) left the game on turn 19"]);
  };
  await Promise.all([sitAt(ann, stay), sitAt(bo, () => {})]);
  await browse(bo, (page) => page.waitForSelector("#detail:has-text('Ann (a) wins by forfeit')"));
});

test("a duel can be resigned", (t) =>
  playByHand(t, "person passive", async (page) => {
    await page.click("#surrender");
    await page.click("#resign");
    await playToTheEnd(page);
    assert.equal(await textOf(page, "#detail"), "passive (b) wins by forfeit on turn 0.");
  }));

test("a path goes on while surrender is in doubt, and surrendering shows no error", (t) => {
  const use = async (page) => {
    await pressAll(page, ..."sssddddd");
    await page.click("#surrender");
    await playUntil(page, 4);
    await page.click("text=Play on");
    await playUntil(page, 10);
    assert.match((await scoresOn(page))[0], /^aperson\|9\|/);
    await page.click("#surrender");
    await page.click("#resign");
    await release(page);
    await page.waitForSelector("#detail:has-text('person (a) left the game on turn 11')");
    assert.equal(await textOf(page, "#toast"), "");
  };
  return playByHand(t, `person passive ${FFA} --pace 100`, use, { position: THREE });
});

test("a fallen seat is told so, by whom, and takes no more orders", (t) => {
  const use = async (page) => {
    await release(page);
    await page.waitForSelector("#headline:text-is('You are out')");
    assert.deepEqual(await textsOf(page, "#news li"), ["person (a) was captured by hunter (b) on turn 1"]);
    await pressAll(page, "s", "d");
    assert.equal(await textOf(page, "#queued"), "");
    assert.ok(await page.isHidden("#undo"));
  };
  return playByHand(t, `person hunter ${FFA} --pace 100`, use, DOOMED);
});

test("a fallen seat is shown every turn, until it skips to the end", (t) => {
  const use = async (page) => {
    await release(page);
    await page.waitForFunction(() => window.gate.turnsSeen.at(-1) >= 8);
    await page.click("#skip");
    await page.waitForSelector("#detail:has-text('on turn 1900. You are 3rd of 3.')");
    const turns = await page.evaluate(() => window.gate.turnsSeen);
    assert.deepEqual(turns.slice(0, 9), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
    assert.ok(turns.length < 1900);
    assert.equal(await page.locator("#news li").count(), 1);
  };
  return playByHand(t, `person hunter ${FFA} --pace 100`, use, DOOMED);
});

test("the scoreboard of a 2v2 shows the teams", (t) => {
  const use = async (page) => {
    const rows = ["Team a & b|2|5", "aperson|1|2", "bpassive|1|3", "Team c & d|2|9", "cpassive|1|4", "dpassive|1|5"];
    assert.deepEqual(await scoresOn(page), rows);
  };
  return playByHand(t, "person passive --variant 2v2", use, { position: "teams: a a c c\naG2 bG3 . cG4 dG5" });
});

test("a link that was cut off says so", async (t) => {
  const link = await serve(t, ["person", "passive"], DUEL)(/http.*\/play.*/);
  const use = async (page) => assert.match(await page.textContent("body"), /It may be cut off/);
  await browse(link.slice(0, -5), use, { expectedError: /403|favicon/ });
});

test("a reload in a free-for-all keeps the seat and the queue", async (t) => {
  const use = async (page) => {
    assert.match(await textOf(page, "aside"), /leaving this page for 10 seconds is a surrender/);
    await pressAll(page, ..."sssddddd");
    await playUntil(page, 3);
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    await page.waitForFunction(() => window.gate.release);
    await playToTheEnd(page);
    assert.deepEqual(await textsOf(page, "#news li"), []);
  };
  const played = await playByHand(t, "person passive --variant ffa-3 --max-turns 90 --pace 50", use, {
    position: THREE,
  });
  assert.equal((await played()).length, 8);
});

test("a seat that stays small is told what it needs, and why it was removed", (t) => {
  const use = async (page) => {
    await playUntil(page, 119);
    assert.match(await textOf(page, "#toast"), /^By turn 120, hold 11 tiles, take a castle or come in sight/);
    await release(page);
    await page.waitForSelector("#news li:text-is('person (a) was removed for inactivity on turn 121')");
  };
  const position = `turn: 117\naG1 ${"a1 ".repeat(9)} M M bG1 bC1 M cG1 cC1`;
  return playByHand(t, `person passive ${FFA}`, use, { position });
});

test("giving up on a tab that was cut off says that nothing was sent", (t) =>
  playByHand(t, "person passive", (page) =>
    sitAt(page.url(), async () => {
      await page.waitForSelector("#reconnect");
      await page.click("#surrender");
      await page.click("#resign");
      assert.match(await textOf(page, "#toast"), /^Nothing was sent/);
    }),
  ));

test("a trade of generals is news", async (t) => {
  const line = serve(t, ["person:Ann", "person:Bo"], "aG1 b50 . . . . a50 bG1");
  const strike = (from, key) => async (page) => {
    await clickAll(page, [0, from]);
    await page.keyboard.press(key);
    await playUntil(page, 2);
    const news = "Ann (a) and Bo (b) traded generals and land on turn 2";
    assert.deepEqual(await textsOf(page, "#news li"), [news]);
  };
  const [ann, bo] = [await line(/http.*\/play.*/), await line(/http.*\/play.*/)];
  await Promise.all([sitAt(ann, strike(6, "d")), sitAt(bo, strike(1, "a"))]);
});

test("a finished game can be played again, and both are saved", async (t) => {
  const line = serve(t, ["person", "passive"], DUEL);
  await sitAt(await line(/http.*\/play.*/), async (page) => {
    await win(page);
    await page.click("#again");
    await page.click("#start");
    await page.waitForFunction(() => window.gate.release);
    await win(page);
    assert.equal(await textOf(page, "#headline"), "Victory");
  });
  const files = [await line(/(?<=Saved ).*/), await line(/(?<=Saved ).*/)];
  assert.notEqual(...files);
  for (const file of files) assert.match(generals(`verify ${file}`), /10 turns agree/);
});
