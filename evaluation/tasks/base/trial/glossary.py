"""The terms of a trial."""

from collections.abc import Callable
from typing import Any

from ....document.measures import Glossary, Idea
from ....text.numbers import count, spelled_range
from ..report_view import ReportView
from . import wording
from .telling import Telling, trial_in


def _in_a_trial(make: Callable[[Telling], str]) -> Callable[[ReportView], str]:
    return lambda view: make(Telling.of(view)) if trial_in(view) else ""


def _effect(say: Telling) -> str:
    effect = say.trial.leading
    if not say.shows_difference(effect):
        return wording.answer(say)
    found = effect.found
    means = f"{say.spell_mean(found.treated_mean)} − {say.spell_mean(found.control_mean)}"
    return f"{means} = {say.gap(found.difference)}, plausibly {spelled_range(found.interval, say.gap)}."


_TERMS: list[Idea[Any]] = [
    Idea(
        name="Control group",
        also="Holdout",
        meaning="The {rows} that were left alone by lot. They show what would have happened without acting.",
        example="Of 1,000 customers on a list, a random 200 are not called.",
        formula="Lots are drawn before anyone is acted on",
        misleads="Those who were not picked, or could not be reached, are no control: they differ from the rest.",
        meeting="Yes",
        in_file=_in_a_trial(lambda say: f"{count(say.trial.control.whole.rows)}, marked “{say.trial.arms.names[0]}”."),
    ),
    Idea(
        name="Effect of acting",
        also="Average treatment effect, incrementality",
        meaning="How much better the {rows} that were acted on did than those left alone.",
        example="Of every 100 called, 39 bought, and of every 100 left alone, 34. Calling brought 5 in 100.",
        formula="Average among the treated − average among the controls",
        misleads="It is an average over those in the trial. Others, or another season, may respond differently.",
        meeting="Yes",
        in_file=_in_a_trial(_effect),
    ),
    Idea(
        name="Can't tell yet",
        also="Statistical power",
        meaning="The gap is within what luck could make. That does not show that there is no effect.",
        example="With 100 in each group, a true gain of 5 in 100 is usually missed. About 1,500 in each would show it.",
        formula="Rows needed grow with 1 ÷ gap²",
        misleads="Looking again every day, and stopping when the result looks good, makes luck pass for an effect.",
        meeting="Yes",
        in_file=_in_a_trial(lambda say: wording.what_would_settle_it(say, say.trial.leading)),
    ),
    Idea(
        name="Balance",
        also="Randomisation check, sample ratio mismatch",
        meaning="Groups that were drawn by lot are alike in all that was known before, and are the planned sizes.",
        example="If those called are much older than those left alone, age may explain the gap.",
        formula="Each group's share of the treated, against luck",
        misleads="Balance cannot prove that lots were drawn: the groups may differ in something that the file lacks.",
        meeting="With care",
        in_file=_in_a_trial(lambda say: "" if say.trial.is_sound else wording.answer(say)),
    ),
]
GLOSSARY: Glossary = {"Trials": _TERMS}
