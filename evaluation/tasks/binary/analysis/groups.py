"""Checks a yes/no model's groups."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from ....arrays import Ints
from ....data.array_rows import ArrayRows
from ....data.grouping import counts_by_group
from ....data.screening import drawn, is_long, screened
from ....stats.counts import Counts
from ....stats.groups import Column, Groups, check_groups
from ....stats.hindsight import settles_the_outcome
from ....stats.population import Population
from ....stats.segments import Bands, examine_scores, with_aucs
from ....tables import Table
from ..scorecard import Scorecard


def groups_of(
    card: Scorecard, names: Sequence[str], are_named: bool, rivals: Callable[[], Iterable[Scorecard]]
) -> Groups[Counts]:
    cleared: dict[str, int] = {}
    if names and not are_named and is_long(card.rows.table):
        names, cleared = _screened(card, names)

    def examine(name: str, without: Mapping[str, Sequence[str]]) -> Column:
        column = examine_scores(card.counts, counts_by_group(card.rows, name, without), card.chances)
        return column if without else with_aucs(column)

    def is_from_outcome(name: str, column: Column) -> bool:
        if settles_the_outcome(Bands.of(card.counts, {group: each.summary for group, each in column.items()})):
            return True
        # It may have been made from another model's errors, which matters only if it would be reported.
        others = [each for each in rivals() if each is not card] if any(e.fault(0.05) for e in column.values()) else []
        return any(settles_the_outcome(Bands.of(each.counts, counts_by_group(each.rows, name))) for each in others)

    return check_groups(names, examine, is_from_outcome, cleared)


def along(card: Scorecard, groups: Groups[Counts]) -> Groups[Counts]:
    """Keep the groups' verdicts, and count their rows along another order of the list."""
    counts = {name: counts_by_group(card.rows, name) for name in dict.fromkeys(each.column for each in groups)}
    return replace(groups, tested=tuple(replace(each, summary=counts[each.column][each.group]) for each in groups))


def _screened(card: Scorecard, names: Sequence[str]) -> tuple[list[str], dict[str, int]]:
    """Cases and others are drawn at different rates, which moves every group's odds alike."""
    assert isinstance(card.rows, ArrayRows)
    whole, rows = card.rows, card.rows.selected.with_weight()
    rows = rows.only(drawn(rows.scores, rows.is_case))
    sources: dict[Table, ArrayRows] = {}

    def examine(table: Table, positions: Ints, name: str) -> Column:
        if table not in sources:
            sources[table] = replace(
                whole, table=table, selected=replace(rows, positions=positions), population=Population()
            )
        return examine_scores(sources[table].by_score.counts, counts_by_group(sources[table], name))

    return screened(whole.table, names, rows.positions, examine)
