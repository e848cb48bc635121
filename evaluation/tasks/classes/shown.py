"""The classes and mix-ups whose figures may be shown."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats
from ...measures.classes import Matrix
from ...measures.disclosure import are_few, with_complement
from .card import ClassCard


@dataclass(frozen=True, eq=False)
class Shown:
    classes: Bools
    cells: Bools  # of the matrix

    @classmethod
    def everything(cls, classes: int) -> "Shown":
        return cls(np.ones(classes, bool), np.ones((classes, classes), bool))

    @classmethod
    def in_a_report(cls, card: ClassCard) -> "Shown":
        """A reader may know what the model said of each row, so a class that it seldom names needs a complement."""
        rows = Matrix.of(card.actual, card.predicted, None, len(card.names))
        tallies, right = [rows.guesses], rows.cells.diagonal()
        # With weights, every cell is a sum of amounts.
        weighted = card.weights is not None and bool(np.ptp(card.weights))
        if weighted:
            tallies += [right, rows.sizes - right, rows.guesses - right]
        classes = ~with_complement(np.column_stack(tallies), are_few(rows.sizes))
        cells = np.outer(classes, classes)
        return cls(classes, _without_few(rows.cells * ~np.eye(len(cells), dtype=bool), cells) if weighted else cells)


def _without_few(mix_ups: Floats, shown: Bools) -> Bools:
    """Less the cells of a few rows, and enough others that no total across or down gives those back."""
    hidden = ~shown
    for lines, flags in ((mix_ups, hidden), (mix_ups.T, hidden.T)):
        for line, hide in zip(lines, flags, strict=True):
            hide[:] = with_complement(line[:, None], hide)
    return shown if (hidden != shown).all() else _without_few(mix_ups, ~hidden)
