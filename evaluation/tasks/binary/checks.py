"""Every check on a yes/no model's results. Those that fail are the findings."""

from collections.abc import Callable
from dataclasses import replace

from ...document.checklist import Check, Outcome, Result, rows_were
from ...findings import Severity
from ...stats.chances import certain_and_wrong
from ...stats.disclosure import are_few
from ...stats.ranges import around
from ...stats.roc import FEWEST_FOR_VERDICT
from ...text import numbers
from ...text.numbers import count, percent
from ..base import checks
from .gaps import wording as gaps
from .view import BinaryView
from .wording import declined, money, the_list, trust

ENOUGH_CASES = 30
HEAVY_TIE = 0.2
_AUC_GAP_THAT_MATTERS = 0.05
SUSPICIOUS_AUC = 0.99
_NEEDS_SCORES: Outcome = "not_applicable", "The file has predicted labels but no scores."
_NEEDS_BOTH: Outcome = "not_applicable", "The file holds only one outcome."
_NEEDS_CHANCES: Outcome = "not_applicable", "The file has no scores between 0 and 1."


CHECKS: list[Check] = []


def _check(
    code: str, severity: Severity, question: str, brief: str = ""
) -> Callable[[Callable[[BinaryView], Outcome]], None]:
    return lambda run: CHECKS.append(Check(code, question, severity, run, brief))


def _of_the_scores(run: Callable[[BinaryView], Outcome]) -> Callable[[BinaryView], Outcome]:
    return lambda view: run(view.as_scored)


@_check("one_class", "problem", "Does the file hold both outcomes?")
def _both_outcomes(view: BinaryView) -> Outcome:
    if view.counts.has_both_classes:
        return "passed", "Both outcomes appear."
    predictions = view.predictions
    which = "Every" if view.counts.cases.total else "No"
    return "failed", (
        f"{which} row has “{predictions.positive}” in “{predictions.actual}”, so most measures are undefined. "
        "Check the outcome column, or load a file with both outcomes."
    )


@_check("reversed_score", "problem", "Does the score point the right way?")
@_of_the_scores
def _direction(view: BinaryView) -> Outcome:
    area = view.card.separation
    if area is None:
        return _NEEDS_BOTH
    if view.verdict != "worse":
        return "passed", f"Nothing shows that {view.words.all_cases} are ranked last."
    if not view.card.has_scores:
        return "failed", "The predicted labels are wrong more often than chance. Check whether the two were swapped."
    wrong, right = ("higher", "high") if view.card.lower_is_likelier else ("lower", "low")
    return "failed", (
        f"The score may be reversed: {view.words.all_cases} tend to score {wrong} than the rest. "
        f"If {right} scores are meant to be the likely ones, turn the ranking round."
    )


@_check("few_cases", "warning", "Are there enough cases to judge?", "there are few cases")
def _enough(view: BinaryView) -> Outcome:
    cases, others = view.counts.cases, view.counts.others
    if not view.counts.has_both_classes:
        return _NEEDS_BOTH
    if view.counts.clusters:
        is_cases = view.counts.effective_units[0] <= view.counts.effective_units[1]
        which = view.words.all_cases if is_cases else f"{view.words.all_rows} without the outcome"
        return checks.enough_clusters(view, which, view.counts.rarer_rows, ENOUGH_CASES, FEWEST_FOR_VERDICT)
    rarer = min(cases, others, key=lambda group: group.effective_rows)
    if round(rarer.effective_rows) >= ENOUGH_CASES:
        return "passed", f"The rarer outcome appears in {count(rarer.row_count)} rows."
    held = (
        view.words.n_cases(cases.row_count)
        if rarer is cases
        else f"{view.words.n_rows(others.row_count)} without the outcome"
    )
    if rarer.row_count >= ENOUGH_CASES:
        held = f"the equal of {count(rarer.effective_rows)} rows of one outcome, as a few weights dominate"
    effect = (
        "which is too few for a verdict" if rarer.effective_rows < FEWEST_FOR_VERDICT else "so every figure is rough"
    )
    return "failed", f"The file holds only {held}, {effect}. Test on more rows before relying on it."


@_of_the_scores
def _believable(view: BinaryView) -> Outcome:
    area = view.card.separation
    if area is None:
        return _NEEDS_BOTH
    if max(area.value, 1 - area.value) < SUSPICIOUS_AUC:
        return "passed", "It is not too good to be true."
    how = "perfectly" if area.value in (0, 1) else "almost perfectly"
    return "failed", (
        f"The model separates the outcomes {how}, which real models seldom do. "
        "Check that it never saw these rows, or anything recorded after the outcome."
    )


@_of_the_scores
def _generalises(view: BinaryView) -> Outcome:
    trained, unseen = view.card.training_auc, view.card.separation
    if trained is None or unseen is None:
        return "not_applicable", "That takes training rows and unseen rows, each with both outcomes."
    gap = trained.value - unseen.value
    if trained.variance is None or unseen.variance is None or view.counts.rarer_rows < FEWEST_FOR_VERDICT:
        return "not_applicable", f"{trust.memorising(view)} There are too few rows to judge the gap."
    if gap >= _AUC_GAP_THAT_MATTERS and around(gap, trained.variance + unseen.variance).low > 0:
        return "failed", f"{trust.memorising(view)} It has partly memorised, so quote only the unseen rows' figures."
    return "passed", trust.memorising(view)


def _declined_have_outcomes(view: BinaryView) -> Outcome:
    if view.unseen:
        return "failed", f"{declined.have_no_outcomes(view)} {declined.bounds(view)}"
    return "failed", declined.filled_in(view)


CHECKS.append(
    Check(
        "declined_outcomes",
        "Are outcomes known on both sides of today's rule?",
        "warning",
        _declined_have_outcomes,
        "some outcomes were never seen",
        lambda view: view.unseen or declined.filled_in(view),
    )
)
CHECKS += checks.of_the_rows(_believable, _generalises)


def _list_only(view: BinaryView) -> Outcome:
    seen = f"The file holds only the list, so it cannot show which {view.words.all_cases} were missed."
    return "failed", f"{seen} Figures on chance and ranking compare only those on it.", "To see more, load every score."


CHECKS.append(
    Check("list_only", "Does the file go beyond the list?", "note", _list_only, "", lambda v: v.holds_only_the_list)
)


@_check("labels_only", "note", "Does the file have scores?")
def _has_scores(view: BinaryView) -> Outcome:
    if view.card.has_scores:
        return "passed", "The cut-off can be moved."
    return "failed", (
        "The file has predicted labels but no scores, so the list has one fixed length. "
        "Export the model's scores to try longer and shorter lists."
    )


@_check("heavy_ties", "warning", "Do the scores tell rows apart?", "many scores are equal")
def _ties(view: BinaryView) -> Outcome:
    if not view.card.has_scores:
        return _NEEDS_SCORES
    share, counts = view.card.largest_tie, view.exact.counts
    if counts.levels == 1 and counts.row_count > 1:
        return "failed", f"Every {view.words.row} has the same score, so there is no ranking. Check the score column."
    if share < HEAVY_TIE or share * counts.row_count < 5 or counts.levels == counts.row_count:
        many = f"{'at least ' if view.card.model.is_pooled else ''}{count(counts.levels)}"
        return "passed", f"There {'is 1 score' if counts.levels == 1 else f'are {many} different scores'}."
    return "failed", (
        f"One score is shared by {percent(share)} of {view.words.all_rows}. "
        "A cut-off never splits equal scores, so the list grows in jumps. If scores were rounded, export more digits."
    )


@_check("not_probabilities", "note", "Are the scores between 0 and 1?")
@_of_the_scores
def _within_unit(view: BinaryView) -> Outcome:
    if not view.card.has_scores:
        return _NEEDS_SCORES
    if view.card.chances is not None:
        return "passed", "They are."
    low, high = (numbers.estimate(edge, 3) for edge in view.exact.counts.score_range)
    uncorrected = " The training rate that was given has no effect." if view.card.population.trained_rate else ""
    return "failed", (
        f"The scores run from {low} to {high}, so they rank {view.words.all_rows} but are not chances. "
        f"Measures that need chances are left undefined.{uncorrected}"
    )


@_check("certain_and_wrong", "warning", "Do scores of exactly 0 or 1 come true?", trust.WRONGLY_CERTAIN)
@_of_the_scores
def _certainty(view: BinaryView) -> Outcome:
    chances = view.exact.card.chances
    if chances is None:
        return _NEEDS_CHANCES
    rows = certain_and_wrong(view.exact.counts, chances)
    if not rows:
        return "passed", "No score of exactly 0 or 1 turned out wrong."
    # In a report, a count could be set against that of a list.
    some = rows_were(rows) if view.least_step == 1 else "Some rows were"
    return "failed", (
        f"{some} scored as certain, with exactly 0 or 1, and turned out the other way. "
        "Do not treat such scores as guarantees."
    )


@_check("miscalibrated", "note", "Can the scores be read as chances?")
@_of_the_scores
def _calibrated(view: BinaryView) -> Outcome:
    result = view.card.calibration
    if result is None:
        return _NEEDS_CHANCES
    if result.status == "off":
        return "failed", trust.calibration(view), "Trust only their order." if view.decision.is_use else ""
    return "passed" if result.status == "holds" else "not_applicable", trust.calibration(view)


CHECKS += [gaps.CHECK, checks.GROUPS]


@_check("accuracy_near_baseline", "note", "Is accuracy safe to quote?")
def _accuracy(view: BinaryView) -> Outcome:
    cells = view.cells
    if not view.counts.has_both_classes:
        return _NEEDS_BOTH
    if view.holds_only_the_list:
        return "not_applicable", "The file holds only the list."
    # Guessing gets the rarer outcome wrong. To count, the list must avoid a tenth of those mistakes.
    if cells.total - cells.right <= 0.9 * min(cells.cases, cells.others):
        return "passed", the_list.accuracy(view)
    return "failed", f"Do not quote accuracy. {the_list.accuracy(view)}"


@_check("loss_counted_twice", "warning", "Is each loss counted once?", "a loss may be counted twice")
def _counted_once(view: BinaryView) -> Outcome:
    if view.worth is None:
        return "not_applicable", "No costs have been entered."
    if not money.double_counting(view.worth.money):
        return "passed", "No row is both credited when treated rightly and charged when not."
    return "failed", (
        "The payoffs credit a row when it is treated rightly, and also charge it when it is not. "
        "If both stand for the same money, it is counted twice: set one of them to 0."
    )


def discreet(view: BinaryView, result: Result) -> Result:
    """Blur a warning for a report: if few rows are scored as certain, to say that one was wrong gives its outcome."""
    chances, counts = view.as_scored.exact.card.chances, view.as_scored.exact.counts
    if view.least_step == 1 or chances is None or (result.check.code, result.status) != ("certain_and_wrong", "failed"):
        return result
    certain = ((chances == 0) | (chances == 1)).nonzero()[0]
    if not are_few(sum((each.rows[certain + 1] - each.rows[certain]).sum() for each in (counts.cases, counts.others))):
        return result
    check = replace(result.check, brief="the file needs a look")
    return Result(check, "failed", "A point for the analyst to check: one warning is about too few rows to show.")
