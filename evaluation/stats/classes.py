"""Several classes. Each is a code from 0, and a matrix has a row for each actual and a column for each predicted."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from .chances import CLIP
from .confusion import ratio
from .losses import mean_of


@dataclass(frozen=True, eq=False)
class Matrix:
    cells: Floats

    @classmethod
    def of(cls, actual: Ints, predicted: Ints, weights: Floats | None, classes: int) -> "Matrix":
        order = slice(None) if weights is None else np.argsort(weights)  # a fixed order of summing
        pairs = (actual * classes + predicted)[order]
        cells = np.bincount(pairs, None if weights is None else weights[order], classes * classes)
        return cls(cells.reshape(classes, classes).astype(np.float64))

    @cached_property
    def sizes(self) -> Floats:
        sizes: Floats = self.cells.sum(axis=1)
        return sizes

    @cached_property
    def guesses(self) -> Floats:
        guesses: Floats = self.cells.sum(axis=0)
        return guesses

    @property
    def total(self) -> float:
        return float(self.sizes.sum())

    @property
    def right(self) -> float:
        return float(self.cells.trace())

    @property
    def commonest(self) -> int:
        return int(self.sizes.argmax())

    def _per_class(self, wholes: Floats) -> list[float | None]:
        return list(map(ratio, self.cells.diagonal().tolist(), wholes.tolist()))

    @cached_property
    def precision(self) -> list[float | None]:
        return self._per_class(self.guesses)

    @cached_property
    def recall(self) -> list[float | None]:
        return self._per_class(self.sizes)

    @cached_property
    def f1(self) -> list[float | None]:
        return self._per_class((self.sizes + self.guesses) / 2)

    def average(self, per_class: list[float | None], *, weighted: bool = False) -> float | None:
        """Average a measure over the classes for which it is defined."""
        shares = self.sizes.tolist() if weighted else [1.0] * len(per_class)
        defined = [(value, share) for value, share in zip(per_class, shares, strict=True) if value is not None]
        return ratio(sum(value * share for value, share in defined), sum(share for _, share in defined))

    @property
    def mcc(self) -> float | None:
        sizes, guesses = self.sizes / self.total, self.guesses / self.total
        spread = math.sqrt(math.prod(max(1 - float(shares @ shares), 0) for shares in (sizes, guesses)))
        if not spread or min(np.count_nonzero(sizes), np.count_nonzero(guesses)) < 2:
            return None
        return float(np.clip((self.right / self.total - sizes @ guesses) / spread, -1, 1))

    @cached_property
    def mix_ups(self) -> list[tuple[int, int, float]]:
        """The mix-ups as actual, predicted and how often, commonest first."""
        wrong = self.cells * (1 - np.eye(len(self.cells)))
        found = [(int(row), int(column), float(wrong[row, column])) for row, column in np.argwhere(wrong)]
        return sorted(found, key=lambda each: -each[2])

    def of_always_guessing(self, code: int) -> "Matrix":
        cells = np.zeros(self.cells.shape)
        cells[:, code] = self.sizes
        return Matrix(cells)


def log_loss(actual: Ints, chances: Floats, weights: Floats | None) -> float:
    return mean_of(-np.log(np.clip(chances[np.arange(len(actual)), actual], CLIP, 1 - CLIP)), weights).value


def among_top(actual: Ints, chances: Floats, k: int) -> Floats:
    """Whether the real class is among the k likeliest. One that ties for the last place gets its share of it."""
    own = chances[np.arange(len(actual)), actual][:, None]
    shares: Floats = np.clip((k - (chances > own).sum(axis=1)) / (chances == own).sum(axis=1), 0, 1)
    return shares
