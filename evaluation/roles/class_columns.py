"""Sets of columns that hold a probability for each class. A name or the predictions give its class, never its place."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..tables import Column, Table, names
from ..tables.labels import label_key, unnumbered
from ..tables.names import plain, words
from . import relations, signals
from .classes import ClassCodes
from .conventions import follows
from .vectors import labelled_chances, order_from_labels, vector_columns

Frame = tuple[str, str]  # what a name has before and after the class


@dataclass(frozen=True)
class ClassColumns:
    """A column for each class, or the same column for all if each cell holds a vector, which is in this order."""

    by_class: dict[str, str]
    is_vector: bool = False

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(self.by_class.values()))

    @property
    def shared_words(self) -> list[str]:
        """The words in every column's name, which tell this model's from another's."""
        first = plain(self.columns[0]).split()
        return [word for word in first if all(word in plain(name).split() for name in self.columns)]


def find_class_columns(table: Table, free: Sequence[str], actual: str, classes: ClassCodes) -> list[ClassColumns]:
    """Find the sets whose classes the file names."""
    if (distribution := _weka_distribution(table, free, classes)) is not None:
        return [distribution]
    numeric = signals.numeric_columns(table, free)
    # Punctuation is ignored, since tools rewrite it, unless it is all that tells "A+" from "A-".
    is_distinct = len({_squashed(label) for label in classes.names} - {""}) == len(classes.names)
    spell: Callable[[str], str] = _squashed if is_distinct else label_key
    spelled = {name: spell(name) for name in numeric}
    framed: dict[Frame, dict[str, str]] = defaultdict(dict)
    for label in classes.names:
        pattern = re.compile(f"(?=({re.escape(spell(unnumbered(label)))}))")
        for name, text in spelled.items():
            for match in pattern.finditer(text):
                framed[text[: match.start()], text[match.end(1) :]].setdefault(label, name)
    found = []
    for frame, by_class in sorted(framed.items(), key=lambda entry: -len(entry[1])):
        is_free = len(by_class) > 1 and all(name in spelled for name in by_class.values())
        if not is_free or signals.counts_columns(table, by_class.values()):
            continue
        spare = [name for name in spelled if name not in by_class.values()]
        whole = _with_unseen_classes(table, by_class, frame, spare, spell)
        is_numbered_from_0 = "0" in whole.keys() - by_class.keys() and len(by_class) < len(classes.names)
        if not is_numbered_from_0 and _are_predictions(table, whole, actual, len(classes.names)):
            found.append(ClassColumns(dict(sorted(whole.items(), key=lambda pair: table.columns.index(pair[1])))))
            spelled = {name: text for name, text in spelled.items() if name not in whole.values()}
    for name in vector_columns(table, free):
        if (labelled := labelled_chances(table.sample, name)) and any(map(classes.match, labelled)):
            found.append(ClassColumns(dict.fromkeys(labelled, name), is_vector=True))
    return found


def ordered_by_labels(
    table: Table, columns: Sequence[str], labels: Column | None, classes: ClassCodes
) -> ClassColumns | None:
    """Match a vector, or a set whose names do not say, to the classes by the predicted labels.

    Where those cannot tell and do not object, a vector for classes 0, 1, 2 and so on is in that order.
    """
    vectors = table.sample.column(columns[0]).vectors
    chances = relations.stacked(map(table.sample.column, columns)) if vectors is None else vectors
    order = None if labels is None else order_from_labels(chances, labels, classes)
    if vectors is None:
        return ClassColumns(dict(zip(order, columns, strict=True))) if order else None
    numbers = [str(place) for place in range(vectors.shape[1])]
    if order is None and set(classes.names) <= set(numbers):
        said = None if labels is None else labels.rough_numbers()
        order = numbers if said is None or (said == chances.argmax(axis=1)).mean() >= 0.5 else None
    return ClassColumns(dict.fromkeys(order, columns[0]), is_vector=True) if order else None


def _weka_distribution(table: Table, free: Sequence[str], classes: ClassCodes) -> ClassColumns | None:
    """Find Weka's probabilities, which stand under a single heading in the order of its numbered classes."""
    numbers = {label: int(label.partition(":")[0]) for label in classes.names if re.match(r"[1-9]\d?:", label)}
    if "distribution" not in free or len(numbers) < max(2, len(classes.names)):
        return None
    columns = table.columns[table.columns.index("distribution") :]
    by_class = {label: columns[number - 1] for label, number in numbers.items() if number <= len(columns)}
    return ClassColumns(by_class) if len(by_class) == len(numbers) else None


def unmatched_probabilities(table: Table, spare: Sequence[str]) -> list[str]:
    """Columns that look like a probability for each class, among those that were matched to none."""
    named = [name for name in spare if follows(name, "class_probability", None, None) and name[-1].isdigit()]
    named += [name for name in spare if words(name) & names.PROBABILITY_WORDS and name not in named]
    columns = [column for column in map(table.sample.column, named) if signals.within_0_and_1(column)]
    are_a_set = len(columns) > 2 and any(map(signals.has_fractions, columns)) and signals.add_up_to_one(columns)
    return [*(column.name for column in columns if are_a_set), *vector_columns(table, spare)]


def _squashed(text: str) -> str:
    return plain(text).replace(" ", "")


def _with_unseen_classes(
    table: Table, by_class: dict[str, str], frame: Frame, spare: Sequence[str], spell: Callable[[str], str]
) -> dict[str, str]:
    """A model may know classes that no row has. Their columns are named alike, and bring the total up to 1."""
    unseen = {}
    for name in spare:
        if spell(name).startswith(frame[0]) and spell(name).endswith(frame[1]):
            starts = [at for at in range(len(name)) if spell(name[:at]) == frame[0]]
            ends = [at for at in range(len(name) + 1) if spell(name[at:]) == frame[1]]
            label = name[starts[-1] : ends[0]].strip(" _") if starts and ends else ""
            column = table.sample.column(name)
            if label and (signals.like_probabilities(column) or (any(frame) and not signals.finite(column).any())):
                unseen[label] = name
    whole = unseen | by_class
    return whole if unseen and signals.add_up_to_one(list(map(table.sample.column, whole.values()))) else by_class


def _are_predictions(table: Table, by_class: dict[str, str], actual: str, class_count: int) -> bool:
    """Features too can have a class in their names, as "pixel_1" and "pixel_2" do."""
    columns = [table.sample.column(name) for name in by_class.values()]
    conventional = all(follows(name, "class_probability", actual, label) for label, name in by_class.items())
    scoring = all(map(signals.has_scoring_name, by_class.values()))
    if signals.add_up_to_one(columns):
        return conventional or scoring or any(map(signals.has_fractions, columns))
    if all(map(signals.within_0_and_1, columns)):
        return (conventional or scoring) and any(map(signals.has_fractions, columns))
    are_margins = all(words(name) & {"logit", "logits", "margin", "decision"} for name in by_class.values())
    are_named = scoring and not any(label.isdigit() for label in by_class)
    return len(by_class) >= class_count and (are_margins or are_named)
