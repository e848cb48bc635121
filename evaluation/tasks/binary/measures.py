"""Each yes/no measure, declared once. The JSON, the tables, the glossary and the common tests all read this."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from ...document import measures
from ...stats.chances import log_loss_of_base_rate
from ...stats.confusion import CELLS, Confusion, ratio
from ...stats.ranges import Range, lift_range, rate_range
from ...text import numbers
from .view import BinaryView, once_per_view


@dataclass(frozen=True, kw_only=True)
class BinaryMeasure(measures.Measure[BinaryView]):
    needs: Literal["labels", "scores", "chances"] = "labels"

    def why_undefined(self, view: BinaryView) -> str:
        if self.needs != "labels" and not view.card.has_scores:
            return "the file has predicted labels but no scores"
        return "the scores are not between 0 and 1" if self.needs == "chances" else self.undefined_when


def _rate(part: tuple[str, ...], rest: tuple[str, ...] = (), **declared: Any) -> BinaryMeasure:
    """A measure that is some cells' share of themselves and the `rest`, which by default is all other cells."""
    rest = rest or tuple(cell for cell in CELLS if cell not in part)

    def sums(cells: Confusion) -> tuple[float, float]:
        return cells.sum_of(part), cells.sum_of(rest)

    def share(cells: Confusion) -> float | None:
        above, beside = sums(cells)
        return ratio(above, above + beside)

    derived: dict[str, Any] = {
        "compute": once_per_view(lambda view: share(view.cells)),
        "by_chance": lambda view: share(view.cells.at_random()),
        "range": once_per_view(
            lambda view: rate_range(view.cells, view.squares, part, rest, base_rate_known=view.card.knows_base_rate)
        ),
        "working": lambda view: f"{numbers.count(sums(view.tally)[0])} ÷ {numbers.count(sum(sums(view.tally)))}",
        "spell": numbers.fine_percent,
    }
    return BinaryMeasure(**(derived | declared))


def _commoner_share(view: BinaryView) -> float:
    return max(view.cells.cases, view.cells.others) / view.cells.total


def _f1(cells: Confusion) -> float | None:
    return ratio(2 * cells.found, cells.listed + cells.cases)


def _gini_range(view: BinaryView) -> Range | None:
    bounds = view.card.auc.range if view.card.auc else None
    return bounds and Range(2 * bounds.low - 1, 2 * bounds.high - 1)


_NO_CASES, _NO_OTHERS = "no row has the outcome", "every row has the outcome"
_ONE_CLASS = "the file holds only one outcome"

_DECLARED = (
    _rate(
        ("found", "left_alone"),
        key="accuracy",
        name="Accuracy",
        meaning="The share of all {rows} that the list treats rightly.",
        example="A forecaster in a desert who always says “dry” is right on 99 days in 100, and never warns of rain.",
        formula="(found + rightly left alone) ÷ all rows",
        misleads="When one outcome is rare, ignoring it scores well. Always show it beside the baseline.",
        meeting="With care",
        by_chance=_commoner_share,
    ),
    BinaryMeasure(
        key="null_accuracy",
        name="Baseline accuracy",
        also="null accuracy, no-information rate",
        meaning="The accuracy of always guessing the common answer, with no model at all.",
        example="If 9 flights in 10 are on time, saying “on time” about every flight scores 90%.",
        formula="rows with the commoner outcome ÷ all rows",
        misleads="A useful model can score below it, because finding rare cases takes some false alarms.",
        meeting="With care",
        compute=_commoner_share,
        by_chance=lambda _: None,
        working=lambda view: (
            f"{numbers.count(max(view.tally.cases, view.tally.others))} ÷ {numbers.count(view.tally.total)}"
        ),
        spell=numbers.fine_percent,
        higher_is_better=None,
    ),
    _rate(
        ("false_alarms", "missed"),
        key="error_rate",
        name="Error rate",
        also="misclassification rate",
        meaning="The share of all {rows} that the list treats wrongly.",
        example="A sorting office that sends 3 letters in 100 to the wrong town has an error rate of 3%.",
        formula="(false alarms + missed) ÷ all rows",
        misleads="It counts a miss and a false alarm alike, though they seldom cost the same.",
        meeting="With care",
        by_chance=lambda view: 1 - _commoner_share(view),
        higher_is_better=False,
    ),
    BinaryMeasure(
        key="balanced_accuracy",
        name="Balanced accuracy",
        meaning="The average of how often the list is right about {cases} and about the rest.",
        example="A doorkeeper who admits everyone is right about all guests and no gatecrashers: 50%.",
        formula="(sensitivity + specificity) ÷ 2",
        misleads="It says nothing about how much of the list is wasted effort.",
        meeting="No",
        compute=lambda view: view.cells.balanced_accuracy,
        by_chance=lambda _: 0.5,
        spell=numbers.fine_percent,
        undefined_when=_ONE_CLASS,
    ),
    _rate(
        ("found",),
        ("false_alarms",),
        key="precision",
        name="Precision",
        also="hit rate, positive predictive value",
        meaning="The share of the list that turns out to be {cases}. It matters most when false alarms are costly.",
        example="You pick 10 apples because they look ripe, and 7 are: 70%.",
        formula="found ÷ (found + false alarms)",
        misleads="It rises and falls with how common the outcome is, so a balanced test file flatters it.",
        meeting="Yes",
        undefined_when="the list is empty",
    ),
    _rate(
        ("found",),
        ("missed",),
        key="recall",
        name="Sensitivity",
        also="recall, true positive rate",
        meaning="The share of all {cases} that the list finds. It matters most when misses are costly.",
        example="The tree holds 20 ripe apples, and you pick 7 of them: 35%.",
        formula="found ÷ (found + missed)",
        misleads="Listing everybody scores 100%. Always give the length of the list with it.",
        meeting="Yes",
        undefined_when=_NO_CASES,
    ),
    _rate(
        ("left_alone",),
        ("false_alarms",),
        key="specificity",
        name="Specificity",
        also="true negative rate",
        meaning="Of the {rows} without the outcome, the share that is rightly left alone.",
        example="An airport scanner lets 95 of 100 harmless bags straight through: 95%.",
        formula="rightly left alone ÷ (rightly left alone + false alarms)",
        misleads="When the outcome is rare, even 99% can leave far more false alarms than finds.",
        meeting="With care",
        undefined_when=_NO_OTHERS,
    ),
    _rate(
        ("false_alarms",),
        ("left_alone",),
        key="fall_out",
        name="Fall-out",
        also="false positive rate, Type I error rate",
        meaning="Of the {rows} without the outcome, the share that lands on the list. It is 1 − specificity.",
        example="The same scanner stops 5 of 100 harmless bags: 5%.",
        formula="false alarms ÷ (false alarms + rightly left alone)",
        misleads="It is often taken for the share of the list that is wrong, which can be far higher.",
        meeting="With care",
        higher_is_better=False,
        undefined_when=_NO_OTHERS,
    ),
    _rate(
        ("missed",),
        ("found",),
        key="miss_rate",
        name="Miss rate",
        also="false negative rate, Type II error rate",
        meaning="The share of all {cases} that the list misses. It is 1 − sensitivity.",
        example="A proofreader overlooks 2 of 10 typing errors: 20%.",
        formula="missed ÷ (found + missed)",
        misleads="No misses among n cases still allows a true miss rate of up to about 3 ÷ n.",
        meeting="Yes",
        higher_is_better=False,
        undefined_when=_NO_CASES,
    ),
    _rate(
        ("left_alone",),
        ("missed",),
        key="npv",
        name="Negative predictive value",
        also="NPV",
        meaning="Of the {rows} left off the list, the share that was rightly left alone.",
        example="Of 100 mornings with a dry forecast, 97 stay dry: 97%.",
        formula="rightly left alone ÷ (rightly left alone + missed)",
        misleads="It is close to 100% for any rare outcome, even with no model. It is not net present value.",
        meeting="With care",
        undefined_when="every row is on the list",
    ),
    BinaryMeasure(
        key="f1",
        name="F1",
        also="F-score",
        meaning="Precision and sensitivity blended into one figure, which the lower of the two pulls down.",
        example="A search where 90% of results are relevant, but which finds 10% of what is there, scores 0.18.",
        formula="2 × found ÷ (2 × found + false alarms + missed)",
        misleads="It ignores rows rightly left alone. If 83% have the outcome, always saying yes scores 0.907.",
        meeting="No",
        compute=lambda view: _f1(view.cells),
        by_chance=lambda view: _f1(view.cells.at_random()),
        working=lambda view: (
            f"{numbers.count(view.tally.found + view.tally.found)} ÷ "
            f"{numbers.count(view.tally.listed + view.tally.cases)}"
        ),
        undefined_when="the list is empty and no row has the outcome",
    ),
    BinaryMeasure(
        key="mcc",
        name="Matthews correlation",
        also="MCC, phi",
        meaning="How closely the list and the outcome agree, from −1 (opposite) through 0 (chance) to 1.",
        example="Guessing a coin toss scores 0. Peeking first scores 1.",
        formula="(found × rightly left alone − false alarms × missed) ÷ √(listed × unlisted × cases × others)",
        misleads="It has no meaning in workload or money, and it changes with how common the outcome is.",
        meeting="No",
        compute=lambda view: view.cells.mcc,
        by_chance=lambda _: 0.0,
        bounds=(-1, 1),
        undefined_when="the list or the outcome is the same for every row",
    ),
    BinaryMeasure(
        key="lift",
        name="Lift",
        meaning="How many times as many {cases} the list holds as a random list of the same length.",
        example="If 1% of raffle tickets win, but 3% of the tickets you chose do, your lift is 3.",
        formula="precision ÷ base rate",
        misleads="Very short lists show a large lift by luck. It can never pass 1 ÷ base rate.",
        meeting="Yes",
        compute=lambda view: view.cells.lift,
        by_chance=lambda _: 1.0,
        range=once_per_view(
            lambda view: lift_range(view.cells, view.squares, base_rate_known=view.card.knows_base_rate)
        ),
        working=lambda view: (
            f"{numbers.fine_percent(view.cells.found / view.cells.listed)} ÷ "
            f"{numbers.fine_percent(view.counts.base_rate)}"
        ),
        spell=numbers.to_places(2),
        bounds=(0, math.inf),
        undefined_when="the list is empty or no row has the outcome",
    ),
    BinaryMeasure(
        key="auc",
        name="AUC",
        also="area under the ROC curve, c-statistic",
        meaning="Draw one of the {cases} and one of the rest at random: how often the model puts the right one first.",
        example="Given a ripe and an unripe melon, a grocer picks the ripe one 8 times in 10: 0.8.",
        formula="pairs in the right order ÷ all pairs, a tie counting as half. The range is DeLong's.",
        misleads="A high AUC hides the workload when the outcome is rare, and it averages over lists nobody would use.",
        meeting="No",
        compute=lambda view: view.card.auc.value if view.card.auc else None,
        by_chance=lambda _: 0.5,
        range=lambda view: view.card.auc.range if view.card.auc else None,
        needs="scores",
        undefined_when=_ONE_CLASS,
    ),
    BinaryMeasure(
        key="gini",
        name="Gini",
        also="accuracy ratio, Somers' D",
        meaning="AUC on the scale that lenders use: 0 for a random order, and 1 if all the {cases} come first.",
        example="The grocer is right about 8 pairs of melons in 10, and wrong about 2: 0.8 − 0.2 = 0.6.",
        formula="2 × AUC − 1, and its range likewise",
        misleads="It is lower among those already approved than among all who apply, so compare it on the same rows.",
        meeting="With care",
        compute=lambda view: 2 * view.card.auc.value - 1 if view.card.auc else None,
        by_chance=lambda _: 0.0,
        range=_gini_range,
        bounds=(-1, 1),
        needs="scores",
        undefined_when=_ONE_CLASS,
    ),
    BinaryMeasure(
        key="average_precision",
        name="Average precision",
        also="area under the precision-recall curve",
        meaning="Going down the ranking, the list's precision each time one of the {cases} is found, averaged.",
        example="The two useful search results come first and fourth: (1/1 + 2/4) ÷ 2 = 0.75.",
        formula="Σ (rise in sensitivity × precision) over all cut-offs, in steps and not trapezoids",
        misleads="Its floor is the base rate, so figures from different files cannot be compared.",
        meeting="No",
        compute=lambda view: view.card.average_precision,
        by_chance=lambda view: view.counts.base_rate,
        needs="scores",
        undefined_when=_NO_CASES,
    ),
    BinaryMeasure(
        key="ks",
        name="KS",
        also="Kolmogorov–Smirnov statistic",
        meaning="The widest gap, at any cut-off, between the share of {cases} listed and the share of the rest.",
        example="A sieve that keeps 80% of the gold and 30% of the gravel has a gap of 0.5.",
        formula="the largest |sensitivity − fall-out|",
        misleads="It rests on one cut-off, seldom the one in use, and a reversed score gets the same figure.",
        meeting="No",
        compute=lambda view: view.card.ks,
        by_chance=lambda _: 0.0,
        needs="scores",
        undefined_when=_ONE_CLASS,
    ),
    BinaryMeasure(
        key="log_loss",
        name="Log loss",
        also="cross-entropy",
        meaning="How surprised the model is by what happened. Being sure and wrong costs the most.",
        example="It rains. Having said 90% costs 0.11, and having said 10% costs 2.3.",
        formula="the mean of −ln(chance given to what happened), with chances kept 2.2e-16 away from 0 and 1",
        misleads="One row that was certain and wrong can outweigh hundreds. Read it beside the base rate's own.",
        meeting="No",
        compute=lambda view: view.card.log_loss,
        by_chance=lambda view: log_loss_of_base_rate(view.counts.base_rate),
        spell=numbers.to_places(4),
        higher_is_better=False,
        bounds=(0, math.inf),
        needs="chances",
    ),
    BinaryMeasure(
        key="brier",
        name="Brier score",
        meaning="The average squared gap between the chance given and what happened.",
        example="It rains. Having said 90% costs 0.01, and having said 10% costs 0.81.",
        formula="the mean of (chance − outcome)², where the outcome is 1 or 0",
        misleads="It is tiny for any rare outcome, even with no model. Read it beside the base rate's own.",
        meeting="No",
        compute=lambda view: view.card.brier,
        by_chance=lambda view: view.counts.base_rate * (1 - view.counts.base_rate),
        spell=numbers.to_places(4),
        higher_is_better=False,
        needs="chances",
    ),
)

MEASURES = {measure.key: measure for measure in _DECLARED}
AT_THE_CUT_OFF = tuple(measure for measure in _DECLARED if measure.needs == "labels")
OVER_ALL_CUT_OFFS = tuple(measure for measure in _DECLARED if measure.needs != "labels")
HEADLINE = tuple(MEASURES[key] for key in ("precision", "recall", "lift", "auc", "average_precision"))
