// A server made with the socket.io package, for the Rust client to talk to.
// It prints its port on the loopback address, and exits when its input ends.

import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Server } from "socket.io";

const { tls, refuse } = parseArgs({ options: { tls: { type: "string" }, refuse: { type: "boolean" } } }).values;

function offerTransportChecks(socket) {
  socket.on("echo", (...args) => {
    const reply = args.pop();
    socket.emit("echoed", ...args);
    reply(...args);
  });
  socket.on("ask_me", () => socket.emit("question", (answer) => socket.emit("answered", answer)));
  socket.on("count_heartbeats", (left) => socket.conn.on("heartbeat", () => --left === 0 && socket.emit("counted")));
  socket.on("dismiss_me", () => socket.disconnect());
}

// Two turns of a game, which only the expected move wins.
function offerGame(socket) {
  const update = (turn, map_diff, cities_diff, attackIndex) => {
    const scores = [1, 0].map((i) => ({ i, total: 3, tiles: 2, dead: false }));
    socket.emit("game_update", { turn, map_diff, cities_diff, generals: [0, -1], scores, attackIndex }, null);
  };
  socket.on("get_username", (_, reply) => reply(null));
  socket.on("set_username", () => socket.emit("error_set_username", ""));
  socket.on("join_private", () => socket.emit("queue_update", { numPlayers: 2, numForce: 1 }));
  socket.once("set_force_start", () => {
    socket.emit("pre_game_start");
    socket.emit("game_start", { playerIndex: 0, usernames: ["[Bot]a", "other"], chat_room: "game" }, null);
    const [armies, codes, tunnels] = [[3, 0, 0, 0, 0, 0, 0, 0], [0, -1, -3, -3, -1, -2, -4, -3], Array(8).fill(0)];
    update(4, [0, 26, 4, 2, ...armies, ...codes, ...tunnels], [0], 0);
  });
  socket.once("attack", (...args) => {
    update(5, [2, 2, 1, 2, 4, 1, 42, 2, 2, 0, -1, 3, 1, -1, 9], [0, 1, 6], 1);
    socket.emit(JSON.stringify(args) === "[0,1,false,1]" ? "game_won" : "game_lost");
  });
}

const read = (name) => readFileSync(join(tls, name));
const web = tls ? https.createServer({ key: read("key.pem"), cert: read("cert.pem") }) : http.createServer();
new Server(web, { pingInterval: 50 })
  .use((_, next) => next(refuse ? new Error("not today") : undefined))
  .on("connection", offerTransportChecks)
  .on("connection", offerGame);
web.listen(0, "127.0.0.1", () => console.log(web.address().port));
process.stdin.on("end", () => process.exit()).resume();
