// What the tests of playing by hand share.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { browse, folder, painted, placeOf, program, read, write } from "./harness.js";

export const [UP, DOWN, LEFT, RIGHT] = [0, 1, 2, 3];
const PASS = 1;

export const DUEL = `
  aG200 .  .  .  .  .  .  .
  .     M  .  .  .  .  .  .
  .     .  .  .  .  .  .  bG1`;
/** The keys that win `DUEL`. */
export const WINNING_PATH = [..."ssddddddd"];

/** Starts `generals serve` for the length of `test`. Returns a function that waits for a line of its output. */
export function serve(test, parameters, position) {
  write("start.txt", position);
  const usual = ["--no-open", "--maps", "start.txt", "--replay", "game.json"];
  if (!parameters.includes("--deadline")) usual.push("--no-deadline");
  if (!parameters.includes("--pace")) usual.push("--pace", "10");
  return keepRunning(test, ["serve", ...usual, ...parameters]);
}

/** Runs the program for the length of `test`, with no browser to open. Returns a function that waits for a line. */
export function keepRunning(test, parameters) {
  const server = spawn(program, parameters, {
    env: { ...process.env, BROWSER: "true" },
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exit = new Promise((done) => server.on("exit", done));
  test.after(() => server.kill() && exit);
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  return async (pattern) => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (pattern.test(line.value)) return line.value.match(pattern)[0];
    }
    assert.fail(`the server never printed ${pattern}`);
  };
}

/** Runs in the page. It holds back the reply to turn `gate.turn`, which stops a game that has no deadline. */
function installGate() {
  const { send } = WebSocket.prototype;
  const gate = (window.gate = { turn: 0, release: undefined, turnsSeen: [] });
  WebSocket.prototype.send = function (text) {
    if (JSON.parse(text).turn >= gate.turn) gate.release = () => send.call(this, text);
    else send.call(this, text);
  };
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const { type, turn } = JSON.parse(data);
        if (type === "observation") gate.turnsSeen.push(turn);
      });
    }
  };
}

/** Lets the game go on as far as `turn`, without waiting for that. */
export function release(page, turn = Infinity) {
  return page.evaluate((turn) => {
    const { release } = window.gate;
    Object.assign(window.gate, { turn, release: undefined });
    release?.();
  }, turn);
}

/** Lets the game go on until the page has chosen its reply to `turn`. */
export async function playUntil(page, turn) {
  await release(page, turn);
  await page.waitForFunction(() => window.gate.release);
  await painted(page);
}

export async function playToTheEnd(page) {
  await release(page);
  await page.waitForSelector("#replay");
}

/** Opens a person's `link`, and lets `use` drive the page once it has passed turn 0, where the game waits. */
export function sitAt(link, use, options = {}) {
  const useWhenSeated = async (page) => {
    await page.click("#start");
    await page.waitForFunction(() => window.gate.release);
    await painted(page);
    await use(page);
  };
  return browse(link, useWhenSeated, { prepare: installGate, ...options });
}

/** Hosts a game and sits at it. Returns a function that gives seat a's moves and builds, once the game is over. */
export async function playByHand(test, parameters, use, { position = DUEL, ...options } = {}) {
  const line = serve(test, parameters.split?.(" ") ?? parameters, position);
  await sitAt(await line(/http.*\/play.*/), use, options);
  return async () => {
    await line(/Saved/);
    const actions = JSON.parse(read("game.json")).turns.map(({ actions }) => actions[0]);
    return actions.filter(([kind]) => kind !== PASS);
  };
}

/** Clicks tiles, given as `[row, column]`, of a board as wide as `DUEL`. */
export async function clickAll(page, ...tiles) {
  for (const tile of tiles) await page.mouse.click(...(await placeOf(page, 8, ...tile)));
}
