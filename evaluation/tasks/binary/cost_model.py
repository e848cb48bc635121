"""A list's gain as a cost model."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats, Ints
from ...document.cost_model import COST, COUNT, PAYOFF_CELLS, SHARE, SIGNED_SHARE, WORTH, CostModel, Input, MoneyTerm
from ...stats.value import Amount, Costs, Payoff
from ...text.numbers import capital
from .analysis.shared import column_sums
from .analysis.worth import amount_column
from .view import BinaryView
from .wording.approvals import how_many
from .wording.the_list import cell_names


def cost_model(view: BinaryView, positions: Ints) -> CostModel:
    counts, money, limits = view.counts, view.analysis.settings.money, view.analysis.settings.limits
    inputs, and_everybody = _by_the_row(view, np.append(positions, counts.levels))
    terms = [replace(term, quantity=term.quantity[:-1]) for term in and_everybody]
    inputs.append(Input("fixed_cost", "Fixed cost", money.fixed_cost if money else 0.0))
    fixed = MoneyTerm("Anyone listed", (positions > 0).astype(np.float64), ("fixed_cost",), -1)
    listed = MoneyTerm("On the list", counts.listed[positions], ())

    def blindly(shares: Floats) -> list[MoneyTerm]:
        """A random list gets its share of what everybody brings, and pays the whole fixed cost."""
        parts = [replace(term, quantity=term.quantity[-1] * shares) for term in and_everybody]
        return [*parts, replace(fixed, quantity=np.sign(shares))]

    used = {}
    if limits.capacity is not None:
        inputs.append(
            Input("capacity", f"The most {view.words.all_rows} we can {view.words.act}", limits.capacity, COUNT)
        )
        used["capacity"] = [listed]
    if limits.budget is not None:
        inputs.append(Input("budget", "Budget", limits.budget))
        used["budget"] = [replace(listed, inputs=("action_cost",)), replace(fixed, sign=1)]
    names = ["A random list of the same length", "Everybody"]
    if (words := view.words).turns_away:
        names = [capital(f"{words.approving} as many at random"), capital(view.name_of("everybody"))]

    def choice(there: BinaryView) -> str:
        return capital(f"{words.approve} {how_many(there)}" if words.turns_away else there.the_list)

    return CostModel(
        inputs,
        [*terms, fixed],
        f"Gain over {view.name_of('nobody')}" if words.turns_away else "Gain",
        {
            names[0]: blindly(listed.quantity / counts.total),
            names[1]: blindly(np.ones(len(positions))),
        },
        used,
        [choice(view.at(position)) for position in positions.tolist()] if view.card.has_scores else (),
        f"This {view.choice}",
        view.scope,
    )


def _by_the_row(view: BinaryView, positions: Ints) -> tuple[list[Input], list[MoneyTerm]]:
    words, counts, money = view.words, view.counts, view.analysis.settings.money
    names, inputs, terms = cell_names(view), [], []

    def add(key: str, label: str, amount: Amount | None, is_case: bool, *also: str, sign: int = 1) -> None:
        """An amount for each listed row of one class. Those from a column are summed: only their share can change."""
        name = names["found" if is_case else "false_alarms"]
        if isinstance(amount, str):
            column, factor = amount_column(view.predictions.table, amount, key)
            if abs(factor) != 1:
                is_share = abs(factor) <= 1
                label += f", as a {'share' if is_share else 'multiple'} of {words.names.quoted(column)}"
                inputs.append(Input(key, label, factor, SIGNED_SHARE if is_share else WORTH))
                amount, also = column, (key, *also)
            sums = column_sums(view.analysis, view.card, amount, is_case).total[positions]
            terms.append(MoneyTerm(f"{name}: sum of {words.names.column(amount)}", sums, also, sign))
        else:
            inputs.append(Input(key, label, amount, WORTH if key in PAYOFF_CELLS else COST))
            terms.append(
                MoneyTerm(name, (counts.cases if is_case else counts.others).weight[positions], (key, *also), sign)
            )

    if isinstance(money, Payoff):
        for key, kind in PAYOFF_CELLS.items():
            # Listing a row takes it out of the missed, or out of those left alone.
            sign = 1 if key in ("tp", "fp") else -1
            add(key, f"{names[kind]}: each is worth", getattr(money, key), key in ("tp", "fn"), sign=sign)
    else:
        costs = money if isinstance(money, Costs) else None
        inputs.append(
            Input("action_cost", f"Cost to {words.act} one {words.row}", costs.action_cost if costs else None)
        )
        terms.append(MoneyTerm("On the list", counts.listed[positions], ("action_cost",), -1))
        add("case_value", f"Worth of one {words.case}", costs.case_value if costs else None, True, "changed_share")
        label, kind_of_share = "Outcomes that acting changes", SHARE
        if costs and costs.share_range:
            label, kind_of_share = f"{label}, as a trial measured", SIGNED_SHARE
        inputs.append(Input("changed_share", label, costs.changed_share if costs else None, kind_of_share))
        if costs and costs.incentive:
            inputs.append(Input("incentive", "Incentive", costs.incentive))
            takers = ("incentive", "changed_share") if costs.prevents else ("incentive",)
            terms.append(MoneyTerm(names["found"], counts.cases.weight[positions], takers, -1))
            if costs.prevents:
                terms.append(MoneyTerm(names["false_alarms"], counts.others.weight[positions], ("incentive",), -1))
    return inputs, terms
