import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, areInSight, browse, generals, placeOf, pressAll, textOf, textsOf, write } from "./harness.js";
import { keepRunning, playByHand, playToTheEnd } from "./hosting.js";
import { chartOf, pixels, ready, turnOf, view } from "./viewing.js";

// Seat a passes beside a general that it could take.
const RACE = "turn: 100\naG1 . . b60 .\n. . . . .\na1 a1 a1 a30 bG9";
write("race.txt", RACE);
generals("play passive hunter --maps race.txt --replay lost.json");
const [{ turn: MISTAKEN }] = JSON.parse(generals("review lost.json --seat a --json")).mistakes;

async function tryTheKill(page) {
  await page.click("#what-if");
  for (const column of [3, 4]) await page.mouse.click(...(await placeOf(page, 5, 2, column)));
}

test("a mistake has a mark, a key, two arrows and a sentence in sight", async () => {
  const picture = (page) => chartOf(page, "win chance").evaluate((chart) => chart.toDataURL());
  const pictures = async (page) => [await pixels(page), await picture(page)];
  let plain;
  await view("lost.json", async (page) => (plain = await pictures(page)), { link: `#turn=${MISTAKEN}`, ...PHONE });
  const use = async (page) => {
    await pressAll(page, "End", "m");
    assert.equal(await turnOf(page), MISTAKEN);
    assert.match(await textOf(page, "#mistake"), /^Doing nothing.* the better plan was "kill".* points\.$/);
    assert.ok(await areInSight(page, "#board", "#mistake"));
    (await pictures(page)).forEach((marked, index) => assert.notEqual(marked, plain[index]));
  };
  await view("lost.json", use, { options: "--review a", ...PHONE });
});

test("a plain file gives the commands, and they work", () =>
  view("lost.json", async (page) => {
    await page.click("#find-mistakes");
    assert.equal(await textOf(page, "#answer code"), "generals view lost.json --review a --serve");
    await page.click("#play-on");
    assert.equal(
      await textOf(page, "#answer code"),
      "generals show lost.json --turn 100 > turn-100.txt && generals serve person human --maps turn-100.txt",
    );
    await tryTheKill(page);
    const command = await textOf(page, "#answer code");
    assert.equal(command, "generals review lost.json --seat a --turn 100 --try '2,3 right'");
    assert.match(generals("review lost.json --seat a --turn 100 --try 2,3,right"), /win chance is 100%/);
  }));

test("a served page finds mistakes, tries a move and plays on", async (t) => {
  const line = keepRunning(t, ["view", "lost.json", "--serve"]);
  await browse(await line(/http.*/), async (page) => {
    await ready(page);
    await page.click("#find-mistakes");
    await page.waitForSelector("#mistakes button");
    assert.match((await textsOf(page, "#mistakes button"))[0], new RegExp(`^Turn ${MISTAKEN}: `));
    await tryTheKill(page);
    await page.waitForSelector("#answer:has-text('After (2, 3) right, the win chance is 100%')");

    await page.click("#play-on");
    await page.click("#start");
    await page.waitForSelector("#clock:has-text('Turn 10')");
    await page.waitForSelector("#headline:text-is('Defeat')");
  });
  assert.match(generals(`show ${await line(/(?<=Saved ).*/)} --turn 100`), /^a1 +a1 +a1 +a30 +bG9$/m);
});

test("the replay of a game by hand can be reviewed", (t) => {
  const use = async (page) => {
    await playToTheEnd(page);
    await page.click("#replay");
    await page.click("#find-mistakes");
    await page.waitForSelector("#mistakes button");
  };
  return playByHand(t, "person hunter", use, { position: RACE });
});
