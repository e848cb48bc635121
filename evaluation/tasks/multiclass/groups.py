"""What is asked of each group, with several classes."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Ints
from ...stats.group_losses import examine_classes
from ...stats.groups import Column
from ...stats.hindsight import are_cut_from, follows_from
from ...tables import Table
from ..loss.groups import GroupTests, Members
from .scorecard import MulticlassScorecard


class ClassTests(GroupTests):
    FAULTS = (
        "A group is weaker when its commonest class would do better, or when the model is right much more or less "
        "often than it is when as sure elsewhere. With bare labels, doing little better than guessing counts too."
    )

    def __init__(self, table: Table, card: MulticlassScorecard) -> None:
        super().__init__(table, card.positions, card.loss if card.rows.confidence is None else card.rows.confidence)
        self.card = card

    def examine(self, groups: Members) -> Column:
        card = self.card
        return examine_classes(groups, card.sampling, card.actual, card.predicted, card.rows.confidence)

    def are_from_outcome(self, groups: Sequence[Ints]) -> bool:
        if len(groups) < 2:
            return False
        card, rows = self.card, np.concatenate(groups)
        codes = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        if follows_from(codes, card.predicted[rows], card.actual[rows], card.sampling.only(rows).repeats):
            return True
        chances = card.rows.chances
        of_the_truth = [] if chances is None else [chances[np.arange(len(chances)), card.actual]]
        return are_cut_from(groups, of_the_truth, card.rows.confidence)
