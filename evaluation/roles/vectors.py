"""Cells that hold a probability for each class, and which class stands where.

The file says so, in the cell or in a list beside it, or else the predicted labels show it.
"""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from ..arrays import Floats
from ..tables import Column, Table
from ..tables.cells import Cells, encoded, matches
from ..tables.names import words
from ..tables.numbers import parse_vectors
from . import relations, signals
from .classes import MOST_CLASSES, ClassCodes
from .conventions import follows

_NUMBER = r"""['"]?(-?[\d.]+(?:[eE][-+]?\d+)?)['"]?"""
_LABEL = r"""('[^']*'|"[^"]*"|[^\s,'"{}\[\]]+)"""
_CHANCE_KEY = r"""['"]?\b(?i:prob\w*|scores?|confidences?)['"]?\s*[:=]\s*"""
_CLASS_KEY = r"""['"]?\b(?i:labels?|class(?:es|_?names?)?|display_?names?|name|value)['"]?\s*[:=]\s*"""
_LIST = r"(?:array\()?\[([^\[\]{}]*)\]"
# Each layout of a cell, as the patterns that find its labels and its numbers.
_LAYOUTS = (
    (_CLASS_KEY + _LIST, _CHANCE_KEY + _LIST),  # {"classes": ["a", "b"], "scores": [0.2, 0.8]}
    (_CLASS_KEY + _LABEL, _CHANCE_KEY + _NUMBER),  # [{"label": "a", "prob": 0.2}, …]
    (_LABEL + r"\s*:\s*-?[\d.]+", r":\s*" + _NUMBER + r"\s*[,}]"),  # {"a": 0.2, "b": 0.8}
)
_LIST_WORDS = frozenset({"classes", "labels", "names"})


def holds_lists(column: Column) -> bool:
    """Whether its cells are lists or records, and so not labels."""
    filled = column.text.drop_null()[:100] if column.kind == "category" else []
    return bool(len(filled)) and bool(matches(filled, r"(?s)(DenseVector\()?[\[{].*[,\s].*[\]}]\)?").all())


def vector_columns(table: Table, free: Sequence[str]) -> list[str]:
    sample = table.sample
    named = [name for name in free if sample.column(name).kind == "category" and not follows(name, "other")]
    named = [name for name in named if signals.has_scoring_name(name) and not names_classes(name)]
    return [name for name in named if sample.column(name).vectors is not None or labelled_chances(sample, name)]


def labelled_chances(table: Table, name: str) -> dict[str, Floats] | None:
    """Give each class's probabilities, if the file lists the classes, which may be in another order on each row."""
    if (found := _labels_and_numbers(table, name)) is None:
        return None
    lists, vectors = found
    distinct, codes = encoded(lists)
    orders = [_labels_in(each or "") for each in distinct.to_pylist()]
    orders = [order if len(order) == vectors.shape[1] else [] for order in orders]
    classes = {label: number for number, label in enumerate(sorted({label for order in orders for label in order}))}
    if not 1 < len(classes) <= MOST_CLASSES:
        return None
    places = np.array([[classes[label] for label in order] or [-1] * vectors.shape[1] for order in [*orders, []]])[
        codes
    ]
    chances = np.zeros((len(vectors), len(classes)))
    np.put_along_axis(chances, places, vectors, axis=1)
    chances[(places[:, 0] < 0) | np.isnan(vectors[:, 0])] = np.nan
    return dict(zip(classes, chances.T, strict=True))


def _labels_in(cell: str) -> list[str]:
    """NumPy puts only spaces between labels, and SQL no quotation marks round them."""
    found = re.findall(r"""'[^']*'|"[^"]*"|[^\s,{}\[\]][^,{}\[\]]*""" if "," in cell else _LABEL, cell)
    return [label.strip("'\" ") for label in found]


def names_classes(name: str) -> bool:
    return bool(words(name) & _LIST_WORDS)


def class_lists(table: Table) -> list[str]:
    """Find the columns that list the classes beside a vector."""
    return [name for name in table.columns if names_classes(name) and holds_lists(table.sample.column(name))]


def _labels_and_numbers(table: Table, name: str) -> tuple[Cells, Floats] | None:
    seen = table.sample.column(name)
    if seen.vectors is not None:
        lists = sorted(class_lists(table), key=lambda other: -len(words(other) & words(name)))
        vectors = table.column(name).vectors if lists else None
        return None if vectors is None else (table.column(lists[0]).text, vectors)
    if not holds_lists(seen):
        return None
    for labels, numbers in _LAYOUTS:
        if parse_vectors(_gathered(seen.text, numbers)) is not None:
            text = table.column(name).text
            vectors = parse_vectors(_gathered(text, numbers))
            return None if vectors is None else (_gathered(text, labels), vectors)
    return None


def _gathered(text: Cells, pattern: str) -> Cells:
    """Turn each cell into a list of what the pattern's group finds in it."""
    marked = pc.replace_substring_regex(text, pattern, "\x01\\1\x02")
    for between, replacement in (("\x02[^\x01]*\x01", ","), ("^[^\x01]*\x01", "["), ("\x02[^\x01]*$", "]")):
        marked = pc.replace_substring_regex(marked, between, replacement)
    return marked


def order_from_labels(chances: Floats, labels: Column, classes: ClassCodes) -> list[str] | None:
    """Give the class in each place, if the predicted labels leave only one order possible."""
    found = [classes.match_meaning(label) for label in labels.categories[: 2 * MOST_CLASSES]]
    codes, places = labels.codes, relations.likeliest_places(chances)
    if chances.shape[1] == 2 == len(found) and relations.cut_between(codes, chances[:, 1]):
        places = np.where(np.nanmean(chances[codes == 1, 1]) > np.nanmean(chances[codes == 0, 1]), codes, 1 - codes)
    known = (codes >= 0) & (places >= 0)
    order: dict[int, str | None] = {}
    agreed = 0
    for code, label in enumerate(found):
        if (counts := np.bincount(places[known & (codes == code)], minlength=1)).any():
            order[int(counts.argmax())] = label
            agreed += int(counts.max())
    unplaced = [label for label in classes.names if label not in order.values()]
    open_places = [place for place in range(chances.shape[1]) if place not in order]
    if not order or agreed < 0.95 * known.sum() or len(unplaced) != len(open_places) or len(unplaced) > 1:
        return None
    whole = [(order | dict(zip(open_places, unplaced, strict=True)))[place] for place in range(chances.shape[1])]
    return [label for label in whole if label] if all(whole) and len(set(whole)) == len(whole) else None


def without_indexes(table: Table, labels: Sequence[str]) -> list[str]:
    """Drop predictions that only number another column's, as Spark's "prediction" numbers "predictedLabel"."""

    def numbers(name: str, other: str) -> bool:
        if table.sample.column(name).kind != "number" or "label" in words(name):
            return False
        if table.sample.column(other).kind == "number" and "label" not in words(other):
            return False
        spelled = relations.recoding(table.sample.column(name), table.sample.column(other)) or {}
        return any(ours != theirs for ours, theirs in spelled.items())

    return [name for name in labels if not any(numbers(name, other) for other in labels if other != name)]
