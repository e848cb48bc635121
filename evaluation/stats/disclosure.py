"""Which totals can be shown together without their differences coming down to a few rows.

A *tally* counts the rows that stand behind a total: all rows for a count, and those that carry an amount for a sum.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, combinations_with_replacement
from typing import TypeVar

import numpy as np

from ..arrays import Bools, Floats, Ints
from .counts import Counts, Running

Name = TypeVar("Name")

FEWEST_ROWS = 5
_ROUND_PERCENTS = (1, 2, *range(5, 100, 10))
_HALF = 0.49  # with room for the ridge below


def are_few(rows: Floats | Ints | float) -> Bools:
    """Whether so few rows could be singled out. No rows at all give nobody away."""
    return np.asarray((rows > 0) & (rows < FEWEST_ROWS))


def separated(wanted: Iterable[int], tallies: Sequence[Floats], fixed: Iterable[int] = ()) -> list[int]:
    """As many of the `wanted` positions as can stand together, in their order of preference.

    Both ends and the `fixed` come first. From any other to the next, each running tally rises by none or by many.
    """
    taken = list(dict.fromkeys((0, len(tallies[0]) - 1, *fixed)))
    rising = sorted(taken)
    for position in wanted:
        place = bisect_left(rising, position)
        if rising[place] == position:
            continue
        before, after = rising[place - 1], rising[place]
        if not any(are_few(min(each[position] - each[before], each[after] - each[position])) for each in tallies):
            rising.insert(place, position)
            taken.append(position)
    return taken


def marks(counts: Counts, wanted: Iterable[int], amounts: Sequence[Floats] = ()) -> Ints:
    """The lists that a report may show, rising. `amounts` are the tallies of any sums that go with the counts."""
    # Rows come first and alone. Were every position tried against the amounts, a step would end on its fifth case.
    positions = separated(wanted, [counts.cases.rows + counts.others.rows])
    sums = [*amounts, *weighted_tallies(counts)]
    return np.sort(separated(positions, sums) if sums else positions)


def weights_vary(group: Running) -> bool:
    """Whether the rows differ in weight, which makes a weighted count a sum of amounts."""
    return group.effective_rows < group.row_count * (1 - 1e-9)


def weighted_tallies(counts: Counts) -> list[Floats]:
    return [group.rows for group in (counts.cases, counts.others) if weights_vary(group)]


def at_lengths(counts: Counts, lengths: Floats) -> list[int]:
    """The lists that fit in these lengths, and then the far side of each tie that one of them ends in."""
    within = counts.positions_within(lengths)
    return [*within, *within[counts.listed[within] < np.minimum(lengths, counts.total) * (1 - 1e-9)] + 1]


def round_lists(counts: Counts) -> list[int]:
    """The lists that people ask for: the tenths, then 1,000 before 500 and 2,000, and those before 15%."""
    total = counts.total
    powers = 10.0 ** np.arange(int(np.log10(max(total, 1))), -1, -1)
    multiples = np.outer((5, 2, 3, 4, 6, 7, 8, 9), powers).ravel()
    lengths = powers[powers >= 10], multiples[multiples >= total / 200], np.array(_ROUND_PERCENTS) * total / 100
    return at_lengths(counts, np.arange(1, 10) * total / 10) + list(counts.positions_within(np.concatenate(lengths)))


def in_round_order(counts: Counts, positions: Ints) -> list[int]:
    return list(positions[roundest_first(counts.listed[positions].round())])


def roundest_first(values: Floats) -> Ints:
    """The order in which to offer them: 100 before 150, 120, 125 and 123."""
    steps = np.outer(10.0 ** np.arange(-12, 16), (1, 5)).ravel()
    times = values[:, None] / steps
    divides = (np.abs(times - times.round()) <= 1e-9 * times) * steps
    return np.argsort(-divides.max(axis=1), kind="stable")


def nearest(offered: Floats | Ints, wanted: float) -> int:
    """The place of what stands in for `wanted`. Only nothing stands in for nothing."""
    return int(np.argmin(np.abs(offered - wanted) + np.where((offered == 0) & (wanted != 0), np.inf, 0)))


def with_complement(tallies: Floats | Ints, hidden: Bools | None = None) -> Bools:
    """Which parts of a whole to hide, given a row of tallies for each.

    The whole less the parts shown gives the hidden ones together, so the smallest others join them until they are many.
    """
    hide: Bools = np.asarray(are_few(tallies).any(axis=1) | (False if hidden is None else hidden))
    for part in np.argsort(tallies.sum(axis=1), kind="stable"):
        hide[part] |= tallies[part, are_few(tallies[hide].sum(axis=0))].any()
    # A part that joined for one tally can bring a few rows of another, which an earlier part would have covered.
    return with_complement(tallies, hide) if tallies[~hide][:, are_few(tallies[hide].sum(axis=0))].any() else hide


def compatible(shown: Sequence[Ints], wanted: Mapping[Name, Ints], subsets: Sequence[Bools] = ()) -> list[Name]:
    """Those `wanted` splits whose totals can join those of the splits `shown`. A split gives each row's part.

    Totals are also taken over each of the `subsets` alone, as a sum of amounts is over the rows that carry one.
    """

    def exposed(names: Iterable[Name]) -> int:
        splits = [*shown, *(wanted[name] for name in names)]
        return _exposed(splits) + sum(_exposed([split[rows] for split in splits]) for rows in subsets)

    if not wanted or exposed(wanted) <= (already := exposed([])):
        return list(wanted)
    kept: list[Name] = []
    for name in wanted:
        kept += [name] * (exposed([*kept, name]) <= already)
    return kept


def _exposed(splits: Sequence[Ints]) -> int:
    """At least the rows that some sum or difference of the parts' totals leaves alone, or with just one other.

    Such a row has a leverage of a half or more in the regression on all the parts.
    """
    if not splits or not len(splits[0]):
        return 0
    ends = list(accumulate((int(split.max()) + 1 for split in splits), initial=0))
    spans, pairs = list(map(slice, ends, ends[1:])), list(combinations_with_replacement(range(len(splits)), 2))
    overlaps = np.zeros((ends[-1], ends[-1]))
    for one, two in pairs:
        block = overlaps[spans[one], spans[two]]
        block[:] = np.bincount(splits[one] * block.shape[1] + splits[two], minlength=block.size).reshape(block.shape)
        overlaps[spans[two], spans[one]] = block.T
    # The ridge stands in for a pseudo-inverse, since every split adds up to the same whole.
    inverse = np.linalg.inv(overlaps + 1e-3 * np.eye(len(overlaps)))
    leverage = sum(inverse[spans[one], spans[two]][splits[one], splits[two]] * (1 + (one != two)) for one, two in pairs)
    return int(np.count_nonzero(leverage >= _HALF))


def split_of(groups: Mapping[str, Ints], rows: int) -> Ints:
    """Give each row its group, from 1. The rows in none of these are together in group 0."""
    split = np.zeros(rows, np.int64)
    for code, members in enumerate(groups.values(), 1):
        split[members] = code
    return split


def shown_groups(
    columns: Mapping[str, Mapping[str, Ints]], splits: Sequence[Ints], carries: Bools
) -> set[tuple[str, str]]:
    """Pick the groups whose means can be shown beside totals over `splits`. `carries` marks rows that add to one."""
    large = {}
    for column, groups in columns.items():
        hide = with_complement(np.array([(len(rows), carries[rows].sum()) for rows in groups.values()]))
        large[column] = {group: rows for (group, rows), hidden in zip(groups.items(), hide, strict=True) if not hidden}
    wanted = {column: split_of(groups, len(carries)) for column, groups in large.items()}
    kept = compatible(splits, wanted, [] if carries.all() else [carries])
    return {(column, group) for column in kept for group in large[column]}
