"""The yes/no glossary: the declared measures, and the ideas around them, each with this file's own numbers."""

from collections.abc import Callable

from ...document.measures import Glossary, Idea
from ...text import numbers
from ...text.numbers import count, percent
from ..base.advice import best_model
from ..base.wording import weak_spots
from .measures import AT_THE_CUT_OFF, MEASURES, OVER_ALL_CUT_OFFS
from .view import BinaryView
from .wording import chance, money, the_list, trust


def _ranked(say: Callable[[BinaryView], str]) -> Callable[[BinaryView], str]:
    return lambda view: say(view) if view.card.can_rank else "Undefined: this takes scores and both outcomes."


def _costed(say: Callable[[BinaryView], str]) -> Callable[[BinaryView], str]:
    return lambda view: say(view) or "It does not apply to this list." if view.worth else "No costs have been entered."


def _top_bucket(view: BinaryView) -> str:
    bucket = next(each for each in view.card.buckets if each.rows)
    span = f"{numbers.estimate(bucket.low, 3)} to {numbers.estimate(bucket.high, 3)}"
    return f"Scores from {span}: {view.words.n_rows(bucket.rows)}, with {view.words.n_cases(bucket.positives)}."


def _point(across: str, up: str) -> Callable[[BinaryView], str]:
    x, y = MEASURES[across], MEASURES[up]
    return _ranked(
        lambda view: (
            f"The cut-off is the point with {x.name.lower()} {x.reading(view)}, {y.name.lower()} {y.reading(view)}."
        )
    )


_BASICS: tuple[Idea[BinaryView], ...] = (
    Idea(
        name="Score",
        meaning="The number that the model gives each of the {rows}. It puts them in order, likeliest first.",
        example="A judge's marks put the dancers in order, whatever the marks are out of.",
        formula="set by the model",
        misleads="A score of 0.7 is a 70% chance only if the model is calibrated.",
        meeting="With care",
        in_file=lambda view: (
            "Scores run from {} to {}.".format(*(numbers.estimate(edge, 3) for edge in view.counts.score_range))
            if view.card.has_scores
            else "The file has predicted labels but no scores."
        ),
    ),
    Idea(
        name="Cut-off",
        also="threshold",
        meaning="Where the list ends. We act on the {rows} that score this or better, and leave the rest.",
        example="The pass mark in an exam.",
        formula="on the list when score ≥ cut-off; equal scores are never split",
        misleads="0.5 is a habit and not a rule. The right cut-off comes from costs and capacity.",
        meeting="Yes",
        in_file=lambda view: f"{the_list.workload(view)} {the_list.score_rule(view)}",
    ),
    Idea(
        name="Base rate",
        also="prevalence",
        meaning="How common {cases} are among all {rows}. A random list holds this share.",
        example="If 30 of 1,000 visitors to a shop buy something, the base rate is 3%.",
        formula="cases ÷ all rows",
        misleads="A test file that was balanced on purpose has the wrong base rate. Give the real one.",
        meeting="Yes",
        in_file=the_list.how_common,
    ),
    Idea(
        name="Find",
        also="hit, true positive, TP",
        meaning="One of the {cases} that is on the list.",
        example="The smoke alarm rings, and there is a fire.",
        formula="on the list, and has the outcome",
        misleads="Finding is not causing. Some of these would have turned out the same with no action.",
        meeting="Yes",
        in_file=lambda view: f"{view.words.n_cases(view.tally.found)} found.",
    ),
    Idea(
        name="False alarm",
        also="false positive, FP, Type I error",
        meaning="One of the {rows} that is on the list but does not have the outcome.",
        example="The smoke alarm rings for burnt toast.",
        formula="on the list, and does not have the outcome",
        misleads="Many false alarms can be the right choice when acting is cheap and missing is dear.",
        meeting="Yes",
        in_file=lambda view: f"{the_list.false_alarms(view.tally.false_alarms)}.",
    ),
    Idea(
        name="Miss",
        also="false negative, FN, Type II error",
        meaning="One of the {cases} that is not on the list.",
        example="There is a fire, and the smoke alarm stays silent.",
        formula="off the list, and has the outcome",
        misleads="In daily work nobody sees the misses, so they are easy to undercount.",
        meeting="Yes",
        in_file=lambda view: f"{view.words.n_cases(view.tally.missed)} missed.",
    ),
    Idea(
        name="Rightly left alone",
        also="correct rejection, true negative, TN",
        meaning="One of the {rows} that is not on the list and does not have the outcome.",
        example="A quiet night with no fire and no alarm.",
        formula="off the list, and does not have the outcome",
        misleads="With a rare outcome these are nearly all rows, and they make any model look accurate.",
        meeting="Yes",
        in_file=lambda view: f"{view.words.n_rows(view.tally.left_alone)} rightly left alone.",
    ),
    Idea(
        name="Confusion matrix",
        meaning="A two-by-two table of finds, false alarms, misses and {rows} rightly left alone.",
        example="A year of forecasts sorted by “said rain or not” and “rained or not”.",
        formula="the four counts, which add up to all rows",
        misleads="It holds for one cut-off, and tools disagree on which way round its rows and columns go.",
        meeting="With care",
        in_file=lambda view: f"{' + '.join(map(count, view.tally.cells))} = {count(view.tally.total)}.",
    ),
)

_PICTURES: tuple[Idea[BinaryView], ...] = (
    Idea(
        name="Decile",
        meaning="One tenth of the {rows}, in order of score. The first tenth should hold the most {cases}.",
        example="Ten equal stacks of job applications, the most promising stack first.",
        formula="ten equal counts; rows tied across a boundary are shared in proportion",
        misleads="With a very rare outcome, everything of interest happens inside the first tenth.",
        meeting="Yes",
        in_file=_ranked(chance.headline),
    ),
    Idea(
        name="Fixed bucket",
        meaning="All {rows} whose scores fall in one of ten equal spans, however many that is.",
        example="Exam results grouped as 90 to 100, 80 to 90, and so on.",
        formula="ten equal widths of score, each including its lower edge; the top one includes both",
        misleads="A bucket with a handful of rows can show 0% or 100% by luck.",
        meeting="With care",
        in_file=_ranked(_top_bucket),
    ),
    Idea(
        name="Cumulative gains",
        meaning="The share of all {cases} found so far, as the list grows.",
        example="Searching the likeliest two rooms of ten turns up 60% of the lost socks.",
        formula="found ÷ all cases, drawn against listed ÷ all rows",
        misleads="“Gains” are cases found, not money, and every model reaches 100% in the end.",
        meeting="Yes",
        in_file=_ranked(
            lambda view: (
                f"{percent(view.cells.listed / view.cells.total)} of {view.words.all_rows} hold "
                f"{percent(view.cells.found / view.cells.cases)} of the {view.words.all_cases}."
            )
        ),
    ),
    Idea(
        name="ROC curve",
        meaning="The share of {cases} found against the share of the rest wrongly listed, at every cut-off.",
        example="Turning up a metal detector finds more coins, and more bottle tops.",
        formula="sensitivity drawn against fall-out",
        misleads="Its axes are shares of groups of very different sizes, so it hides the workload.",
        meeting="No",
        in_file=_point("fall_out", "recall"),
    ),
    Idea(
        name="Precision-recall curve",
        meaning="How much of the list is real against how many of the {cases} it finds, at every cut-off.",
        example="The wider you cast the net, the more of the shoal you catch, and the more weed with it.",
        formula="precision drawn against sensitivity",
        misleads="Its left end rests on a few rows and jumps about.",
        meeting="No",
        in_file=_point("recall", "precision"),
    ),
)

_DECIDING: tuple[Idea[BinaryView], ...] = (
    Idea(
        name="Plausible range",
        also="95% confidence interval",
        meaning="How far a figure could be from the truth, just because the file holds a limited number of {rows}.",
        example="A poll of 1,000 voters that says 40% means somewhere from 37% to 43%.",
        formula="Wilson's range for rates, DeLong's for AUC, a bootstrap for money",
        misleads="It covers the luck of the draw only, and not a changing market or a biased file.",
        meeting="Yes",
        in_file=lambda view: the_list.how_sure(view) or "Undefined: the list is empty or the file holds one outcome.",
    ),
    Idea(
        name="Calibration",
        also="reliability",
        meaning="Whether the scores can be taken at their word as chances.",
        example="It should rain on 70 of every 100 days with a 70% forecast.",
        formula="the share with the outcome, against the mean score, in bands of similar scores",
        misleads="Giving every row the base rate is perfectly calibrated, and useless.",
        meeting="With care",
        in_file=trust.calibration,
    ),
    Idea(
        name="Break-even",
        meaning="The point at which acting on the list costs exactly what it brings in.",
        example="A stall that costs 100 a day and earns 2 a cup must sell 50 cups.",
        formula="share of outcomes changed = spend ÷ the full worth of the cases found",
        misleads="It is only as good as the costs that were entered.",
        meeting="Yes",
        in_file=_costed(money.break_even),
    ),
    Idea(
        name="Expected gain",
        also="cross-fitted value",
        meaning="What the best list should gain on new {rows}, with the benefit of hindsight taken out.",
        example="Last year's best fund looks better in the brochure than it will next year.",
        formula="choose the cut-off on nine tenths of the rows, value it on the other tenth, and repeat",
        misleads="It assumes that new rows resemble these, and that acting works as well as you said.",
        meeting="Yes",
        in_file=_costed(money.expectation),
    ),
    Idea(
        name="Weak group",
        also="segment, Holm's correction",
        meaning="A group of {rows} in which a score means something else: it is too low or too high, or tells little.",
        example="A map that is good in town and poor in the hills.",
        formula="odds a third away from those of the same scores elsewhere, or half the slope, beyond luck after Holm",
        misleads="“No weakness seen” is not proof of fairness. A rightly scored group can still be listed less often.",
        meeting="Yes",
        in_file=weak_spots,
    ),
    Idea(
        name="Memorising",
        also="overfitting",
        meaning="Doing much better on the rows that the model learnt from than on new ones.",
        example="A pupil who learnt last year's exam paper by heart.",
        formula="AUC on training rows − AUC on unseen rows",
        misleads="A gap does not make a model useless. The unseen rows' figure is the one that counts.",
        meeting="With care",
        in_file=lambda view: trust.memorising(view) or "The file marks no training rows.",
    ),
    Idea(
        name="Paired test",
        also="DeLong's test",
        meaning="Whether one model's lead over another on the same {rows} is more than luck.",
        example="Two runners race on the same day and track, so the weather cannot explain the gap.",
        formula="difference in AUC ÷ its standard error, with Holm's correction for several pairs",
        misleads="A sure lead can be too small to matter. Look at the cases and money at your list length.",
        meeting="No",
        in_file=lambda view: best_model(view) if len(view.predictions.model_names) > 1 else "The file holds one model.",
    ),
)

SECTIONS: Glossary = {
    "The basics": _BASICS,
    "Measures at one cut-off": AT_THE_CUT_OFF,
    "Measures over all cut-offs": OVER_ALL_CUT_OFFS,
    "Charts": _PICTURES,
    "Deciding": _DECIDING,
}
