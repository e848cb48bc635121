"""Wording that fits any task: groups and rival models."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..stats.groups import Group
from . import numbers

GROUP_LABELS = {"weaker": "Weaker", "no_weakness_seen": "No weakness seen", "too_few": "Too few to tell"}
SOME_GROUPS_HIDDEN = "Figures that would single out a few rows, alone or by subtraction, are left out."
# A full stop followed by a capital, outside the quotes that hold the user's own text.
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z])(?![^“]*”)")


def split_sentences(parts: Iterable[str]) -> list[str]:
    return [sentence for part in parts if part for sentence in _SENTENCE_END.split(part)]


def who_leads(names: Sequence[str], results: Sequence[tuple[tuple[str, str], str | None]], beats: str) -> str:
    """`results` holds each pair with its winner, if it has one. `beats` is as in "A ranks better than B"."""
    if not results:
        return "These models cannot be compared: they do not judge the same rows."
    losses = [(winner, name) for pair, winner in results if winner for name in pair if name != winner]
    leaders = [name for name in names if all(name != loser for _, loser in losses)]
    if len(leaders) == 1:
        beaten = (f"“{loser}”" for winner, loser in losses if winner == leaders[0])
        return f"“{leaders[0]}” {beats} than {numbers.listing(beaten)}."
    return f"Too close to call between {numbers.listing(f'“{name}”' for name in leaders or names)}."


def groups_sentence(groups: Sequence[Group[Any]], weaker: Sequence[Group[Any]], rows: str, scarce: str) -> str:
    """`scarce` is what a group can have too few of."""
    if not groups:
        return f"No groups of {rows} were checked, so any weak spots are unknown."
    where = [f"where {each.column} is “{each.group}”" for each in weaker]
    if len(weaker) > 2:
        return f"The model is weaker in {len(weaker)} groups, most of all {where[0]}."
    if weaker:
        return f"The model is weaker {' and '.join(where)}."
    judged = sum(each.status != "too_few" for each in groups)
    if not judged:
        return f"No group has enough {scarce} to tell where the model is weak."
    return f"No weakness was seen in the {judged} group{'s' if judged > 1 else ''} large enough to check."


def columns_with_weak_groups(groups: Sequence[Group[Any]], weaker: Sequence[Group[Any]]) -> str:
    weak, checked = dict.fromkeys(each.column for each in weaker), len({each.column for each in groups})
    if checked < 2 or not weak:
        return ""
    return f"Of the {checked} columns checked, weaker groups appear in {numbers.listing(weak, 6)}."
