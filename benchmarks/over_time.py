"""The simulations on dated files, whose truth is known. `benchmarks.simulations` runs them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import expit

from evaluation.arrays import Floats
from evaluation.data import read_predictions
from evaluation.memo import Memo
from evaluation.options import Options
from evaluation.roles import Roles
from evaluation.stats.track import Track
from evaluation.tables import read_table
from evaluation.tasks import open_view
from evaluation.tasks.base.view import View

Draw = Callable[[Generator], pd.DataFrame]


def _months(periods: int, rows: int) -> tuple[pd.DatetimeIndex, Floats]:
    """Each row's date, and how many months before the last that is."""
    dates = pd.date_range("2025-01-01", periods=periods, freq="MS").repeat(rows)
    return dates, np.arange(periods)[::-1].repeat(rows).astype(np.float64)


def yes_no(
    rng: Generator,
    rows: int = 400,
    periods: int = 12,
    odds: float = -1.8,
    kept: float = 1.0,
    lasting: int = 1,
    raised: float = 0.0,
    level: float = 0.0,
    copies: int = 1,
    is_panel: bool = False,
    weighted: bool = False,
) -> pd.DataFrame:
    """In the `lasting` last months, the score keeps a share of its meaning, is `raised`, or the odds change."""
    dates, age = _months(periods, rows)
    risk, luck, late = 1.4 * rng.normal(size=len(dates)), rng.random(len(dates)), age < lasting
    customers = np.tile(np.arange(rows), periods) if is_panel else np.arange(len(dates))
    risk = (risk[customers] + 0.3 * rng.normal(size=len(dates)) if is_panel else risk) + raised * late
    actual = luck[customers] < expit(np.where(late, kept, 1) * risk + odds + level * late)
    frame = pd.DataFrame({"date": dates, "actual": actual * 1, "score": expit(risk + odds)})
    if is_panel or copies > 1:
        frame["customer_id"] = customers
    if weighted:
        frame["sample_weight"] = rng.lognormal(0, 0.8, len(dates))
    return frame.loc[frame.index.repeat(copies)]


def numbers(rng: Generator, rows: int = 200, tail: float = 30, shock: float = 0.0, times: float = 1.0) -> pd.DataFrame:
    """Misses with a `tail` of so many degrees of freedom. The rows of one day share a `shock`."""
    dates, age = _months(12, rows)
    day = rng.integers(0, 28, len(dates))
    misses = rng.standard_t(tail, len(dates)) + shock * rng.normal(size=12 * 28)[age.astype(int) * 28 + day]
    actual = rng.normal(100, 20, len(dates))
    predicted = actual + 4 * misses * np.where(age == 0, times, 1)
    return pd.DataFrame({"date": dates + pd.to_timedelta(day, unit="D"), "actual": actual, "predicted": predicted})


def classes(rng: Generator, rows: int = 200, guessed: float = 0.2, times: float = 1.0) -> pd.DataFrame:
    dates, age = _months(12, rows)
    actual, guess = rng.choice(["red", "green", "blue"], (2, len(dates)))
    is_guess = rng.random(len(dates)) < guessed * np.where(age == 0, times, 1)
    return pd.DataFrame({"date": dates, "actual": actual, "predicted": np.where(is_guess, guess, actual)})


def rankings(rng: Generator, queries: int = 100, times: float = 1.0) -> pd.DataFrame:
    dates, age = _months(12, queries * 6)
    relevance = rng.integers(0, 3, len(dates))
    score = relevance + rng.normal(size=len(dates)) * np.where(age == 0, times, 1)
    return pd.DataFrame({"date": dates, "query_id": np.arange(len(dates)) // 6, "relevance": relevance, "score": score})


@dataclass(frozen=True)
class Year:
    draw: Draw


STEADY = {
    "yes/no, 100 rows a month": Year(partial(yes_no, rows=100)),
    "yes/no, 400": Year(yes_no),
    "yes/no, 30 rows for 36 months": Year(partial(yes_no, rows=30, periods=36)),
    "yes/no, 2,000 with 1% cases": Year(partial(yes_no, rows=2000, odds=-5.5)),
    "yes/no, weighted": Year(partial(yes_no, weighted=True)),
    "yes/no, 5 rows a customer": Year(partial(yes_no, rows=100, copies=5)),
    "yes/no, the same customers each month": Year(partial(yes_no, rows=200, is_panel=True)),
    "numbers": Year(numbers),
    "numbers, long tails": Year(partial(numbers, rows=50, tail=2.5)),
    "numbers, shocks by day": Year(partial(numbers, shock=2)),
    "classes": Year(classes),
    "classes, 2% wrong": Year(partial(classes, guessed=0.03)),
    "rankings": Year(rankings),
}
CHANGED = {
    "yes/no, 400, last month at random": Year(partial(yes_no, kept=0)),
    "yes/no, 100, last month at random": Year(partial(yes_no, rows=100, kept=0)),
    "yes/no, 400, last month half as telling": Year(partial(yes_no, kept=0.5)),
    "yes/no, 100, last three half as telling": Year(partial(yes_no, rows=100, kept=0.5, lasting=3)),
    "yes/no, 400, odds tripled": Year(partial(yes_no, level=1.1)),
    "yes/no, 400, odds halved": Year(partial(yes_no, level=-0.7)),
    "yes/no, 400, scores half a deviation up": Year(partial(yes_no, raised=0.7)),
    "numbers, misses half as large again": Year(partial(numbers, times=1.5)),
    "classes, twice the mistakes": Year(partial(classes, times=2)),
    "rankings, twice the noise": Year(partial(rankings, times=2)),
}


def _view(frame: pd.DataFrame, date: str | None, options: Options) -> View:
    roles = Roles(date=date, every="month" if date is None else None)
    view = open_view(read_predictions(read_table(frame), roles), options, Memo())
    assert isinstance(view, View)
    return view


def _track(frame: pd.DataFrame) -> Track:
    view = _view(frame, None, {"segment": []})
    assert view.tracker is not None
    return view.tracker.track


def alarms(year: Year, files: int) -> dict[str, float]:
    """Count the files in which any period is called worse, or has moved scores, or fewer cases."""
    tracks = [_track(year.draw(np.random.default_rng([4, seed]))) for seed in range(files)]
    found = {
        "worse": [bool(each.declines.worse) for each in tracks],
        "scores moved": [any(period.scores_moved for period in each.periods) for each in tracks],
        "fewer cases": [bool(each.fewer_cases.ongoing) for each in tracks],
    }
    found["any"] = np.any(list(found.values()), axis=0).tolist()
    return {name: float(np.mean(raised)) for name, raised in found.items()}


def since_approval(year: Year, files: int) -> dict[str, float]:
    """Approve the first three months. Set the last against them as one file, and all the rest month by month."""
    found = []
    for seed in range(files):
        frame = year.draw(np.random.default_rng([5, seed]))
        first, last = frame[frame.date < "2025-04-01"], frame.date.max().replace(day=1)
        options: Options = {"segment": [], "approved": _view(first, "", {"segment": []}).to_save()["approved"]}
        changes = _view(frame[frame.date >= last], "", options).changes
        tracker = _view(frame[frame.date >= "2025-04-01"], None, options).tracker
        assert tracker is not None
        own = (
            [changes.status == "worse", changes.found.shift.has_moved, changes.has_fewer_cases]
            if changes
            else [False] * 3
        )
        found.append([*own, any(own), _has_alarm(tracker.track)])
    names = "worse", "scores moved", "fewer cases", "any", "any by month"
    return dict(zip(names, np.mean(found, axis=0).tolist(), strict=True))


def _has_alarm(track: Track) -> bool:
    return bool(track.declines.worse or track.fewer_cases.ongoing or any(each.scores_moved for each in track.periods))


STUDIES = {
    "steady-years": (alarms, STEADY, 1),
    "changed-years": (alarms, CHANGED, 1),
    "steady-since-approval": (since_approval, STEADY, 1),
    "changed-since-approval": (since_approval, CHANGED, 1),
}
