"""The eight slides for a meeting about a yes/no model."""

from ...document import checklist
from ..base.story import Beat, Picture, Question
from . import checks
from .charts import bars, curves, decision, dots, tables
from .view import Scene
from .wording import advice, chance, departures, money, summary, the_list, trust

_MOST_WARNINGS = 2


def _warnings(at: Scene) -> list[str]:
    return checklist.shareable_warnings(at.analysis.predictions, checks.checklist(at))


def _value_picture(at: Scene) -> Picture | None:
    if not at.card.can_rank:
        return tables.alternatives(at) if at.worth else None
    return decision.profit(at) if at.worth else curves.trade_off(at)


def _value_points(at: Scene) -> list[str]:
    if at.worth is None:
        return [money.NO_COSTS, the_list.hits_and_misses(at)]
    return [money.assumptions(at), money.break_even(at), the_list.over_the_limit(at) or money.expectation(at)]


def _value_questions(at: Scene) -> list[Question]:
    if at.worth is None:
        return [("So what is it worth?", "That takes the cost of one action and the worth of one case.")]
    return [
        ("What if the costs are wrong?", money.cost_leeway(at.exact) or money.break_even(at)),
        ("Why is the expected gain not read off the curve?", money.hindsight(at)),
    ]


def beats(start: Scene) -> list[Beat[Scene]]:
    both, scores = start.counts.has_both_classes, start.card.has_scores
    # In a report on a handful of rows, the only lists may be nobody and everybody, whatever the scores.
    has_lists = start.counts.levels > 1 or start.exact.counts.levels == 1
    wanted = {"chance": both, "workloads": both and scores and has_lists, "value": both}
    return [beat for beat in _BEATS if wanted.get(beat.key, True)]


_BEATS: tuple[Beat[Scene], ...] = (
    Beat(
        "recommendation",
        "The recommendation",
        advice.opening,
        tables.fact_box,
        lambda at: [
            summary.what_is_predicted(at),
            the_list.against_random(at),
            advice.off_the_recommendation(at) or (money.after_the_recommendation(at) if at.worth else ""),
            the_list.over_the_limit(at),
        ],
        say="Give the answer first. Then read the table by rows: the same effort, with the model and without it.",
        questions=lambda at: [
            ("How sure are we?", the_list.how_sure(at)),
            (
                "Is it better than what we do today?",
                the_list.against_today(at) or departures.of_today(at) or "Today's rule has not been given.",
            ),
        ],
    ),
    Beat(
        "rarity",
        "How common it is",
        the_list.how_common,
        dots.of_the_outcome,
        lambda at: [advice.without_a_model(at), the_list.scaling(at)],
        say="This is the haystack. Every later figure is measured against picking from it blindly.",
        questions=lambda at: [("Why not just quote accuracy?", the_list.accuracy(at))],
    ),
    Beat(
        "chance",
        "Against a random pick",
        lambda at: chance.headline(at) if at.card.has_scores else chance.verdict(at),
        lambda at: bars.deciles(at) if at.card.has_scores else bars.on_and_off_the_list(at),
        lambda at: [chance.at_this_length(at), chance.caution(at) if at.card.has_scores else ""],
        say="The dashed line is picking at random. The model helps wherever a bar stands above it.",
        questions=lambda at: [("Could this be luck?", chance.caution(at))],
    ),
    Beat(
        "hits",
        "Found, missed and false alarms",
        the_list.hits_and_misses,
        dots.of_the_list,
        lambda at: [the_list.holds(at), the_list.missing_none(at)],
        say="There are two kinds of mistake. A longer list has fewer misses and more false alarms.",
        questions=lambda at: [("Can we miss none?", advice.finding_all(at))],
    ),
    Beat(
        "workloads",
        "Three workloads",
        advice.longer_list,
        lambda at: tables.workloads(at, around=at),
        lambda at: [the_list.the_next_rows(at), money.nearly_as_good(at) if at.worth else ""],
        say="The cut-off is a choice of workload, and it is the room's to make. Compare the columns.",
        questions=lambda at: [("Which ones are on the list?", the_list.score_rule(at))],
    ),
    Beat(
        "value",
        "Value and break-even",
        lambda at: money.this_list(at) if at.worth else money.needed_worth(at),
        _value_picture,
        _value_points,
        say="Name the assumptions before the amount, and ask whether the break-even looks safe.",
        questions=_value_questions,
    ),
    Beat(
        "limits",
        "Weak spots and limits",
        advice.limits,
        lambda at: tables.weaker_groups(at) or tables.plausible_rates(at),
        lambda at: [the_list.how_sure(at), *(_warnings(at)[:_MOST_WARNINGS] or [trust.weak_spots(at)])],
        say="Raise the weak spots before anyone else does. The ranges cover luck, and not a changing market.",
        questions=lambda at: [
            ("Is a score of 0.7 a 70% chance?", trust.calibration(at) if at.card.has_scores else ""),
            ("Is there anything else?", " ".join(_warnings(at)[_MOST_WARNINGS:])),
        ],
    ),
    Beat(
        "decision",
        "The decision",
        advice.closing,
        lambda _: None,
        advice.next_steps,
        say="Ask for the decision, and for an owner and a date for the next step.",
        questions=lambda at: [
            ("Would they have turned out that way anyway?", f"{summary.NO_CAUSE} {summary.CAUSE_REMEDY}")
        ],
    ),
)

KEYS = tuple(beat.key for beat in _BEATS)
