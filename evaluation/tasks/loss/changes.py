"""A model that is judged by a loss, set against the file that it was approved on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...arrays import Floats
from ...data import Predictions
from ...document.charts import BarChart, Cell, ReportTable
from ...options.approval import Approval
from ...stats.loss_changes import LossTotals, change_in_loss
from ...stats.score_bands import BandTotals, shift
from ...stats.since_approval import Differences
from ...stats.track import Track
from ...text.numbers import spelled_range
from ..base.changes import NOW, THEN, Changes
from ..base.tracker import Gauge, GaugeReading
from .approving import LossReference, counted, room_to_grow, totals_of
from .scorecard import LossScorecard


@dataclass(frozen=True, eq=False)
class LossDifferences:
    reference: LossReference
    totals: Mapping[str, LossTotals]  # by the key of their gauge
    found: Differences
    is_a_count: bool  # whether every loss is 0 or 1


def differences_of(
    predictions: Predictions,
    card: LossScorecard,
    costs: Floats | None,
    without: Floats,
    sizes: Floats | None,
    reference: LossReference,
) -> LossDifferences:
    """They are judged on the `costs`, if the approval has them too. `without` is for no model."""
    losses = {"loss": card.plain_loss} | ({} if costs is None else {"cost": costs})
    totals = {key: totals_of(predictions, card, losses[key], sizes) for key in reference.totals}
    before, now = reference.totals[reference.judged_on], totals[reference.judged_on]
    room = room_to_grow(card, costs if reference.judged_on == "cost" else None, without, sizes)
    change = change_in_loss(before, now, room) if before.can_be_judged and now.can_be_judged else None
    bands = BandTotals.of(counted(predictions, card, reference.classes), reference.bands.edges)
    is_a_count = sizes is None and card.rows.queries is None
    return LossDifferences(reference, totals, Differences(change, shift(reference.bands.totals, bands)), is_a_count)


class LossChanges(Changes):
    def __init__(self, approval: Approval, own: LossDifferences, track: Track | None, gauges: Sequence[Gauge]) -> None:
        super().__init__(approval, own.found, track)
        self._own, self._gauges = own, gauges

    def _read(self) -> tuple[Sequence[Gauge], Mapping[str, GaugeReading], Mapping[str, GaugeReading]]:
        then, now = (
            {key: GaugeReading(e.mean, e.range(self._own.is_a_count and key == "loss")) for key, e in side.items()}
            for side in (self._own.reference.totals, self._own.totals)
        )
        return self._gauges, then, now

    @property
    def picture(self) -> BarChart:
        gauge, then, now, _ = self.figures[0]
        ranges = [spelled_range(each.range, gauge.spell) for each in (then, now)]
        rows: list[list[Cell]] = [
            [THEN, gauge.spell.cell(then.value), ranges[0]],
            [NOW, gauge.spell.cell(now.value), ranges[1]],
        ]
        return BarChart(
            title=f"{gauge.name}, then and now",
            how_to_read="The lower a bar, the better. The dashed line is the level that was approved.",
            table=ReportTable(["File", gauge.name, "Plausibly"], rows),
            x_title="File",
            y_title=gauge.name,
            categories=[THEN, NOW],
            shares=[then.value, now.value],
            notes=ranges,
            baseline=then.value,
            baseline_name="Approved",
            spell=gauge.spell,
        )
