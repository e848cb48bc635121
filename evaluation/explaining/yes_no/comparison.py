"""Sentences about which of several models to pick."""

from dataclasses import replace

from ...analysis.rivals import Comparison
from ..numbers import about, count, plausibly
from ..sentences import who_leads
from .scene import Scene


def headline(at: Scene) -> str:
    results = [(_names(each), each.winner) for each in at.analysis.comparisons]
    return who_leads(at.analysis.model_names, results, f"ranks {at.words.all_rows} better")


def _names(comparison: Comparison) -> tuple[str, str]:
    return comparison.first.name, comparison.second.name


def rivals(at: Scene) -> dict[str, Comparison]:
    """The chosen model's comparisons, by the other model's name."""
    own = [each for each in at.analysis.comparisons if at.card.name in _names(each)]
    return {name: each for each in own for name in _names(each) if name != at.card.name}


def basis(at: Scene, comparison: Comparison) -> str:
    first, second = _names(comparison)
    rows = comparison.first.counts.row_count
    shared = "the same" if all(at.analysis.card(name).counts.row_count == rows for name in (first, second)) else "the"
    judged = (
        f"Both are judged on {shared} {count(rows)} rows{'' if shared == 'the same' else ' that both have scored'}."
    )
    if comparison.winner:
        return f"{judged} Over all list lengths, the gap between them is more than luck would explain."
    return f"{judged} Over all list lengths, the gap between them could be luck."


def sides(at: Scene, comparison: Comparison) -> tuple[Scene, Scene]:
    """The two models on their shared rows, the chosen one first."""
    first, second = (replace(at, card=card, position=0) for card in (comparison.first, comparison.second))
    return (second, first) if second.card.name == at.card.name else (first, second)


def length_for(at: Scene, comparison: Comparison) -> float:
    """The current list's share of the rows that the two models have in common."""
    return at.cells.listed * (comparison.first.counts.total / at.cells.total)


def at_this_length(at: Scene, comparison: Comparison) -> str:
    length = length_for(at, comparison)
    gap, words = comparison.pair.overlap(length), at.words
    lists = f"With lists of {words.n_rows(length)}"
    if abs(gap.extra_found) < 0.5:
        return f"{lists}, both find about as many {words.all_cases}."
    leader = _names(comparison)[gap.extra_found < 0]
    low, high = gap.extra_range if gap.extra_found > 0 else (-gap.extra_range.high, -gap.extra_range.low)
    lead = f"{lists}, “{leader}” finds {words.n_cases(abs(gap.extra_found), more=True)}"
    if low < 1 or not comparison.pair.has_enough_rows:
        return f"{lead}, which could be luck."
    return f"{lead}, {plausibly(*(about(edge).removeprefix('about ') for edge in (low, high)))}."


def gains(at: Scene, comparison: Comparison) -> list[float] | None:
    """The gain of each of the two `sides` with a list of the current length."""
    length = length_for(at, comparison)
    both = [side.worth for side in sides(at, comparison)]
    return [each.curve.added_within(length) - each.curve.fixed_cost * (length > 0) for each in both if each] or None


def in_money(at: Scene, comparison: Comparison) -> str:
    both = gains(at, comparison)
    if both is None or abs(both[0] - both[1]) < 1e-9:
        return ""
    leader = sides(at, comparison)[both[1] > both[0]].card.name
    return f"In this file, the list from “{leader}” gains {at.words.amount(abs(both[0] - both[1]))} more."


def disagreement(at: Scene, comparison: Comparison) -> str:
    gap, words = comparison.pair.overlap(length_for(at, comparison)), at.words
    alone = [
        f"Of the {count(rows)} that only “{name}” lists, {count(cases)} {words.happened(round(cases))}."
        for name, (rows, cases) in zip(_names(comparison), (gap.only_first, gap.only_second), strict=True)
        if round(rows)
    ]
    if not alone:
        return "The two lists are the same."
    return " ".join([f"The two lists have {words.n_rows(gap.both[0])} in common.", *alone])
