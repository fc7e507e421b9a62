import assert from "node:assert/strict";
import { test } from "node:test";
import { generals, painted, placeOf, pressAll, textOf, textsOf } from "./harness.js";
import { DOWN, DUEL, LEFT, RIGHT, UP, WINNING_PATH } from "./hosting.js";
import { clickAll, playByHand, playToTheEnd, playUntil } from "./hosting.js";

const CASTLES = "person passive --variant castles";
const FRESH = { position: DUEL.replace("aG200", "aG1") };

test("moves by keyboard against the bot reach the engine", async (t) => {
  const played = await playByHand(t, "person human --max-turns 12", async (page) => {
    await pressAll(page, "s", "s", "q");
    // The edge and the mountain each swallow a key.
    await pressAll(page, "w", "d", "s", "ArrowRight", "z", "s", "s", "e", "d", "ArrowUp", "a");
    await playToTheEnd(page);
  });
  assert.deepEqual(await played(), [
    [0, 0, 0, RIGHT, 0],
    [0, 0, 1, RIGHT, 0],
    [0, 0, 2, DOWN, 1],
    [0, 1, 2, RIGHT, 0],
    [0, 1, 3, UP, 0],
    [0, 0, 3, LEFT, 0],
  ]);
  assert.match(generals("show game.json --turn 4"), /^\. +M +a99 /m);
});

test("keys work by position in a Russian layout, and the moves in a French one", async (t) => {
  const played = await playByHand(t, "person passive --max-turns 8", async (page) => {
    const russian = { KeyD: "в", KeyZ: "я", KeyA: "ф" };
    const french = { KeyS: "s", KeyW: "z" };
    for (const [code, key] of [russian, french].flatMap(Object.entries)) {
      await page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", init)), { code, key });
    }
    await playToTheEnd(page);
  });
  assert.deepEqual(await played(), [
    [0, 0, 0, RIGHT, 0],
    [0, 0, 1, LEFT, 1],
    [0, 0, 0, DOWN, 0],
    [0, 1, 0, UP, 0],
  ]);
});

test("a click on the general and one on a neighbour make a full move, and two clicks on a tile make half", async (t) => {
  const played = await playByHand(t, `${CASTLES} --max-turns 6`, async (page) => {
    await clickAll(page, [0, 0], [1, 0], [1, 0], [1, 0], [2, 0]);
    await page.keyboard.press("b");
    await playToTheEnd(page);
  });
  assert.deepEqual(await played(), [
    [0, 0, 0, DOWN, 0],
    [0, 1, 0, DOWN, 1],
    [2, 2, 0, 0, 0],
  ]);
  assert.match(generals("show game.json --turn 4"), /^aC55 /m);
});

test("a path waits for army, until a later order passes it", async (t) => {
  const use = async (page) => {
    await pressAll(page, "d", "d");
    await playUntil(page, 1);
    assert.equal(await textOf(page, "#queued"), "2 queued, waiting for 2 army at (0, 0)");
    await playUntil(page, 5);
    assert.equal(await textOf(page, "#queued"), "1 queued, waiting for 2 army at (0, 1)");
    await pressAll(page, "g", "s");
    const toast = page.waitForSelector("#toast:has-text('Dropped 1 order')");
    await Promise.all([toast, playToTheEnd(page)]);
  };
  const played = await playByHand(t, "person passive --max-turns 8", use, FRESH);
  assert.deepEqual(await played(), [
    [0, 0, 0, RIGHT, 0],
    [0, 0, 0, DOWN, 0],
  ]);
});

test("a build waits until later moves have brought its price", async (t) => {
  const use = async (page) => {
    await clickAll(page, [0, 2]);
    await page.keyboard.press("b");
    await playUntil(page, 2);
    assert.equal(await textOf(page, "#queued"), "1 queued, waiting for 45 army at (0, 2)");
    await pressAll(page, "g", "d", "d");
    await playToTheEnd(page);
  };
  const played = await playByHand(t, `${CASTLES} --max-turns 8`, use, { position: DUEL.replace(".  .", ".  a5") });
  assert.deepEqual((await played()).at(-1), [2, 0, 2, 0, 0]);
});

test("the price shows under the pointer", (t) =>
  playByHand(t, CASTLES, async (page) => {
    await clickAll(page, [0, 1]);
    await playUntil(page, 2);
    assert.equal(await textOf(page, "#caption"), "(0, 1) land of a, 199 army · a castle costs 47");
    await page.mouse.move(...(await placeOf(page, 8, 0, 0)));
    assert.equal(await textOf(page, "#price"), "for 47");
  }));

test("the price counts the castles that are queued, and is what is paid", async (t) => {
  const use = async (page) => {
    await clickAll(page, [2, 5]);
    await page.mouse.move(0, 0);
    assert.equal(await textOf(page, "#caption"), "A castle here costs 35");
    await pressAll(page, "b", "w");
    assert.equal(await textOf(page, "#caption"), "A castle here costs 49");
    await pressAll(page, "e", "d");
    assert.equal(await textOf(page, "#caption"), "A castle here costs 47");
    await page.keyboard.press("b");
    await playToTheEnd(page);
  };
  const position = DUEL.replace(".  .  bG1", "a200 a0 bG1");
  const played = await playByHand(t, `${CASTLES} --max-turns 4`, use, { position });
  await played();
  // 200 − 35, and 1 of growth, less the 1 that stays; then − 47, and 1 of growth.
  assert.match(generals("show game.json"), / aC2 +aC119 /);
});

test("a late reply costs no order", async (t) => {
  const played = await playByHand(t, "person passive --deadline 1500", async (page) => {
    await page.evaluate(() => {
      const { send } = WebSocket.prototype;
      let moves = 0;
      WebSocket.prototype.send = function (text) {
        const isLate = JSON.parse(text).action[0] === 0 && ++moves === 2;
        if (isLate) this.addEventListener("message", () => send.call(this, text), { once: true });
        else send.call(this, text);
      };
    });
    await pressAll(page, ...WINNING_PATH);
    await playToTheEnd(page);
    assert.equal(await textOf(page, "#toast"), "");
  });
  assert.equal((await played()).length, WINNING_PATH.length);
});

test("zooming keeps a general at the edge in view", (t) => {
  const rows = Array.from({ length: 30 }, () => Array(30).fill("."));
  [rows[0][0], rows[28][29]] = ["bG1", "aG1"];
  const use = async (page) => {
    await pressAll(page, "+", "+", "+");
    await painted(page);
    const [[x, y], view] = [await placeOf(page, 30, 28, 29), await page.locator(".viewport").boundingBox()];
    assert.ok((await page.locator("#board").boundingBox()).height > 2 * view.height);
    assert.ok(x < view.x + view.width && y < view.y + view.height);
  };
  return playByHand(t, "person passive", use, { position: rows.map((row) => row.join(" ")).join("\n") });
});

test("going on from the end of a clicked move, by clicking it and a neighbour, moves the whole army", async (t) => {
  const played = await playByHand(t, "person passive --max-turns 6", async (page) => {
    await clickAll(page, [0, 0], [1, 0]);
    await playUntil(page, 3);
    await clickAll(page, [1, 0], [2, 0]);
    await playToTheEnd(page);
  });
  assert.deepEqual((await played()).at(-1), [0, 1, 0, DOWN, 0]);
});

test("a build that comes too early keeps its price, and so does a later one nearby", async (t) => {
  const use = async (page) => {
    await clickAll(page, [2, 5]);
    assert.equal(await textOf(page, "#price"), "for 35");
    await page.keyboard.press("b");
    await clickAll(page, [0, 7]);
    assert.equal(await textOf(page, "#price"), "for 41");
    await page.keyboard.press("b");
    await playToTheEnd(page);
  };
  // The land bonus of turn 50 pays for the first.
  const position = "turn: 46\naG1 . . . . . . a100\nbG1 . . . . . . .\n. . . . . a34 . .";
  const played = await playByHand(t, `${CASTLES} --max-turns 53`, use, { position });
  assert.deepEqual(await played(), [
    [2, 2, 5, 0, 0],
    [2, 0, 7, 0, 0],
  ]);
  // 100 and the bonus, less 41, and 1 of growth.
  assert.match(generals("show game.json --turn 52"), / aC61$/m);
});

test("a path into a mountain in fog is dropped while a build waits", (t) => {
  const use = async (page) => {
    await clickAll(page, [2, 7]);
    await pressAll(page, "b", "g", "d", "d", "d", "d");
    const toast = page.waitForSelector("#toast:text-is('Dropped 2 orders, as (0, 3) is a mountain')");
    await Promise.all([toast, playUntil(page, 5)]);
    assert.equal(await textOf(page, "#queued"), "1 queued, waiting for 35 army at (2, 7)");
  };
  return playByHand(t, CASTLES, use, { position: "aG9 . . M . . . .\n. . . . . . . .\nbG1 . . . . . . a1" });
});

test("the help says what a move leaves behind, and names the keys of a French keyboard", (t) => {
  const use = async (page) => {
    assert.match(await textOf(page, "aside"), /A move leaves one army behind/);
    for (const [code, key] of Object.entries({ KeyW: "z", KeyA: "q", KeyQ: "a", KeyZ: "w" })) {
      await page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", init)), { code, key });
    }
    assert.deepEqual((await textsOf(page, "aside kbd")).slice(0, 8), [..."ZQSDWBEA"]);
  };
  return playByHand(t, "person passive", use);
});
