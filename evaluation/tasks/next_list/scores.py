"""New rows in the approved order, and whether their scores are like the approved ones."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ...data import Predictions
from ...data.array_rows import ArrayRows, source_of
from ...data.row_source import RowSource, Values
from ...errors import InputError
from ...options.approval import Approval
from ...stats.counts import Counts
from ...stats.score_bands import BandTotals, Drift, shift
from ...stats.value import Costs, Payoff
from ...tables import Table
from ...text.numbers import estimate
from ..binary.analysis.approved import is_only_the_list, scores_in
from ..binary.analysis.expected_worth import by_expected_worth
from ..loss.approving import predictions_alone

_STRAY = 0.5  # how far outside 0 to 1 a linear model's chances may stray


@dataclass(frozen=True, eq=False)
class NewRows:
    """What is counted once, whatever the costs and limits."""

    predictions: Predictions
    approval: Approval
    rows: RowSource  # in the order of the list. For several classes, the least sure come first.
    scored: RowSource  # by what the approved bands of scores, or of predicted classes, are about

    @classmethod
    def of(
        cls, predictions: Predictions, approval: Approval, money: Costs | Payoff | None, typed: tuple[float, ...]
    ) -> Self:
        """`typed` are any further scores at which the counts must be exact."""
        judged, order = predictions.models[0].judged, approval.order
        if order.task == "multiclass":
            unsure = replace(judged, actual=np.zeros(len(judged.positions), np.bool_), predicted=judged.confidence)
            rows: RowSource = ArrayRows(unsure, table=predictions.table, lower_is_likelier=True)
            return cls(predictions, approval, rows, predictions_alone(predictions, judged, approval.classes))
        exact_at = (*scores_in(approval), *typed)
        source = source_of(predictions.table, judged)
        rows = scored = replace(source, lower_is_likelier=order.lower_is_likelier, exact_at=exact_at)
        _require_the_scale(scored.by_score.counts, approval)
        if order.worth and money is not None:
            rows = replace(by_expected_worth(scored, money, approval.odds), exact_at=exact_at)
        if not predictions.part and is_only_the_list(rows.by_score.counts, approval):
            _refuse_our_own_list(predictions.table)
        return cls(predictions, approval, rows, scored)

    @property
    def counts(self) -> Counts:
        return self.rows.by_score.counts

    @cached_property
    def totals(self) -> tuple[BandTotals, BandTotals] | None:
        """The approved rows and the new ones, in the same bands."""
        if (bands := self.approval.score_bands) is None:
            return None
        counts, weight = self.scored.by_score.counts, self.predictions.table.get(self.predictions.roles.weight or "")
        own = BandTotals.of(counts, bands.edges)

        def weighed(rows: Values, columns: Mapping[str, Values]) -> dict[str, Values]:
            (each,) = columns.values()
            return {"weight": rows * each, "squares": rows * each * each}

        with suppress(InputError):  # a sample is compared as the population that it stands for, if its weights allow
            if weight:
                positions, sums = self.scored.sums(False, [weight], "weight", weighed)
                band = np.searchsorted(counts.band_ends(bands.edges), positions) - 1
                total, squares = (
                    np.outer([0, 1], np.bincount(band, sums[key], len(own.rows))).astype(np.float64)
                    for key in ("weight", "squares")
                )
                own = BandTotals(total, squares * own.widening) if total.min() >= 0 < total.sum() else own
        sides = bands.totals.scaled(self.approval.factors), own
        if not self.approval.is_of_a_list:
            return sides
        # The last band of a trial of a list alone does not stand for all the lower scores.
        before, now = (BandTotals(side.weight[:, :-1], side.squares[:, :-1] * side.widening) for side in sides)
        return (before, now) if len(bands.edges) > 1 and now.total else sides

    @cached_property
    def drift(self) -> Drift | None:
        return shift(*self.totals) if self.totals else None

    @cached_property
    def widening(self) -> float:
        """Rows of one cluster are taken to be as alike as in the approved file, or else to be all alike."""
        bands, size = self.approval.bands, self.counts.row_count / self.predictions.models[0].judged.unit_count
        return 1.0 if size == 1 else bands.widening if bands and bands.widening > 1 else size


def _refuse_our_own_list(table: Table) -> None:
    """Listed again, its scores would seem to have risen, and those who were held back would be acted on."""
    group = table.get("group")
    is_record = group and "control" in {
        str(label).strip().casefold() for label in table.sample.column(group).categories
    }
    if is_record or (table.get("rank") and table.get("line in file")):
        cause = f"This is {'the record of ' * bool(is_record)}a list that was already made, and it has no outcomes yet."
        raise InputError(cause, "Fill them in, or add a second file of ids and outcomes.", setting="truth")


def _require_the_scale(counts: Counts, approval: Approval) -> None:
    """On another scale, the approved score would list everybody or nobody, and no band would mean what it did."""
    low, high = counts.score_range
    bands, name = approval.score_bands, approval.order.model
    now = f"run from {estimate(low, 3)} to {estimate(high, 3)}"
    if approval.are_chances and (low < -_STRAY or high > 1 + _STRAY):
        how = "Divide them by 100" if low >= 0 and high <= 100 else "Export them as before"
        cause = f"The scores in “{name}” {now}, but the approved ones were from 0 to 1."
        raise InputError(cause, f"{how}, or correct any that are mistyped.", setting="score")
    edges = (
        bands.edges if bands else np.array([approval.rule.value] if approval.rule and not approval.order.worth else [])
    )
    is_by_length = bands is None and approval.rule is not None and approval.rule.kind == "length"
    if (
        not approval.are_chances
        and not is_by_length
        and low >= 0
        and high <= 1
        and edges.max(initial=0) > 1 + _STRAY
        and counts.levels > 2
    ):
        cause = f"The scores in “{name}” {now}, but the approved ones went past {estimate(float(edges.max()), 3)}."
        raise InputError(cause, "Export them on the same scale as before.", setting="score")
