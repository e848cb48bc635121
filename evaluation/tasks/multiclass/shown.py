"""The classes and mix-ups whose figures may be shown."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools
from ...stats.classes import Matrix
from ...stats.disclosure import FEWEST_ROWS, are_few, at_least, compatible, of_clusters, undominated, with_complement
from .scorecard import MulticlassScorecard

_MOST_TRIED = 10


@dataclass(frozen=True, eq=False)
class Shown:
    classes: Bools
    cells: Bools  # of the matrix

    @classmethod
    def everything(cls, classes: int) -> "Shown":
        return cls(np.ones(classes, bool), np.ones((classes, classes), bool))

    @classmethod
    def in_a_report(cls, card: MulticlassScorecard) -> "Shown":
        """A reader may know what the model said of each row, so a class that it seldom names needs a complement."""
        rows = Matrix.of(card.actual, card.predicted, card.rows.repeats, len(card.names))
        rules = [at_least(FEWEST_ROWS, rows.guesses)]
        rules += of_clusters(card.predicted, len(card.names), card.rows.clusters, card.rows.repeats)
        # With weights, every cell is a sum of amounts.
        weights, is_right = card.rows.row_weights, card.actual == card.predicted
        if weighted := weights is not None and bool(np.ptp(weights)):
            for members, side in ((is_right, card.actual), (~is_right, card.actual), (~is_right, card.predicted)):
                own = members * weights
                rules.append(undominated(members * 1.0, own, own**2).times(card.rows.repeats).by(side, len(card.names)))
        is_rare = are_few(rows.sizes)
        for rule in of_clusters(card.actual, len(card.names), card.rows.clusters, card.rows.repeats):
            is_rare |= [rule.exposes(slice(real, real + 1)) for real in range(len(card.names))]
        classes = ~with_complement(rules, is_rare)
        cells = np.outer(classes, classes)
        if weighted and are_few(rows.cells[cells]).any():
            cells = _commonest_cells(card, rows, classes)
        return cls(classes, cells)


def _commonest_cells(card: MulticlassScorecard, rows: Matrix, classes: Bools) -> Bools:
    """The diagonal, and those common mix-ups that leave the rare ones unknown, whichever totals they are taken from."""
    common = [
        (real, said) for real, said, times in rows.mix_ups if times >= FEWEST_ROWS and classes[[real, said]].all()
    ]
    wanted = {cell: 1 * ((card.actual == cell[0]) & (card.predicted == cell[1])) for cell in common[:_MOST_TRIED]}
    totals = [card.actual, card.predicted, np.where(card.actual == card.predicted, card.actual + 1, 0)]
    cells = np.diag(classes)
    for cell in compatible(totals, wanted, repeats=card.rows.repeats):
        cells[cell] = True
    return cells
