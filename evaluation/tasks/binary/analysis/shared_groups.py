"""The groups and periods whose figures a report may show."""

from collections.abc import Iterator
from functools import partial
from itertools import compress

import numpy as np

from ....arrays import Bools, Floats, Ints
from ....data import UsableRows
from ....data.array_rows import ArrayRows, members_of
from ....data.grouping import members_by_group
from ....stats import disclosure
from ....stats.counts import Counts
from ....stats.disclosure import FEWEST_ROWS
from ....stats.pairs import row_positions
from ...base.tracker import PERIODS
from .history import gains_in, history_in
from .results import Analysis
from .shared import SharedAnalysis
from .shared_sums import summed_columns
from .worth import amount_column


def _rules(groups: list[Counts], threshold: float | None, weighted: list[bool]) -> Iterator[disclosure.Rule]:
    """For each side of the list. `weighted` says whether the cases' weights vary, and the others'."""
    cuts = [(each, each.position_of(threshold)) for each in groups]

    def sides(group: Counts, position: int) -> Floats:
        """By class: the rows, their weight and its squares, on the list and off it."""
        at = [0, position, group.levels]
        return np.diff([[each.rows[at], each.weight[at], each.squares[at]] for each in (group.cases, group.others)])

    def batches(group: Counts, position: int, side: int) -> Ints:
        if group.clusters is None:  # no two of its rows share one
            return -1 - np.arange(FEWEST_ROWS)
        return group.clusters.batches[group.cells_by_batch(position)[2 * side : 2 * side + 2].any(axis=0)]

    for side, (cases, others) in enumerate(np.transpose([sides(*cut) for cut in cuts], (3, 1, 2, 0))):
        yield from (disclosure.at_least(FEWEST_ROWS, cases[0] + others[0]), disclosure.mixed(cases[0], others[0]))
        yield from (disclosure.undominated(*each) for each in compress((cases, others), weighted))
        if any(each.clusters for each in groups):
            yield disclosure.several_clusters(cases[0] + others[0], [batches(*cut, side) for cut in cuts])


def people_key(column: str) -> str:
    """A column's groups of people need not be its segments: ages are in round bands, and not in quarters."""
    return f"\0people in {column}"


def counted_segments(analysis: Analysis, position: int) -> set[tuple[str, str]]:
    """The columns and groups whose four counts a report may give, at the one list `position`. Periods are one more."""
    assert isinstance(analysis, SharedAnalysis)
    card, table = analysis.own, analysis.predictions.table
    segments = analysis.segments(card)
    counts, threshold = card.counts, card.counts.threshold(position)
    weighted = [disclosure.weights_vary(group) for group in (counts.cases, counts.others)]
    rules = partial(_rules, threshold=threshold, weighted=weighted)
    large: dict[str, list[str]] = {}
    for column in dict.fromkeys(each.column for each in segments):
        groups = [each for each in segments if each.column == column]
        hide = disclosure.with_complement(list(rules([each.summary for each in groups])))
        large[column] = [each.group for each, hidden in zip(groups, hide, strict=True) if not hidden]
    people = analysis.exact.people(card.exact)
    of_people = {}
    for column, tables in people.tables.items():
        hide = disclosure.with_complement(list(rules(list(tables.values()))))
        of_people[people_key(column)] = [str(code) for code, hidden in zip(tables, hide, strict=True) if not hidden]
    large = of_people | large if isinstance(card.exact.rows, ArrayRows) else large
    if history := history_in(analysis.exact, card.exact):
        codes, gains = list(history.judged), gains_in(analysis.exact, history)
        sums = gains.rules(codes, int(card.marks[position])) if gains else []
        unsaid = ~np.isin(codes, history.track.complete)
        hide = disclosure.with_complement([*rules(list(history.judged.values())), *sums], unsaid)
        periods = {PERIODS: [str(code) for code, hidden in zip(codes, hide, strict=True) if not hidden]}
        large = periods | large if isinstance(card.exact.rows, ArrayRows) else large | periods
    # Without the rows at hand, there is no telling how the groups of two columns overlap.
    large |= of_people
    kept = list(large)[:1]
    if large and isinstance(card.exact.rows, ArrayRows):
        rows = card.exact.rows.selected.with_weight()
        steps = np.searchsorted(card.marks, row_positions(card.exact.counts, rows.scores))
        wanted = {}
        coded = {people_key(column): codes for column, (_, codes) in people.groupings.items()}
        coded |= {PERIODS: history.codes} if history else {}
        for column, names in large.items():
            if column in coded:
                members = {str(code): own for code, own in members_of(coded[column]).items()}
            else:
                members = members_by_group(table, column, rows.positions)
            wanted[column] = 2 * disclosure.split_of({name: members[name] for name in names}, len(steps)) + (
                steps <= position
            )
        subsets = [each for each, varies in zip((rows.is_case, ~rows.is_case), weighted, strict=True) if varies]
        splits = [steps, *_todays_split(analysis)]
        summed = _with_an_amount(analysis, rows) if history else []  # of all groups, only periods have gains
        if summed and not disclosure.compatible(splits, {PERIODS: wanted[PERIODS]}, summed, rows.repeats):
            del wanted[PERIODS]
        kept = disclosure.compatible(splits, wanted, subsets, rows.repeats)
    return {(column, group) for column in kept for group in large[column]}


def _with_an_amount(analysis: Analysis, rows: UsableRows) -> list[Bools]:
    """The rows that add to each sum of amounts."""
    table = analysis.predictions.table
    return [
        (rows.is_case == is_case) & (table.column(amount_column(table, name, "")[0]).numbers()[rows.positions] != 0)
        for name, is_case in summed_columns(analysis.settings.money)
    ]


def _todays_split(analysis: SharedAnalysis) -> list[Ints]:
    """The rows on and off today's list, if that comes from a column and is in the report."""
    rule = analysis.exact.rule(analysis.own.exact) if analysis.rule(analysis.own) else None
    if rule is None or rule.card.has_scores or not isinstance(rule.card.rows, ArrayRows):
        return []
    return [rule.card.rows.selected.with_weight().scores.astype(np.int64)]
