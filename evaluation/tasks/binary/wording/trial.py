"""How to confirm a gain, in a way that fits the list and suits the action."""

import math

from ....stats.trial import rows_per_group, smallest_control
from ....stats.value import Costs
from ....tables.names import words as words_in
from ....text.numbers import count, out_of, rough_count, rounded_up
from ...base.report_view import ReportView
from ..view import BinaryView

MOST_LISTS = 6  # a trial over more would outlast the question
_GUARDING = words_in(
    "review decline reject refuse deny block stop hold freeze inspect investigate audit screen examine test treat "
    "refer admit repair replace recall quarantine remove"
)
_HARMS = words_in(
    "fraud frauds fraudulent chargeback laundering abuse attack defect defects defective faulty fault failure unsafe "
    "disease diagnosis cancer malignant sepsis died death mortality readmitted patient patients"
)
_LOSSES = words_in("default defaulted defaulters bad bads")  # a harm, unless the action is something like a reminder


def leaving_alone_harms(view: ReportView) -> bool:
    """Whether the action guards against a harm, so that no case may knowingly be left alone for a trial's sake."""
    words, predictions = view.words, view.predictions
    outcome = predictions.actual or predictions.roles.actual or ""  # new scores have only its name
    subject = words_in(" ".join([words.rows, words.outcome, words.cases, outcome, predictions.positive]))
    return bool(subject & _HARMS or (words_in(words.action) & _GUARDING if words.action else subject & _LOSSES))


def cause_remedy(view: BinaryView) -> str:
    if leaving_alone_harms(view):
        return "To find out, compare the results before and after the model is brought in."
    return "To find out, leave a random part of the list alone and compare."


def _rates(view: BinaryView) -> tuple[float, float, float] | None:
    """The rates in a trial's two groups, and the gap between them at which the list breaks even."""
    worth, cells = view.worth, view.cells
    if worth is None or not isinstance(worth.money, Costs) or not cells.found or leaving_alone_harms(view):
        return None
    gain, spend, hit_rate = worth.curve.gain(view.position), worth.spend(view.position) or 0, cells.found / cells.listed
    effect = hit_rate * worth.money.changed_share
    return (hit_rate, hit_rate - effect, effect * spend / (gain + spend)) if gain > 0 else None


def _lists_needed(view: BinaryView) -> int | None:
    size = (rates := _rates(view)) and rows_per_group(*rates)
    return math.ceil(2 * size / view.cells.listed) if size else None


def is_within_reach(view: BinaryView) -> bool:
    return (_lists_needed(view) or 0) <= MOST_LISTS


def plan(view: BinaryView) -> str:
    """Suggest a trial of a list that is advised."""
    words, rates, lists = view.words, _rates(view), _lists_needed(view)
    if rates is None or lists is None:
        beside = f"Run the model beside today's way of working, and compare the {words.all_cases} that each finds."
        return f"{beside} Leave none alone for the sake of a trial." if leaving_alone_harms(view) else beside
    if lists > MOST_LISTS:
        (some,), whole = out_of(rates[0])
        return (
            f"A trial would take about {rough_count(lists)} lists of this length, which is too long to wait. "
            f"Check instead that about {some} in {whole} on each list turn out to be {words.all_cases}."
        )
    how = f"One list is too short for a trial. Over the next {lists}, leave a random half alone, and compare."
    if lists == 1:
        alone = min(rounded_up(smallest_control(*rates, view.cells.listed)), view.tally.listed // 2)
        how = f"Of the {words.n_rows(view.tally.listed)} on the list, leave a random {count(alone)} alone, and compare."
    return f"{how} If the list does as well as here, four such trials in five will show a gain."
