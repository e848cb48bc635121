"""How closely two columns go together, and whether one gives the outcome away."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from .grouping import MOST_CATEGORIES, Grouping, grouping_of
from .tally import Tally

FEWEST_ROWS = 20
_GIVEAWAY = 0.9
_FEWEST_CASES = _FEWEST_IN_A_CATEGORY = 5


def groups_to_link(tally: Tally, is_category: bool) -> Grouping:
    """Group a column for linking. Of very many categories, the first few would line up with anything sorted alike."""
    if not is_category or len(tally.values) <= MOST_CATEGORIES:
        return grouping_of(tally, is_category)
    sizeable = int(np.count_nonzero(tally.counts >= _FEWEST_IN_A_CATEGORY))
    return grouping_of(tally, True, min(sizeable, MOST_CATEGORIES))


def cross_table(first: Ints, second: Ints) -> Ints:
    """Rows for each pair of codes, without the codes that never appear."""
    height, width = int(first.max()) + 1, int(second.max()) + 1
    table = np.bincount(first * width + second, minlength=height * width).reshape(height, width)
    return table[table.any(axis=1)][:, table.any(axis=0)]


def cramers_v(table: Ints) -> float:
    """Cramér's V, or 0 where luck could explain it. Bergsma's correction stops small groups looking like a link."""
    rows, (height, width) = int(table.sum()), table.shape
    room = min(size - (size - 1) ** 2 / max(rows - 1, 1) for size in table.shape) - 1
    if room <= 0:
        return 0.0
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / rows
    chi_squared, freedom = float(((table - expected) ** 2 / expected).sum()), (height - 1) * (width - 1)
    # Wilson and Hilferty's approximation to the chi-squared value that luck passes one time in a thousand.
    if chi_squared < freedom * (1 - 2 / (9 * freedom) + 3.09 * math.sqrt(2 / (9 * freedom))) ** 3:
        return 0.0
    return min(math.sqrt(max(chi_squared / rows - freedom / (rows - 1), 0.0) / room), 1.0)


def ranks(values: Floats) -> Floats:
    return np.asarray(pd.Series(values).rank(), np.float64)


def rank_correlation(first: Floats, second: Floats) -> float:
    """Spearman's correlation of two columns' `ranks`, where both are filled. 0 where luck could explain it."""
    both = ~(np.isnan(first) | np.isnan(second))
    if both.sum() < FEWEST_ROWS:
        return 0.0
    if not both.all():
        first, second = ranks(first[both]), ranks(second[both])
    if not np.ptp(first) or not np.ptp(second):
        return 0.0
    first, second = first - first.mean(), second - second.mean()
    rho = float((first * second).sum() / math.sqrt(np.square(first).sum() * np.square(second).sum()))
    return rho if abs(rho) * math.sqrt(len(first) - 1) > 3.29 else 0.0


@dataclass(frozen=True, eq=False)
class OutcomeLink:
    grouping: Grouping
    rows: Ints  # in each group
    cases: Ints
    strength: float
    gives_away: bool

    @property
    def rates(self) -> Floats:
        rates: Floats = self.cases / np.maximum(self.rows, 1)
        return rates

    @property
    def extremes(self) -> tuple[int, int]:
        """The groups with the lowest and the highest rate, among those large enough to quote."""
        fewest = min(max(30, self.rows.sum() // 200), np.sort(self.rows)[-2])
        large = np.flatnonzero(self.rows >= max(fewest, 1))
        return int(large[self.rates[large].argmin()]), int(large[self.rates[large].argmax()])


def outcome_link(everyone: Tally, cases: Tally, is_category: bool) -> OutcomeLink:
    """Measure a column's link with the outcome. `cases` are some of `everyone`, and neither none nor all."""
    grouping = groups_to_link(everyone, is_category)
    rows_in, cases_in = grouping.count(everyone), grouping.count(cases)
    strength = _strength(rows_in, cases_in)
    enough = everyone.rows >= FEWEST_ROWS and min(cases.rows, everyone.rows - cases.rows) >= _FEWEST_CASES
    gives_away = enough and max(strength, _best_rule(everyone, cases, is_category)) >= _GIVEAWAY
    return OutcomeLink(grouping, rows_in, cases_in, strength, gives_away)


def _strength(rows: Ints, cases: Ints) -> float:
    return cramers_v(np.column_stack((cases, rows - cases))[rows > 0])


def _best_rule(everyone: Tally, cases: Tally, is_category: bool) -> float:
    """How well the column separates the outcomes at full detail, which a few groups hide when the outcome is rare."""
    if is_category:
        if len(everyone.values) * 5 > everyone.rows:
            return 0.0  # with few rows to a category, as with names, any outcome is separated by luck
        cases_in = cases.up_to(everyone.values) - cases.under(everyone.values)
        return _strength(np.append(everyone.counts, everyone.blanks), np.append(cases_in, cases.blanks))
    # The best cut lies just beside a case, and the blanks may fall on either side of it.
    edges = np.append(cases.values, np.inf)
    listed, found = (np.concatenate((each.under(edges), each.up_to(edges))) for each in (everyone, cases))
    listed, found = np.append(listed, listed + everyone.blanks), np.append(found, found + cases.blanks)
    total, all_cases = float(everyone.rows), float(cases.rows)
    spread = np.sqrt(listed * (total - listed) * all_cases * (total - all_cases))
    matthews = np.abs(found * total - listed * all_cases) / np.maximum(spread, 1)
    return float(matthews.max())
