import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, generals, painted, scoresOn, textOf, write } from "./harness.js";
import { chartOf, turnOf, view } from "./viewing.js";

// Seat b takes the general of c on turn 1, and nobody can reach a.
write("walled.txt", "aG1 aC1 M bG1 b50 cG1");
generals("play passive hunter passive --variant ffa-3 --maps walled.txt --max-turns 1000 --replay walled.json");

/** Runs in the page, and keeps the first text of each canvas, which for a chart is the top of its scale. */
function noteScales() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    this.canvas.dataset.top ??= text;
    fillText.call(this, text, ...place);
  };
}

test("the charts of a free-for-all that reaches the cap end on the table's figures", () => {
  const use = async (page) => {
    const armies = (await scoresOn(page)).map((row) => Number(row.split("|")[2]));
    assert.equal(await chartOf(page, "army").getAttribute("data-top"), String(Math.max(...armies)));
    assert.equal(await page.locator("#scoreboard .out").count(), 1);
  };
  return view("walled.json", use, { link: "#turn=1000", prepare: noteScales });
});

test("a click that slips by a pixel goes to the mark, and a drag scrubs", () =>
  view("walled.json", async (page) => {
    const { x, y, width } = await chartOf(page, "land").boundingBox();
    for (const [slip, isRight] of [
      [1, (turn) => turn === 1],
      [width / 2, (turn) => Math.abs(turn - 530) < 20],
    ]) {
      await page.mouse.move(x + 3, y + 40);
      await page.mouse.down();
      await page.mouse.move(x + 3 + slip, y + 40);
      await page.mouse.up();
      assert.ok(isRight(await turnOf(page)), `${await turnOf(page)} after ${slip} pixels`);
    }
  }));

test("scrolling a phone from a chart leaves the turn, and a tap changes it", () => {
  const use = async (page) => {
    const chart = chartOf(page, "army");
    await chart.scrollIntoViewIfNeeded();
    const [{ x, y }, before] = [await chart.boundingBox(), await page.evaluate(() => scrollY)];
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + 200, y: y + 30 });
    for (const step of [1, 2, 3, 4]) await touch("touchMove", { x: x + 200 + step, y: y + 30 + 10 * step });
    await touch("touchEnd");
    await page.waitForFunction((before) => scrollY < before, before);
    await painted(page);
    assert.equal(await turnOf(page), 0);
    await chart.tap();
    assert.ok((await turnOf(page)) > 400);
  };
  return view("walled.json", use, PHONE);
});

test("the win chance is charted, and a key goes to the fall that the report names", () => {
  // Seat b has far more army, and leaves its general bare.
  write("snipe.txt", `aG1 a90 ${". ".repeat(16)} bG1 ${"bC60 ".repeat(6)}`);
  generals("play hunter passive --maps snipe.txt --replay snipe.json");
  return view("snipe.json", async (page) => {
    const chanceOfFirst = async () => parseInt((await scoresOn(page))[0].split("|")[4]);
    const chances = [];
    do {
      chances.push(await chanceOfFirst());
      await page.keyboard.press("ArrowRight");
    } while ((await turnOf(page)) === chances.length);
    assert.equal(chances.at(-1), 100);
    assert.ok(await chartOf(page, "win chance").isVisible());

    const [, from, to, first, last] = generals("report snipe.json").match(/(\d+)% to (\d+)% on turns (\d+) to (\d+)/);
    await page.keyboard.press("s");
    assert.match(
      await textOf(page, "#toast"),
      new RegExp(`^Swing 1 of \\d: b goes from ${from}% to ${to}% by turn ${last}$`),
    );
    assert.equal(await turnOf(page), Number(first));
  });
});
