"""Starting processes, and reading what they cost from the kernel."""

import contextlib
import os
import platform
import random
import re
import resource
import socket
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
HOST = "127.0.0.1"
PATIENCE = 30.0

Command = Sequence[object]
Process = subprocess.Popen[bytes]
Stream = int | IO[bytes] | None


def allow_many_files() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """A folder beside the build, since the system's temporary one may not be on a disk."""
    (TARGET / "benches").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=TARGET / "benches") as folder:
        yield Path(folder)


@contextlib.contextmanager
def running(
    command: Command,
    cpus: set[int] | None = None,
    stdin: Stream = subprocess.PIPE,
    stdout: Stream = subprocess.PIPE,
    stderr: Stream = None,
) -> Iterator[Process]:
    environment = {**os.environ, "NODE_ENV": "production", "RUST_LOG": "", "TERM": "xterm"}
    own_cpus = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cpus or own_cpus)  # the child inherits it
    process = subprocess.Popen(
        [str(part) for part in command],
        env=environment,
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        start_new_session=True,  # or a client would draw on the terminal that we run in
    )
    os.sched_setaffinity(0, own_cpus)
    with process:
        try:
            yield process
        finally:
            process.kill()


def free_port() -> int:
    """A free port with a free one after it for the page, below those that clients are given."""
    for port in random.sample(range(20_000, 30_000), 100):
        with contextlib.suppress(OSError):
            for wanted in (port, port + 1):
                socket.create_server((HOST, wanted)).close()
            return port
    raise OSError("found no two free ports in a row")


def sockets(port: int, state: str) -> list[str]:
    command = ["ss", "-tinHO", "state", state, f"sport = :{port}"]
    return subprocess.check_output(command, text=True).splitlines()


def payload_bytes(port: int) -> Counter[str]:
    """TCP payload carried so far, both ways, by each open connection of the server on `port`."""
    carried: Counter[str] = Counter()
    for line in sockets(port, "established"):
        carried[line.split()[3]] = sum(map(int, re.findall(r"bytes_(?:sent|received):(\d+)", line)))
    return carried


def waiting(what: str, pause: float) -> Iterator[None]:
    """Paces a loop that polls, and fails if it is never left."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        yield
        time.sleep(pause)
    raise TimeoutError(f"gave up waiting for {what}")


def cpu_seconds(process: Process) -> float:
    """User and system time of all threads. The clock's id is what clock_getcpuclockid returns."""
    return time.clock_gettime(~process.pid << 3 | 2)


def machine_cpu_seconds() -> float:
    user, nice, system, _idle, _iowait, *interrupts_and_steal = map(
        int, Path("/proc/stat").read_text().split()[1:9]
    )
    return (user + nice + system + sum(interrupts_and_steal)) / os.sysconf("SC_CLK_TCK")


def rss_kib(process: Process) -> int:
    return int(field(f"/proc/{process.pid}/smaps_rollup", "Rss").split()[0])


def field(path: str, name: str) -> str:
    lines = (line.partition(":") for line in Path(path).read_text().splitlines())
    return next((value.strip() for key, _, value in lines if key.strip() == name), "")


def hardware() -> str:
    memory = int(field("/proc/meminfo", "MemTotal").split()[0]) / 2**20
    model = field("/proc/cpuinfo", "model name") or platform.machine()
    kernel = ".".join(platform.release().split(".")[:2])
    return f"{model}, {os.cpu_count()} CPUs, {memory:.0f} GiB, Linux {kernel}"
