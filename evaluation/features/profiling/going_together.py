"""Which columns go with the outcome, and which with each other."""

from ...stats.profiling.links import OutcomeLink
from ...text import numbers
from ..dataset.naming import Naming, group_phrase, quote
from .profile import MOST_PAIRED_COLUMNS, MOST_PAIRED_ROWS, ColumnProfile, PairLink, Profile

NOT_A_CAUSE = "Going together is not causing. A column helps a model only if it is known before the outcome is."


def strongest(profile: Profile) -> str:
    if not profile.outcome_links:
        return "No column goes with the outcome by more than luck would explain"
    return f"{quote(profile.outcome_links[0][0].name)} goes most with the outcome"


def contrast(column: ColumnProfile, link: OutcomeLink, naming: Naming) -> str:
    if not link.strength and not link.gives_away:
        return (
            f"The share that {naming.happened} differs across {quote(column.name)} by no more than luck could explain"
        )
    (low, low_group), (high, high_group) = (
        (numbers.percent(float(link.rates[group])), group_phrase(column.variable, link.grouping, group))
        for group in link.extremes
    )
    return f"Where {quote(column.name)} is {high_group}, {high} {naming.happened}; where it is {low_group}, {low}"


def closest(profile: Profile) -> str:
    if not profile.pairs:
        return "No two columns go together by more than luck would explain"
    return f"{quote(profile.pairs[0].first)} and {quote(profile.pairs[0].second)} go together most"


def manner(pair: PairLink) -> str:
    if not pair.is_signed:
        return "one hints at the other"
    return "rise together" if pair.value > 0 else "one rises as the other falls"


def pair_limits(profile: Profile) -> str:
    said = [f"It rests on {MOST_PAIRED_ROWS:,} rows drawn at random."] if profile.rows > MOST_PAIRED_ROWS else []
    if profile.pairable > MOST_PAIRED_COLUMNS:
        said.append(f"Only the first {MOST_PAIRED_COLUMNS} of {profile.pairable:,} columns were compared.")
    return " ".join(said)
