"""The opening of the "Rare outcomes" page, and its trial."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ..document.dots import DotGrid
from ..errors import InputError
from ..features.dataset.naming import Naming
from ..features.resampling import contest as charts
from ..features.resampling import imbalance, would_it_help
from ..features.resampling.lab import Balance, Lab
from ..features.resampling.rebalancing import NAMES
from ..render.html.templates import render
from ..roles import ROLES
from ..stats.confusion import Confusion
from ..stats.resampling.contest import Contest, hold_contest
from . import ui
from .desk import Desk
from .resampling_lab import chosen
from .role_form import settle_guesses
from .workspace import Workspace

QUESTION = "How rare is it, and would rebalancing help?"
# Up to this many cells, the trial takes a few seconds and runs unasked.
_QUICK_CELLS = 200_000


def ask_for_the_outcome(error: InputError) -> None:
    ui.show("heading", QUESTION, "First, say which column holds the outcome.", error.cause)


def outcome_boxes(space: Workspace, desk: Desk) -> None:
    """The outcome and its value of interest, which can be changed whether or not they are settled."""
    loaded, found = space.loaded, desk.dataset.outcome_or_question
    assert loaded is not None

    def choose(**roles: str | None) -> None:
        request = replace(loaded.request, roles=replace(loaded.request.roles, task="binary", **roles))  # type: ignore[arg-type]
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
    columns = desk.dataset.table.columns
    box = partial(st.selectbox, index=None if positive is None else 0, width=240, placeholder="Choose")
    with st.container(horizontal=True):
        pick = lambda name: choose(actual=name, positive=None)  # noqa: E731
        ui.bound(
            box, ROLES["actual"].label, "data-actual", actual if actual in columns else None, pick, options=columns
        )
        if classes:
            pick = lambda value: choose(actual=actual, positive=value)  # noqa: E731
            ui.bound(box, ROLES["positive"].label, "data-positive", positive, pick, options=classes)
    with st.container():
        settle_guesses(loaded)


def _trial_state(desk: Desk) -> dict[str, Any]:
    """Which trial was asked for, and its verdict. Both are about the file as it is now read."""
    return desk.memo.get("trial", None, dict)


def opening(desk: Desk, balance: Balance) -> None:
    naming = desk.naming.with_rare(balance.rare_is_case)
    ui.show("heading", QUESTION, imbalance.headline(balance, naming), imbalance.how_counted(desk.dataset, balance))
    if not balance.rare:
        return
    grid = DotGrid.of(balance.total)
    rare_dots = grid.share_out(Confusion(balance.rare, 0, 0, balance.common))["found"]
    verdict = _trial_state(desk).get("verdict", {}).get(chosen(desk), "")
    values = {"balance": balance, "naming": naming, "grid": grid, "rare_dots": rare_dots, "verdict": verdict}
    ui.block(render("imbalance", imbalance=imbalance, **values))


def offer_the_sample(desk: Desk) -> Desk | None:
    detail = "Resampling needs the columns that a model learns from, such as age or spend, and this file has none."
    ui.show("section", "See what rebalancing does, on the sample", f"{detail} Your file stays loaded.")
    return desk.for_the_sample() if desk.ask(st.toggle, "Open the lab on the sample", "on-sample", False) else None


def trial(desk: Desk, lab: Lab) -> None:
    setup, recipe = chosen(desk)
    naming = desk.naming.with_rare(lab.rare_is_case)
    ui.show("section", "Would it help?")
    if not lab.features:
        ui.show("paragraph", "A model needs at least one column to learn from. Choose some under More settings.")
        return
    if lab.training.values.size > _QUICK_CELLS and _trial_state(desk).get("asked") != (setup, recipe):
        ui.show("paragraph", "The trial trains a quick model in eight ways, which can take a minute on this many rows.")
        st.button("Run the trial", type="primary", on_click=lambda: _trial_state(desk).update(asked=(setup, recipe)))
        return
    doing = "Training a quick model in eight ways"
    contest = desk.work(
        "contest", (lab, recipe), doing, lambda view: hold_contest(lab.training, lab.test, recipe, view)
    )
    if isinstance(contest, InputError):
        ui.show(
            "paragraph", f"There are too few rows to tell. {contest}" if contest.setting == "holdout" else str(contest)
        )
        return
    verdict = _results(desk, contest, naming)
    if _trial_state(desk).get("verdict") != {(setup, recipe): verdict}:
        _trial_state(desk)["verdict"] = {(setup, recipe): verdict}
        st.rerun()  # the opening quotes the verdict


def _results(desk: Desk, contest: Contest, naming: Naming) -> str:
    rows = len(contest.test.is_rare)
    answer, question = st.columns([4, 1], gap="large")
    with question:
        hint = "Every model lists this many of the untouched rows. It starts at the number there are to find."
        limits = {"min_value": 1, "max_value": rows, "step": max(rows // 100, 1), "help": hint}
        length = desk.ask(st.number_input, "List length", f"length-{rows}", contest.test.rare, **limits)
    standings = contest.standings(length)
    verdict = would_it_help.verdict(contest, standings, naming)
    with answer:
        again = verdict if desk.analyst else ""  # the opening has it too
        ui.block(render("trial", verdict=again, how=would_it_help.how_it_was_judged(contest, naming)))
    ui.chart(*charts.found(contest, standings, length, naming))
    for way, error in contest.refused.items():
        ui.show("paragraph", f"{NAMES[way]} was left out. {error.cause}", "ps-quiet")
    if illusion := would_it_help.the_illusion(contest, naming):
        ui.show("section", "Why can it seem to help?", illusion)
    ui.chart(*charts.scores(contest, naming))
    if desk.analyst:
        ui.show("table", charts.measures(contest), "ps-statistics")
        method = (
            "The model is scikit-learn's histogram gradient boosting: 50 trees of depth 4, on one stratified split. "
            "Ranges are Wilson's. Verdicts rest on paired differences, with Bonferroni's correction for seven."
        )
        ui.show("paragraph", method, "ps-small")
    return verdict
