"""The gain as a sum of products, which a spreadsheet or a browser can redo when the costs are changed."""

from dataclasses import dataclass

import numpy as np

from ..analysis.worth import worth_of
from ..arrays import Floats, Ints
from ..explaining.yes_no.scene import Scene
from ..explaining.yes_no.the_list import cell_names
from ..measures.value import Amount, Costs, Limits, Payoff

PAYOFF_CELLS = {"tp": "found", "fp": "false_alarms", "fn": "missed", "tn": "left_alone"}


@dataclass(frozen=True)
class Input:
    key: str
    label: str
    value: float | None  # None if no money was entered
    is_share: bool = False


@dataclass(frozen=True, eq=False)
class Term:
    """Adds sign × the product of its inputs × its quantity, which has one entry for each position asked for."""

    quantity_name: str
    quantity: Floats
    inputs: tuple[str, ...]
    sign: int = 1


@dataclass(frozen=True)
class Ledger:
    """The terms add up to `total_name`, which for yes/no is the gain over acting on nobody."""

    inputs: list[Input]
    terms: list[Term]
    total_name: str = "Gain"
    # For yes/no, in which the last term is the fixed cost: the longest list allowed, and the number of all rows.
    longest: float | None = None
    everybody: float | None = None


def ledger(at: Scene, positions: Ints) -> Ledger:
    words, counts, money = at.words, at.counts, at.analysis.settings.money
    names, inputs, terms = cell_names(at), [], []

    def add(key: str, label: str, amount: Amount | None, is_case: bool, *also: str, sign: int = 1) -> None:
        """An amount for each listed row of one class. Amounts from a column are summed here, and cannot be changed."""
        name = names["found" if is_case else "false_alarms"]
        if isinstance(amount, str):
            only = Payoff(tp=amount) if is_case else Payoff(fp=amount)
            sums = worth_of(at.card, at.analysis.predictions.table, only, Limits()).curve.added[positions]
            terms.append(Term(f"{name}: sum of {amount}", sums, also, sign))
        else:
            inputs.append(Input(key, label, amount))
            terms.append(Term(name, (counts.cases if is_case else counts.others).weight[positions], (key, *also), sign))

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
        terms.append(Term("On the list", counts.listed[positions], ("action_cost",), -1))
        add("case_value", f"Worth of one {words.case}", costs.case_value if costs else None, True, "changed_share")
        inputs.append(
            Input("changed_share", "Outcomes that acting changes", costs.changed_share if costs else None, True)
        )
    inputs.append(Input("fixed_cost", "Fixed cost", money.fixed_cost if money else 0.0))
    terms.append(Term("Anyone listed", (positions > 0).astype(np.float64), ("fixed_cost",), -1))
    return Ledger(inputs, terms, longest=min(at.analysis.longest_list, counts.total), everybody=counts.total)
