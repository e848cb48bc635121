"""The pages, when each applies, and the frame around them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import streamlit as st

from ..assets import ASSETS, ROOT
from ..errors import InputError
from ..render.html.templates import stylesheet
from ..tasks.binary.task import Binary
from ..tasks.loss.view import LossView
from ..tasks.multiclass.view import MulticlassView
from ..tasks.ranking.view import RankingView
from ..tasks.regression.view import RegressionView
from . import ui
from .samples import SAMPLES, SampleFile
from .session import forget_my_data, knows_the_tab, workspace
from .workspace import Request, Workspace


def _when(kind: type, applies: Callable[[Any], object] = lambda _: True) -> Callable[[Workspace], bool]:
    """The loaded file is of this task."""
    return lambda space: space.view is not None and isinstance(view := space.view, kind) and bool(applies(view))


def _has_models(view: Binary | LossView[Any]) -> bool:
    return len(view.predictions.models) > 1


@dataclass(frozen=True)
class Page:
    script: str
    title: str
    icon: str
    applies: Callable[[Workspace], bool] = lambda _: True
    needs: str = "a file of predictions"
    in_menu: bool = True

    @property
    def address(self) -> str:
        """A page named task_x stands in for page x when the task is not yes/no."""
        return self.script.removeprefix("task_").replace("_", "-")


_YES_NO, _GRADED, _ANY = _when(Binary), _when(LossView), _when(object)
_BOTH_OUTCOMES = "yes/no predictions with both outcomes"
PAGES = (
    Page("start", "Start", "upload_file"),
    Page("summary", "Summary", "fact_check", _YES_NO),
    Page("task_summary", "Summary", "fact_check", _GRADED),
    Page("your_data", "Your data", "table_chart", lambda space: space.loaded is not None, "a file"),
    Page(
        "rare_outcomes",
        "Rare outcomes",
        "balance",
        lambda space: bool(space.loaded) and not _GRADED(space),
        "a file with a yes/no outcome",
    ),
    Page("hits_and_misses", "Hits and misses", "grid_view", _YES_NO, "a file of yes/no predictions"),
    Page(
        "draw_the_line",
        "Where to draw the line",
        "tune",
        _when(Binary, lambda view: view.card.has_scores),
        "yes/no predictions with scores",
    ),
    Page(
        "better_than_chance",
        "Better than chance",
        "bar_chart",
        _when(Binary, lambda view: view.card.can_rank),
        f"{_BOTH_OUTCOMES}, and scores",
    ),
    Page(
        "worth",
        "What it is worth",
        "payments",
        _when(Binary, lambda view: view.counts.has_both_classes),
        _BOTH_OUTCOMES,
    ),
    Page("mix_ups", "Mix-ups", "grid_on", _when(MulticlassView), "predictions of several classes"),
    Page(
        "automate",
        "How much to automate",
        "tune",
        _when(MulticlassView, lambda view: view.slider),
        "several classes with probabilities",
    ),
    Page("how_far_off", "How far off", "straighten", _when(RegressionView), "predicted numbers"),
    Page("top_of_the_list", "Top of the list", "format_list_numbered", _when(RankingView), "rankings"),
    Page(
        "costs",
        "What mistakes cost",
        "payments",
        _when(LossView, lambda view: view.TAKES_COSTS),
        "several classes or predicted numbers",
    ),
    Page("trust", "Can we trust it?", "verified_user", _YES_NO),
    Page("task_trust", "Can we trust it?", "verified_user", _GRADED),
    Page(
        "compare",
        "Compare models",
        "compare_arrows",
        _when(Binary, lambda view: _has_models(view) and view.counts.has_both_classes),
        "two or more models that can be judged",
    ),
    Page("task_compare", "Compare models", "compare_arrows", _when(LossView, _has_models)),
    Page("present", "Present and share", "slideshow", _ANY),
    Page("presenter", "Presenter mode", "slideshow", _ANY, in_menu=False),
    Page("glossary", "Glossary", "menu_book"),
)


def pages_for(space: Workspace) -> list[Page]:
    """One page for each address. Those that do not apply are still there, so that a link gets an explanation."""
    by_address: dict[str, Page] = {}
    for page in PAGES:
        if page.address not in by_address or page.applies(space):
            by_address[page.address] = page
    return list(by_address.values())


def script_of(name: str) -> str:
    return str(ROOT / "pages" / f"{name}.py")


def go_to(address: str) -> None:
    """On the next run, when it is known which page has that address for the file that is loaded by then."""
    st.session_state["go-to"] = address
    st.rerun()


def view(kind: Any = object) -> Any:
    """For pages that are only run when there is one."""
    current = workspace().view
    assert current is not None
    assert isinstance(current, kind)
    return current


def scene() -> Binary:
    current: Binary = view(Binary)
    return current


def load_sample(sample: SampleFile = SAMPLES[0]) -> None:
    workspace().load(Request(sample))


def run() -> None:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state=290)
    st.logo(str(ASSETS / "logo.svg"), size="large", icon_image=str(ASSETS / "icon.svg"))
    st.html(f"<style>{stylesheet()}</style>")
    is_known = knows_the_tab()
    space = workspace() if is_known else Workspace()
    pages = pages_for(space)
    registered = [
        st.Page(
            script_of(page.script),
            title=page.title,
            icon=f":material/{page.icon}:",
            url_path=page.address,
            default=page is PAGES[0],
            visibility="visible" if is_known and page.in_menu and page.applies(space) else "hidden",
        )
        for page in pages
    ]
    chosen = st.navigation(registered, expanded=True)
    if not is_known:
        return  # after the navigation, which keeps the page's address
    if address := st.session_state.pop("go-to", None):
        st.switch_page(script_of(next(page.script for page in pages if page.address == address)))
    page = next(page for page in pages if page.title == chosen.title)
    st.set_page_config(page_title=f"{page.title} · Plainscore")
    _sidebar(space)
    _run_on_reconnecting()
    if space.problem:
        st.toast(ui.plain(f"That change was not made. {space.problem}"), duration="long")
        space.problem = None
    for notice in dict.fromkeys(space.news):
        st.toast(ui.plain(notice), duration="long")
    space.news = ()
    if page.applies(space):
        chosen.run()
    else:
        _nothing_to_show(page, space)


@st.fragment(run_every=timedelta(days=1))
def _run_on_reconnecting() -> None:
    """Only a page with a timer is run when it reconnects. Any other would lose its first change after a long sleep."""


def _sidebar(space: Workspace) -> None:
    if space.editing is None and space.saved is None:
        return
    with st.sidebar:
        if space.loaded:
            _about_the_file(space, space.loaded.request.source.name)
        with st.popover("Forget my data", type="tertiary", icon=":material/delete:"):
            st.caption("This removes your files and settings from every tab of this browser.")
            st.button("Forget it now", type="primary", on_click=forget_my_data)


def _about_the_file(space: Workspace, name: str) -> None:
    ui.bound(
        st.toggle,
        "Analyst view",
        "analyst_view",
        space.analyst_view,
        lambda on: setattr(space, "analyst_view", on),
        help="Adds the technical names, curves, tables and methods.",
    )
    view = space.view
    if view and len(names := [model.name for model in view.predictions.models]) > 1:
        ui.bound(st.selectbox, "Model", "model", view.model.name, space.choose_model, options=names)
    if space.scene and len(space.scene.predictions.classes) > 2:
        st.caption(ui.plain(f"Focused on “{space.scene.predictions.positive}”."))
        st.button("Back to all classes", on_click=_all_classes, args=(space,))
    ui.show("paragraph", name, "ps-small")


def _all_classes(space: Workspace) -> None:
    assert space.loaded is not None
    request = space.loaded.request
    space.load(
        replace(request, roles=replace(request.roles, task="multiclass", positive=None, score=(), predicted=None))
    )


def _nothing_to_show(page: Page, space: Workspace) -> None:
    ui.show("heading", page.title, f"This page needs {page.needs}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        if space.loaded is None:
            st.button("Try it with the sample", type="primary", on_click=load_sample)
        st.page_link(script_of("start"), label="Load a file", icon=":material/upload_file:")


def on_error(error: Exception) -> bool:
    """The traceback goes to the terminal, never to the page."""
    own_fault = "Plainscore hit a fault of its own on this page. Your file and settings are still loaded."
    st.error(ui.plain(str(error)) if isinstance(error, InputError) else own_fault)  # such as a lost connection
    return True
