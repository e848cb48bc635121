"""Which of the file's other columns differ between a trial's arms, although they were settled before acting."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Ints
from ..errors import InputError
from ..roles.trial_columns import is_named_as_later
from ..stats.arms import ArmTally
from ..stats.balance import ALARMS, Allocation, Strata
from ..stats.counts import squared
from ..tables import Table
from ..tables.labels import means_yes
from ..tables.names import plain
from .arms import arm_codes
from .array_rows import ArrayColumns
from .grouping import BLANK, feature_columns, grouping
from .predictions import Predictions, UsableRows
from .screening import drawn, is_long

_MOST_COLUMNS = 50
_SUSPECT = 0.05  # on a sample, for the column to be read whole


@dataclass(frozen=True)
class ColumnBalance:
    checked: tuple[str, ...]
    later: tuple[str, ...]  # taken as recorded after acting, and so not compared
    differing: tuple[tuple[str, ...], ...]  # for each treatment
    is_sampled: bool


def columns_in_a_trial(predictions: Predictions, model: str = "") -> list[str]:
    """List the columns that describe the rows, with the scores of the other models."""
    roles, table = predictions.roles, predictions.table
    others = [] if roles.model_column else [name for name in roles.score if name != model]
    names = [name for name in (*others, *feature_columns(predictions)) if name not in (roles.treatment, roles.cluster)]
    return [name for name in names[:_MOST_COLUMNS] if table.sample.column(name).kind not in ("id", "empty")]


def named_as_later(predictions: Predictions) -> list[str]:
    table, arm = predictions.table, predictions.table.columns.index(predictions.roles.treatment or "")
    names = [name for name in columns_in_a_trial(predictions) if name not in predictions.roles.score]
    return [name for name in names if is_named_as_later(name, table.columns.index(name) > arm)]


def column_balance(
    predictions: Predictions, model: str, later: Collection[str], control: ArmTally, strata: Sequence[Strata | None]
) -> ColumnBalance:
    """Compare each treatment with the control, within its `strata` if acting went by the score."""
    assert predictions.arms is not None
    arms, seen = predictions.arms, predictions.arms.sample or predictions
    every = columns_in_a_trial(predictions, model)
    names = [name for name in every if name not in later]
    if not names or model not in seen.model_names:
        return ColumnBalance((), tuple(name for name in every if name in later), ((),) * len(strata), False)
    rows = seen.model(model).judged.with_weight()
    whole = _Rows(seen.table, rows, arm_codes(ArrayColumns(seen.table, rows.positions), arms), arms.is_yes_no)
    first = whole.sample(names) if is_long(seen.table) else whole
    found = {}
    for name in names:
        with suppress(InputError):  # nobody asked for the column, so its doubtful cells must not stop the report
            found[name] = first.p_values(name, control, strata)
    tests = sum(map(len, found.values()))
    if first is not whole:
        for name in [name for name, own in found.items() if min(own, default=1) * tests < _SUSPECT]:
            with suppress(InputError):
                found[name] = whole.p_values(name, control, strata)
    checked = {name: own for name, own in found.items() if own}
    differing = (tuple(name for name, own in checked.items() if own[at] * tests < ALARMS) for at in range(len(strata)))
    skipped = tuple(name for name in every if name in later or found.get(name) == [])
    is_sampled = first is not whole or seen.table.row_count < predictions.table.whole_row_count
    return ColumnBalance(tuple(checked), skipped, tuple(differing), is_sampled)


@dataclass(frozen=True, eq=False)
class _Rows:
    table: Table
    rows: UsableRows
    arms: Ints
    is_yes_no: bool

    def sample(self, names: Sequence[str]) -> "_Rows":
        at = drawn(self.rows.scores)
        rows = self.rows.only(at)
        part = self.table.excerpt(rows.positions, names)
        return _Rows(part, replace(rows, positions=np.arange(len(at))), self.arms[at], self.is_yes_no)

    def p_values(self, name: str, control: ArmTally, strata: Sequence[Strata | None]) -> list[float]:
        """One for each treatment, or none if the column's values show that acting or the outcome made it."""
        labels, groups = grouping(ArrayColumns(self.table, self.rows.positions), name)
        groups = groups.astype(np.int64)
        if self._follows(labels, groups, self.arms <= len(strata)):
            return []
        weights = np.ones(len(groups)) if self.rows.weights is None else self.rows.weights
        squares, is_ordered = squared(weights, self.rows.repeats), self.table.column(name).kind != "category"

        def p_value(place: int, own: Strata | None) -> float:
            bands = None if own is None else control.bands_of(self.rows.scores, own.edges)
            at = (self.arms == 0) | (self.arms == place)
            if own is not None and bands is not None:
                at &= np.isin(bands, own.kept)
            clusters, bands = (None if each is None else each[at] for each in (self.rows.clusters, bands))
            allocation = Allocation(self.arms[at] > 0, weights[at], squares[at], clusters, bands)
            return allocation.p_value(groups[at], is_ordered)

        return [p_value(place, own) for place, own in enumerate(strata, 1)]

    def _follows(self, labels: Sequence[str], groups: Ints, in_an_arm: Bools) -> bool:
        def nothing(among: Bools) -> int | None:
            """The one group that these rows are in, if it says that nothing happened."""
            present = np.flatnonzero(np.bincount(groups[among]))
            label = labels[present[0]] if len(present) == 1 else "?"
            is_nothing = label == BLANK or means_yes(label) is False or plain(label) in ("none", "control", "na", "n a")
            return int(present[0]) if is_nothing else None

        # A 0 in every control and in some treated rows may as well mark those who were always acted on.
        if (idle := nothing(self.arms == 0)) is not None and (
            labels[idle] == BLANK or not (groups[in_an_arm & (self.arms > 0)] == idle).any()
        ):
            return True
        idle = nothing(self.rows.actual == 0) if (self.rows.actual == 0).any() else None
        return idle is not None and bool((groups[self.rows.actual != 0] != idle).mean() > 0.5)
