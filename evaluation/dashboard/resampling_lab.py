"""The lab on the "Rare outcomes" page: choose a method, see what it does, recheck, and download."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ..document.blocks import finding_list, paragraph, refusal
from ..errors import InputError
from ..features.dataset.view import DatasetView
from ..features.resampling import rebalancing, sections
from ..features.resampling.before_and_after import scatters, shift_charts
from ..features.resampling.lab import DEFAULT_HOLDOUT, Lab, Setup, open_lab, usual_codes, usual_features
from ..features.resampling.sections import LabView, ResampledView
from ..render.resampled_rows import ENDINGS, as_file, guard_findings, resampled_rows, untouched_rows
from ..stats.resampling.methods import MAX_SEED, METHODS, MOST_NEIGHBOURS, Recipe, resample
from . import downloads, live, ui
from .data_pages import ask, last_answer, work

# Past this many pairs of rows, the page opens on a method that compares none.
_QUICK_PAIRS = 100_000_000


def chosen(view: DatasetView) -> tuple[Setup, Recipe]:
    """Give the lab's settings so far. The page's opening needs them before their widgets are drawn."""
    answer, free = partial(last_answer, view), _free_columns(view)
    features, codes = (
        None if (names := answer(key)) is None else tuple(name for name in names if name in free)
        for key in ("features", "codes")
    )
    setup = Setup(features, codes, answer("holdout", DEFAULT_HOLDOUT * 100) / 100, answer("seed", 0))
    return setup, Recipe(ratio=answer("ratio", 1.0), seed=setup.seed, neighbours=answer("neighbours"))


def _free_columns(view: DatasetView) -> list[str]:
    return [name for name in view.dataset.table.columns if name not in view.dataset.reserved]


def show(view: DatasetView) -> LabView | None:
    """Show the lab, and give its rows unless they cannot be resampled."""
    setup, common = chosen(view)
    ui.show(sections.REBALANCING)
    lab = work(view, "lab", setup, "Setting the test rows aside", lambda _: open_lab(view.dataset, setup))
    is_quick = isinstance(lab, Lab) and lab.features and lab.training.rare * lab.training.common <= _QUICK_PAIRS
    names = {"format_func": rebalancing.NAMES.__getitem__, "required": True, "label_visibility": "collapsed"}
    method = ask(view, st.segmented_control, "Method", "method", METHODS[bool(is_quick)], options=METHODS, **names)
    recipe = replace(common, method=method)
    naming = view.naming.with_rare(lab.rare_is_case) if isinstance(lab, Lab) else view.naming
    ui.show(paragraph(rebalancing.what_it_does(recipe, naming), "ps-text ps-lead"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _settings(view, lab)
        axes = _axes(view, lab) if isinstance(lab, Lab) else None
    if isinstance(lab, InputError):
        ui.show(refusal("These rows cannot be resampled", lab))
        return None
    result = work(view, "resampled", (lab, recipe), "Comparing rows", partial(resample, lab.training, recipe))
    if isinstance(result, InputError):
        ui.show(refusal(f"{rebalancing.NAMES[method]} cannot be used here", result))
    else:
        _results(ResampledView(**vars(view), lab=lab, result=result), axes)
    return LabView(**vars(view), lab=lab)


def _results(view: ResampledView, axes: tuple[int, int] | None) -> None:
    lab, result, naming = view.lab, view.result, view.naming
    if lab.features:
        ui.charts(view.memo.get("scatters", (result, axes, naming), lambda: scatters(lab, result, axes, naming)))
    ui.show(finding_list(view.findings))
    live.show(view, [sections.TEST_ROWS])
    _files(view)
    if lab.features:
        _recheck(view)


def _settings(view: DatasetView, lab: Lab | InputError) -> None:
    hint = "How many common rows to aim for, for each rare one. 1 is an even split."
    ratio: dict[str, Any] = {"min_value": 1.0, "step": 1.0, "format": "%g", "help": hint, "width": 170}
    ask(view, st.number_input, "Ratio to aim for", "ratio", 1.0, **ratio)
    hint = "The same number always gives the same lottery, both for the test rows and for the method."
    ask(view, st.number_input, "Seed", "seed", 0, min_value=0, max_value=MAX_SEED, help=hint, width=140)
    with ui.popover("More settings", key="data-more"):
        if not (isinstance(lab, Lab) and lab.split_column):
            share, limits = round(DEFAULT_HOLDOUT * 100), {"min_value": 0, "max_value": 90, "step": 5}
            ask(view, st.number_input, "Test rows to set aside (%)", "holdout", share, **limits)
        box = partial(st.number_input, value=None, min_value=1, max_value=MOST_NEIGHBOURS, step=1)
        ask(view, box, "Neighbours", "neighbours", None, placeholder="3 for NearMiss, 5 for SMOTE")
        dataset, free = view.dataset, _free_columns(view)
        hint = "Ids, scores and predicted labels are never on offer."
        usual, label = list(usual_features(dataset)), "Columns to compare rows on"
        used = ask(view, st.multiselect, label, "features", usual, options=free, help=hint, width=520)
        numeric = [name for name in free if dataset.variable(name).kind == "number"]
        codes = list(usual_codes(dataset, tuple(used)))
        ask(view, st.multiselect, "Numbers that are really labels", "codes", codes, options=numeric, width=520)


def _axes(view: DatasetView, lab: Lab) -> tuple[int, int] | None:
    places = {feature.name: place for place, feature in enumerate(lab.features) if not feature.is_labelled}
    if len(places) < 2:
        return None
    kinds = ["Two columns", "All columns"]
    usual = kinds[len(lab.features) > 2]
    if ask(view, st.selectbox, "Picture", "picture", usual, options=kinds, width=200) != kinds[0]:
        return None
    names = [*places]
    across = ask(view, st.selectbox, "Across", "across", names[0], options=names, width=150)
    up = ask(view, st.selectbox, "Up", "up", names[1], options=names, width=150)
    return places[across], places[up]


def _files(view: ResampledView) -> None:
    table = view.dataset.table
    resampled, untouched = partial(resampled_rows, view.lab, view.result), partial(untouched_rows, view.lab)
    with st.container(horizontal=True, vertical_alignment="center"):
        look = {"format_func": ENDINGS.__getitem__, "required": True, "label_visibility": "collapsed"}
        ending = ask(view, st.segmented_control, "Kind of file", "ending", ".csv", options=[*ENDINGS], **look)
        name = f"training-{view.result.recipe.method}{ending}"
        downloads.button("Resampled training rows", name, lambda: as_file(resampled(), table, ending))
        downloads.button("Untouched rows", f"untouched{ending}", lambda: as_file(untouched(), table, ending))

    # Few tables have any cell to guard, and only for those are the rows made before a click.
    if ending == ".csv" and view.memo.get("any-guarded", table, lambda: guard_findings([table.cells()])):
        ui.show(finding_list(view.memo.get("guarded", view.result, lambda: guard_findings([resampled(), untouched()]))))


def _recheck(view: ResampledView) -> None:
    live.show(view, [sections.RECHECK])
    # Under a new key for each method, so that each opens on what it changed most.
    shifts, key = view.shifts_by_feature, f"recheck-{view.result.recipe.method}"
    options = {"options": [*shifts], "label_visibility": "collapsed", "width": 300}
    name = ask(view, st.selectbox, "Column to recheck", key, next(iter(shifts)), **options)
    ui.charts(shift_charts(view.lab, shifts[name], view.naming))
    if view.is_analyst:
        ui.show(*sections.every_shift(view))
