"""From a CSV file to a report: Plainscore beside the floor, a scikit-learn script, skore and Evidently.

    python -m benchmarks.speed [--skore ENV/bin/python] [--evidently ENV/bin/python] [--nannyml ENV/bin/python]
                               [--only PART ...]

Every run has a process of its own, and the contenders take turns, so that a busy moment does not fall on one alone.
Exits 1 if a target is missed.
"""

import math
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import files
from .timing import Target, parser_for, print_table, run, run_parts

MILLION = 1_000_000
JSON, HTML, SCRIPT = "Plainscore, JSON", "Plainscore, HTML", "pandas and scikit-learn"
FLOOR, PANDAS_FLOOR, EUROPEAN = "Floor, read by Arrow", "Floor, read by pandas", "Plainscore, JSON, European CSV"


@dataclass(frozen=True)
class Entry:
    job: str  # in contenders.py
    rows: int
    kind: files.Kind = files.yes_no
    python: str = sys.executable
    whole_process: bool = False  # timed from its start as well, as a user of the command line waits for it
    most_runs: float = math.inf


@dataclass
class Best:
    seconds: float = math.inf
    whole_seconds: float = math.inf
    peak_mib: float = 0  # the highest of any run

    @property
    def cells(self) -> list[str]:
        whole = f"{self.whole_seconds:.2f}" if math.isfinite(self.whole_seconds) else ""
        return [f"{self.seconds:.2f}", whole, f"{self.peak_mib:,.0f}"]


def _run_once(entry: Entry, best: Best, file: Path, warm_up: Path) -> None:
    job = [entry.python, "-m", "benchmarks.contenders", entry.job]
    inside = run([*job, file, warm_up])
    best.seconds = min(best.seconds, float(inside.output.splitlines()[-1]))
    best.peak_mib = max(best.peak_mib, inside.peak_mib)
    if entry.whole_process:
        ours = [entry.python, "-m", "evaluation", "report", "--json"]
        whole = run([*(ours if entry.job == "plainscore_json" else job), file])
        best.whole_seconds = min(best.whole_seconds, whole.seconds)
        best.peak_mib = max(best.peak_mib, whole.peak_mib)


def race(title: str, entries: Mapping[str, Entry], options: Namespace) -> dict[str, Best]:
    # A child's peak memory starts from its parent's, so the files are made in another process.
    with ProcessPoolExecutor(1) as maker:
        inputs = {
            name: list(maker.map(partial(files.written, options.data, entry.kind), (entry.rows, 1_000)))
            for name, entry in entries.items()
        }
    results = {name: Best() for name in entries}
    for turn in range(options.runs):
        for name, entry in entries.items():
            if turn < entry.most_runs:
                _run_once(entry, results[name], *inputs[name])
    header = [title, "Seconds without imports", "Seconds as a process", "Peak MiB"]
    print_table(header, [[name, *best.cells] for name, best in results.items()])
    return results


def _against_floors(size: str, best: Mapping[str, Best]) -> list[Target]:
    return [
        Target(f"JSON ÷ the floor read by {reader}, {size} rows", best[JSON].seconds / best[floor].seconds, most=2)
        for reader, floor in (("Arrow", FLOOR), ("pandas", PANDAS_FLOOR))
    ]


def million(options: Namespace) -> list[Target]:
    entries = {
        FLOOR: Entry("floor", MILLION),
        PANDAS_FLOOR: Entry("pandas_floor", MILLION),
        JSON: Entry("plainscore_json", MILLION, whole_process=True),
        EUROPEAN: Entry("plainscore_json", MILLION, files.european),
        HTML: Entry("plainscore_html", MILLION),
        SCRIPT: Entry("scikit_learn", MILLION, whole_process=True),
    }
    peers = {"skore": (options.skore, 4), "Evidently": (options.evidently, 10)}
    entries |= {name: Entry(name.lower(), MILLION, python=python) for name, (python, _) in peers.items() if python}
    best = race("1,000,000 rows", entries, options)
    return [
        *_against_floors("1M", best),
        Target("European ÷ clean CSV, 1M rows", best[EUROPEAN].seconds / best[JSON].seconds, most=2),
        *(
            Target(f"{name} ÷ HTML, 1M rows", best[name].seconds / best[HTML].seconds, least=times)
            for name, (python, times) in peers.items()
            if python
        ),
    ]


def ten_million(options: Namespace) -> list[Target]:
    tenth = f"{JSON}, 1,000,000 rows"
    entries = {
        FLOOR: Entry("floor", 10 * MILLION),
        PANDAS_FLOOR: Entry("pandas_floor", 10 * MILLION),
        JSON: Entry("plainscore_json", 10 * MILLION, whole_process=True),
        HTML: Entry("plainscore_html", 10 * MILLION, most_runs=2),
        SCRIPT: Entry("scikit_learn", 10 * MILLION, whole_process=True, most_runs=2),
        tenth: Entry("plainscore_json", MILLION),
    }
    best = race("10,000,000 rows", entries, options)
    ours = best[JSON]
    return [
        *_against_floors("10M", best),
        Target("Script ÷ JSON as processes, 10M rows", best[SCRIPT].whole_seconds / ours.whole_seconds, least=3),
        Target("Peak MiB of JSON, 10M rows", ours.peak_mib, most=2048),
        Target("Time at 10M ÷ 1M rows", ours.seconds / best[tenth].seconds, most=12),
        Target("Memory at 10M ÷ 1M rows", ours.peak_mib / best[tenth].peak_mib, most=12),
    ]


def tasks(options: Namespace) -> list[Target]:
    kinds = {"Numbers": files.numbers, "Five classes": files.classes}
    entries = {
        f"{name}, {form}": Entry(f"plainscore_{form.lower()}", MILLION, kind)
        for name, kind in kinds.items()
        for form in ("JSON", "HTML")
    }
    race("Other tasks, 1,000,000 rows", entries, options)
    return []


def rankings(options: Namespace) -> list[Target]:
    loop = "ndcg_score for each query"
    entries = {
        JSON: Entry("plainscore_json", 2 * MILLION, files.rankings),
        HTML: Entry("plainscore_html", 2 * MILLION, files.rankings),
        loop: Entry("ndcg_for_each_query", 2 * MILLION, files.rankings, most_runs=1),
    }
    best = race("100,000 queries of 20 items", entries, options)
    return [Target(f"{loop} ÷ JSON", best[loop].seconds / best[JSON].seconds, least=5)]


def over_time(rows: int, options: Namespace) -> list[Target]:
    plain, tracked = "Plainscore, JSON, with no date", "Plainscore, JSON, over time"
    entries = {
        plain: Entry("plainscore_undated", rows, files.dated),
        tracked: Entry("plainscore_json", rows, files.dated),
    }
    if options.nannyml:
        entries["NannyML"] = Entry("nannyml", rows, files.dated, options.nannyml, most_runs=1)
    best = race(f"{rows:,} rows over 24 months", entries, options)
    return [Target(f"Over time ÷ with no date, {rows:,} rows", best[tracked].seconds / best[plain].seconds, most=1.5)]


def trial(options: Namespace) -> list[Target]:
    tried = "Plainscore, JSON, with a trial"
    entries = {JSON: Entry("plainscore_json", MILLION), tried: Entry("plainscore_json", MILLION, files.trial)}
    best = race("1,000,000 rows", entries, options)
    return [Target("With a trial ÷ without, 1M rows", best[tried].seconds / best[JSON].seconds, most=1.5)]


PARTS: dict[str, Callable[[Namespace], list[Target]]] = {
    "1m": million,
    "10m": ten_million,
    "time-1m": partial(over_time, MILLION),
    "time-10m": partial(over_time, 10 * MILLION),
    "trial": trial,
    "tasks": tasks,
    "rankings": rankings,
}


def main() -> int:
    parser = parser_for(__doc__, PARTS, runs=3)
    for peer in ("skore", "evidently", "nannyml"):
        parser.add_argument(
            f"--{peer}", type=lambda path: str(Path(path).absolute()), metavar="PYTHON", help="an interpreter with it"
        )
    return run_parts(PARTS, parser.parse_args())


if __name__ == "__main__":
    sys.exit(main())
