// Load driver on the boardgame.io client.
import { Client, LobbyClient } from "boardgame.io/dist/cjs/client.js";
import { SocketIO } from "boardgame.io/dist/cjs/multiplayer.js";
import { Switch } from "./boardgameio-game.js";
import { drive } from "./drive.js";

await drive(async (address, seats, onTurn) => {
  const server = `http://${address}`;
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch("switch", { numPlayers: seats });
  /** @type {Array<(index: number) => void>} */
  const pass = [];
  for (let seat = 0; seat < seats; seat++) {
    const joined = await lobby.joinMatch("switch", matchID, { playerName: `player ${seat}` });
    const client = Client({
      game: Switch,
      matchID,
      playerID: joined.playerID,
      credentials: joined.playerCredentials,
      debug: false,
      multiplayer: SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } }),
    });
    let seenStateID = 0;
    await new Promise((dealt) => {
      client.subscribe((state) => {
        if (!state) return;
        dealt(undefined);
        if (state._stateID === seenStateID) return;
        seenStateID = state._stateID;
        if (state.G.last?.to === seat) queueMicrotask(() => onTurn(seat));
      });
      client.start();
    });
    pass.push((index) => client.moves.pass(index));
  }
  return pass;
});
