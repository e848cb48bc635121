"""The "Rare outcomes" page's boxes for the outcome, and its trial."""

from functools import partial
from typing import Any

import streamlit as st

from ..document.blocks import paragraph
from ..errors import InputError
from ..features.dataset.view import DatasetView
from ..features.resampling import contest as charts
from ..features.resampling import sections
from ..features.resampling.sections import LabView, TrialView
from ..roles import ROLES
from ..stats.resampling.contest import ResamplingContest, hold_contest
from . import ui
from .data_pages import ask, sample_beside, work
from .resampling_lab import chosen
from .role_form import settle_guesses
from .workspace import Workspace

# Up to this many cells, the trial takes a few seconds and runs unasked.
_QUICK_CELLS = 200_000


def outcome_boxes(space: Workspace, view: DatasetView) -> None:
    """Ask for the outcome and its value of interest, which can be changed whether or not they are settled."""
    loaded, found = space.loaded, view.dataset.outcome_or_question
    assert loaded is not None

    def choose(**roles: str | None) -> None:
        request = loaded.request.with_roles(task="binary", **roles)
        # Plain data has no second file joined on, so its outcome could not be chosen again.
        space.load(request, even_as_data=request.truth is None)
        if (refused := space.refused) and refused.error:
            space.refused = None
            raise refused.error

    if isinstance(found, InputError):
        actual, positive = loaded.request.roles.actual, None
        classes = found.choices if found.setting == "positive" else ()
    else:
        actual, positive, classes = found.actual, found.positive, found.classes
    columns = view.dataset.table.columns
    box = partial(st.selectbox, index=None if positive is None else 0, width=240, placeholder="Choose")
    with st.container(horizontal=True):
        pick = lambda name: choose(actual=name, positive=None)  # noqa: E731
        shown = actual if actual in columns else None
        ui.bound(box, ROLES["actual"].label, "data-actual", shown, pick, options=columns)
        if classes:
            pick = lambda value: choose(actual=actual, positive=value)  # noqa: E731
            ui.bound(box, ROLES["positive"].label, "data-positive", positive, pick, options=classes)
    with st.container():
        settle_guesses(loaded)


def _trial_state(view: DatasetView) -> dict[str, Any]:
    """Which trial was asked for, and its verdict. Both are about the file as it is now read."""
    return view.memo.get("trial", None, dict)


def verdict(view: DatasetView) -> str:
    """Give the trial's verdict, if it has run with the settings as they are."""
    verdicts: dict[object, str] = _trial_state(view).get("verdict", {})
    return verdicts.get(chosen(view), "")


def offer_the_sample(view: DatasetView) -> DatasetView | None:
    ui.show(sections.ON_THE_SAMPLE)
    return sample_beside(view) if ask(view, st.toggle, "Open the lab on the sample", "on-sample", False) else None


def trial(view: LabView) -> None:
    lab, (setup, recipe) = view.lab, chosen(view)
    ui.show(sections.TRIAL)
    if not lab.features:
        ui.show(paragraph("A model needs at least one column to learn from. Choose some under More settings."))
        return
    if lab.training.values.size > _QUICK_CELLS and _trial_state(view).get("asked") != (setup, recipe):
        ui.show(paragraph("The trial trains a quick model in eight ways, which can take a minute on this many rows."))
        st.button("Run the trial", type="primary", on_click=lambda: _trial_state(view).update(asked=(setup, recipe)))
        return
    doing = "Training a quick model in eight ways"
    contest = work(view, "contest", (lab, recipe), doing, partial(hold_contest, lab.training, lab.test, recipe))
    if isinstance(contest, InputError):
        ui.show(
            paragraph(f"There are too few rows to tell. {contest}" if contest.setting == "holdout" else str(contest))
        )
    elif (said := _results(view, contest)) != verdict(view):
        _trial_state(view)["verdict"] = {(setup, recipe): said}
        st.rerun()  # the opening quotes the verdict


def _results(lab: LabView, contest: ResamplingContest) -> str:
    rows = len(contest.test.is_rare)
    answer, question = st.columns([4, 1], gap="large")
    with question:
        hint = "Every model lists this many of the untouched rows. It starts at the number there are to find."
        limits = {"min_value": 1, "max_value": rows, "step": max(rows // 100, 1), "help": hint}
        length = ask(lab, st.number_input, "List length", f"length-{rows}", contest.test.rare, **limits)
    view = TrialView(**vars(lab), contest=contest, length=length)
    with answer:
        ui.show(sections.how_it_went(view))
    ui.chart(*charts.found(contest, view.standings, length, view.naming))
    ui.show(*sections.caveats(view))
    ui.chart(*charts.scores(contest, view.naming))
    if view.is_analyst:
        ui.show(*sections.every_measure(view))
    return view.verdict
