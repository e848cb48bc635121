"""The dashboard in Chromium: a million rows beside a thousand, five visitors at once, and closed tabs.

    python -m benchmarks.browser [--only PART ...]

It starts its own server on loopback. Every run is a new visitor, and the two sizes take turns.
Exits 1 if a target is missed.
"""

import shutil
import sys
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, sync_playwright

from . import files
from .dashboard import Server, Visitor, serving
from .timing import Target, parser_for, print_table, run_parts

SMALL, LARGE = 1_000, 1_000_000
WORTH = "What it is worth"
WITH_SLIDER = ("Summary", "Hits and misses", "Where to draw the line", "Better than chance", WORTH, "Can we trust it?")
RESULT_PAGES = (*WITH_SLIDER, "Present and share", "Glossary")
DATA_PAGES = ("Your data", "Rare outcomes")  # these describe every column, which the others never read
PAGES = (*RESULT_PAGES, *DATA_PAGES)
FIRST, AGAIN, RELEASE, SENT, DRAG = "First visit, ms", "Later visit, ms", "Release, ms", "Sent, kB", "Drag, ms"
VISITORS, KEEP_SECONDS, TABS = 5, 2, 30

Readings = dict[tuple[str, str], float]  # by page and by what was measured


@contextmanager
def _chromium() -> Iterator[Browser]:
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


def _tour(browser: Browser, server: Server, file: Path) -> Readings:
    """Every page twice, with costs entered first so that each has its money to show."""
    visitor, readings = Visitor(browser, server), {}
    visitor.start_upload(file)
    visitor.finish_upload(file)
    visitor.open(WORTH)
    visitor.enter_costs()
    for page in PAGES:
        before = visitor.received
        readings[page, FIRST] = visitor.open(page)
        readings[page, SENT] = (visitor.received - before) / 1000
    for page in PAGES:
        readings[page, AGAIN] = visitor.open(page)
    for page in WITH_SLIDER:
        visitor.open(page)
        drags, releases = [], []
        for start, end in ((0.2, 0.7), (0.8, 0.3)):
            drags += visitor.drag(start, end)
            releases.append(visitor.release())
        readings[page, DRAG], readings[page, RELEASE] = float(np.quantile(drags, 0.95)), min(releases)
    visitor.leave()
    return readings


def pages(options: Namespace) -> list[Target]:
    best: dict[int, Readings] = {rows: defaultdict(lambda: np.inf) for rows in (SMALL, LARGE)}
    paths = {rows: files.written(options.data, files.yes_no, rows) for rows in best}
    with serving(KEEP_SECONDS) as server, _chromium() as browser:
        for _ in range(options.runs):
            for rows, path in paths.items():
                for key, reading in _tour(browser, server, path).items():
                    best[rows][key] = min(best[rows][key], reading)
    small, large = best[SMALL], best[LARGE]

    def cell(page: str, what: str) -> str:
        return f"{small[page, what]:,.0f} → {large[page, what]:,.0f}" if (page, what) in small else ""

    def worst(what: str, among: tuple[str, ...]) -> float:
        return max(large[page, what] / small[page, what] for page in among)

    columns = (FIRST, AGAIN, RELEASE, DRAG, SENT)
    print_table(["1,000 → 1,000,000 rows", *columns], [[page, *(cell(page, c) for c in columns)] for page in PAGES])
    return [
        Target("Drag to paint at 1M rows, worst page, ms", max(large[page, DRAG] for page in WITH_SLIDER), most=33),
        Target("Released slider, 1M ÷ 1,000 rows, worst page", worst(RELEASE, WITH_SLIDER), most=1.5),
        Target("First visit, worst page of results", worst(FIRST, RESULT_PAGES), most=1.5),
        Target("First visit, worst page about the data", worst(FIRST, DATA_PAGES), most=1.5),
        Target("Later visit, worst page", worst(AGAIN, PAGES), most=1.5),
        # A larger file has longer numbers, and fills all the slider's stops.
        Target("Bytes sent, worst page", worst(SENT, PAGES), most=1.5),
    ]


def _true_cells(file: Path, listed: int) -> list[int]:
    """Found, false alarms, missed and left alone, worked out without Plainscore."""
    frame = pd.read_csv(file, usecols=["score", "actual"])
    found, cases = int(frame.nlargest(listed, "score")["actual"].sum()), int(frame["actual"].sum())
    return [found, listed - found, cases - found, len(frame) - listed - cases + found]


def _visit_together(browser: Browser, server: Server, lists: dict[Path, int]) -> tuple[list[list[int]], float]:
    """The cells that each visitor is shown, and the seconds until all their files were read."""
    visitors = {file: Visitor(browser, server) for file in lists}
    start = time.perf_counter()
    for file, visitor in visitors.items():
        visitor.start_upload(file)
    for file, visitor in visitors.items():
        visitor.finish_upload(file)
    seconds = time.perf_counter() - start
    for file, visitor in visitors.items():
        for page in ("Your data", "Summary", "Hits and misses"):
            visitor.open(page)
        visitor.list_top(lists[file])
    shown = [visitor.page.locator(".ps-leaf > b").all_inner_texts() for visitor in visitors.values()]
    for visitor in visitors.values():
        visitor.leave()
    return [[int(cell.replace(",", "")) for cell in cells] for cells in shown], seconds


def several_visitors(options: Namespace) -> list[Target]:
    lists = {files.written(options.data, files.yes_no, LARGE, seed): 30_001 + seed * 7_000 for seed in range(VISITORS)}
    expected = [_true_cells(file, listed) for file, listed in lists.items()]
    rows, right, kept = [], [], []
    with serving(KEEP_SECONDS) as server, _chromium() as browser:
        _visit_together(
            browser, server, {files.written(options.data, files.yes_no, SMALL): 50}
        )  # so that imports are done
        idle = server.mib()
        for turn in range(options.runs):
            shown, seconds = _visit_together(browser, server, lists)
            peak = server.mib("VmHWM")
            time.sleep(KEEP_SECONDS + 6)
            right.append(sum(seen == true for seen, true in zip(shown, expected, strict=True)))
            kept.append(100 * (server.mib() - idle) / (peak - idle))
            memory = (f"{mib:,.0f}" for mib in (idle, peak, server.mib()))
            rows.append([f"Round {turn + 1}", f"{right[-1]} of {VISITORS}", f"{seconds:.1f}", *memory])
    header = ["Five visitors, a million rows each", "Right", "Seconds to load all", "Idle MiB", "Peak MiB", "MiB after"]
    print_table(header, rows)
    return [
        Target("Visitors with their own right answer, worst round", min(right), least=VISITORS),
        Target("Added memory still held after they leave, worst round, %", max(kept), most=10),
    ]


def closed_tabs(options: Namespace) -> list[Target]:
    held = []
    with serving(3_600) as server, _chromium() as browser:
        context = browser.new_context()
        for turn in range(TABS):
            file = files.written(options.data, files.yes_no, LARGE, turn % VISITORS)
            tab = Visitor(context, server)
            tab.start_upload(file)
            tab.finish_upload(file)
            tab.open("Summary")
            tab.leave()
            time.sleep(3)  # memory is handed back a second after it is dropped
            held.append(server.mib())
    print_table(["Tabs closed", *map(str, range(1, TABS + 1))], [["MiB held", *(f"{mib:,.0f}" for mib in held)]])
    return [Target(f"MiB held after {TABS} closed tabs ÷ after {TABS // 2}", held[-1] / held[TABS // 2 - 1], most=1.15)]


PARTS = {"pages": pages, "visitors": several_visitors, "tabs": closed_tabs}

if __name__ == "__main__":
    sys.exit(run_parts(PARTS, parser_for(__doc__, PARTS, runs=3).parse_args()))
