"""Any column as a few groups: its commonest categories, or bands of numbers with about equal counts."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from .tally import Tally

MOST_BANDS, MOST_CATEGORIES = 10, 30


@dataclass(frozen=True, eq=False)
class Grouping:
    """A column's values in groups, from lows[i] to highs[i]. The rest of the categories follow, then the blanks."""

    lows: Floats
    highs: Floats
    is_category: bool

    @property
    def rest(self) -> int:
        return len(self.highs)

    @property
    def blank(self) -> int:
        return self.rest + 1

    @property
    def size(self) -> int:
        return self.rest + 2

    def codes(self, values: Floats) -> Ints:
        if not self.rest:
            return np.where(np.isnan(values), self.blank, self.rest)
        order = np.argsort(self.highs)
        codes = order[np.searchsorted(self.highs[order][:-1], values)]
        if self.is_category:
            codes[self.highs[codes] != values] = self.rest
        codes[np.isnan(values)] = self.blank
        return codes

    def count(self, tally: Tally) -> Ints:
        inside = tally.up_to(self.highs) - tally.under(self.lows)
        if self.rest and not self.is_category:  # a value between two bands joins the higher, as in `codes`
            inside = np.diff(tally.up_to(self.highs[:-1]), prepend=0, append=tally.filled)
        return np.append(inside, [tally.filled - inside.sum(), tally.blanks])


def grouping_of(tally: Tally, is_category: bool, most: int | None = None) -> Grouping:
    if most is None:
        most = MOST_CATEGORIES if is_category else MOST_BANDS
    distinct, counts = tally.values, tally.counts
    if is_category:
        commonest = distinct[np.argsort(-counts, kind="stable")[:most]]
        return Grouping(commonest, commonest, True)
    if len(distinct) <= most:
        return Grouping(distinct, distinct, False)
    highs = tally.ranked(np.ceil(np.arange(1, most + 1) * tally.filled / most).astype(np.int64) - 1)
    # A value that fills a band by itself gets its own, apart from the values just below it.
    below_heavy = distinct[:-1][counts[1:] >= tally.filled / most]
    highs = np.union1d(highs, below_heavy)
    lows = distinct[np.searchsorted(distinct, np.concatenate(([-np.inf], highs[:-1])), side="right")]
    return Grouping(lows, highs, False)
