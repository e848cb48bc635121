"""The decision in words. Every task's headlines, badges and closing slides are made from these."""

from collections.abc import Sequence

from ...text import periods
from ...text.numbers import listing
from .view import ACTED_ON, View

ANSWERS = {"use": ("Yes", "better"), "hold": ("Not yet", "unclear"), "reject": ("No", "worse")}  # and the badge's kind
HOLD_OFF = "Hold off for now, and judge the model again before acting on it."
_DOUBTS = {
    "suspiciously_perfect": (
        "it looks too good to be true",
        "Have the analyst rule out that it saw the answers, and mark that as checked.",
    ),
    "only_training_rows": (
        "it was judged only on rows that it learned from",
        "Score rows that it has not seen, and judge it on those.",
    ),
}


def in_a_word(view: View) -> tuple[str, str]:
    """A model that is in use, and may well be working, must not be marked "Not yet"."""
    if view.is_slight:
        return "Little or no gain", "unclear"
    return ("Can't tell", "unclear") if _is_acted_on(view) else ANSWERS[view.decision.advice]


def on_the_slider(view: View, question: str) -> str:
    """Ask the slider's question only of a model that is advised. Otherwise, moving it is a what-if."""
    if view.decision.is_use:
        return question
    is_in_use = view.is_about_the_cut_off or _is_acted_on(view)
    return "What if we moved the cut-off?" if is_in_use else "What if we used the model anyway?"


def _is_acted_on(view: View) -> bool:
    return view.decision.reasons[0] == ACTED_ON


def acting(view: View) -> str:
    """Say what acting has to do with a fall since the approval, as a clause."""
    if view.acting == "explains":
        return "the list holds up, once the trial's two groups are taken apart"
    return f"the list held fewer {view.words.all_cases} than expected, perhaps because acting on it works"


def because_of_acting(view: View) -> str:
    if view.acting == "explains":
        return "These figures mix both groups. One is near the approved result. For the money, see the trial."
    cases = view.words.all_cases
    return f"This file does not count any {cases} that acting prevented, so it may understate the model and its gain."


def hold_some_back(view: View) -> str:
    if view.predictions.arms:
        return "Hold back more of the next list, to tell an action that works from a model that has slipped."
    return (
        "Hold back a random part of the next list (add its scores to see how many), "
        "to tell an action that works from a model that has slipped."
    )


def when(view: View, codes: Sequence[int]) -> str:
    """Name some periods that follow each other, as in "in June 2026" or "since March 2026"."""
    assert view.tracker is not None
    track = view.tracker.track
    return periods.when(track.by_code[codes[0]].start, track.calendar.every, len(codes))


def decline(view: View) -> str:
    """Say what has changed for the worse, as a clause."""
    if view.tracker is None:
        assert view.changes is not None
        fewer = f"the same scores bring fewer {view.words.all_cases}"
        return f"{'it does worse' if view.changes.status == 'worse' else fewer} than when it was approved"
    track = view.tracker.track
    if run := track.declines.ongoing:
        return f"it {'got' if len(run) == 1 else 'has been'} worse {when(view, run)}"
    run = track.fewer_cases.ongoing
    return f"the same scores {'have ' * (len(run) > 1)}brought fewer {view.words.all_cases} {when(view, run)}"


def as_lately(view: View) -> str:
    """Give the condition of a gain that is projected from the latest periods alone, if it is."""
    if view.tracker is None or not view.decision.contest.is_recent:
        return ""
    current = view.tracker.track.current
    return f"If it goes on as {'it has ' * (len(current) > 1)}{when(view, current)}"


def why_not(view: View) -> str:
    """Complete "Don't use this model: …"."""
    if view.is_slight and view.decision.contest.gain is None:
        return f"it does little or no better than {view.alternative}"
    return _what_stands_in_the_way(view)


def _what_stands_in_the_way(view: View) -> str:
    contest, reason, other = view.decision.contest, view.decision.reasons[0], view.alternative
    if reason == "recent_decline":
        return decline(view) + f", and {other} now does better" * (contest.verdict == "worse")
    if reason == ACTED_ON:
        return acting(view)
    if reason in _DOUBTS:
        return _DOUBTS[reason][0]
    if reason == "one_of_many":
        return f"among {len(view.predictions.models)} models, one could look this good by luck"
    if own := view.objection:
        return own
    if contest.gain is None:
        is_worse = contest.verdict == "worse"
        return f"it is worse than {other}" if is_worse else f"we cannot tell whether it is better than {other}"
    if contest.verdict == "worse":
        return f"at these costs, {other} does better"
    if contest.is_ahead:
        return f"its gain over {other} could be luck"
    return f"at these costs, {other} does at least as well"


def in_brief(view: View) -> str:
    if _is_acted_on(view):
        return "Don't drop this model yet"
    if view.decision.reasons[0] == "recent_decline" and view.decision.advice == "hold":
        return "Don't rely on this model for now"
    return f"{view.refused}{' yet' * (view.decision.advice == 'hold' and not view.is_slight)}"


def refusal(view: View) -> str:
    """Give the headline when the advice is not to use the model."""
    return f"{in_brief(view)}: {why_not(view)}."


def earlier_refusal(view: View) -> list[str]:
    """Release 0.2.0 said "yet" whether the advice was to wait or to turn the model down."""
    return [] if view.decision.is_use else [f"Don't use this model yet: {_what_stands_in_the_way(view)}."]


def closing_refusal(view: View) -> str:
    if _is_acted_on(view):
        return "Keep to the approved list, and hold some of it back to see why its results fell."
    if view.decision.advice == "reject":
        return f"Turn it down: {why_not(view)}."
    return f"Set it aside: {why_not(view)}." if view.is_slight else HOLD_OFF


def what_would_settle_it(view: View) -> str:
    decision, rows = view.decision, view.words.all_rows
    if decision.reasons[0] == "recent_decline":
        fix = f"Have the analyst find out what changed, correct or retrain the model, and judge it on new {rows}."
        is_still_ahead = view.changes is not None and decision.contest.verdict == "better"
        return fix + " To accept it as it is now, set the approval aside and approve it again." * is_still_ahead
    if _is_acted_on(view):
        return hold_some_back(view)
    if decision.reasons[0] in _DOUBTS:
        return _DOUBTS[decision.reasons[0]][1]
    if decision.advice == "reject":
        return view.remedy
    if view.is_slight:
        return f"Any gain would be small, so more {rows} are not worth collecting. The model needs better inputs."
    if decision.reasons[0] == "one_of_many":
        return f"Pick one model now, and test only that one on new {rows}."
    if decision.reasons[0] == "could_be_luck" and (times := decision.contest.times_the_rows):
        return f"A test on about {view.larger_test(times)} would probably settle it, if the model does as well there."
    return view.remedy


def _is_worth_waiting(view: View) -> bool:
    return view.decision.advice != "reject" and not view.is_slight and not view.is_too_slight_to_test


def meanwhile(view: View) -> str:
    """Say what to do in place of using the model."""
    decision = view.decision
    until = " until then" * _is_worth_waiting(view)
    if _is_acted_on(view):
        return "Keep to the approved list until then."
    if decision.reasons[0] == "recent_decline" and decision.contest.verdict == "better":
        return f"If it is in use already, it still beats {view.alternative}, but by less."
    if (
        decision.reasons[0] == "recent_decline"
        and decision.against != "today"
        and (decision.contest.gain is None or until)
    ):
        return f"Don't go by the model alone{until}."
    if decision.against == "today":
        return f"Keep {view.alternative}{until}."
    if decision.against == "naive" and decision.advice == "reject":
        return f"Go by {view.alternative} instead: it does better, and needs no model."
    if decision.contest.gain is None or decision.contest.verdict == "better" or view.words.turns_away:
        return f"Carry on as today{until}."
    return f"The safe choice{until} is {view.alternative}."


def next_steps_without(view: View) -> list[str]:
    """List what follows advice not to use the model. With nothing to wait for, what to do instead leads."""
    steps = [what_would_settle_it(view), meanwhile(view)]
    return [better_model(view), *(steps if _is_worth_waiting(view) else reversed(steps))]


def better_model(view: View) -> str:
    if view.better_model is None:
        return ""
    return f"“{view.better_model}”, also in this file, is clearly better: switch to it."


def best_model(view: View) -> str:
    """Say which model is best, and never leave it sounding like advice to use one that is not ready."""
    if not view.comparisons:
        return "These models cannot be compared: they do not judge the same rows."
    models = view.predictions.model_names
    won = [each for each in view.comparisons if each.winner]
    losses = [(each.winner, name) for each in won for name in each.names if name != each.winner]
    leaders = [name for name in models if all(name != loser for _, loser in losses)] or models
    ready = [name for name in models if view.decision_on(name).is_use]
    if len(leaders) == 1:
        behind = (f"“{loser}”" for winner, loser in losses if winner == leaders[0])
        finding = f"“{leaders[0]}” {view.outdoes} than {listing(behind)}"
    else:
        finding = f"Too close to call between {listing(f'“{name}”' for name in leaders)}"
    if not ready:
        return f"{finding}, but {'neither' if len(models) == 2 else 'none'} is ready to use."
    if set(leaders) <= set(ready):
        return f"{finding}."
    usable = [f"“{name}”" for name in ([each for each in leaders if each in ready] or ready)]
    return f"{finding}, but only {listing(usable)} {'is' if len(usable) == 1 else 'are'} ready to use."


def beaten(view: View) -> str:
    """To beat doing nothing is faint praise."""
    return view.NO_MODEL if view.decision.against == "nobody" and view.verdict == "better" else view.alternative


def standing(view: View) -> str:
    """Give the verdict, unless on its own it would sound like advice to use a model that is not advised."""
    return refusal(view) if view.verdict == "better" and not view.decision.is_use else view.answer


def limits(view: View, other: str = "") -> str:
    """`other` is what to say that the model beats, if not the decision's alternative."""
    if not view.decision.is_use:
        return standing(view)
    worries = view.worries
    return (
        f"The model beats {other or beaten(view)}, {f'but {worries}' if worries else 'and no check raised a warning'}."
    )


def can_we_trust_it(view: View) -> str:
    if not view.decision.is_use:
        return f"{'Not as it stands' if view.is_slight else in_a_word(view)[0]}: {why_not(view)}."
    if worries := view.worries:
        return f"With care: it beats {beaten(view)}, but {worries}."
    return f"Yes, as far as this file can show: it beats {beaten(view)}, with no warnings."
