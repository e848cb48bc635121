"""Sentences and a table on what has changed since a model was approved."""

from ....document.charts import Cell, ReportTable
from ....text.numbers import capital, count, spelled_range, to_places
from .. import advice
from ..approved import rule_in_words, standing_when_approved
from ..changes import NOW, THEN, Changes, ThenAndNow
from ..over_time import wording as over_time
from ..view import View

_DIRECTIONS = {"higher": "Higher", "lower": "Lower", "unclear": "Could be luck"}
HOW_IT_IS_JUDGED = (
    "It is “worse” only if the fall is both beyond luck and large enough to matter, whatever the cut-off. "
    "Another mix of rows is not counted against it."
)


def changes_of(view: View) -> Changes:
    assert view.changes is not None
    return view.changes


def answer(view: View) -> str:
    """Answer "What changed?"."""
    changes = changes_of(view)
    if changes.acting:
        return f"{capital(advice.acting(view))}."
    if changes.status == "worse" or changes.has_fewer_cases:
        still = f", but it still beats {advice.beaten(view)}" * view.decision.is_use
        return f"{capital(advice.decline(view))}{still}."
    if changes.has_recovered:
        return over_time.dips(view)
    if changes.found.performance is None:
        return f"We cannot tell whether it has got worse: that takes more {view.scarce}."
    if changes.status == "too_few":
        return "It looks worse than when it was approved, but that could be luck."
    how = "about as well as" if view.decision.is_use else "no worse than"
    how = "better than" if changes.found.has_improved else how
    moved = [each for each in _results(view) if each.direction != "unclear"]
    if moved and not changes.found.has_improved:
        name, direction = moved[-1].gauge.name, moved[-1].direction
        fact = f"its {name[0].lower()}{name[1:]} is {direction}"
        if view.MAKES_A_LIST:
            return f"It ranks {how} when it was approved, {'but' if direction == 'lower' else 'and'} {fact}."
        return f"It does {how} when it was approved: {fact}, but not by enough to count."
    if changes.found.shift.has_moved:
        return f"Its {view.OUTPUT} have moved, but it does {how} when it was approved."
    is_the_same = not changes.found.has_improved and all(each.direction == "unclear" for each in changes.figures)
    return f"{'No clear change: it' if is_the_same else 'It'} does {how} when it was approved."


def _results(view: View) -> list[ThenAndNow]:
    """The main result, and then any money."""
    figures = changes_of(view).figures
    return [*figures[:1], *(each for each in figures[1:] if each.gauge.key in ("gain", "cost"))]


def _then_and_now(figure: ThenAndNow) -> str:
    gauge = figure.gauge
    said = capital(gauge.says.replace("{}", gauge.spell(figure.now.value), 1))
    return f"{said}, against {gauge.spell(figure.then.value)} then."


def result(view: View) -> str:
    return " ".join(map(_then_and_now, _results(view)))


def scores(view: View) -> str:
    shift, what = changes_of(view).found.shift, view.OUTPUT
    if not shift.has_moved:
        return f"The {what} show no clear move from those that were approved."
    return f"The {what} have moved: they {over_time.way_moved(view, shift)} those that were approved."


def acting_changes_outcomes(view: View) -> str:
    """A list that was acted on has other outcomes than it would have had, and so can pass for a model that failed."""
    changes = changes_of(view)
    if changes.acting:
        return advice.because_of_acting(view)
    if not view.MAKES_A_LIST or not (changes.status == "worse" or changes.has_fewer_cases):
        return ""
    return (
        f"If the {'cut-off' if view.words.turns_away else 'list'} was acted on, that may itself have changed "
        "these outcomes. A group that is held back would tell the two apart."
    )


def points(view: View) -> list[str]:
    return [*changes_of(view).remarks, scores(view), acting_changes_outcomes(view)]


def points_and_advice(view: View) -> list[str]:
    """A page has no closing slide to say what follows."""
    if view.decision.is_use:
        return [*points(view), _to_find_out(view), closing(view)]
    is_explained = changes_of(view).status == "worse" or view.acting == "may_explain"  # by the page's own headline
    return ["" if is_explained else advice.refusal(view), *points(view), _to_find_out(view), advice.meanwhile(view)]


def _to_find_out(view: View) -> str:
    return advice.hold_some_back(view) if view.acting == "may_explain" else ""


def the_rule(view: View) -> str:
    approval = changes_of(view).approval
    period = view.words.period if view.options.get("volume") else ""
    spelled = rule_in_words(approval.rule, approval.order, view.words, period) if approval.rule else ""
    rule = spelled and f"The approved rule is {spelled}."
    is_recent = changes_of(view).stored_rows < approval.rows
    recent = "The approved figures are those since a decline in that file." * is_recent
    return " ".join(filter(None, [rule, recent, standing_when_approved(approval)]))


def which_moved(view: View) -> str:
    moved = [each.gauge.name for each in changes_of(view).figures if each.direction != "unclear"]
    if not moved:
        return "No figure has moved by more than luck explains."
    rest = {1: " has", 2: " and one other figure have"}.get(len(moved), f" and {len(moved) - 1} other figures have")
    return f"{moved[0]}{rest} moved by more than luck explains."


def table(view: View, *, is_technical: bool = False) -> ReportTable:
    changes = changes_of(view)
    rows: list[list[Cell]] = [
        [
            gauge.name,
            gauge.spell.cell(then.value),
            gauge.spell.cell(now.value),
            spelled_range(now.range, gauge.spell),
            _DIRECTIONS[direction],
        ]
        for gauge, then, now, direction in changes.figures
    ]
    rows.append(["Rows judged", count.cell(changes.approved_rows), count.cell(view.model.judged.row_count), "", ""])
    if is_technical:
        rows += [["AUC", *map(to_places(3).cell, changes.aucs), "", ""]] if changes.aucs else []
        rows.append(["PSI", "", to_places(3).cell(changes.found.shift.psi), "", ""])
    return ReportTable(["Figure", THEN, NOW, "Plausibly", "Change"], rows, stress=2)


def closing(view: View) -> str:
    if not view.decision.is_use:
        return advice.refusal(view)
    return "Keep using the model, and review it again when more outcomes are in."


def next_steps(view: View) -> list[str]:
    changes = changes_of(view)
    steps = [advice.better_model(view)] if view.decision.is_use else advice.next_steps_without(view)
    steps.append(_to_find_out(view) * view.decision.is_use)
    if view.decision.is_use and changes.has_fewer_cases:
        steps.append("Plan on this file's results, not on those that were approved.")
    if changes.found.shift.has_moved:
        steps.append("Have the analyst find out why the model's output has moved.")
    return [*steps, the_rule(view) * view.decision.is_use]
