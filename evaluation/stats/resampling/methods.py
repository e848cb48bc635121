"""The six ways to rebalance. Each result says where every row came from, so the file's own cells can be written."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...errors import InputError
from ..profiling.oddities import stand_ins
from ..profiling.tally import tally_of
from .neighbours import check_pairs, neighbours
from .rows import Progress, TrainingRows, unwatched
from .space import Space

Method = Literal["random-under", "nearmiss-1", "nearmiss-2", "nearmiss-3", "random-over", "smote"]
METHODS: tuple[Method, ...] = get_args(Method)
ADDING: tuple[Method, ...] = ("random-over", "smote")
MOST_NEIGHBOURS = 20
MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class Recipe:
    method: Method = "random-under"
    ratio: float = 1.0  # common rows for each rare one
    seed: int = 0
    neighbours: int | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"There is no method “{self.method}”.", "Which one?", setting="method", choices=METHODS)
        if not 1 <= self.ratio < np.inf:
            fix = "Give the number of common rows for each rare one: 1 for an even split, or more."
            raise InputError(f"The ratio cannot be {self.ratio:g}.", fix, setting="ratio")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed cannot be {self.seed}.", f"Give one from 0 to {MAX_SEED:,}.", setting="seed")
        if not 1 <= self.k <= MOST_NEIGHBOURS:
            fix = f"Give a number from 1 to {MOST_NEIGHBOURS}."
            raise InputError(f"The number of neighbours cannot be {self.k}.", fix, setting="neighbours")

    @property
    def k(self) -> int:
        return (5 if self.method == "smote" else 3) if self.neighbours is None else self.neighbours


@dataclass(frozen=True, eq=False)
class Resampled:
    """The kept rows in their first order, then the added ones. Indices are into the training rows."""

    training: TrainingRows
    recipe: Recipe
    asked: int  # rows of the class that the method changes
    kept: Ints
    parents: Ints  # for each added row, the real row that it copies or most resembles
    added_values: Floats

    @property
    def sources(self) -> Ints:
        return np.concatenate((self.kept, self.parents))

    @property
    def values(self) -> Floats:
        return np.concatenate((self.training.values[self.kept], self.added_values))

    @property
    def is_rare(self) -> Bools:
        return self.training.is_rare[self.sources]

    @property
    def rare(self) -> int:
        return self.training.rare + len(self.parents)

    @property
    def common(self) -> int:
        return len(self.kept) - self.training.rare

    @property
    def dropped(self) -> int:
        return self.training.common - self.common


def resample(training: TrainingRows, recipe: Recipe, progress: Progress = unwatched) -> Resampled:
    """Rebalance the training rows. Needs a row of each class."""
    if not isinstance(training, TrainingRows):
        raise TypeError("Only training rows can be resampled.")
    rng = np.random.default_rng([recipe.seed, 1])  # a stream apart from the one that chose the test rows
    rare, common = np.flatnonzero(training.is_rare), np.flatnonzero(~training.is_rare)
    if recipe.method in ADDING:
        asked = round(len(common) / recipe.ratio)
        parents = rng.choice(rare, max(asked - len(rare), 0))
        values = training.values[parents]
        if recipe.method == "smote" and len(parents):
            parents, values = _smote(training, parents, recipe.k, rng, progress)
        return Resampled(training, recipe, asked, np.arange(len(training.is_rare)), parents, values)
    asked = round(min(len(rare) * recipe.ratio, 1e15))
    if recipe.method == "random-under":
        chosen = rng.permutation(len(common))[:asked]
    else:
        chosen = _near_miss(training, recipe, asked, progress)
    return Resampled(training, recipe, asked, np.union1d(rare, common[chosen]), rare[:0], training.values[:0])


def _space_for(training: TrainingRows, pairs: int) -> Space:
    if not training.kinds:
        raise InputError(
            "This method compares rows, and the file has no column to compare them on.",
            "Add the columns that the model learns from, or use random undersampling or oversampling.",
            setting="method",
        )
    space = Space(training)
    check_pairs(pairs, space.width)
    return space


def _near_miss(training: TrainingRows, recipe: Recipe, asked: int, progress: Progress) -> Ints:
    space = _space_for(training, training.rare * training.common)
    rare, common = space.points(training.values[training.is_rare]), space.points(training.values[~training.is_rare])
    if recipe.method == "nearmiss-3":
        return np.unique(neighbours(rare, common, recipe.k, progress)[0])
    distances = neighbours(common, rare, recipe.k, progress, farthest=recipe.method == "nearmiss-2")[1]
    # Rounded, so that a true tie goes to the earlier row and not to a last digit.
    return np.argsort(distances.mean(axis=1).round(11), kind="stable")[:asked]


def _smote(
    training: TrainingRows, starts: Ints, k: int, rng: np.random.Generator, progress: Progress
) -> tuple[Ints, Floats]:
    """Each new row lies between a rare row and one of its neighbours. What cannot be blended comes from the nearer."""
    if training.rare < 2:
        cause = "SMOTE blends two rare rows, and the training rows hold only one."
        raise InputError(cause, "Use random oversampling, or collect more rare rows.", setting="method")
    rare = np.flatnonzero(training.is_rare)
    points = _space_for(training, len(rare) ** 2).points(training.values[rare])
    near = neighbours(points, points, k + 1, progress)[0]
    # A row is among its own nearest, though not always first when it has twins.
    itself_last = np.argsort(near == np.arange(len(rare))[:, None], axis=1, kind="stable")
    near = np.take_along_axis(near, itself_last, axis=1)[:, :-1]
    ends = rare[near[np.searchsorted(rare, starts), rng.integers(near.shape[1], size=len(starts))]]
    along = rng.random(len(starts))
    parents = np.where(along < 0.5, starts, ends)
    values = training.values[parents]
    for feature, kind in enumerate(training.kinds):
        column = training.values[:, feature]
        if kind == "number" and len((tally := tally_of(column)).values) > 2:
            real = np.where(np.isin(column, stand_ins(tally)), np.nan, column)
            blend = _as_precise_as(real, real[starts] + along * (real[ends] - real[starts]))
            values[:, feature] = np.where(np.isnan(blend), values[:, feature], blend)
    return parents, values


def _as_precise_as(column: Floats, blend: Floats) -> Floats:
    """Nobody has 2.4 children."""
    fits = (places for places in range(9) if np.array_equal(column.round(places), column, equal_nan=True))
    places = next(fits, None)
    return blend if places is None else blend.round(places) + 0.0
