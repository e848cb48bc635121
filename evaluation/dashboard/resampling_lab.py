"""The lab on the "Rare outcomes" page: choose a method, see what it does, recheck, and download."""

from functools import partial
from typing import Any

import streamlit as st

from ..document.charts import ReportTable
from ..errors import InputError
from ..features.dataset.naming import Naming
from ..features.resampling import rebalancing
from ..features.resampling.before_and_after import scatters, shift_charts
from ..features.resampling.lab import DEFAULT_HOLDOUT, Lab, Setup, open_lab, usual_codes, usual_features
from ..render.html.templates import render
from ..stats.resampling.methods import MAX_SEED, METHODS, MOST_NEIGHBOURS, Recipe, Resampled, resample
from ..stats.resampling.recheck import DISTORTED, recheck
from ..text.numbers import capital, fixed, listing
from . import resampled_files, ui
from .desk import Desk

# Past this many pairs of rows, the page opens on a method that compares none.
_QUICK_PAIRS = 100_000_000


def chosen(desk: Desk) -> tuple[Setup, Recipe]:
    """The answers so far. The page's opening needs them before their widgets are drawn."""
    free = _free_columns(desk)
    features, codes = (
        None if (names := desk.answer(key)) is None else tuple(name for name in names if name in free)
        for key in ("features", "codes")
    )
    setup = Setup(features, codes, desk.answer("holdout", DEFAULT_HOLDOUT * 100) / 100, desk.answer("seed", 0))
    return setup, Recipe(ratio=desk.answer("ratio", 1.0), seed=setup.seed, neighbours=desk.answer("neighbours"))


def _free_columns(desk: Desk) -> list[str]:
    return [name for name in desk.dataset.table.columns if name not in desk.dataset.reserved]


def show(desk: Desk) -> Lab | None:
    setup, common = chosen(desk)
    detail = "It drops common rows, or adds rare ones, before a model is trained. Nothing here alters the other pages."
    ui.show("section", "What does rebalancing do?", detail)
    lab = desk.work("lab", setup, "Setting the test rows aside", lambda _: open_lab(desk.dataset, setup))
    is_quick = isinstance(lab, Lab) and lab.features and lab.training.rare * lab.training.common <= _QUICK_PAIRS
    names = {"format_func": rebalancing.NAMES.__getitem__, "required": True, "label_visibility": "collapsed"}
    method = desk.ask(st.segmented_control, "Method", "method", METHODS[bool(is_quick)], options=METHODS, **names)
    recipe = Recipe(method, common.ratio, common.seed, common.neighbours)
    naming = desk.naming.with_rare(lab.rare_is_case) if isinstance(lab, Lab) else desk.naming
    ui.show("paragraph", rebalancing.what_it_does(recipe, naming), "ps-lead")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _settings(desk, lab)
        axes = _axes(desk, lab) if isinstance(lab, Lab) else None
    if isinstance(lab, InputError):
        ui.show("refusal", "These rows cannot be resampled", lab)
        return None
    result = desk.work("resampled", (lab, recipe), "Comparing rows", partial(resample, lab.training, recipe))
    if isinstance(result, InputError):
        ui.show("refusal", f"{rebalancing.NAMES[method]} cannot be used here", result)
        return lab
    if lab.features:
        ui.charts(desk.memo.get("scatters", (result, axes, naming), lambda: scatters(lab, result, axes, naming)))
    if found := rebalancing.findings(lab, result, naming):
        ui.show("findings", found)
    ui.block(render("set_aside", lab=lab, result=result, naming=naming, rebalancing=rebalancing))
    resampled_files.offer(desk, lab, result)
    if lab.features:
        _recheck(desk, lab, result, naming)
    return lab


def _settings(desk: Desk, lab: Lab | InputError) -> None:
    hint = "How many common rows to aim for, for each rare one. 1 is an even split."
    ratio: dict[str, Any] = {"min_value": 1.0, "step": 1.0, "format": "%g", "help": hint, "width": 170}
    desk.ask(st.number_input, "Ratio to aim for", "ratio", 1.0, **ratio)
    hint = "The same number always gives the same lottery, both for the test rows and for the method."
    desk.ask(st.number_input, "Seed", "seed", 0, min_value=0, max_value=MAX_SEED, help=hint, width=140)
    with ui.popover("More settings", key="data-more"):
        if not (isinstance(lab, Lab) and lab.split_column):
            share = round(DEFAULT_HOLDOUT * 100)
            desk.ask(st.number_input, "Test rows to set aside (%)", "holdout", share, min_value=0, max_value=90, step=5)
        box = partial(st.number_input, value=None, min_value=1, max_value=MOST_NEIGHBOURS, step=1)
        desk.ask(box, "Neighbours", "neighbours", None, placeholder="3 for NearMiss, 5 for SMOTE")
        dataset, free = desk.dataset, _free_columns(desk)
        hint = "Ids, scores and predicted labels are never on offer."
        usual = list(usual_features(dataset))
        used = desk.ask(
            st.multiselect, "Columns to compare rows on", "features", usual, options=free, help=hint, width=520
        )
        numeric = [name for name in free if dataset.variable(name).kind == "number"]
        codes = list(usual_codes(dataset, tuple(used)))
        desk.ask(st.multiselect, "Numbers that are really labels", "codes", codes, options=numeric, width=520)


def _axes(desk: Desk, lab: Lab) -> tuple[int, int] | None:
    places = {feature.name: place for place, feature in enumerate(lab.features) if not feature.is_labelled}
    if len(places) < 2:
        return None
    views = ["Two columns", "All columns"]
    if desk.ask(st.selectbox, "Picture", "picture", views[len(lab.features) > 2], options=views, width=200) != views[0]:
        return None
    names = [*places]
    across = desk.ask(st.selectbox, "Across", "across", names[0], options=names, width=150)
    up = desk.ask(st.selectbox, "Up", "up", names[1], options=names, width=150)
    return places[across], places[up]


def _recheck(desk: Desk, lab: Lab, result: Resampled, naming: Naming) -> None:
    shifts = desk.memo.get("recheck", result, lambda: recheck(result))
    ui.show("section", "Do the rows still look like the real ones?", rebalancing.recheck_verdict(shifts))
    if found := rebalancing.recheck_findings(lab, shifts, naming):
        ui.show("findings", found)
    # Most changed first, and under a new key for each method, so that each opens on what it changed most.
    names = list(dict.fromkeys(lab.features[shift.feature].name for shift in shifts))
    options = {"options": names, "label_visibility": "collapsed", "width": 300}
    name = desk.ask(st.selectbox, "Column to recheck", f"recheck-{result.recipe.method}", names[0], **options)
    of = {(lab.features[shift.feature].name, shift.of_rare): shift for shift in shifts}
    ui.charts(shift_charts(lab, [of[name, False], of[name, True]], naming))
    if desk.analyst:
        header = ["Feature", *(f"Shift among {noun.many}" for noun in (naming.common, naming.rare)), "Finding"]
        rows = []
        for each in names:
            both = of[each, False], of[each, True]
            flags = {"distorted": any(s.is_distorted for s in both), "a group vanished": any(s.vanished for s in both)}
            rows.append([each, *(fixed(s.size) for s in both), capital(listing(filter(flags.get, flags)) or "none")])
        ui.show("table", ReportTable(header, rows), "ps-statistics")
        method = (
            "Shift is the Kolmogorov-Smirnov distance for numbers, and the total variation distance for categories."
        )
        ui.show("paragraph", f"{method} From {DISTORTED} it is a finding.", "ps-small")
