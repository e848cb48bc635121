"""One quick model trained in eight ways, and judged on the same untouched rows."""

from dataclasses import dataclass, replace
from functools import partial
from statistics import NormalDist
from typing import Literal

import numpy as np
from threadpoolctl import threadpool_limits

from ...arrays import Bools, Floats
from ...errors import InputError
from ..counts import Counts, count
from ..decision import Verdict
from ..pairs import Pair, pair, row_positions
from ..ranges import Z95, Range, wilson
from ..roc import FEWEST_FOR_VERDICT
from .methods import METHODS, Method, Recipe, resample
from .rows import FeatureRows, Progress, TrainingRows, unwatched
from .space import Space

Way = Literal["none", "weights"] | Method
WAYS: tuple[Way, ...] = ("none", "weights", *METHODS)
MOST_TRAINING_ROWS = 100_000
# Seven ways are each compared with the first, so Bonferroni's correction widens the range of each difference.
_WIDER = NormalDist().inv_cdf(1 - 0.025 / (len(WAYS) - 1)) / Z95


@dataclass(frozen=True, eq=False)
class Contestant:
    way: Way
    mean_score: float
    against_none: Pair

    @property
    def counts(self) -> Counts:
        return self.against_none.first


@dataclass(frozen=True, eq=False)
class Standing:
    """How an entry does with a list of one length."""

    entry: Contestant
    found: float
    found_range: Range
    extra: float  # over no resampling
    extra_range: Range

    @property
    def verdict(self) -> Verdict:
        return "unclear" if not self.extra_range.excludes(0) else "better" if self.extra > 0 else "worse"


@dataclass(frozen=True, eq=False)
class ResamplingContest:
    entries: tuple[Contestant, ...]  # no resampling comes first
    refused: dict[Way, InputError]
    trained_on: int
    test: FeatureRows

    @property
    def rate(self) -> float:
        return self.test.rare / len(self.test.is_rare)

    def standings(self, length: float) -> list[Standing]:
        return [self._standing(entry, length) for entry in self.entries]

    def _standing(self, entry: Contestant, length: float) -> Standing:
        found, cases = entry.counts.found_within(length), self.test.rare
        overlap = entry.against_none.overlap(length)
        # One whole row more, because counts this small move in steps that a normal curve does not.
        margin = (overlap.extra_range.high - overlap.extra_found) * _WIDER + 1
        low, high = wilson(min(found / cases, 1.0), cases)
        extra_range = Range(overlap.extra_found - margin, overlap.extra_found + margin)
        return Standing(entry, found, Range(low * cases, min(high * cases, length)), overlap.extra_found, extra_range)


def hold_contest(
    training: TrainingRows, test: FeatureRows, recipe: Recipe, progress: Progress = unwatched
) -> ResamplingContest:
    """Train and score a model after each way of rebalancing. Each follows `recipe`, whichever one it names."""
    if len(training.is_rare) > MOST_TRAINING_ROWS:
        training = training.share(MOST_TRAINING_ROWS / len(training.is_rare), recipe.seed)
    if (fewest := min(training.rare, test.rare, test.common)) < FEWEST_FOR_VERDICT:
        raise InputError(
            f"A trial needs {FEWEST_FOR_VERDICT} rows of each outcome to learn from and as many to judge on. "
            f"One side has {fewest}.",
            "Collect more of the rare outcome, or change the share that is set aside.",
            setting="holdout",
        )
    space = Space(training)
    unseen = space.points(test.values)
    scores: dict[Way, Floats] = {}
    refused: dict[Way, InputError] = {}
    for done, way in enumerate(WAYS):
        step = partial(_within, progress, done)
        step(0)
        try:
            rows = training if way in ("none", "weights") else resample(training, replace(recipe, method=way), step)
            weight = max(training.common / training.rare / recipe.ratio, 1.0) if way == "weights" else 1.0
            scores[way] = _train_and_score(space.points(rows.values), rows.is_rare, weight, unseen, recipe.seed)
        except InputError as error:
            if way == "none":
                raise
            refused[way] = error
    tables = {way: count(test.is_rare, each) for way, each in scores.items()}
    sides = {way: (table, row_positions(table, scores[way])) for way, table in tables.items()}
    entries = (
        Contestant(way, float(scores[way].mean()), pair(test.is_rare, None, sides[way], sides["none"])) for way in sides
    )
    return ResamplingContest(tuple(entries), refused, len(training.is_rare), test)


def _within(progress: Progress, ways_done: int, share: float) -> None:
    progress((ways_done + share / 2) / len(WAYS))


def _train_and_score(points: Floats, is_rare: Bools, rare_weight: float, unseen: Floats, seed: int) -> Floats:
    from sklearn.ensemble import HistGradientBoostingClassifier  # slow to import, and only this needs it

    model = HistGradientBoostingClassifier(
        max_iter=50,
        learning_rate=0.15,
        max_depth=4,
        max_bins=63,
        min_samples_leaf=int(np.clip(len(points) // 20, 2, 20)),
        l2_regularization=5.0,  # without it, a very rare outcome gives wild leaves and resampling an unearned win
        early_stopping=False,
        random_state=seed,
    )
    with threadpool_limits(1):  # threads that wait on each other crawl when the machine is busy
        model.fit(points, is_rare, sample_weight=None if rare_weight == 1 else np.where(is_rare, rare_weight, 1.0))
        scores: Floats = model.predict_proba(unseen)[:, 1]
    return scores
