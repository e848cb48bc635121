"""Wording that fits any task."""

import re
from collections.abc import Iterable

GROUP_LABELS = {"weaker": "Weaker", "no_weakness_seen": "No weakness seen", "too_few": "Too few to tell"}
SOME_GROUPS_HIDDEN = "Figures that would single out a few rows, alone or by subtraction, are left out."
# A full stop followed by a capital, outside the quotes that hold the user's own text.
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z])(?![^“]*”)")


def split_sentences(parts: Iterable[str]) -> list[str]:
    return [sentence for part in parts if part for sentence in _SENTENCE_END.split(part)]


def as_title(sentence: str) -> str:
    return sentence.removesuffix(".")
