// What every peer's driver shares. See "The driver contract" in docs/performance.md.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { handSize } from "./cards.js";

const TABLES_SEATED_AT_ONCE = 10;
const TIME_TO_LAND_MS = 300;

/**
 * Seats one table, and resolves once all are dealt.
 * @callback SeatTable
 * @param {string} address
 * @param {number} seats
 * @param {(seat: number) => void} onTurn Called when that seat's client sees a card reach it.
 * @returns {Promise<Array<(index: number) => void>>} For each seat, the way to pass a card.
 */

function readPlan() {
  const number = /** @type {const} */ ({ type: "string", default: "0" });
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      tables: number,
      players: number,
      warmup: number,
      seconds: number,
      think: number,
      supervised: { type: "boolean" },
    },
  });
  return {
    address: positionals[0],
    tables: Number(values.tables),
    seats: Number(values.players),
    warmupMs: Number(values.warmup) * 1000,
    measureMs: Number(values.seconds) * 1000,
    thinkMs: Number(values.think) * 1000,
  };
}

/** @param {SeatTable} seatTable */
export async function drive(seatTable) {
  const { address, tables, seats, warmupMs, measureMs, thinkMs } = readPlan();
  process.stdin.on("end", () => process.exit(0));
  let playing = true;
  let totalMoves = 0;
  /** @type {number[]} */
  let latencies = [];

  async function openTable() {
    let sentAt = 0;
    let expected = 0;
    /** @param {number} seat */
    const move = (seat) => {
      if (!playing) return;
      expected = (seat + 1) % seats;
      sentAt = performance.now();
      pass[seat](totalMoves % handSize(seats));
    };
    /** @param {number} seat */
    const takeTurn = (seat) =>
      thinkMs > 0 ? setTimeout(move, 2 * thinkMs * Math.random(), seat) : move(seat);
    const pass = await seatTable(address, seats, (seat) => {
      if (seat !== expected) throw new Error(`turn went to seat ${seat}, expected ${expected}`);
      totalMoves++;
      latencies.push(performance.now() - sentAt);
      takeTurn(seat);
    });
    return () => takeTurn(0);
  }

  const starters = [];
  while (starters.length < tables) {
    const length = Math.min(TABLES_SEATED_AT_ONCE, tables - starters.length);
    starters.push(...(await Promise.all(Array.from({ length }, openTable))));
  }
  console.log("seated");
  await once(process.stdin, "data");

  for (const start of starters) start();
  await sleep(warmupMs);
  latencies = [];
  console.log("measuring");
  const began = performance.now();
  await sleep(measureMs);
  playing = false;
  const seconds = (performance.now() - began) / 1000;
  console.log("done");
  const sorted = Float64Array.from(latencies).sort();

  await sleep(TIME_TO_LAND_MS); // so that total_moves matches the byte counters
  /** @param {number} quantile */
  const micros = (quantile) => sorted[Math.floor(sorted.length * quantile)] * 1000;
  const result = { moves: sorted.length, seconds, p50_us: micros(0.5), p99_us: micros(0.99) };
  console.log(JSON.stringify({ ...result, total_moves: totalMoves }));
}
