"""The lists at which a report may give each arm's totals."""

from collections.abc import Iterable

import numpy as np

from ....arrays import Ints
from ....data import UsableRows
from ....data.arms import arm_codes
from ....data.array_rows import ArrayColumns
from ....stats import disclosure
from ....stats.disclosure import FEWEST_ROWS, LARGE_GROUP, Rule
from .analysis import Uplift
from .pricing import row_worths


def lists_to_show(uplift: Uplift, offered: Ints, named: Iterable[int], others: Iterable[int]) -> Ints:
    """Choose among the `offered` positions, which rise from nobody to everybody.

    The `named` lists need a few rows of each arm between them. The rest need many, whatever their outcomes.
    """
    places = {position: place for place, position in enumerate(offered.tolist())}
    named, others = ([places[each] for each in wanted if each in places] for wanted in (named, others))
    lists, counts = uplift.outcome.lists(uplift.counts, offered), uplift.counts
    steps = [side.each(np.diff) for side in lists.sides]
    rest = np.diff(counts.cases.rows[offered] + counts.others.rows[offered]) - steps[0].rows - steps[1].rows
    rules = [disclosure.at_least(FEWEST_ROWS, rows) for rows in (steps[0].rows, steps[1].rows, rest)]
    alike = []
    for step in steps if uplift.outcome.is_yes_no else ():
        cases = np.round(step.rows * step.mean, 9)
        alike.append(disclosure.mixed(cases, step.rows - cases))
        if (step.weight**2 < step.rows * step.squares * (1 - 1e-9)).any():  # a count is then a sum of amounts
            sides = (
                (cases, step.total, step.cross),
                (step.rows - cases, step.weight - step.total, step.squares - step.cross),
            )
            rules += [disclosure.undominated(*each) for each in sides]
    rules += [rule for rows in _amounts(uplift) for rule in _of_amounts(uplift, rows, offered)]
    rules += _of_clusters(uplift, offered)
    large = [disclosure.at_least(LARGE_GROUP, step.rows) for step in steps]
    taken = disclosure.separated(others, rules + large, disclosure.separated(named, rules + alike))
    return offered[sorted(taken)]


def _of_clusters(uplift: Uplift, offered: Ints) -> list[Rule]:
    rows = uplift.finder.model.judged
    if not isinstance(rows, UsableRows) or rows.clusters is None:
        return []
    rows, count = rows.with_weight(), len(offered) - 1
    codes = arm_codes(ArrayColumns(uplift.trial.predictions.table, rows.positions), uplift.trial.arms)
    steps = np.searchsorted(offered, uplift.counts.positions_of(rows.scores)) - 1
    arms = ((steps[codes == place], rows.only(codes == place)) for place in (uplift.effect.place, 0))
    return [rule for at, own in arms for rule in disclosure.of_clusters(at, count, own.clusters, own.repeats)]


def _amounts(uplift: Uplift) -> list[UsableRows]:
    trial, model, costs = uplift.trial, uplift.finder.model, uplift.study.costs
    own = [] if trial.arms.is_yes_no else [model.judged.with_weight()]
    return [*own, row_worths(trial, model, costs)] if costs and isinstance(costs.case_value, str) else own


def _of_amounts(uplift: Uplift, rows: UsableRows, offered: Ints) -> list[Rule]:
    codes = arm_codes(ArrayColumns(uplift.trial.predictions.table, rows.positions), uplift.trial.arms)
    steps = np.searchsorted(offered, uplift.counts.positions_of(rows.scores)) - 1
    sizes = rows.actual / (np.abs(rows.actual).max() or 1)
    return [
        disclosure.amounts(sizes * (codes == place)).times(rows.repeats).by(steps, len(offered) - 1)
        for place in (uplift.effect.place, 0)
    ]
