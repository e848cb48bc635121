"""Where a report's time goes, stage by stage: `python -m benchmarks.stages [--rows N]`.

Processor seconds add up all the cores, and other work on the machine moves them less than it moves the clock.
"""

import sys
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from evaluation.data import read_predictions
from evaluation.memo import Memo
from evaluation.render import plain
from evaluation.render.html import web_page
from evaluation.tables import read_table
from evaluation.tasks import open_view, presentation_of
from evaluation.tasks.base.story import Story

from . import contenders, files
from .timing import Target, parser_for, print_table, run_parts


def _steps(path: Path) -> Iterator[str]:
    """Names each stage as it ends."""
    contenders.floor(path)
    yield "The floor, for comparison"
    table = read_table(path)
    yield "Read the file, find its layout and its lines, cut out the columns with a role"
    predictions = read_predictions(table)
    yield "Recognise the roles, convert and check two columns"
    view = open_view(predictions, {}, Memo())
    yield "Counts table, measures and ranges, and a screening of the groups"
    plain.as_data(view)
    yield "Gaps between people, and the sentences; the JSON ends here"
    web_page.render(Story.to_share(view, presentation_of(view, {})))
    yield "Write every slide at each of the slider's stops"


def stages(options: Namespace) -> list[Target]:
    path = files.written(options.data, files.yes_no, options.rows)
    times = defaultdict(list)
    for _ in range(options.runs):
        clock, processor = time.perf_counter(), time.process_time()
        for name in _steps(path):
            times[name].append((time.perf_counter() - clock, time.process_time() - processor))
            clock, processor = time.perf_counter(), time.process_time()
    rows = [[name, *(f"{min(kind):.2f}" for kind in zip(*runs, strict=True))] for name, runs in times.items()]
    print_table([f"{options.rows:,} rows", "Seconds", "Processor seconds"], rows)
    return []


if __name__ == "__main__":
    parser = parser_for(__doc__, ["stages"], runs=5)
    parser.add_argument("--rows", type=int, default=1_000_000)
    sys.exit(run_parts({"stages": stages}, parser.parse_args()))
