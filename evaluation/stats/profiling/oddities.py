"""Repeated rows, outliers, and numbers that stand for "not known"."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import Bools, Floats, Ints
from .tally import Tally

_NINES = tuple(10.0**digits - 1 for digits in range(2, 11))
_STAND_INS = frozenset({-1.0, -9.0, *_NINES, *(-nines for nines in _NINES)})
_MOST_STRAYS, _TAIL_ROWS, _FEWEST_TO_COMPARE = 50, 20, 5
_SMALLEST_LEAP, _SURE_LEAP = 5, 100


def surplus_copies(columns: Iterable[Floats], rows: int) -> Ints:
    """The rows that repeat an earlier one, blanks included. Quickest with the most varied column first."""
    suspects, keys = np.arange(rows), np.zeros(rows, np.int64)
    for values in columns:
        codes, distinct = pd.factorize(values[suspects], use_na_sentinel=False)
        keys = pd.factorize(keys * len(distinct) + codes)[0] if keys.any() else codes
        repeated = np.bincount(keys)[keys] > 1
        suspects, keys = suspects[repeated], keys[repeated]
        if not len(suspects):
            break
    return suspects[pd.Index(keys).duplicated()]


@dataclass(frozen=True)
class Fences:
    """The usual limits of a column. An outlier lies beyond them."""

    low: float
    high: float

    def outside(self, values: Floats) -> Bools:
        return (values < self.low) | (values > self.high)

    def count(self, tally: Tally) -> int:
        return int(tally.counts[self.outside(tally.values)].sum())


def fences_of(tally: Tally) -> Fences | None:
    """Find Tukey's fences: 1.5 times the middle half's width outside that half. None if every value is blank.

    When the middle half is one value, that would make outliers of all the others, so only strays are.
    """
    if not tally.filled:
        return None
    q1, q3 = tally.quantile(0.25), tally.quantile(0.75)
    if reach := 1.5 * (q3 - q1):
        return Fences(q1 - reach, q3 + reach)
    usual = tally.without(strays(tally)).values
    return Fences(float(usual[0]), float(usual[-1]))


def strays(tally: Tally) -> Floats:
    """The few values, farthest first, that are many times as far from the middle value as any other is."""
    if tally.filled < 10:
        return tally.values[:0]
    middle, ends = tally.quantile(0.5), _MOST_STRAYS + _TAIL_ROWS
    places = np.arange(len(tally.values))
    places = np.union1d(places[:ends], places[-ends:])
    places = places[tally.values[places] != middle]
    places = places[np.argsort(-np.abs(tally.values[places] - middle), kind="stable")]
    distances, counts = np.abs(tally.values[places] - middle), tally.counts[places]
    off_middle = tally.filled - int(tally.counts[tally.values == middle].sum())
    most_rows = min(max(3, off_middle // 10), tally.filled // 10)
    for found in range(int((counts.cumsum() <= most_rows)[:_MOST_STRAYS].sum()), 0, -1):
        rest = np.repeat(distances[found:], np.minimum(counts[found:], _TAIL_ROWS))[:_TAIL_ROWS]
        nearest = rest[0] if len(rest) else abs(middle) or 1.0
        if distances[found - 1] > nearest * _telling_leap(rest):
            strays: Floats = tally.values[places[:found]]
            return strays
    return tally.values[:0]


def _telling_leap(tail: Floats) -> float:
    """A long tail has big leaps of its own. By Hill's estimate of it, about 1 in 200 ends in a bigger one than this."""
    if len(tail) < _FEWEST_TO_COMPARE:
        return _SURE_LEAP
    heaviness = float((np.log(tail[:-1]) - np.log(tail[-1])).mean())
    return max(math.exp(min(6 * heaviness, math.log(_SURE_LEAP))), _SMALLEST_LEAP)


def stand_ins(tally: Tally) -> list[float]:
    """Values such as -1 or 999 that lie at an end of the column and apart from the rest, or in a heap there."""
    if len(tally.values) < 4:
        return []  # -1, 0 and 1 are a scale
    inwards = (tally.values, tally.counts), (tally.values[::-1], tally.counts[::-1])
    return [float(values[0]) for values, counts in inwards if values[0] in _STAND_INS and _is_apart(values, counts)]


def _is_apart(values: Floats, counts: Ints) -> bool:
    end, nearest, farthest = values[[0, 1, -1]].tolist()
    if end < 0 <= nearest:
        return True
    return bool(abs(end) >= 99 and (abs(end - nearest) > abs(farthest - nearest) / 2 or counts[0] >= 10 * counts[1]))
