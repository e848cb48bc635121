"""Training rows and test rows, parted before anything is learnt from either."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Bools, Floats, Ints

# A stepped feature, such as a date, has distances like a number, but a new row copies it like a category.
FeatureKind = Literal["number", "stepped", "category"]
Progress = Callable[[float], object]


def unwatched(_: float) -> None:
    """Progress that nobody is shown."""


@dataclass(frozen=True, eq=False)
class FeatureRows:
    positions: Ints  # in the table
    values: Floats  # one column for each feature
    is_rare: Bools

    @property
    def rare(self) -> int:
        return int(self.is_rare.sum())

    @property
    def common(self) -> int:
        return len(self.is_rare) - self.rare


@dataclass(frozen=True, eq=False)
class TrainingRows(FeatureRows):
    """The training rows, copied so that no method can reach the test rows or be scaled by them."""

    kinds: tuple[FeatureKind, ...]

    def share(self, share: float, seed: int) -> "TrainingRows":
        chosen = draw_by_class(self.is_rare, share, seed)
        return TrainingRows(self.positions[chosen], self.values[chosen], self.is_rare[chosen], self.kinds)


def draw_by_class(is_rare: Bools, share: float, seed: int) -> Bools:
    """Draw a share of each class at random. A class with two rows or more has some drawn and some not."""
    rng, drawn = np.random.default_rng(seed), np.zeros(len(is_rare), np.bool_)
    for members in (np.flatnonzero(is_rare), np.flatnonzero(~is_rare)):
        if share and len(members) > 1:
            drawn[rng.permutation(members)[: min(max(round(share * len(members)), 1), len(members) - 1)]] = True
    return drawn


def set_aside(rows: FeatureRows, kinds: tuple[FeatureKind, ...], is_test: Bools) -> tuple[TrainingRows, FeatureRows]:
    training = TrainingRows(rows.positions[~is_test], rows.values[~is_test], rows.is_rare[~is_test], kinds)
    test = FeatureRows(rows.positions[is_test], rows.values[is_test], rows.is_rare[is_test])
    for array in (test.positions, test.values, test.is_rare):
        array.flags.writeable = False
    return training, test
