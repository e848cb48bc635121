"""Gather score columns into models: a column for each class, or a margin beside its probability, is one model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from ..errors import InputError
from ..tables import Column, Table, names
from ..tables.labels import opposite
from ..tables.names import plain, words
from ..tables.phrases import listed
from . import signals
from .classes import ClassCodes
from .conventions import follows
from .declared import Reason


@dataclass(frozen=True)
class ScoreColumns:
    """One model's scores: a lone column, or a column for each class."""

    reason: Reason
    by_class: dict[str, str] = field(default_factory=dict)
    copies: tuple[str, ...] = ()  # the same predictions in another form, such as a raw margin

    @property
    def columns(self) -> set[str]:
        return {self.reason.value, *self.by_class.values(), *self.copies}

    def for_class(self, positive: str) -> Reason:
        """The column to judge. A lone score is used as it is, whichever class it names."""
        return replace(self.reason, value=self.by_class.get(positive, self.reason.value))


def weka_distribution(table: Table, free: Sequence[str], classes: ClassCodes) -> ScoreColumns | None:
    """Find Weka's probabilities, which stand under a single heading in the order of its numbered classes."""
    numbered = [f"{number}:" for number in range(1, len(classes.names) + 1)] == [name[:2] for name in classes.names]
    if "distribution" not in free or not numbered:
        return None
    columns = table.columns[table.columns.index("distribution") :][: len(classes.names)]
    if len(columns) < max(2, len(classes.names)):
        return None
    why = "Weka writes a probability for each class, in the order of their numbers."
    return ScoreColumns(Reason("score", columns[0], why), dict(zip(classes.names, columns, strict=True)))


def class_named(name: str, actual: str, classes: ClassCodes) -> str | None:
    """The class whose probability this would be, going by its name."""
    labels = list(classes.names)
    if len(labels) == 1 and (absent := opposite(labels[0])):
        labels.append(absent)
    spellings = [(label, label) for label in labels]
    spellings += [(label, label.partition(":")[2]) for label in labels if ":" in label]
    # "p1" beside yes and no, or "prob_churn" beside churned and stayed
    spellings += [(m, word) for word in ("0", "1", "no", "yes", "false", "true") if (m := classes.match_meaning(word))]
    spellings += [(label, plain(label)[:-cut]) for label in labels if plain(label).endswith("ed") for cut in (1, 2)]
    for label, spelling in spellings:
        if follows(name, "class_probability", actual, spelling):
            return label
    return None


def with_classes(table: Table, outputs: list[ScoreColumns], actual: str, classes: ClassCodes) -> list[ScoreColumns]:
    """Gather the columns that add up to 1 into one model, and note the class that a lone column names."""
    columns = [output.reason.value for output in outputs]
    named = {name: class_named(name, actual, classes) for name in columns}
    sets: list[dict[str, str]] = []
    if len(classes.names) > 2:
        by_class = {label: name for name, label in named.items() if label is not None}
        sets = [by_class] if len(by_class) > 1 else []
    elif len(columns) <= 200:
        for pair in combinations(columns, 2):
            unclaimed = not any(name in found.values() for found in sets for name in pair)
            if unclaimed and signals.add_up_to_one([table.sample.column(name) for name in pair]):
                sets.append(_pair_by_class(pair, named, classes, actual))
    gathered = []
    for output in outputs:
        name = output.reason.value
        group = next((found for found in sets if name in found.values()), None)
        if group is None:
            # "score_0" and "score_1" that do not add up to 1 are two models, not two classes.
            is_numbered = plain(name).startswith(("score ", "pred ", "prediction ")) and name[-1].isdigit()
            label = None if is_numbered else named[name]
            gathered.append(replace(output, by_class={label: name} if label else {}))
        elif not any(name in earlier.columns for earlier in gathered):
            why = f"{listed(list(group.values()))} are one model's probabilities, one for each class."
            gathered.append(ScoreColumns(replace(output.reason, why=why), group))
    return gathered


def _pair_by_class(
    pair: tuple[str, str], named: dict[str, str | None], classes: ClassCodes, actual: str
) -> dict[str, str]:
    labels = [named[name] or _class_at_end(name, classes, actual) for name in pair]
    for known, other in ((0, 1), (1, 0)):
        # Beside classes 1 and 2, "proba_0" shows that the numbers are positions, not classes.
        if labels[other] is None and not pair[other][-1].isdigit() and (label := labels[known]) is not None:
            labels[other] = next((name for name in classes.names if name != label), opposite(label))
    first, second = labels
    if first is None or second is None or first == second:
        raise InputError(
            f"The columns {listed(pair)} add up to 1, so they are one model's probabilities, but their names do not "
            f"say which belongs to which of {listed(classes.names)}.",
            "Which is the probability of the outcome of interest?",
            setting="score",
            choices=pair,
        )
    return {first: pair[0], second: pair[1]}


def _class_at_end(name: str, classes: ClassCodes, actual: str) -> str | None:
    """Looser than a convention, for columns already known to be class probabilities."""
    if words(name) & {"no", "not", "non"}:
        return classes.match_meaning("no")
    if words(actual) and words(actual) <= words(name) and not name[-1].isdigit():
        return classes.match_meaning("yes")
    found = {label for word in words(name) if len(word) > 1 or word.isdigit() if (label := classes.match_meaning(word))}
    return found.pop() if len(found) == 1 else None


def without_copies(table: Table, outputs: list[ScoreColumns], actual: str) -> list[ScoreColumns]:
    """Drop a raw margin, or a tool's second copy, that says nothing more than a probability beside it."""
    kept = list(outputs)
    for output in outputs:
        column = table.sample.column(output.reason.value)
        is_copy = plain(column.name).startswith("em ") or follows(column.name, "confidence", actual)
        if len(output.by_class) > 1 or (signals.within_0_and_1(column) and not is_copy):
            continue
        for index, other in enumerate(kept):
            probabilities = [table.sample.column(name) for name in other.columns - set(other.copies)]
            if other.reason == output.reason or not all(map(signals.within_0_and_1, probabilities)):
                continue
            bare = plain(column.name) in ("score", "raw score", "margin", "logit", "decision function")
            pairs_with = bare and bool(words(other.reason.value) & names.PROBABILITY_WORDS) and len(outputs) == 2
            tools_own = is_copy and plain(column.name) != "prediction" and len(other.by_class) > 1
            if pairs_with or tools_own or (not is_copy and any(_rank_alike(column, p) for p in probabilities)):
                kept[index] = replace(other, copies=(*other.copies, column.name))
                kept = [each for each in kept if each.reason != output.reason]
                break
    return kept


def _rank_alike(margin: Column, probability: Column) -> bool:
    first, second = margin.rough_numbers(), probability.rough_numbers()
    known = np.isfinite(first) & np.isfinite(second)
    order = np.lexsort((second[known], first[known]))
    return len(order) > 2 and bool((np.diff(second[known][order]) >= 0).all())
