"""Which totals can be shown together without their differences coming down to a row.

A report divides the rows into *parts*, such as groups or the steps from one list to the next. A `Rule` says whether the
totals over some parts would give a row away. Steps that break one are joined, and groups that break one are hidden.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations_with_replacement
from typing import TypeVar

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from .counts import Counts, Running

Name = TypeVar("Name")

FEWEST_ROWS = 5
LARGE_GROUP = 20  # so many rows may be all alike: that is a finding, which no joining would hide
_MORE_THAN_A_FEW_PEOPLES = 100  # rows; a cluster so large is a store or a region, whose totals are no secret
_DWARFS = 0.9  # of a sum of squares, whose root is then that one value to within about 5%
_ROUND_PERCENTS = (1, 2, *range(5, 100, 10))
_HALF = 0.49  # with room for the ridge below


def are_few(rows: Floats | Ints | float) -> Bools:
    """Whether so few rows could be singled out. No rows at all give nobody away."""
    return np.asarray((rows > 0) & (rows < FEWEST_ROWS))


@dataclass(frozen=True, eq=False)
class Rule:
    """A test of some sums, of which each part has its own. The first counts the rows that the rule is about."""

    is_broken: Callable[..., object]
    sums: Sequence[Floats | Ints]

    def exposes(self, parts: slice | Bools = slice(None)) -> bool:
        """Whether these parts, taken together, give a row away."""
        rows, *rest = (float(each[parts].sum()) for each in self.sums)
        return bool(rows and self.is_broken(rows, *rest))

    def between(self, positions: Ints) -> "Rule":
        """Join the parts from each of the rising positions to the next."""
        return Rule(self.is_broken, [np.add.reduceat(each, positions[:-1]) for each in self.sums])

    def times(self, repeats: Floats | Ints | None) -> "Rule":
        """Let each part, which is one row, stand for so many identical ones."""
        return self if repeats is None else Rule(self.is_broken, [each * repeats for each in self.sums])

    def by(self, codes: Ints, parts: int = 0) -> "Rule":
        """Join the parts that have the same code."""
        return Rule(self.is_broken, [np.bincount(codes, each, parts) for each in self.sums])


@dataclass(frozen=True, eq=False)
class _ClusterRule(Rule):
    """For the steps of a list: a few customers' rows give them away as a few rows would."""

    by_batch: Callable[[int], Floats]  # the weight on the list at a position

    def exposes(self, parts: slice | Bools = slice(None)) -> bool:
        assert isinstance(parts, slice)
        if not super().exposes(parts):
            return False
        before, after = (self.by_batch(end) for end in parts.indices(len(self.sums[0]))[:2])
        return bool(are_few(int(np.count_nonzero(after - before > 1e-12 * after))))

    def between(self, positions: Ints) -> Rule:
        return _ClusterRule(self.is_broken, super().between(positions).sums, lambda at: self.by_batch(positions[at]))


def _of_several_clusters(counts: Counts, classes: slice) -> Rule:
    rows = np.diff(np.sum([counts.cases.rows, counts.others.rows][classes], axis=0))
    return _ClusterRule(
        lambda rows: rows < _MORE_THAN_A_FEW_PEOPLES, [rows], lambda at: counts.cells_by_batch(at)[classes].sum(axis=0)
    )


@dataclass(frozen=True, eq=False)
class _PartsOfClusters(Rule):
    """The same for any parts of the rows, such as groups."""

    clusters: Ints  # those in each part, one part after the other
    starts: Ints  # of each part among them, and then their end

    def exposes(self, parts: slice | Bools = slice(None)) -> bool:
        if not super().exposes(parts):
            return False
        spans = zip(self.starts[:-1][parts], self.starts[1:][parts], strict=True)
        return bool(are_few(len(np.unique(np.concatenate([self.clusters[start:end] for start, end in spans])))))

    def between(self, positions: Ints) -> Rule:
        return _PartsOfClusters(self.is_broken, super().between(positions).sums, self.clusters, self.starts[positions])


def is_of_a_few(counts: Counts) -> bool:
    """Whether all the cases, or all the others, are the rows of a few customers."""
    sides = slice(0, 1), slice(1, 2)
    return counts.clusters is not None and any(_of_several_clusters(counts, side).exposes() for side in sides)


def several_clusters(rows: Floats | Ints, clusters: Sequence[Ints]) -> Rule:
    """A few customers' rows give them away as a few rows would. Takes each part's rows, and the clusters in it."""
    starts = np.cumsum([0, *map(len, clusters)])
    return _PartsOfClusters(lambda rows: rows < _MORE_THAN_A_FEW_PEOPLES, [rows], np.concatenate(clusters), starts)


def of_clusters(codes: Ints, parts: int, clusters: Ints | None, repeats: Floats | None) -> list[Rule]:
    """That rule from each row's part and cluster, or none if the rows are independent."""
    if clusters is None:
        return []
    rows, starts = np.bincount(codes, repeats, parts), np.append(0, np.bincount(codes, minlength=parts).cumsum())
    return [_PartsOfClusters(lambda rows: rows < _MORE_THAN_A_FEW_PEOPLES, [rows], clusters[np.argsort(codes)], starts)]


def at_least(fewest: int, rows: Floats | Ints) -> Rule:
    return Rule(lambda rows: rows < fewest, [rows])


def mixed(cases: Floats | Ints, others: Floats | Ints) -> Rule:
    """A count of cases that is none or all of the rows gives the outcome of each."""
    return Rule(lambda rows, cases: rows < LARGE_GROUP and cases in (0, rows), [cases + others, cases])


def undominated(rows: Floats | Ints, sizes: Floats, squared_sizes: Floats) -> Rule:
    """A sum needs several rows that add to it, none of which is nearly all of their size together."""

    def is_broken(rows: float, size: float, squared: float) -> bool:
        return rows < FEWEST_ROWS or squared > (_DWARFS * size) ** 2

    return Rule(is_broken, [rows, sizes, squared_sizes])


def amounts(values: Floats) -> Rule:
    """For a sum of these. An amount's size is its square, since ranges and RMSE tell the sum of those too."""
    squares = values**2
    return undominated((values != 0) * 1.0, squares, squares**2)


def weights_vary(group: Running) -> bool:
    """Whether the rows differ in weight, which makes a weighted count a sum of amounts."""
    return group.effective_rows < group.row_count * (1 - 1e-9)


def weighted(counts: Counts, positions: Ints | slice = slice(None)) -> list[Rule]:
    """For the weighted counts of each class, from each of the positions to the next."""
    varying = filter(weights_vary, (counts.cases, counts.others))
    return [undominated(*(np.diff(sums[positions]) for sums in (g.rows, g.weight, g.squares))) for g in varying]


def refusal(cause: str, fix: str, setting: str | None = None) -> InputError:
    return InputError(f"{cause}, so a report's totals would give single rows away.", fix, setting=setting)


def require_even(weights: Iterable[Rule]) -> None:
    if any(rule.exposes() for rule in weights):
        raise refusal("One weight dwarfs the others", "Correct it, or use no weights.", "weight")


def separated(wanted: Iterable[int], rules: Sequence[Rule], fixed: Iterable[int] = ()) -> list[int]:
    """As many of the `wanted` positions as can stand together, in their order of preference.

    Both ends and the `fixed` come first. From any other to the next, the parts break no rule.
    """
    taken, wanted = list(dict.fromkeys((0, len(rules[0].sums[0]), *fixed))), list(wanted)
    offered = np.unique([*taken, *wanted])
    rules, places = [rule.between(offered) for rule in rules], {at: place for place, at in enumerate(offered.tolist())}
    rising = sorted(places[position] for position in taken)
    for position in wanted:
        after = bisect_left(rising, place := places[position])
        sides = slice(rising[after - 1], place), slice(place, rising[after])
        if rising[after] != place and not any(rule.exposes(side) for rule in rules for side in sides):
            rising.insert(after, place)
            taken.append(position)
    return taken


def lists_apart(
    counts: Counts, chosen: Iterable[int], named: Iterable[int], others: Iterable[int], sums: Sequence[Rule] = ()
) -> Ints:
    """The lists that a report may show, rising. `sums` are the rules for any amounts that go with the counts.

    The `chosen` list is the report's subject, so it stays even if its rows are alike. Slides speak of the `named` ones.
    The `others` keep a large group apart whatever the outcomes, so that a missing one says nothing about those.
    """
    cases, rest = np.diff(counts.cases.rows), np.diff(counts.others.rows)
    alike = mixed(cases, rest)
    several, large = (at_least(fewest, alike.sums[0]) for fewest in (FEWEST_ROWS, LARGE_GROUP))
    positions = separated(others, [large], separated(named, [several, alike], separated(chosen, [several])))
    # Rows come first and alone. Were every position tried against the amounts, a step would end on its fifth case.
    sums = [*sums, *weighted(counts)]
    if counts.clusters:
        sums += [_of_several_clusters(counts, classes) for classes in (slice(0, 2), slice(0, 1))[: 2 if sums else 1]]
    return np.sort(separated(positions, sums) if sums else positions)


def at_lengths(counts: Counts, lengths: Floats) -> list[int]:
    """The lists that fit in these lengths, and then the far side of each tie that one of them ends in."""
    within = counts.positions_within(lengths)
    return [*within, *within[counts.listed[within] < np.minimum(lengths, counts.total) * (1 - 1e-9)] + 1]


def tenths(counts: Counts) -> list[int]:
    return at_lengths(counts, np.arange(1, 10) * counts.total / 10)


def round_lists(counts: Counts) -> list[int]:
    """The lists that people ask for: 1,000 before 500 and 2,000, and those before 15%."""
    total = counts.total
    powers = 10.0 ** np.arange(int(np.log10(max(total, 1))), -1, -1)
    multiples = np.outer((5, 2, 3, 4, 6, 7, 8, 9), powers).ravel()
    lengths = powers[powers >= 10], multiples[multiples >= total / 200], np.array(_ROUND_PERCENTS) * total / 100
    return list(counts.positions_within(np.concatenate(lengths)))


def round_edges(counts: Counts) -> Floats:
    """Edges for about ten buckets. The dashboard's start at the lowest score, which is one row's own."""
    low, high = counts.score_range
    if low >= 0 and high <= 1:
        return np.arange(11) / 10
    step = float(round_step(np.array((high / 6 - low / 6) or abs(high))))
    first = np.floor(low / step)
    return np.array([float(f"{(first + n) * step:.14g}") for n in range(int(high / step - first) + 2)])


def round_step(sizes: Floats) -> Floats:
    """The largest of …, 0.5, 1, 2, 5, 10, … that fits in each size."""
    decades = 10.0 ** np.floor(np.log10(sizes))
    steps: Floats = decades * np.select([sizes >= 5 * decades, sizes >= 2 * decades], [5, 2], 1)
    return steps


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


def with_complement(rules: Sequence[Rule], hidden: Bools | None = None) -> Bools:
    """Which parts of a whole to hide.

    The whole less the parts shown gives the hidden ones together, so the smallest others join them until that is safe.
    """
    parts = range(len(rules[0].sums[0]))
    hide = np.array([any(rule.exposes(slice(part, part + 1)) for rule in rules) for part in parts], bool)
    hide |= False if hidden is None else hidden
    sizes = sum(rule.sums[0] for rule in rules)
    while (helpers := ~hide & np.any([rule.sums[0] * rule.exposes(hide) for rule in rules], axis=0)).any():
        hide[np.argmin(np.where(helpers, sizes, np.inf))] = True
    return hide


def compatible(
    shown: Sequence[Ints], wanted: Mapping[Name, Ints], subsets: Sequence[Bools] = (), repeats: Floats | None = None
) -> list[Name]:
    """Those `wanted` splits whose totals can join those of the splits `shown`. A split gives each row's part.

    Totals are also taken over each of the `subsets` alone, as a sum of amounts is over the rows that carry one.
    """

    def exposed(names: Iterable[Name]) -> int:
        splits = [*shown, *(wanted[name] for name in names)]
        parts: list[Bools | slice] = [slice(None), *subsets]
        return sum(
            _exposed([each[rows] for each in splits], None if repeats is None else repeats[rows]) for rows in parts
        )

    if not wanted or exposed(wanted) <= (already := exposed([])):
        return list(wanted)
    kept: list[Name] = []
    for name in wanted:
        kept += [name] * (exposed([*kept, name]) <= already)
    return kept


def _exposed(splits: Sequence[Ints], repeats: Floats | None) -> int:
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
        block[:] = np.bincount(splits[one] * block.shape[1] + splits[two], repeats, block.size).reshape(block.shape)
        overlaps[spans[two], spans[one]] = block.T
    # The ridge stands in for a pseudo-inverse, since every split adds up to the same whole.
    inverse = np.linalg.inv(overlaps + 1e-3 * np.eye(len(overlaps)))
    leverage = sum(inverse[spans[one], spans[two]][splits[one], splits[two]] * (1 + (one != two)) for one, two in pairs)
    return int(np.sum((leverage >= _HALF) * (1 if repeats is None else repeats)))


def split_of(groups: Mapping[str, Ints], rows: int) -> Ints:
    """Give each row its group, from 1. The rows in none of these are together in group 0."""
    split = np.zeros(rows, np.int64)
    for code, members in enumerate(groups.values(), 1):
        split[members] = code
    return split


def shown_groups(
    columns: Mapping[str, Mapping[str, Ints]],
    splits: Sequence[Ints],
    summed: Rule,
    repeats: Floats | None = None,
    clusters: Ints | None = None,
    more: Sequence[Rule] = (),
) -> set[tuple[str, str]]:
    """Pick the groups whose means can be shown beside totals over `splits`. The rules have a part for each row."""
    large, carries = {}, summed.sums[0] > 0
    for column, groups in columns.items():
        split, of_rows = split_of(groups, len(carries)), (at_least(LARGE_GROUP, np.ones(len(carries))), summed, *more)
        rules = [rule.times(repeats).by(split) for rule in of_rows]
        hide = with_complement([*rules, *of_clusters(split, 0, clusters, repeats)])[1:]
        large[column] = {group: rows for (group, rows), hidden in zip(groups.items(), hide, strict=True) if not hidden}
    wanted = {column: split_of(groups, len(carries)) for column, groups in large.items()}
    kept = compatible(splits, wanted, [] if carries.all() else [carries], repeats)
    return {(column, group) for column in kept for group in large[column]}
