"""The slides that every graded task has, around its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...document import checklist
from ...document.charts import Grid, measures_table
from ...stats.groups import Group
from ...stats.losses import FEWEST_FOR_VERDICT, GroupLoss
from ...text import numbers
from ...text.numbers import capital, count
from ...text.sentences import GROUP_LABELS
from ..base.slides import CLOSING_KEYS, closing_beats
from ..base.story import Beat, Picture
from . import costs, wording
from .view import Graded

SLIDES = ("recommendation", "limits", "decision", "measures", "models", "pairs", *CLOSING_KEYS)
_MOST_GROUPS = 6
At = Graded[Any]


def dearer(at: At) -> str:
    """A model can predict well and still not pay."""
    bill = at.bill
    return f"{at.how_used}, it costs more than {bill.alternative}" if bill and bill.saving < 0 else ""


def opening(at: At) -> str:
    if at.verdict == "better":
        return f"{capital(dearer(at))}." if dearer(at) else f"The model beats {at.NO_MODEL}: {at.in_a_nutshell}."
    if len(at.card.loss) < FEWEST_FOR_VERDICT:
        return f"Don't use this model yet: we cannot tell from only {at.words.n_rows(len(at.card.loss))}."
    why = "it is worse than" if at.verdict == "worse" else "we cannot tell whether it is better than"
    return f"Don't use this model yet: {why} {at.NO_MODEL}."


def cost_beat(picture: Callable[[Any], Picture | None], own_points: Callable[[Any], Sequence[str]]) -> Beat[Any]:
    return Beat(
        "cost",
        "What it costs",
        lambda at: costs.headline(at.bill, at.words),
        picture,
        lambda at: [costs.how_sure(at.bill, at.words), *own_points(at)],
        say="Name the assumptions before the amount.",
    )


def groups_table(at: At, groups: Sequence[Group[GroupLoss]], *, named: bool = False, technical: bool = False) -> Grid:
    header = ["Where" if named else groups[0].column, "Verdict", capital(at.words.all_rows), at.LOSS_NAME, "Elsewhere"]
    rows = [
        [
            f"{group.column} is “{group.group}”" if named else group.group,
            GROUP_LABELS[group.status],
            count(group.summary.row_count),
            *("" if loss is None else at.spell_loss(loss) for loss in (group.value, group.elsewhere)),
            *(["" if group.adjusted_p is None else numbers.p_value(group.adjusted_p)] if technical else []),
        ]
        for group in groups
    ]
    return Grid([*header, *(["Holm p"] if technical else [])], rows, stress=3)


def side_by_side(at: At) -> Grid:
    """Each model's column of its fact box, and the column for no model."""
    boxes = [view.beats()[0].picture(view) for view in at.every_model()]
    grids = [box for box in boxes if isinstance(box, Grid)]
    names = [model.name for model in at.predictions.models]
    rows = [
        [own[0][0], *(row[1] for row in own), own[0][2]] for own in zip(*(grid.rows for grid in grids), strict=True)
    ]
    header = [grids[0].header[0], *names, grids[0].header[2]]
    return Grid(header, rows, stress=1 + names.index(at.model.name))


def models_table(at: At) -> Grid:
    views = at.every_model()
    rows = [[measure.name, *(measure.figure(view) for view in views)] for measure in at.measures]
    return Grid(["Measure", *(view.model.name for view in views)], rows)


def comparisons_table(at: At, *, technical: bool = False) -> Grid:
    rows = [
        [
            " against ".join(each.names),
            " against ".join(map(at.spell_loss, each.pair.plain_losses)),
            each.winner or "Too close to call",
            *(numbers.p_value(p) for p in (each.pair.p_value, each.adjusted_p) if technical and p is not None),
        ]
        for each in at.comparisons
    ]
    return Grid(["Pair", at.LOSS_NAME, "Better", *(["Paired t-test p", "Holm p"] if technical else [])], rows, stress=2)


def warnings(at: At) -> list[str]:
    return checklist.shareable_warnings(at.predictions, at.checklist())


def limits(at: At) -> str:
    if at.verdict != "better":
        return at.answer
    worries = checklist.worries_in(at.predictions, at.checklist())
    return f"The model beats {at.NO_MODEL}, {f'but {worries}' if worries else 'and no check raised a warning'}."


def _weakest(at: At) -> Grid | None:
    weaker = [group for group in wording.weaker_groups(at) if group in at.shown_groups][:_MOST_GROUPS]
    return groups_table(at, weaker, named=True) if weaker else None


def _decision(at: At) -> str:
    if at.verdict != "better":
        return "Hold off for now."
    return f"Hold off for now: {dearer(at)}." if dearer(at) else "Use the model, starting with a trial."


def _rival_beats(start: At) -> list[Beat[At]]:
    comparison = start.closest_comparison
    if comparison is None:
        return (
            [Beat("models", "The models compared", wording.best_model, comparisons_table)] if start.comparisons else []
        )
    closest: Beat[At] = Beat(
        "models",
        "The models compared",
        wording.best_model,
        lambda at: at.beside(at.rival_in(comparison)),
        lambda at: wording.head_to_head(at, comparison),
    )
    pairs: Beat[At] = Beat("pairs", "Each pair", lambda _: "Each pair, on what both have judged.", comparisons_table)
    return [closest, pairs] if len(start.comparisons) > 1 else [closest]


def _next_steps(at: At) -> list[str]:
    if at.verdict == "better" and dearer(at):
        return ["Check the costs, and whether another way of using the model pays.", "Carry on as today until then."]
    if at.verdict == "better":
        return [
            f"Run it beside today's way of working on new {at.words.all_rows}, and compare the two.",
            "This file shows how well the model predicts. It does not show that using it changes any outcome.",
        ]
    first = (
        "Check that the predictions belong to this outcome."
        if at.verdict == "worse"
        else f"Test it on more {at.words.all_rows}."
    )
    return [first, "Carry on as today until then."]


def around(
    start: At,
    fact_box: Callable[[Any], Grid],
    points: Callable[[Any], Sequence[str]],
    own: Sequence[Beat[Any]],
    method: Sequence[tuple[str, str]],
) -> list[Beat[Any]]:
    """A task's whole story. Its `own` beats go in the meeting or the appendix, as each says."""
    first = Beat(
        "recommendation",
        "The verdict",
        opening,
        fact_box,
        lambda at: [at.subject, *points(at)],
        say="Give the answer first. Then read the table by rows: with the model, and without it.",
        questions=lambda at: [("Where is it weak?", wording.weak_spots(at))],
    )
    last: list[Beat[At]] = [
        Beat(
            "limits",
            "Weak spots and limits",
            limits,
            _weakest,
            lambda at: [
                *(warnings(at)[:2] or [wording.weak_spots(at)]),
                "The ranges allow for luck, but not for a changing world.",
            ],
            say="Raise the weak spots before anyone else does.",
            questions=lambda at: [("Is there anything else?", " ".join(warnings(at)[2:]))],
        ),
        Beat(
            "decision",
            "The decision",
            _decision,
            lambda _: None,
            _next_steps,
            say="Ask for the decision, and for an owner and a date for the next step.",
        ),
    ]
    appendix: list[Beat[At]] = [
        Beat(
            "measures",
            "The measures",
            lambda at: f"Every measure, beside {at.NO_MODEL}.",
            lambda at: measures_table(at, at.measures),
        ),
        *_rival_beats(start),
    ]
    meeting, technical = [beat for beat in own if not beat.appendix], [beat for beat in own if beat.appendix]
    return [
        first,
        *meeting,
        *last,
        *technical,
        *(replace(beat, appendix=True) for beat in appendix),
        *closing_beats(method),
    ]
