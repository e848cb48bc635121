"""A yes/no model in each fold of cross-validation, all at the one cut-off."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...data import Predictions
from ...data.array_rows import ArrayRows
from ...data.folds import MOST_FOLDS, each_in_full, folds_in
from ...data.row_source import RowSource
from ...document.folds import Fold, Folds
from ...stats.counts import Counts
from ..base.view import View
from .scorecard import Scorecard


class FoldScorecard(Scorecard):
    """Part of a card's counts. A score is the same chance there as in the whole."""

    def __init__(self, whole: Scorecard, counts: Counts, as_scored: Scorecard | None = None) -> None:
        super().__init__(whole.model, whole.rows)
        self.whole, self.counts, self._as_scored = whole, counts, as_scored

    @cached_property
    def chances(self) -> Floats | None:
        if self.whole.chances is None:
            return None
        return self.whole.chances[np.maximum(self.whole.counts.positions_of(self.counts.scores) - 1, 0)]

    @cached_property
    def log_loss(self) -> float | None:
        return self._as_scored.log_loss if self._as_scored else super().log_loss

    @cached_property
    def brier(self) -> float | None:
        return self._as_scored.brier if self._as_scored else super().brier


def _cards(predictions: Predictions, card: Scorecard) -> tuple[tuple[str, ...], dict[str, FoldScorecard]]:
    rows: RowSource = card.rows
    if isinstance(rows, ArrayRows):
        rows = replace(rows, selected=replace(rows.selected, weights=each_in_full(predictions, card.model).weights))
    if (found := folds_in(predictions, card.model, rows.columns)) is None:
        return (), {}
    counted = rows.counts_by(found.codes)
    scored = {} if card.as_scored is card else _cards(predictions, card.as_scored)[1]
    return found.columns, {
        name: FoldScorecard(card, counted[code].scaled(*card.factors), scored.get(name))
        for code, name in found.names.items()
        if code in counted
    }


def list_folds(
    view: View, card: Scorecard, threshold: float | None, with_card: Callable[[Scorecard, int], View]
) -> Folds | None:
    columns, cards = view.memo.get(("folds", card.name), card, lambda: _cards(view.predictions, card))

    def fold(name: str, own: Scorecard) -> Fold:
        position = own.counts.position_of(threshold)
        return Fold(name, own.counts.row_count, with_card(own, position))

    is_usable = 1 < len(cards) <= MOST_FOLDS
    return Folds(columns, [fold(*each) for each in cards.items()], view.measures) if is_usable else None
