"""Sentences that set the model against picking at random."""

from dataclasses import dataclass, replace
from itertools import groupby

from ....text import numbers
from ....text.numbers import capital, percent
from ..measures import MEASURES
from ..view import BinaryView
from . import approvals, declined
from .approvals import if_turned_away
from .the_list import lead_could_be_luck, times_chance

CANNOT_TELL = "We cannot tell yet whether the model is better than chance."


def verdict(view: BinaryView) -> str:
    words, counts = view.words, view.counts
    if not counts.cases.total:
        return f"This file cannot judge the model: it holds no {words.all_cases}."
    if not counts.others.total:
        return f"This file cannot judge the model: it holds nothing but {words.all_cases}."
    if view.asks_direction:
        return declined.why_we_ask(view)
    if view.is_slight and view.is_near_chance:
        return "The model does little or no better than chance."
    return {
        "better": f"The model is better than chance at finding {words.all_cases}.",
        "worse": f"The model is worse than chance: picking at random would find more {words.all_cases}.",
        "unclear": CANNOT_TELL,
    }[view.verdict]


def headline(view: BinaryView) -> str:
    top, words = view.card.deciles[0], view.words
    assert top.lift is not None
    assert top.gain is not None
    tenth = f"{words.first} tenth of {words.all_rows} holds {percent(top.gain)} of the {words.all_cases}"
    if view.verdict == "unclear" and not view.is_slight:
        return f"We cannot tell yet: the {tenth}, against 10% at random."
    if view.verdict != "better" or top.lift < 1.05:
        return f"The {tenth}, against 10% at random."
    return f"The {tenth}: {times_chance(top.lift)} as a random tenth."


def caution(view: BinaryView) -> str:
    """Give the verdict on the whole ranking, as the top tenth alone can give another impression."""
    if view.asks_direction:
        return declined.why_we_ask(view)
    if view.verdict == "unclear":
        return "Over the whole ranking, the difference from picking at random could be luck."
    return f"Over the whole ranking, the model is {view.verdict} than chance, by more than luck would explain."


@if_turned_away(approvals.at_this_length)
def at_this_length(view: BinaryView) -> str:
    lift, bounds = view.cells.lift, MEASURES["lift"].range(view)
    if lift is None:
        return "An empty list cannot be compared with chance."
    if bounds is None:
        return "" if view.cells.unlisted else "With everybody on the list, the model and chance find the same."
    plausibly = numbers.plausibly(*map(numbers.estimate, bounds))
    if numbers.estimate(lift) == "1":
        times = numbers.spelled_range(bounds, numbers.estimate)
        return f"This list finds about what a random one would: plausibly {times} times as many."
    return f"This list finds {numbers.estimate(lift)} times what a random one would, {plausibly}."


@dataclass(frozen=True)
class LiftDepth:
    times: str
    reach: str
    detail: str
    is_clear: bool


def depths(view: BinaryView) -> list[LiftDepth]:
    """How far down the list the model is still 2, 3, 4 and 5 times as good as chance."""

    def depth(times: int, there: BinaryView) -> LiftDepth:
        words, cells = view.words, there.cells
        if is_impossible(times):
            common = f"{percent(view.counts.base_rate)} of {words.all_rows} {words.happened()}"
            return LiftDepth(str(times), "Not possible", f"No model could, as {common}.", False)
        if not there.position:
            return LiftDepth(str(times), "Never", f"No {view.choice} in this file is that good.", False)
        detail = (
            f"{words.n_rows(there.tally.listed)}, with {percent(cells.found / cells.cases)} of the {words.all_cases}"
        )
        lucky = lead_could_be_luck(there)
        reach = f"{capital(words.first)} {percent(cells.listed / cells.total)}"
        return LiftDepth(str(times), reach, f"{detail}{' (could be luck)' if lucky else ''}", not lucky)

    def is_impossible(times: int) -> bool:
        return times * view.counts.base_rate > 1 + 1e-12

    positions, merged = view.card.lift_depths, []
    for _, run in groupby(positions, lambda times: -1 if is_impossible(times) else positions[times]):
        first, *rest = run
        one = depth(first, view.at(positions[first]))
        merged.append(replace(one, times=f"{first} to {rest[-1]}") if rest else one)
    return merged
