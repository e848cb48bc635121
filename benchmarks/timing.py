"""What the benchmarks share: their options, a measured process, and Markdown."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
_NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "EVIDENTLY_DISABLE_TELEMETRY": "1",
    "NML_DISABLE_USAGE_LOGGING": "1",
    "NML_DISABLE_USER_ANALYTICS": "1",
}


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    processor_seconds: float
    peak_mib: float


@dataclass(frozen=True)
class Target:
    name: str
    measured: float
    most: float | None = None
    least: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.most is None or self.measured <= self.most) and (self.least is None or self.measured >= self.least)

    @property
    def row(self) -> list[str]:
        limit = f"≥ {self.least:,g}" if self.most is None else f"≤ {self.most:,g}"
        measured = f"{self.measured:,.{0 if self.measured >= 100 else 2}f}"
        return [self.name, limit, measured, "met" if self.is_met else "**missed**"]


def run(command: Sequence[str | Path], wanted_status: int = 0) -> Finished:
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | _NO_TELEMETRY, stdout=subprocess.PIPE, text=True
    ) as child:
        output = child.stdout.read() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) != wanted_status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Finished(output, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)


def parser_for(description: str | None, parts: Iterable[str], runs: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts), help="the parts to run")
    parser.add_argument("--runs", type=int, default=runs, help="each time is the best of this many")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="keep the generated files here, to use again")
    return parser


@contextmanager
def _folder(chosen: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as temporary:
        yield chosen.resolve() if chosen else Path(temporary)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    print(lines[0], "|---|" + "---:|" * (len(header) - 1), *lines[1:], "", sep="\n", flush=True)


def _processor() -> str:
    about = Path("/proc/cpuinfo")
    names = [line for line in about.read_text().splitlines() if line.startswith("model name")] if about.exists() else []
    return names[0].partition(":")[2].strip() if names else platform.machine()


def run_parts(parts: Mapping[str, Callable[[argparse.Namespace], list[Target]]], options: argparse.Namespace) -> int:
    """Each part prints its own table. Returns 1 if a target is missed."""
    machine = f"{os.cpu_count()} cores of {_processor()}, Python {platform.python_version()}"
    print(f"{machine}. Best of {options.runs}. Load average at the start: {os.getloadavg()[0]:.1f}.\n", flush=True)
    with _folder(options.data) as options.data:
        targets = [target for name in options.only for target in parts[name](options)]
    if targets:
        print_table(["Target", "Limit", "Measured", "Result"], [target.row for target in targets])
    return int(not all(target.is_met for target in targets))
