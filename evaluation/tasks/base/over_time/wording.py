"""Sentences on whether a model still works."""

from collections.abc import Sequence

from ....options.values import CUT_OFF_OPTIONS
from ....stats.score_bands import Drift
from ....stats.track import Period, Status
from ....text import periods
from ....text.numbers import capital, count, listing, percent
from .. import advice
from ..tracker import Gauge, Tracker
from ..view import View

STATUSES: dict[Status, str] = {"steady": "Steady", "worse": "Worse", "waiting": "Waiting", "too_few": "Too few to tell"}
CLEARLY_OVER = 1.1  # times the capacity; a list at a frozen cut-off is a little over it in every other period


def tracker_of(view: View) -> Tracker:
    assert view.tracker is not None
    return view.tracker


def _every(view: View) -> str:
    return tracker_of(view).track.calendar.every


def _name(view: View, code: int) -> str:
    track = tracker_of(view).track
    return periods.name(track.by_code[code].start, track.calendar.every)


def answer(view: View) -> str:
    """Answer "Is it still working?"."""
    track = tracker_of(view).track
    if view.acting:
        return f"{'Yes' if view.acting == 'explains' else 'Perhaps'}: {advice.acting(view)}."
    if track.declines.ongoing:
        if view.decision.is_use:
            return f"Less well: {advice.decline(view)}, but it still beats {advice.beaten(view)}."
        return f"No: {advice.decline(view)}."
    if track.fewer_cases.ongoing:
        return f"{'Less well' if view.decision.is_use else 'No'}: {advice.decline(view)}."
    if len(track.complete) < 2 - track.is_against_approved:
        which = "a" if track.is_against_approved else "a second"
        return f"We cannot tell yet: that takes {which} {_every(view)} with all its outcomes in."
    latest = track.by_code[track.complete[-1]]
    if latest.status == "too_few":
        return f"No decline shows, but {_name(view, latest.code)} has too few {view.scarce} to tell by itself."
    than = "when it was approved" if track.is_against_approved else "before"
    if not view.decision.is_use:
        return f"Up to {_name(view, latest.code)}, it does no worse than {than}."
    return f"Yes: up to {_name(view, latest.code)}, it works about as well as {than}."


def as_approved(view: View, gauge: Gauge) -> float | None:
    """A figure on the approved file, to stand in where no sound period comes before. It must be for the same list."""
    is_same_list = view.position == view.suggested.position and not view.options.keys() & CUT_OFF_OPTIONS
    if gauge.is_total or (view.MAKES_A_LIST and not is_same_list) or view.changes is None:
        return None
    return next((each.then.value for each in view.changes.figures if each.gauge.key == gauge.key), None)


def lately(view: View) -> str:
    """Set the latest results against the earlier ones."""
    tracker = tracker_of(view)
    track = tracker.track
    latest = track.current or tuple(track.complete[-1:])
    now, before = tracker.readings(*latest), tracker.readings(*track.earlier)
    known = [each for each in tracker.gauges[1:] if each.key in now]

    def clause(gauge: Gauge) -> str:
        each, until = (f" a {_every(view)}", "until then") if gauge.is_total else ("", "before")
        figure = gauge.spell(now[gauge.key].value) + each * (len(latest) > 1)
        was = f", against {gauge.spell(before[gauge.key].value)}{each} {until}" if gauge.key in before else ""
        if not was and (approved := as_approved(view, gauge)) is not None:
            was = f", against {gauge.spell(approved)} when it was approved"
        return f"{gauge.says.replace('{}', figure, 1)}{was}."

    if not known or not any(each.value for each in (*now.values(), *before.values())):
        return ""
    money = [capital(clause(each)) for each in known[1:] if each.key in ("gain", "cost")]
    return " ".join([f"{capital(advice.when(view, latest))}, {clause(known[0])}", *money])


def dips(view: View) -> str:
    declines = tracker_of(view).track.declines
    past = sorted(declines.worse - set(declines.ongoing))
    return f"It did worse in {listing(_name(view, code) for code in past)}, and then recovered." if past else ""


def waiting(view: View) -> str:
    codes = [each.code for each in tracker_of(view).track.periods if each.status == "waiting"]
    if not codes:
        return ""
    names, early = capital(listing(_name(view, code) for code in codes)), view.model.rows_waiting("outcome_early")
    aside = f" The {count(early)} already in are set aside, as the first to come are seldom typical." * bool(early)
    return f"{names} {'is' if len(codes) == 1 else 'are'} waiting for outcomes.{aside}"


def moved_run(view: View) -> Sequence[Period]:
    """The latest periods, for as far back as their scores have all moved."""
    every = tracker_of(view).track.periods
    return every[next((at + 1 for at in reversed(range(len(every))) if not every[at].scores_moved), 0) :]


def way_moved(view: View, shift: Drift) -> str:
    """Complete "they … the earlier ones"."""
    if shift.has_risen is None or view.task == "multiclass":
        return "are spread differently from"
    is_reversed = bool(view.score_counts and view.score_counts.lower_is_likelier)
    return f"run {'higher' if shift.has_risen != is_reversed else 'lower'} than"


def scores(view: View) -> str:
    track, run, what = tracker_of(view).track, moved_run(view), view.OUTPUT
    than = "those that were approved" if track.is_against_approved else "the earlier ones"
    if not run:
        before, latest = track.periods[-2:]
        but = f", though those {advice.when(view, [before.code])} did" * before.scores_moved
        return f"The {what} {advice.when(view, [latest.code])} show no clear move from {than}{but}."
    assert run[-1].shift is not None
    how = way_moved(view, run[-1].shift)
    return f"The {what} have moved: {advice.when(view, [each.code for each in run])} they {how} {than}."


def columns(view: View) -> str:
    tracker = tracker_of(view)
    latest = tracker.track.periods[-1]
    if not (moved := tracker.history.moved_columns(latest)):
        return ""
    first, *rest = moved
    names, move = view.words.names, f"went from {percent(first.before)} to {percent(first.now)}"
    most = f"{names.quoted(first.column)} moved most: “{names.group(first.column, first.group)}” {move}."
    also = f" {listing(names.quoted(each.column) for each in rest)} moved too." * bool(rest)
    return f"Of the other columns {advice.when(view, [latest.code])}, {most}{also}"


def workload(view: View) -> str:
    tracker = tracker_of(view)
    gauge, latest = tracker.gauges[0], tracker.track.periods[-1].code
    if (now := tracker.readings(latest).get(gauge.key)) is None:
        return f"The workload {advice.when(view, [latest])} cannot be worked out, as some amounts are missing."
    said = f"{capital(advice.when(view, [latest]))}{' so far' * is_part(view, latest)}, "
    said += gauge.says.replace("{}", view.words.n_rows(round(now.value)), 1)
    if (capacity := tracker.capacity(latest)) is not None:
        side = "over" if tracker.is_over_capacity(latest) else "within"
        return f"{said}, {side} the capacity of {count(round(capacity))}."
    earlier = [tracker.readings(each.code) for each in tracker.track.periods[:-1] if not is_part(view, each.code)]
    usual = [each[gauge.key].value for each in earlier if gauge.key in each]
    if not usual or is_part(view, latest):
        return f"{said}."
    return f"{said}, against {count(round(sum(usual) / len(usual)))} a {_every(view)} until then."


def is_part(view: View, code: int) -> bool:
    """Whether the file covers only some of a period's days."""
    tracker = tracker_of(view)
    calendar = tracker.track.calendar
    lengths = tracker.history.once(calendar.every, lambda: calendar.lengths_in(calendar.every))
    return bool(lengths[code] < 0.9)


def in_brief(view: View) -> list[str]:
    """List what follows the answer."""
    tracker = tracker_of(view)
    latest = tracker.track.periods[-1]
    is_news = latest.status == "waiting" or latest.scores_moved or tracker.is_over_capacity(latest.code, CLEARLY_OVER)
    outlook = [waiting(view), workload(view), scores(view), columns(view)] if is_news else [columns(view)]
    return [lately(view), *tracker.remarks, dips(view), *outlook]


def how_periods_are_judged(view: View) -> str:
    track = tracker_of(view).track
    against = "the approved file" if track.is_against_approved else "those before it"
    return (
        f"Each {_every(view)} is set against {against}. It is “worse” only if the fall is both beyond luck and large "
        "enough to matter, whatever the cut-off. Without outcomes, nothing is known to be healthy."
    )


def results(view: View) -> str:
    return ", ".join(filter(None, [f"The results, {_every(view)} by {_every(view)}", tracker_of(view).setting])) + "."


def closing(view: View) -> str:
    if not view.decision.is_use:
        return advice.refusal(view)
    return f"Keep using the model, and review it again after the next {_every(view)}."


def what_next(view: View) -> str:
    """A page has no closing slide to say what follows."""
    return closing(view) if view.decision.is_use else " ".join(filter(None, advice.next_steps_without(view)))


def next_steps(view: View) -> list[str]:
    tracker = tracker_of(view)
    latest = tracker.track.periods[-1]
    steps = [advice.better_model(view)] if view.decision.is_use else advice.next_steps_without(view)
    if view.decision.is_use and view.acting == "may_explain":
        steps.append(advice.hold_some_back(view))
    if view.decision.is_use and tracker.track.current and not view.acting:
        steps.append(f"Plan on the results {advice.when(view, tracker.track.current)}, not on the earlier ones.")
    if tracker.is_over_capacity(latest.code, CLEARLY_OVER) and view.decision.is_use:
        steps.append("The list is over the capacity: work it from the top, or add capacity.")
    if latest.scores_moved:
        steps.append("Have the analyst find out why the model's output has moved.")
    if latest.status == "waiting":
        steps.append(f"Look again when the outcomes for {_name(view, latest.code)} are in.")
    return steps
