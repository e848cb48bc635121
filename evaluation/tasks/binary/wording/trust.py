"""Sentences about where the model is weak, and whether its scores can be read as chances."""

from ....stats.chances import FEWEST_TO_TRUST_CHANCES
from ....stats.confusion import Confusion
from ....stats.counts import Counts
from ....stats.groups import Group
from ....stats.segments import FEWEST_IN_GROUP
from ....text import numbers
from ....text.numbers import percent
from ..measures import MEASURES, BinaryMeasure
from ..view import BinaryView

WRONGLY_CERTAIN = "some scores that claim certainty proved wrong"


def group_cells(view: BinaryView, segment: Group[Counts]) -> Confusion:
    """A group's share of the one list that the cut-off makes."""
    threshold = view.counts.threshold(view.position)
    return segment.summary.confusion(segment.summary.position_of(threshold))


def who_is_missed(view: BinaryView, segments: list[Group[Counts]]) -> str:
    """Say whose cases the list finds most and least. A model can rank well in a group and still list few."""
    large = [(each, group_cells(view, each)) for each in segments if each.summary.cases.row_count >= FEWEST_IN_GROUP]
    if len(large) < 2:
        return f"Too few groups hold {FEWEST_IN_GROUP} {view.words.all_cases} to compare who is missed."
    name = view.words.names.group
    shares = sorted((cells.found / cells.cases, name(each.column, each.group)) for each, cells in large)
    (least, least_group), (most, most_group) = shares[0], shares[-1]
    finds = "The cut-off keeps out" if view.words.turns_away else "The list finds"
    if percent(least) == percent(most):
        return f"{finds} {percent(most)} of the {view.words.all_cases} in every large group."
    return (
        f"{finds} {percent(most)} of the {view.words.all_cases} in “{most_group}”, "
        f"and {percent(least)} in “{least_group}”."
    )


def how_groups_are_judged(view: BinaryView) -> str:
    words, cases = view.words, view.words.all_cases
    reaches, listed = ("cut-off keeps out", words.declined) if words.turns_away else ("list reaches", "listed")
    return (
        f"A score should mean the same in every group. The first bar shows a group's {cases}, and its mark what the "
        "same scores bring in the groups that are in line. The model is weaker where the two are far apart, or where "
        f"high scores do little better than low ones. That allows for luck in all {view.groups.judged} groups checked, "
        f"and takes {FEWEST_IN_GROUP} rows of each outcome, seen or expected. The second bar answers another question: "
        f"how many of a group's {cases} this {reaches}. A group in which the outcome is rarer is {listed} less, "
        "even by a model that is exactly right."
    )


def headline_rates(view: BinaryView) -> list[tuple[str, BinaryMeasure]]:
    cases = view.words.all_cases
    return [
        (f"Share of the list that are {cases}", MEASURES["precision"]),
        (f"Share of {cases} found", MEASURES["recall"]),
        (f"Share of {cases} missed", MEASURES["miss_rate"]),
        ("Share of the rest wrongly listed", MEASURES["fall_out"]),
        ("Times as good as chance", MEASURES["lift"]),
    ]


def calibration(view: BinaryView) -> str:
    result = view.as_scored.card.calibration
    if result is None:
        return "The scores rank, but they are not chances."
    if result.status == "too_few":
        needed = (
            f"{view.n_clusters(FEWEST_TO_TRUST_CHANCES)} with" if view.is_clustered else f"{FEWEST_TO_TRUST_CHANCES} of"
        )
        return f"Too few to tell whether the scores are chances: that takes {needed} each outcome."
    if result.status == "holds":
        band = result.bands[0]
        return f"The scores can be read as chances: {_said_and_happened(band.said, band.happened)}."
    return f"Do not read the scores as chances: {_said_and_happened(result.worst.said, result.worst.happened)}."


def _said_and_happened(said: float, happened: float) -> str:
    return f"when the model says {percent(said)}, it happens {percent(happened)} of the time"


def memorising(view: BinaryView) -> str:
    trained, unseen = view.card.training_auc, view.as_scored.card.separation
    if trained is None or unseen is None:
        return ""
    return (
        f"Given one {view.words.case} and one other {view.words.row}, the model puts the right one first "
        f"{numbers.in_hundred(trained.value)} times in 100 on training rows. "
        f"On unseen rows it does so {numbers.in_hundred(unseen.value)} times."
    )
