// SWITCH on boardgame.io. Usage: node boardgameio-server.js PORT
import { Server } from "boardgame.io/dist/cjs/server.js";
import { Switch } from "./boardgameio-game.js";

// `port` goes straight to net.Server.listen; an options object is the way to bind to loopback only.
const port = /** @type {any} */ ({ port: Number(process.argv[2]), host: "127.0.0.1" });
await Server({ games: [Switch], origins: false }).run({ port });
