// What needs the player's attention outside the game: the link, a claim to a seat, a lost seat.
// It lies over the log, so nothing moves under a finger when it comes.

import { asking, requestButton } from "./actions.js";
import { button, byId, h } from "./dom.js";
import { fill } from "./fill.js";
import { redraw } from "./frame.js";
import { say } from "./phrases.js";
import { session } from "./session.js";
import { wordNotice } from "./words.js";

/** @type {(words: Words, ...buttons: Words) => Words} */
const offer = (words, ...buttons) => [h("p", {}, ...words), ...buttons];

/** @returns {Words | null} */
const aboutTheLink = () => {
  const { health } = session.link;
  const waiting = session.isAsking("Act", "Say") ? " What you did will be sent." : "";
  if (health === "outdated") {
    return offer(
      ["The server has been updated."],
      button("Reload", () => location.reload()),
    );
  }
  if (health === "stranger") {
    const words = "Another server has this address now. Looking for yours…";
    return offer(
      [words],
      button("Give up", () => session.quit()),
    );
  }
  if (health === "lost") {
    return offer([
      "Reconnecting… If the host shows a new QR code, scan it and type the same name.",
    ]);
  }
  if (!session.isReady) return offer([`Reconnecting…${waiting}`]);
  return health === "slow" ? offer([`The server is not answering…${waiting}`]) : null;
};

/** @returns {Words | null} */
const aboutAClaim = () => {
  const name = session.table?.players.find(({ claimed }) => claimed)?.name;
  if (!name || !session.mayRule) return null;
  return offer(
    say`Is ${name} on a new device? Somebody asks for that seat.`,
    requestButton("Refuse", { is: "Admit", name, allow: false }),
    requestButton("Let in", { is: "Admit", name, allow: true }, { "aria-label": `Let in ${name}` }),
  );
};

/** @returns {Words | null} */
const aboutALostSeat = () => {
  const { lostSeat, table } = session;
  if (!lostSeat) return null;
  const dismiss = () => {
    session.lostSeat = null;
    redraw();
  };
  const goBack = () => {
    session.request({ is: "Join", value: lostSeat.table });
    dismiss();
  };
  const isThere = [table?.id, table?.code].includes(lostSeat.table.value);
  return offer(
    wordNotice(lostSeat, session.name),
    !isThere && button("Go back", goBack),
    button("OK", dismiss),
  );
};

export const drawOffer = () => {
  const { link, isReady, isHost, table, lostSeat } = session;
  const facts = [link.health, isReady, isHost, table, lostSeat, asking()];
  fill(byId("offer"), facts, () => aboutTheLink() ?? aboutAClaim() ?? aboutALostSeat() ?? []);
};
