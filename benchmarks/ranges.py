"""How long the statistics take on a million rows: `python -m benchmarks.ranges [ROWS]`.

Each figure is the best of several runs, each with no result kept.
Exits 1 if the ranges and cross-fit take a second or more.
"""

import sys
import time
from collections.abc import Callable

import numpy as np
import pandas as pd

from evaluation.data import Predictions, read_predictions
from evaluation.memo import Memo
from evaluation.options import Options
from evaluation.roles import Roles
from evaluation.tables import read_table
from evaluation.tasks.binary.analysis.results import Analysis
from evaluation.tasks.binary.analysis.settings import settings_from
from evaluation.tasks.binary.measures import MEASURES
from evaluation.tasks.binary.task import Binary

RUNS = 5
TARGET_SECONDS = 1.0
_COSTS = Options(action_cost=5, case_value=60, changed_share=0.5, segment="")


def _frame(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    actual = rng.random(rows) < 0.05
    return pd.DataFrame(
        {
            "actual": actual.astype(int),
            "score": 1 / (1 + np.exp(3 - rng.normal(actual * 1.5))),
            "rival": 1 / (1 + np.exp(3 - rng.normal(actual * 1.2))),
            "weight": rng.uniform(0.5, 2, rows),
            "region": rng.choice([f"region {number}" for number in range(12)], rows),
            "spend": rng.lognormal(4, 1, rows),
            "joined": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 700, rows), "D"),
        }
    )


def _analysis(predictions: Predictions, options: Options, memo: Memo) -> Analysis:
    """Unlike a view, it works nothing out until asked, so that each step can be timed alone."""
    return Analysis(predictions, settings_from(options, predictions, memo), memo)


def _ranges_and_cross_fit(analysis: Analysis) -> object:
    view = Binary.open(analysis.predictions, _COSTS, analysis.memo)
    assert view.worth
    return [measure.range(view) for measure in MEASURES.values()], view.card.calibration, view.worth.cross_fit


def _segments(column: str) -> Callable[[Analysis], object]:
    options = Options(segment=column)
    return lambda analysis: _analysis(analysis.predictions, options, analysis.memo).segments(analysis.card())


STEPS: dict[str, Callable[[Analysis], object]] = {
    "counts table": lambda analysis: analysis.card(),
    "all ranges and the cross-fit": _ranges_and_cross_fit,
    "paired comparison": lambda analysis: analysis.comparisons[0].pair.overlap(1000),
    "segments by category": _segments("region"),
    "segments by number": _segments("spend"),
    "segments by date": _segments("joined"),
}


def _best_seconds(predictions: Predictions, step: str) -> float:
    def once() -> float:
        analysis = _analysis(predictions, _COSTS, Memo())
        if step != "counts table":
            analysis.card()
        start = time.perf_counter()
        STEPS[step](analysis)
        return time.perf_counter() - start

    return min(once() for _ in range(RUNS))


def main(rows: int) -> int:
    table = read_table(_frame(rows))
    seconds = {}
    for name, weight in (("no weights", ""), ("weights", "weight")):
        predictions = read_predictions(table, Roles(actual="actual", score=("score", "rival"), weight=weight))
        seconds[name] = {step: _best_seconds(predictions, step) for step in STEPS}
    print(f"Seconds for {rows:,} rows, best of {RUNS}\n{pd.DataFrame(seconds).round(2).to_string()}")
    return int(any(steps["all ranges and the cross-fit"] >= TARGET_SECONDS for steps in seconds.values()))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
