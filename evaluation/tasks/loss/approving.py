"""What is stored when a model that is judged by a loss is approved."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Ints
from ...data import Predictions, UsableRows
from ...data.array_rows import ArrayRows
from ...options.approval import Approval, Loss, StoredBands, fingerprint
from ...stats.counts import Counts
from ...stats.disclosure import FEWEST_ROWS
from ...stats.loss_changes import LossTotals
from ...stats.score_bands import FrozenBands
from ..base.approving import band_ends, bands_of, edges_at
from .scorecard import LossScorecard


def predictions_alone(predictions: Predictions, rows: UsableRows, classes: tuple[str, ...] | None = None) -> ArrayRows:
    """The rows as a source of predictions. Those of one query are not independent.

    With `classes`, a predicted class scores minus its place among them, whatever classes this file has.
    """
    clusters, predicted = rows.queries if rows.clusters is None else rows.clusters, rows.predicted
    if classes is not None:
        places = [classes.index(name) if name in classes else len(classes) for name in predictions.classes]
        predicted = -np.array(places, np.float64)[predicted.astype(np.int64)]
    unknown = np.zeros(len(rows.positions), np.bool_)
    bare = replace(rows, actual=unknown, predicted=predicted, chances=None, confidence=None, clusters=clusters)
    return ArrayRows(bare, table=predictions.table)


def classes_of(approval: Approval) -> tuple[str, ...] | None:
    return approval.classes if approval.order.task == "multiclass" else None


def days_of(predictions: Predictions, card: LossScorecard) -> Ints | None:
    """Number each unit's day, if the rows are dated."""
    if (timeline := card.model.timeline) is None:
        return None
    days, cells = predictions.table.column(timeline.column).days
    return np.asarray(np.unique(days, return_inverse=True)[1][cells[card.positions]])


def counted(predictions: Predictions, card: LossScorecard, classes: tuple[str, ...] | None) -> Counts:
    return predictions_alone(predictions, card.rows, classes).counts_by(None)[0]


def prediction_bands(predictions: Predictions, card: LossScorecard, classes: tuple[str, ...] | None) -> StoredBands:
    counts = counted(predictions, card, classes)
    edges = edges_at(counts, band_ends(counts)) if classes is None else [0.0 - place for place in range(len(classes))]
    return bands_of(counts, edges)


def totals_of(predictions: Predictions, card: LossScorecard, losses: Floats, sizes: Floats | None) -> LossTotals:
    whole = np.zeros(len(losses), np.int64)
    return LossTotals.by_period(whole, days_of(predictions, card), losses, card.sampling, sizes)[0]


def loss_of(totals: LossTotals) -> Loss:
    units = max(totals.effective_rows / totals.widening, 1)
    mean, spread, units, widening = (float(f"{e:.6g}") for e in (totals.mean, totals.spread, units, totals.widening))
    # Beside the mean of the real values, the exact mean of their sizes would tell those that are below zero.
    return Loss(mean, spread, units, float(f"{totals.size:.2g}"), widening)


@dataclass(frozen=True, eq=False)
class LossReference:
    """An approval's totals, to set a later file or its periods against."""

    totals: Mapping[str, LossTotals]  # by the key of their gauge
    bands: FrozenBands
    classes: tuple[str, ...] | None

    @property
    def judged_on(self) -> str:
        return "cost" if "cost" in self.totals else "loss"


def reference_of(approval: Approval | None, prices: str | None) -> LossReference | None:
    """It has the cost only if that was counted at these `prices`."""
    if approval is None or approval.loss is None or approval.bands is None:
        return None
    losses = {"loss": approval.loss}
    if approval.cost and approval.cost.prices == prices:
        losses["cost"] = approval.cost
    totals = {key: LossTotals.of_summary(e.mean, e.spread, e.units, e.size, e.widening) for key, e in losses.items()}
    return LossReference(totals, approval.bands.frozen, classes_of(approval))


def room_to_grow(card: LossScorecard, costs: Floats | None, without: Floats, sizes: Floats | None) -> float:
    """How far the cost is below that `without` a model, or else the loss. One that has `sizes` has no ceiling."""
    if sizes is not None:
        return math.inf
    lead = card.lead(card.plain_loss, card.baseline_loss) if costs is None else card.lead(costs, without)
    return max(lead.value, 0.0)


def fingerprint_of(predictions: Predictions, card: LossScorecard, approval: Approval) -> str:
    """From the rows in each band of predictions, and how many of them have small losses."""
    if approval.bands is None or approval.loss is None:
        return fingerprint([card.rows.row_count])
    counts, units = counted(predictions, card, classes_of(approval)), card.unit_count
    small = [card.sampling.rows(card.plain_loss <= approval.loss.mean * times) for times in (0.5, 1, 2)]
    in_bands = counts.others.rows[counts.positions_of(approval.bands.edges)]
    return fingerprint([*in_bands, *(min(max(each, FEWEST_ROWS), units - FEWEST_ROWS) for each in small)])
