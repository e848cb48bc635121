"""Sentences which read the same for every task."""

from ...data.screening import SAMPLE_ROWS
from ...stats.value import Costs
from ...text.vocabulary import Vocabulary
from . import faults
from .view import View


def incentives(words: Vocabulary, costs: Costs) -> str:
    if not costs.incentive:
        return ""
    takers = f"listed {words.row} that is not among the {words.all_cases}" if costs.prevents else f"listed {words.case}"
    return f"Every {takers} takes an incentive of {words.price(costs.incentive)}, needed or not."


def repeats(view: View) -> str:
    if not view.is_clustered:
        return ""
    once = " Rows that were scored several times count once." if view.model.has_repeats else ""
    return f"Ranges and verdicts rest on the {view.n_clusters(view.independent_count)}.{once}"


def weak_spots(view: View) -> str:
    groups, weaker = view.groups, view.weaker_groups
    if weaker:
        first, *rest = weaker
        more = f", and has faults in {len(rest) - 1} more group{'s' * (len(rest) > 2)}" if len(rest) > 1 else ""
        return faults.finding(view, first) + (f" It also {faults.claim(view, rest[0])}{more}." if rest else "")
    if not groups and not groups.screened:
        return f"No groups of {view.words.all_rows} were checked, so any weak spots are unknown."
    if not groups.judged:
        return f"No group has enough {view.scarce} to tell where the model is weak."
    sampled = f", going by a sample of about {view.words.n_rows(SAMPLE_ROWS)}" if groups.screened else ""
    return (
        f"No weakness was seen in the {groups.judged} group{'s' * (groups.judged > 1)} large enough to check{sampled}."
    )


def remedy_for_groups(view: View) -> str:
    first, *rest = view.weaker_groups
    until = faults.meanwhile(view, first, faults.where(view, first))
    return f"Ask the analyst to find {'each' if rest else 'the'} cause and correct it. Until then, {until}."


def about_the_columns(view: View) -> str:
    """Say which columns hold weaker groups, and what became of those that were not tested on every row."""
    groups, weak = view.groups, dict.fromkeys(each.column for each in view.weaker_groups)
    checked = len({each.column for each in groups}) + len(groups.screened)
    echoes = dict.fromkeys(each.column for each in groups if each.explained_by and each.column not in weak)
    listing = view.words.names.listing
    parts = [
        weak and checked > 1 and f"Of the {checked} columns checked, weaker groups appear in {listing(weak)}.",
        echoes and f"The same {view.words.all_rows} account for what shows in {listing(echoes)}.",
        groups.from_outcome
        and f"Left out, as made from the outcome or the error, or giving it away: {listing(groups.from_outcome)}.",
        groups.screened and f"A sample showed no fault in {listing(groups.screened)}. Choose one to check it in full.",
    ]
    return " ".join(part for part in parts if isinstance(part, str))
