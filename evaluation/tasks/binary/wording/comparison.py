"""Sentences about which of several models to pick."""

import math

from ....stats.confusion import Confusion, Rounded
from ....text.numbers import capital, count, plausibly, rough_count
from ..analysis.comparison import AucComparison
from ..view import BinaryView


def basis(view: BinaryView, comparison: AucComparison) -> str:
    first, second = comparison.names
    rows = comparison.first.counts.row_count
    share_all = all(view.analysis.card(name).counts.row_count == rows for name in (first, second))
    shared = f"the same {count(rows)} rows" if share_all else f"the {count(rows)} rows that both have scored"
    judged = f"Both are judged on {shared}. Over all {'cut-offs' if view.words.turns_away else 'list lengths'},"
    if comparison.winner:
        return f"{judged} the gap between them is more than luck would explain."
    return f"{judged} the gap between them could be luck."


def sides(view: BinaryView, comparison: AucComparison) -> tuple[BinaryView, BinaryView]:
    """The two models on their shared rows, the chosen one first."""
    first, second = (view.with_card(card) for card in (comparison.first, comparison.second))
    return (second, first) if second.card.name == view.card.name else (first, second)


def length_for(view: BinaryView, comparison: AucComparison) -> float:
    """The current list's share of the rows that the two models have in common."""
    return view.cells.listed * (comparison.first.counts.total / view.cells.total)


def tallies(view: BinaryView, comparison: AucComparison) -> list[Confusion]:
    """The two `sides` with a list of exactly the current length, sharing ties. Every count shown comes from these."""
    length = length_for(view, comparison)
    return [
        side.cells.with_list(length, side.counts.found_within(length)).for_display() for side in sides(view, comparison)
    ]


def at_this_length(view: BinaryView, comparison: AucComparison) -> str:
    length = length_for(view, comparison)
    gap, words = comparison.pair.overlap(length), view.words
    lists = (
        f"With {words.n_rows(length)} {words.declined}" if words.turns_away else f"With lists of {words.n_rows(length)}"
    )
    own, other = tallies(view, comparison)
    if abs(gap.extra_found) < 1e-9 or own.found == other.found:
        return f"{lists}, both {'keep out' if words.turns_away else 'find'} about as many {words.all_cases}."
    leader = comparison.names[gap.extra_found < 0]
    low, high = gap.extra_range if gap.extra_found > 0 else (-gap.extra_range.high, -gap.extra_range.low)
    lead = f"{lists}, “{leader}” {words.finds} {words.n_cases(abs(own.found - other.found), more=True)}"
    if low < 1 or not comparison.pair.has_enough_rows:
        return f"{lead}, which could be luck."
    return f"{lead}, {plausibly(*map(rough_count, (low, high)))}."


def gains(view: BinaryView, comparison: AucComparison) -> list[float] | None:
    """The gain of each of the two `sides` with a list of the current length."""
    length = length_for(view, comparison)
    both = [side.worth for side in sides(view, comparison)]
    return [each.curve.added_within(length) - each.curve.fixed_cost * (length > 0) for each in both if each] or None


def in_money(view: BinaryView, comparison: AucComparison) -> str:
    both = gains(view, comparison)
    if both is None or abs(both[0] - both[1]) < 1e-9:
        return ""
    leader = sides(view, comparison)[both[1] > both[0]].card.name
    lead = view.words.amount(abs(both[0] - both[1]))
    whose = f"“{leader}”" if view.words.turns_away else f"the list from “{leader}”"
    return f"{capital(view.evidence)}, {whose} gains {lead} more{view.per_volume}."


def disagreement(view: BinaryView, comparison: AucComparison) -> str:
    """What the lists share, and the rest of each. Where one ends inside a tie, some of its rest may be shared too."""
    length, words, both = length_for(view, comparison), view.words, tallies(view, comparison)
    rows, cases = comparison.pair.overlap(length).both
    places = max(each.places for each in both)
    found = min(Rounded(round(cases, places)), *(each.found for each in both))
    common = found + min(Rounded(round(rows - cases, places)), *(each.false_alarms for each in both))
    if all(each.listed == common for each in both):
        return f"Both {words.act} the same {words.all_rows}." if words.turns_away else "The two lists are the same."
    models = sides(view, comparison)
    ends = [side.counts.listed[side.counts.position_within(length)] for side in models]
    in_a_tie = [not math.isclose(end, length) for end in ends]

    def rest(side: BinaryView, tally: Confusion, is_shared_out: bool) -> str:
        others, real, name = count(tally.listed - common), tally.found - found, f"“{side.card.name}”"
        which = f"{'other ' if common else ''}{others} that {name}" if any(in_a_tie) else f"{others} that only {name}"
        lists, about = (
            f"would {words.act}" if words.turns_away else "lists",
            "about " if is_shared_out else view.roughly,
        )
        return f"Of the {which} {lists}, {about}{count(real)} {words.happened(real)}."

    shared = f"have {'at least ' * any(in_a_tie)}{words.n_rows(common)}"
    if any(in_a_tie) and not common:
        shared = f"may have no {words.all_rows}"
    two = f"two groups {words.declined}" if words.turns_away else "two lists"
    return " ".join([f"The {two} {shared} in common.", *map(rest, models, both, in_a_tie)])
