"""Who is on a list, and whom it misses, at any cut-off."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ....arrays import Floats
from ....data.grouping import REST, feature_columns
from ....data.row_source import RowSource
from ....stats.traits import Side, Trait, TwoSets, covariances_of, distinct
from ..scorecard import Scorecard
from .portrait_columns import Described, described
from .results import Analysis


@dataclass(frozen=True, eq=False)
class Portrait:
    rows: RowSource
    described: Described
    _traits: dict[tuple[Side, int], tuple[Trait, ...]] = field(default_factory=dict)
    _covariances: dict[tuple[str, str, str, str], float] = field(default_factory=dict)

    def contrast(self, side: Side, position: int) -> TwoSets:
        return TwoSets(self.rows.by_score.counts, position, side)

    def traits(self, side: Side, position: int) -> tuple[Trait, ...]:
        if (side, position) not in self._traits:
            # The rarest labels, taken together, are no kind of row.
            columns = {
                name: {group: counts for group, counts in each.counts.items() if group != REST}
                for name, each in self.described.columns.items()
            }
            leading = self.contrast(side, position).leading(columns, self.described.tests)
            self._traits[side, position] = distinct(leading, self._relate)
        return self._traits[side, position]

    def _relate(self, traits: Sequence[Trait]) -> Floats:
        """One pass over the rows serves every later list that has the same traits."""
        pairs = [(one.column, one.group, two.column, two.group) for one in traits for two in traits]
        if not all(pair in self._covariances for pair in pairs):
            rows, columns = self.rows, [self.described.columns[each.column] for each in traits]
            first, *rest = (
                rows.flags(column.codes == column.names.index(trait.group)) * rows.constant(2.0**place)
                for place, (trait, column) in enumerate(zip(traits, columns, strict=True))
            )
            patterns = rows.with_scores(sum(rest, first)).counts_by(None)[0].scaled(*rows.by_score.factors)
            found = covariances_of(patterns.scores.astype(np.int64), np.diff(patterns.listed), len(traits))
            self._covariances.update(zip(pairs, found.ravel().tolist(), strict=True))
        return np.reshape([self._covariances[pair] for pair in pairs], (len(traits), len(traits)))


def describing_columns(analysis: Analysis, rule: str | None) -> tuple[str, ...]:
    """List the columns that may say what kind of row one is, without reading them. `rule` looks like today's."""
    predictions = analysis.predictions
    dated = predictions.timeline.column if predictions.timeline else None
    return tuple(name for name in feature_columns(predictions) if name not in (dated, rule, analysis.settings.today))


def portrait_of(analysis: Analysis, card: Scorecard, columns: Sequence[str]) -> Portrait:
    def make() -> Portrait:
        rivals = [each.as_scored for each in analysis.cards if each.name != card.name]
        return Portrait(card.rows, described(analysis.predictions, card, rivals, columns))

    return analysis.memo.get(("portrait", card.name), (card, columns), make)
