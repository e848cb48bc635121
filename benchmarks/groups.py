"""Simulated files with a known fault in one group, or with none. `benchmarks.simulations` runs them.

In each, any fault is in the group “south” of the column `region`, and other columns are there to raise false alarms.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import expit, softmax

from evaluation.data import read_predictions
from evaluation.memo import Memo
from evaluation.options import Options
from evaluation.roles import Roles
from evaluation.stats.groups import Group
from evaluation.tables import read_table
from evaluation.tasks import open_view
from evaluation.tasks.base.view import View


@dataclass(frozen=True)
class Situation:
    draw: Callable[[Generator], pd.DataFrame]
    faults: tuple[str, ...] = ()  # any of which is the right finding
    options: Options = field(default_factory=Options)


def _inputs(rng: Generator, rows: int, south: float) -> tuple[pd.DataFrame, Any, Any]:
    """Eight columns with about 55 groups, a signal that two of them feed, and which rows are in the south."""
    region = rng.choice(["north", "east", "south"], rows, p=[(1 - south) * 0.6, (1 - south) * 0.4, south])
    numbers = {name: rng.normal(size=rows) for name in ("tenure", "spend", "age", "visits", "distance")}
    frame = pd.DataFrame({"region": region, "branch": rng.choice(list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), rows), **numbers})
    signal = 0.8 * numbers["tenure"] + 0.4 * numbers["spend"] + 0.45 * rng.normal(size=rows)
    return frame.assign(plan=rng.choice(["basic", "plus", "max"], rows)), signal, region == "south"


def yes_no(
    rng: Generator,
    rows: int = 4000,
    level: float = -1.8,
    south: float = 0.25,
    *,
    shift: float = 0,
    shuffled: bool = False,
    harder: bool = False,
    shown_as: str = "chances",
    weighted: bool = False,
    repeats: int = 1,
) -> pd.DataFrame:
    frame, signal, is_south = _inputs(rng, rows, south)
    odds = level + 1.4 * signal * np.where(is_south & harder, 0.3, 1)
    scores = odds + shift * is_south
    if shuffled:
        scores[is_south] = rng.permutation(scores[is_south])
    frame["actual"] = (rng.random(rows) < expit(odds)).astype(int)
    shown = {"chances": expit(scores), "points": 600 + 40 * scores, "grades": np.clip(scores.round(), -4, 0) + 5}
    if shown_as == "labels":
        frame["predicted"] = (scores > np.quantile(scores, 0.8)).astype(int)
    else:
        frame["score"] = shown[shown_as]
    if weighted:
        frame["weight"] = rng.lognormal(0, 0.7, rows)
    return (
        frame
        if repeats == 1
        else frame.assign(customer_id=[f"C{row}" for row in range(rows)]).loc[frame.index.repeat(repeats)]
    )


def numbers(
    rng: Generator,
    *,
    times: float = 1,
    noise: float = 1,
    shuffled: bool = False,
    skewed: bool = False,
    margin: float = 1,
) -> pd.DataFrame:
    """Stores whose size varies tenfold and more, with misses in proportion. Those in the south are smaller."""
    frame, signal, is_south = _inputs(rng, 1500, 0.25)
    level = np.exp(6 + 0.7 * signal - is_south)
    luck = rng.lognormal(-0.5, 1, 1500) if skewed else 1 + 0.1 * rng.normal(size=1500)
    predicted = (
        margin * level * np.where(is_south, times * (1 + 0.1 * np.sqrt(noise**2 - 1) * rng.normal(size=1500)), 1)
    )
    if shuffled:
        predicted[is_south] = rng.permutation(predicted[is_south])
    return frame.assign(actual=level * luck, predicted=predicted)


def classes(rng: Generator, *, harder: bool = False, shuffled: bool = False, labels: bool = False) -> pd.DataFrame:
    frame, signal, is_south = _inputs(rng, 3000, 0.25)
    names = np.array(["billing", "delivery", "fault", "refund"])
    odds = (rng.normal(size=(3000, 4)) + np.outer(signal, [1, 0, 0, -1])) * np.where(is_south & harder, 0.4, 1.6)[
        :, None
    ]
    chances = softmax(odds, axis=1)
    frame["actual"] = names[(odds + rng.gumbel(size=odds.shape)).argmax(axis=1)]
    if shuffled:
        chances[is_south] = rng.permutation(chances[is_south])
    if labels:
        return frame.assign(predicted=names[chances.argmax(axis=1)])
    return frame.assign(**{f"prob_{name}": chances[:, place] for place, name in enumerate(names)})


def rankings(rng: Generator, *, harder: bool = False, shuffled: bool = False, backwards: bool = False) -> pd.DataFrame:
    queries, _, is_south = _inputs(rng, 500, 0.25)
    frame, is_south = queries.loc[queries.index.repeat(15)].reset_index(names="query"), is_south.repeat(15)
    odds = 1.5 * rng.normal(size=len(frame)) * np.where(is_south & harder, 0.15, 1) - 1.5
    scores = np.where(is_south & backwards, -odds, odds)
    if shuffled:
        scores[is_south] = rng.permutation(scores[is_south])
    return frame.assign(
        item=np.tile(range(15), 500), relevance=(rng.random(len(frame)) < expit(odds)) * 1, score=scores
    )


_LOW, _HIGH, _LITTLE = ("scored_too_low",), ("scored_too_high",), ("score_tells_little",)
SOUND = {
    "yes/no": Situation(yes_no),
    "yes/no, 500 rows": Situation(partial(yes_no, rows=500)),
    "yes/no, 30,000 rows, 2%": Situation(partial(yes_no, rows=30_000, level=-4.8)),
    "yes/no, harder in the south": Situation(partial(yes_no, harder=True)),
    "yes/no, points": Situation(partial(yes_no, shown_as="points")),
    "yes/no, five grades": Situation(partial(yes_no, rows=20_000, shown_as="grades")),
    "yes/no, labels": Situation(partial(yes_no, rows=20_000, shown_as="labels", harder=True)),
    "yes/no, weighted": Situation(partial(yes_no, weighted=True)),
    "yes/no, real rate given": Situation(partial(yes_no, level=0), options={"base_rate": 0.02}),
    "yes/no, 6 rows a customer": Situation(partial(yes_no, rows=1500, repeats=6)),
    "numbers": Situation(numbers),
    "numbers, skewed": Situation(partial(numbers, skewed=True)),
    "numbers, all 15% high": Situation(partial(numbers, margin=1.15)),
    "classes, harder in the south": Situation(partial(classes, harder=True)),
    "classes, labels, harder": Situation(partial(classes, harder=True, labels=True)),
    "rankings, harder in the south": Situation(partial(rankings, harder=True)),
}
FAULTY = {
    "yes/no, too low": Situation(partial(yes_no, shift=-2), _LOW),
    "yes/no, odds halved": Situation(partial(yes_no, shift=-0.7), _LOW),
    "yes/no, too low in most rows": Situation(partial(yes_no, shift=-2, south=0.7), _LOW),
    "yes/no, far below every other score": Situation(partial(yes_no, shift=-12), _LOW),
    "yes/no, too high": Situation(partial(yes_no, shift=2), _HIGH),
    "yes/no, at random": Situation(partial(yes_no, shuffled=True), _LITTLE),
    "yes/no, points, too low": Situation(partial(yes_no, shift=-2, shown_as="points"), _LOW),
    "yes/no, grades, too low": Situation(partial(yes_no, shift=-2, shown_as="grades"), _LOW),
    "yes/no, labels, too low": Situation(partial(yes_no, shift=-2, shown_as="labels"), _LOW),
    "yes/no, labels, at random": Situation(partial(yes_no, shuffled=True, shown_as="labels"), _LITTLE),
    "yes/no, weighted, too low": Situation(partial(yes_no, shift=-2, weighted=True), _LOW),
    "yes/no, 6 rows a customer, too low": Situation(partial(yes_no, rows=1500, shift=-2, repeats=6), _LOW),
    "numbers, 60% too high": Situation(partial(numbers, times=1.6), ("runs_high",)),
    "numbers, 10% too low": Situation(partial(numbers, times=0.9), ("runs_low",)),
    "numbers, at random": Situation(partial(numbers, shuffled=True), ("loses_to_average",)),
    "numbers, five times the misses": Situation(partial(numbers, noise=5), ("larger_errors",)),
    "classes, at random": Situation(partial(classes, shuffled=True), ("too_sure", "loses_to_commonest")),
    "classes, labels, at random": Situation(
        partial(classes, shuffled=True, labels=True), ("like_guessing", "loses_to_commonest")
    ),
    "rankings, at random": Situation(partial(rankings, shuffled=True), ("like_random",)),
    "rankings, backwards": Situation(partial(rankings, backwards=True), ("loses_to_random",)),
}


def weaker_groups(frame: pd.DataFrame, options: Options) -> list[Group[Any]]:
    predictions = read_predictions(read_table(frame), Roles())
    view = open_view(predictions, options, Memo())
    assert isinstance(view, View)
    return view.weaker_groups


def findings(situation: Situation, files: int) -> dict[str, float]:
    """Count the files in which the fault is named rightly, and those in which another group is blamed."""
    named = blamed = 0
    for seed in range(files):
        found = weaker_groups(situation.draw(np.random.default_rng([2, seed])), situation.options)
        south = [each.sign.fault for each in found if each.sign and each.group == "south" and situation.faults]
        named += any(fault in situation.faults for fault in south)
        blamed += len(found) > len(south)
    return {"false alarm": blamed / files} | ({"fault named": named / files} if situation.faults else {})


STUDIES = {"sound-groups": (findings, SOUND, 1), "faulty-groups": (findings, FAULTY, 1)}
