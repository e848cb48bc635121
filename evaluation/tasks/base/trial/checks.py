"""The checks that a trial must pass before it is believed."""

from ....document.checklist import Check, Outcome
from ....stats.effect import FEWEST_UNITS
from ....text.numbers import count, listing, percent
from ..report_view import ReportView
from .telling import Telling
from .wording import told, what_would_settle_it


def has_trial(view: ReportView) -> bool:
    return view.predictions.arms is not None


def _at_random(say: Telling) -> Outcome:
    trial, columns, rows = say.trial, say.trial.columns, say.words.all_rows
    if trial.unreached:
        seen = f"“{say.arm(trial.unreached[0])}” says what became of {rows}, and not what was drawn for them."
        return "failed", f"{seen} No cause is claimed.", what_would_settle_it(say, trial.leading)
    if differing := [name for own in columns.differing for name in own]:
        seen = f"The groups differ in {say.columns(differing)} beyond luck, so they were not drawn at random."
        unless = "If a column was recorded after acting, mark it so. If whole stores or the like were drawn, say which."
        return "failed", f"{seen} No cause is claimed.", unless
    if by_score := [each for each in trial.effects if each.strata]:
        if all(each.doubt == "not_random" for each in by_score):
            seen = f"Acting went by the score, and too few {rows} with like scores are in both groups."
            return "failed", f"{seen} No cause is claimed.", what_would_settle_it(say, by_score[0])
        seen = f"Acting went partly by the score, so only {rows} with like scores were compared."
        return "failed", seen, "The result holds only if nothing else decided who was left alone."
    later = f" Taken as recorded after acting, and not compared: {say.columns(columns.later)}." * bool(columns.later)
    alike = [*["their scores"] * trial.has_scores, *map(say.words.names.quoted, columns.checked)]
    if not alike:
        return "not_applicable", f"The file has nothing else to compare the groups by.{later}"
    sampled = " Columns were compared on a sample." * columns.is_sampled
    return "passed", f"The groups are alike in {listing(alike, 6)}, as lots would make them.{sampled}{later}"


def _as_planned(say: Telling) -> Outcome:
    trial = say.trial
    share = f"{percent(trial.assigned[0] / max(sum(trial.assigned), 1))} were left alone"
    if trial.stated_share is None:
        return "not_applicable", f"{share}. The share that was planned has not been given."
    if not trial.split_differs:
        return "passed", f"{share}, which fits the {percent(trial.stated_share)} that was planned."
    seen = f"{share}, and luck does not explain the gap from the {percent(trial.stated_share)} that was planned."
    return "failed", f"{seen} No cause is claimed.", "Find out which rows were lost or moved."


def _outcomes_known(say: Telling) -> Outcome:
    trial = say.trial
    if not any(trial.lost):
        return "passed", f"Every {say.words.row} in the trial has an outcome."
    if trial.has_only_results:
        seen = f"Only {say.words.all_rows} with a result have an outcome, and {count(sum(trial.lost))} have none."
        return "failed", f"{seen} No cause is claimed.", _FILL_IN
    uneven = [each for each in trial.effects if trial.loses_unevenly(each.place)]
    if not uneven:
        return "passed", f"{count(sum(trial.lost))} could not be used, and the groups lost about the same share."
    ours, theirs = (percent(trial.lost[at] / trial.assigned[at]) for at in (uneven[0].place, 0))
    seen = (
        f"The outcome or the score is missing for {ours} of the {say.words.all_rows} {say.treated(uneven[0])}, "
        f"and {theirs} of those we left alone. No cause is claimed."
    )
    return "failed", seen, _FILL_IN


def _large_enough(say: Telling) -> Outcome:
    cluster = say.trial.predictions.roles.cluster
    units = f"different values of {say.columns([cluster])}" if cluster else say.words.all_rows
    if small := [each for each in say.trial.effects if each.doubt == "too_few"]:
        if small[0].found.units >= FEWEST_UNITS:
            return "failed", "Every amount within a group is the same, so luck cannot be measured.", _ONE_LINE_EACH
        seen = f"In effect, a group has fewer than {FEWEST_UNITS} {units}, which is too few for a verdict."
        return "failed", seen, f"If a line stands for several {say.words.all_rows}, choose the column that counts them."
    if all(each.doubt for each in say.trial.effects):
        return "not_applicable", "No comparison was made."
    return "passed", f"Each group has enough {units} to be compared."


_FILL_IN = "Find what is missing. If no entry means that nothing happened, fill it in as a no or a 0."
_ONE_LINE_EACH = "Give each row's own amount, not a total or an average."
CHECKS = (
    Check(
        "not_random",
        "Were the groups drawn at random?",
        "warning",
        told(_at_random),
        "acting was not at random",
        has_trial,
    ),
    Check(
        "split_differs",
        "Are they the sizes that were planned?",
        "problem",
        told(_as_planned),
        "the trial's split is off",
        has_trial,
    ),
    Check(
        "outcomes_missing",
        "Are outcomes known equally in each?",
        "problem",
        told(_outcomes_known),
        "the trial lacks outcomes",
        has_trial,
    ),
    Check("small_trial", "Is each large enough?", "warning", told(_large_enough), "the trial is too small", has_trial),
)
