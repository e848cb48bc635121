"""How rare the outcome is, why that flatters accuracy, and what the counts alone advise."""

from ...text import numbers
from ..dataset.dataset import Dataset
from ..dataset.naming import Naming, quote
from .lab import Balance

_EVEN, _MILD, _EXTREME = 1.5, 4, 100
_FEW_RARE = 50


def ratio(common: float, rare: float) -> str:
    times = common / rare
    return f"{numbers.estimate(times) if times < 10 else numbers.count(times)} to 1"


def headline(balance: Balance, naming: Naming) -> str:
    if not balance.rare:
        return (
            f"The file has {naming.common.n(balance.common)} and no {naming.rare.many}, so it has nothing to balance."
        )
    if balance.ratio < _EVEN:
        return f"The outcomes are about even: {naming.rare.n(balance.rare)} and {naming.common.n(balance.common)}."
    return (
        f"The {naming.rare.n(balance.rare)} {'is' if balance.rare == 1 else 'are'} outnumbered "
        f"{ratio(balance.common, balance.rare)}, making up {numbers.percent(balance.rare / balance.total)} of the file."
    )


def accuracy_trap(balance: Balance, naming: Naming) -> str:
    right = numbers.percent(balance.common / balance.total)
    lesson = "So judge a model by how many it finds." if balance.ratio >= _EVEN else "Any model should beat that."
    return f"Always guessing the common answer is right {right} of the time, yet finds no {naming.rare.many}. {lesson}"


def advice(balance: Balance, naming: Naming) -> str:
    if balance.ratio < _EVEN:
        return "The outcomes are close to even, so there is little to rebalance."
    lost = numbers.percent(1 - balance.rare / balance.common)
    if balance.ratio >= _EXTREME:
        said = (
            f"Undersampling to an even split would discard almost everything: {lost} of the {naming.common.many}. "
            "Try oversampling, or weights that make rare rows count for more."
        )
    elif balance.ratio >= _MILD:
        said = (
            "First move the cut-off, so that more are picked: that needs no new model. "
            f"Evening things up by dropping rows would discard {lost} of the {naming.common.many}."
        )
    else:
        said = "Most models cope with an imbalance this mild. Moving the cut-off is usually enough."
    if balance.rare < _FEW_RARE:
        said += f" With only {naming.rare.n(balance.rare)}, collecting more matters more than any method."
    return said


def how_counted(dataset: Dataset, balance: Balance) -> str:
    said = [f"The outcome is in the column {quote(dataset.require_outcome().actual)}."]
    if unknown := int(dataset.counted_once.sum()) - balance.total:
        said.append(f"Rows with no outcome are not counted ({numbers.count(unknown)}).")
    if "model_column" in dataset.group_columns:
        said.append("Only the first model's rows are counted, since the others repeat them.")
    if "weight" in dataset.group_columns:
        said.append("Each row counts once here, whatever its weight.")
    return " ".join(said)
