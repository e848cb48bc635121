"""The slides for a meeting about a yes/no model, and its text report."""

from ...document.blocks import Picture
from ...document.section import Purpose, Question, Section, always, as_the
from ..base import faults
from ..base.advice import limits
from ..base.over_time import sections as over_time
from ..base.slides import DECLINE, text_part, which_model
from ..base.what_changed import sections as what_changed
from ..base.wording import weak_spots
from . import earlier, lending, who
from .charts import approvals, bars, curves, decision, dots, fact_box, tables
from .gaps import sections as gaps
from .gaps import wording as gap_words
from .view import BinaryView
from .wording import (
    advice,
    asides,
    chance,
    departures,
    expected_worth,
    facts,
    money,
    summary,
    the_list,
    today,
    trial,
    trust,
)
from .wording import who as who_words

_MOST_WARNINGS = 2


def _has_workloads(view: BinaryView) -> bool:
    """In a report on a handful of rows, the only lists may be nobody and everybody, whatever the scores."""
    return view.card.can_rank and (view.counts.levels > 1 or view.exact.counts.levels == 1)


def _warnings(view: BinaryView) -> list[str]:
    """A gap between groups of people comes first, so that no other warning can crowd it out."""
    return list(filter(None, [gap_words.in_brief(view), *gap_words.other_warnings(view)]))


def _value_picture(view: BinaryView) -> Picture | None:
    if view.worth and view.is_blurred_by_acting:
        return None
    if not view.card.can_rank:
        return tables.alternatives(view) if view.worth else None
    if view.worth:
        return decision.profit(view)
    return approvals.trade_off(view) if view.words.turns_away else curves.trade_off(view)


def _value_points(view: BinaryView) -> list[str]:
    if view.worth is None:
        return [money.NO_COSTS * (not view.is_no_gain), the_list.the_next_rows(view) if view.card.can_rank else ""]
    if view.is_blurred_by_acting:
        return summary.worth(view)[1:]
    return [
        money.assumptions(view),
        facts.break_even(view),
        the_list.over_the_limit(view) or money.expectation(view),
        expected_worth.what_it_adds(view),
    ]


def _value_serves(view: BinaryView) -> tuple[Purpose, ...]:
    """The peak of a useless model's gain says nothing, and a lender has a curve of its own."""
    has_curve = view.worth and view.verdict == "better" and not (view.words.turns_away or view.is_blurred_by_acting)
    return ("money", "chart") if has_curve else ("money",)


def _value_questions(view: BinaryView) -> list[Question]:
    if view.worth is None:
        return [("So what is it worth?", "That takes the cost of one action and the worth of one case.")]
    if view.is_blurred_by_acting:
        return []
    return [
        ("What if the costs are wrong?", money.cost_leeway(view.exact) or money.break_even(view)),
        ("Why is the expected gain not read off the curve?", money.hindsight(view)),
    ]


MEETING: tuple[Section[BinaryView], ...] = (
    Section(
        "recommendation",
        "The recommendation",
        advice.headline,
        fact_box.table,
        lambda view: [
            summary.what_is_predicted(view),
            facts.which_rows(view) if view.decision.contest.is_recent else "",
            facts.against_the_alternative(view),
            advice.off_the_recommendation(view),
            money.expectation(view) if view.worth and not view.decision.is_use else "",  # or the headline has the gain
            asides.expected_and_measured(view) or facts.equal_figures(view),
            the_list.over_the_limit(view) or summary.what_next(view),
        ],
        serves=as_the("answer", "facts"),
        formerly=earlier.recommendation,
        say="Give the answer first. Then read the table by rows: with the model and without it.",
        questions=lambda view: [
            ("How sure are we?", the_list.how_sure(view)),
            (
                "Is it better than what we do today?",
                today.against_today(view) or departures.of_today(view) or "Today's rule has not been given.",
            ),
        ],
    ),
    *DECLINE,
    Section(
        "rarity",
        "How common it is",
        the_list.how_common,
        dots.of_the_outcome,
        lambda view: [advice.without_a_model(view), the_list.scaling(view)],
        on_request=lambda view: view.counts.has_both_classes and not view.asks_direction,
        say="This is the haystack. Every later figure is measured against picking from it blindly.",
        questions=lambda view: [("Why not just quote accuracy?", the_list.accuracy(view))],
    ),
    Section(
        "chance",
        "Against a random pick",
        lambda view: chance.headline(view) if view.card.has_scores else chance.verdict(view),
        lambda view: bars.deciles(view) if view.card.has_scores else bars.on_and_off_the_list(view),
        lambda view: [
            the_list.how_common(view),
            chance.at_this_length(view),
            chance.caution(view) if view.card.has_scores else "",
        ],
        applies=lambda view: view.counts.has_both_classes,
        serves=as_the("spare chart"),
        formerly=earlier.against_chance,
        say="The dashed line is picking at random. The model helps wherever a bar stands above it.",
        questions=lambda view: [("Could this be luck?", chance.caution(view))],
    ),
    *lending.SLIDES,
    Section(
        "hits",
        "Found, missed and false alarms",
        the_list.hits_and_misses,
        dots.of_the_list,
        lambda view: [the_list.holds(view), asides.equal_mistakes(view), the_list.missing_none(view)],
        on_request=lending.has_swaps,  # which are the mistakes that a lender decides on
        say="There are two kinds of mistake. A longer list has fewer misses and more false alarms.",
        questions=lambda view: [("Can we miss none?", advice.finding_all(view))],
    ),
    Section(
        "who",
        "Who is on the list",
        who_words.headline,
        lambda view: who_words.table(who.on_the_list(view)),
        who_words.points,
        applies=who.columns_of,
        on_request=always,
        say="Read each row across. It says who is on the list, and not what the model went by.",
        questions=lambda view: [
            ("How were these chosen?", who_words.how_they_are_chosen(view)),
            ("What else sets apart those that it misses?", who_words.more_on_the_missed(view)),
        ],
    ),
    Section(
        "workloads",
        "Three workloads",
        advice.longer_list,
        lambda view: tables.workloads(view, around=view),
        lambda view: [the_list.the_next_rows(view), money.nearly_as_good(view) if view.worth else ""],
        applies=_has_workloads,
        on_request=always,
        say="The cut-off is a choice of workload, and it is the room's to make. Compare the columns.",
        questions=lambda view: [("Which ones are on the list?", the_list.score_rule(view))],
    ),
    Section(
        "value",
        "Value and break-even",
        lambda view: facts.what_it_makes(view) if view.worth else facts.without_costs(view),
        _value_picture,
        _value_points,
        applies=lambda view: view.counts.has_both_classes,
        serves=_value_serves,
        formerly=earlier.value,
        say="Name the assumptions before the amount, and ask whether the break-even looks safe.",
        questions=_value_questions,
    ),
    gaps.SLIDE,
    Section(
        "limits",
        "Weak spots and limits",
        limits,
        lambda view: faults.table(view) or tables.plausible_rates(view),
        lambda view: [the_list.how_sure(view), *(_warnings(view)[:_MOST_WARNINGS] or [weak_spots(view)])],
        serves=as_the("risks"),
        formerly=earlier.limits,
        say="Raise the weak spots before anyone else does. The ranges cover luck, and not a changing market.",
        questions=lambda view: [
            ("Is a score of 0.7 a 70% chance?", trust.calibration(view) if view.card.has_scores else ""),
            ("Is there anything else?", " ".join(_warnings(view)[_MOST_WARNINGS:])),
        ],
    ),
    Section(
        "decision",
        "The decision",
        advice.closing,
        points=lambda view: gap_words.among_the_steps(view, [*advice.next_steps(view), advice.what_is_passed_up(view)]),
        serves=as_the("decision"),
        formerly=earlier.decision,
        stakes=advice.stakes,
        say="Ask for the decision, and for an owner and a date for the next step.",
        questions=lambda view: [
            ("Would they have turned out that way anyway?", f"{advice.NO_CAUSE} {trial.cause_remedy(view)}")
        ],
    ),
)

TEXT = (
    Section("summary", "Summary", advice.headline, points=summary.opening),
    text_part("rarity", "What is predicted", summary.the_subject),
    text_part("hits", "What it finds and misses", summary.the_workload),
    text_part("chance", "Against the alternative", summary.the_alternative),
    text_part("value", "What it is worth", summary.the_money),
    text_part("limits", "Weak spots and limits", summary.the_doubts),
    gaps.TEXT,
    what_changed.TEXT,
    over_time.TEXT,
    which_model(lambda view: len(view.predictions.models) > 1),
)
