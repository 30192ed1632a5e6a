// The players round the felt, with the viewer at the bottom, and cards crossing between them.

import { shownCard } from "./cards.js";
import { avatar, byId, counted, h, who } from "./dom.js";
import { fill } from "./fill.js";

/** With more seats than these, they shrink; and then lose their names. */
const ROOMY = 7;
const NAMED = 14;
const FLIGHT_MS = 520;

const seats = byId("seats");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let turnLength = 1;

/** @type {(table: Table, seat: number) => string} */
export const standing = ({ players, owner }, seat) => {
  const { presence, wins } = players[seat];
  const role = presence === "here" ? seat === owner && "owner" : presence;
  return [role, wins && counted(wins, "win")].filter(Boolean).join(" · ");
};

/** @type {(table: Table, cards: Cards | null, seat: number) => void} */
const drawSeat = (table, cards, seat) => {
  const node = /** @type {HTMLElement} */ (seats.children[seat] ?? seats.appendChild(h("li")));
  const { name, presence } = table.players[seat];
  const angle = (2 * Math.PI * (seat - (table.seat ?? 0))) / table.players.length;
  const isChoosing = cards?.choosing.includes(seat);
  const hasChosen = !isChoosing && !!cards?.choosing.length;
  const received = cards?.received[seat];
  const classes = ["seat", presence, isChoosing && "choosing", seat === table.seat && "own"];
  const note = standing(table, seat);
  fill(node, [name, note, classes, angle, hasChosen, received], () => {
    node.className = classes.filter(Boolean).join(" ");
    node.style.setProperty("--x", (-Math.sin(angle)).toFixed(3));
    node.style.setProperty("--y", Math.cos(angle).toFixed(3));
    const tick = hasChosen && h("span.tick", { role: "img", "aria-label": "has chosen" }, "✓");
    const plate = h("span.plate", {}, who(name.replace(/ \(bot\)$/, "")), h("small", {}, note));
    const person = h("div.person", { title: name }, avatar(name), tick, plate);
    return [person, received && shownCard(received, true)];
  });
};

/** @type {(state: State, table: Table, cards: Cards | null) => import("./dom.js").Child[]} */
const centre = ({ clock }, table, cards) => {
  if (cards && table.phase === "playing") {
    const isTimed = clock.turn !== null && cards.choosing.length > 0;
    turnLength = isTimed ? Math.max(turnLength, clock.turn ?? 0) : 1;
    const left = clock.turn ?? 0;
    const dial = isTimed
      ? h(
          `div.dial${left <= 5 ? ".late" : ""}`,
          { role: "timer", "--part": left / turnLength },
          h("b", {}, `${left}`),
          h("small", {}, "seconds"),
        )
      : h(
          "div.dial",
          { "--part": cards.round / (cards.rounds || 1) },
          h("small", {}, "round"),
          h("b", {}, `${cards.round || 1}`),
          h("small", {}, `of ${cards.rounds}`),
        );
    return [dial];
  }
  if (table.seat === null && table.phase === "waiting") {
    return [h("img.qr", { src: `qr/${table.reference}`, alt: "QR code for this table" })];
  }
  return [h(`div.deck.${table.phase}`, {}, h("i"), h("i"), h("i"))];
};

/** @type {(state: State, table: Table, cards: Cards | null) => void} */
export const drawCircle = (state, table, cards) => {
  const count = table.players.length;
  byId("felt").dataset.crowd = count > NAMED ? "packed" : count > ROOMY ? "close" : "roomy";
  while (seats.childElementCount > count) seats.lastChild?.remove();
  for (let seat = 0; seat < count; seat++) drawSeat(table, cards, seat);
  const middle = [table.reference, table.phase, table.seat, cards?.round, cards?.choosing.length];
  fill(byId("centre"), [middle, state.clock.turn], () => centre(state, table, cards));
};

/**
 * Flies the card that now lies before seat `to` there from the seat before it.
 * @type {(to: number) => void}
 */
export const showSwitch = (to) => {
  const card = seats.children[to]?.querySelector(".card");
  const giver = (seats.children[to - 1] ?? seats.lastElementChild)?.querySelector(".avatar");
  if (!card || !giver) return;
  seats.querySelector(".latest")?.classList.remove("latest");
  card.classList.add("latest");
  if (stillness.matches) return;
  const [start, end, felt] = [giver, card, seats].map((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
  const [from, inward] = [start, felt].map(([x, y]) => [x - end[0], y - end[1]]);
  const via = from.map((offset, axis) => offset * 0.4 + inward[axis] * 0.25);
  card.animate(
    [
      { transform: `translate(${from[0]}px, ${from[1]}px) rotate(-30deg) scale(.5)` },
      { transform: `translate(${via[0]}px, ${via[1]}px) rotate(-8deg) scale(1.6)` },
      { transform: "none" },
    ],
    { duration: FLIGHT_MS, easing: "ease-in-out" },
  );
};
