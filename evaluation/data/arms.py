"""A trial's arms: which rows are in each, and their totals."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats
from ..stats.arms import ArmTally
from ..stats.population import Population
from ..tables import Table
from ..tables.labels import by_label, label_key
from .array_rows import ArrayColumns, members_of, source_of
from .predictions import Arms, Model, Predictions, UsableRows
from .row_source import ColumnSource, Values


def arm_codes(columns: ColumnSource, arms: Arms) -> Values:
    """Give each row its arm's place: 0 for the control, and one past the last for a row that is in no arm."""
    column, entries, _, spread = columns.values(arms.column, "treatment", whole_table=True)
    places, none = {label_key(name): place for place, name in enumerate(arms.names)}, len(arms.names)
    codes = by_label(column.labels(), [places.get(label_key(label), none) for label in column.categories], none)
    return spread(codes.astype(np.int8)[entries], none)


def lost_by_arm(table: Table, model: Model, arms: Arms) -> tuple[int, ...]:
    """Count each arm's rows that could not be used, such as those with no outcome."""
    lost = [each.positions for each in (*model.left_out, *model.waiting) if each.positions is not None]
    if not lost:
        return (0,) * len(arms.names)
    positions = np.concatenate(lost)
    repeats = None if table.repeats is None else table.repeats[positions]
    counts = np.bincount(arm_codes(ArrayColumns(table, positions), arms), repeats, len(arms.names) + 1)
    return tuple(map(int, counts[:-1]))


def with_arms(found: Predictions, arms: Arms, models: Sequence[Model[Any]]) -> Predictions:
    """Where no model is judged, the rows belong to the trial alone."""
    arms = replace(arms, scored=tuple(models) if arms.is_alone else ())
    roles = replace(found.roles, treatment=arms.column, control=arms.names[0])
    return replace(found, arms=arms, roles=roles, models=() if arms.is_alone else tuple(models))


def tally_arms(
    table: Table,
    model: Model[Any],
    arms: Arms,
    lower_is_likelier: bool = False,
    base_rate: float | None = None,
    among: Values | None = None,
) -> tuple[ArmTally, ...]:
    """Total each arm by score, the control first. Weights keep the file's scale, unless they are only shares.

    With `among`, only the rows for which that is 1 count.
    """
    if not arms.is_yes_no:
        return _of_amounts(table, model.judged.with_weight(), arms, lower_is_likelier, among)
    rows = replace(source_of(table, model.judged), lower_is_likelier=lower_is_likelier)
    codes = arm_codes(rows.columns, arms)
    counted = rows.counts_by(codes if among is None else rows.recoded(codes, among == 0, len(arms.names)))
    factors = Population(base_rate).factors(rows.by_score.counts) if base_rate or rows.is_weighted else (1.0, 1.0)
    tallies = [
        ArmTally.of_counts(counted[place], factors) if place in counted else ArmTally.of_nobody(lower_is_likelier)
        for place in range(len(arms.names))
    ]
    if model.is_pooled:  # each arm's pools must end at the same scores
        whole = rows.by_score.counts
        tallies = [each.as_scoring(whole.scores[whole.positions_of(each.scores) - 1]) for each in tallies]
    return tuple(tallies)


def _of_amounts(
    table: Table, rows: UsableRows, arms: Arms, lower_is_likelier: bool, among: Values | None
) -> tuple[ArmTally, ...]:
    codes = arm_codes(ArrayColumns(table, rows.positions), arms)
    members = members_of(codes if among is None else np.where(among == 0, len(arms.names), codes))
    weights: Floats | None = rows.weights
    if weights is not None and (whole := float(np.sort(weights).sum())) <= min(1.000001, rows.unit_count / 2):
        rows = replace(rows, weights=weights * rows.row_count / whole)

    def tally(own: UsableRows) -> ArmTally:
        sampling: dict[str, Any] = {"clusters": own.clusters, "repeats": own.repeats}
        return ArmTally.of_amounts(own.actual, own.scores, own.weights, lower_is_likelier=lower_is_likelier, **sampling)

    return tuple(
        tally(rows.only(members[place])) if place in members else ArmTally.of_nobody(lower_is_likelier)
        for place in range(len(arms.names))
    )
