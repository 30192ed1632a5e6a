"""One measurement of one system, on a fresh server."""

import contextlib
import socket
import time
from collections.abc import Iterator

from . import machine
from .driver import Load, seated
from .machine import HOST, Process, cpu_seconds, rss_kib
from .options import Options
from .systems import System

Figures = dict[str, float]

SETTLE = 0.2
WARMUP, NODE_WARMUP = 1, 3  # Node compiles its hot code first
# Tables begin together, so a window must span whole games to take in its share of the deals.
TABLES_A_WINDOW = 625


def await_answer(port: int) -> None:
    """Waits until the server itself answers, since the kernel accepts connections before it does.

    Any server replies to the request or hangs up, except the relay, which deals to a full table.
    """
    for _ in machine.waiting(f"a server on port {port}", 0.0002):
        with contextlib.suppress(ConnectionRefusedError), contextlib.ExitStack() as stack:
            address, seats = (HOST, port), range(Load(1).seats)
            table = [stack.enter_context(socket.create_connection(address)) for _ in seats]
            table[0].settimeout(machine.PATIENCE)
            with contextlib.suppress(ConnectionResetError):
                table[0].sendall(b"OPTIONS / HTTP/1.0\r\n\r\n")
                table[0].recv(1)
            return


def measure_idle(system: System) -> Figures:
    with system.serving(Load(1)) as server:
        await_answer(server.port)
        start = time.monotonic() - server.launched_at
        time.sleep(0.5)
        return {"start_ms": start * 1e3, "idle_mib": rss_kib(server.process) / 1024}


@contextlib.contextmanager
def listening(system: System, load: Load, cpus: set[int] | None) -> Iterator[tuple[Process, int]]:
    """A server that nobody has connected to, since a probe would take a seat at the relay."""
    with system.serving(load, cpus) as server:
        for _ in machine.waiting(f"{system.title} to listen", 0.02):
            if machine.sockets(server.port, "listening"):
                break
        time.sleep(SETTLE)
        yield server.process, server.port


def measure_load(system: System, load: Load, options: Options) -> Figures:
    seconds = options.seconds * max(1, load.tables / TABLES_A_WINDOW, 2.5 * min(load.think, 1))
    timing = ["--warmup", NODE_WARMUP if system.uses_node else WARMUP, "--seconds", seconds]
    with listening(system, load, options.server_cpus) as (server, port):
        rss_empty = rss_kib(server)
        with seated(system.driver, port, load, *timing, cpus=options.driver_cpus) as driver:

            def clocks() -> list[float]:
                own, drivers = cpu_seconds(server), cpu_seconds(driver.process)
                return [own, drivers, machine.machine_cpu_seconds() - own - drivers]

            time.sleep(SETTLE)
            rss_seated, bytes_before = rss_kib(server), machine.payload_bytes(port)
            driver.start()
            before = clocks()
            driver.expect("done")
            own, drivers, others = (now - then for now, then in zip(clocks(), before, strict=True))
            rss_playing, result = rss_kib(server), driver.result()
            carried = (machine.payload_bytes(port) - bytes_before).total()
    return {
        "cpu_us": own * 1e6 / result["moves"],
        "driver_us": drivers * 1e6 / result["moves"],
        "others_percent": max(others, 0) * 100 / result["seconds"],
        "moves_per_s": result["moves"] / result["seconds"],
        "p50_ms": result["p50_us"] / 1e3,
        "p99_ms": result["p99_us"] / 1e3,
        "bytes": carried / result["total_moves"],
        "seated_kib": (rss_seated - rss_empty) / load.connections,
        "playing_kib": (rss_playing - rss_empty) / load.connections,
    }
