"""The rules that a yes/no report's sums of amounts, and its figures for today's rule, must keep."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ....arrays import Bools, Ints
from ....data.row_source import Values
from ....stats import disclosure
from ....stats.disclosure import FEWEST_ROWS, Rule
from ....stats.value import Costs, Payoff
from ..scorecard import Scorecard
from .worth import amount_column


def _summed(card: Scorecard, is_case: bool, amount: str | None, among: Values | None) -> Rule:
    """For one class's amounts in a column, or else its weights, with a part for each score."""
    rows = card.rows
    names = [amount_column(rows.table, amount, "case_value")[0]] if amount else []

    def terms(weight: Values, columns: Mapping[str, Values]) -> dict[str, Values]:
        size = weight if among is None else weight * rows.of_class(among, is_case)
        for name in names:
            size = (size * columns[name]) * (size * columns[name])
        # The first is 1 or 0, in arithmetic that every source has.
        return {"adding": size / (size + rows.constant(1e-100)), "size": size, "squared": size * size}

    positions, sums = rows.sums(is_case, names, "case_value", terms)
    rule = disclosure.undominated(sums["adding"].round(), sums["size"], sums["squared"])
    return rule.by(positions - 1, card.counts.levels)


def summed_columns(money: Costs | Payoff | None) -> list[tuple[str, bool]]:
    """Each column that is summed, and whether over the cases or the others."""
    named = [(money.case_value, True)] if isinstance(money, Costs) else []
    if isinstance(money, Payoff):
        named = [(money.tp, True), (money.fn, True), (money.fp, False), (money.tn, False)]
    return [(amount, is_case) for amount, is_case in named if isinstance(amount, str)]


def of_amounts(card: Scorecard, money: Costs | Payoff | None, among: Values | None = None) -> list[Rule]:
    """A rule for each column that is summed, over all rows or those for which `among` is 1."""
    return [_summed(card, is_case, amount, among) for amount, is_case in summed_columns(money)]


@dataclass(frozen=True, eq=False)
class BesideToday:
    """Every rule twice: for the rows at each of the model's scores that today's rule picks, and for the rest."""

    sides: list[tuple[Rule, Rule]]

    @classmethod
    def of(cls, card: Scorecard, money: Costs | Payoff | None, picked: Values) -> "BesideToday":
        varies = [disclosure.weights_vary(group) for group in (card.counts.cases, card.counts.others)]

        def rules(among: Values) -> list[Rule]:
            classes = [_summed(card, is_case, None, among) for is_case in (True, False)]
            cases, others = (each.sums[0] for each in classes)
            counted = [disclosure.at_least(FEWEST_ROWS, cases + others), disclosure.mixed(cases, others)]
            weighted = [each for each, is_sum in zip(classes, varies, strict=True) if is_sum]
            return [*counted, *weighted, *of_amounts(card, money, among)]

        return cls(list(zip(rules(picked), rules(1 - picked), strict=True)))

    def _joined(self, marks: Ints) -> list[Rule]:
        """The parts are the picked rows of each step, and then its other rows."""
        steps = ((picked.between(marks), rest.between(marks)) for picked, rest in self.sides)
        return [replace(one, sums=list(np.hstack((one.sums, two.sums)))) for one, two in steps]

    def too_near(self, marks: Ints) -> Bools:
        """Whether each list, less today's, would give a row away."""
        rules, steps = self._joined(marks), np.arange(len(marks) - 1)
        apart = (np.append(steps >= place, steps < place) for place in range(len(marks)))
        return np.array([any(rule.exposes(rows) for rule in rules) for rows in apart])

    def can_be_cut(self, marks: Ints, places: Sequence[int]) -> bool:
        """Whether today's list can be counted on each side of some of the marks, as a swap set does."""
        ends, steps = sorted({0, *places, len(marks) - 1}), np.arange(len(marks) - 1)

        def exposes(rule: Rule, within: Bools) -> bool:
            picked, rest = np.split(rule.sums[0], 2)
            sides = (within, within & False), (within & False, within)
            left_over = within & (picked <= rest), within & (picked > rest)
            return any(rule.exposes(np.append(*parts)) for parts in (*sides, left_over))

        rules = self._joined(marks)
        return not any(exposes(rule, (steps >= low) & (steps < high)) for low, high in pairwise(ends) for rule in rules)

    def is_nearly_steps(self, marks: Ints) -> bool:
        """Whether today's list, less the whole steps that are most like it, would give a row away."""

        def left_over(rule: Rule) -> Bools:
            picked, rest = np.split(rule.sums[0], 2)
            return np.append(picked <= rest, picked > rest)

        return any(rule.exposes(left_over(rule)) for rule in self._joined(marks))
