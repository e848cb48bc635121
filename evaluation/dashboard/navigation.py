"""The pages, when each applies, and the frame around them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import streamlit as st

from ..assets import ASSETS, ROOT
from ..document.blocks import heading, paragraph
from ..document.section import Page
from ..errors import InputError
from ..render.html.templates import stylesheet
from ..tasks import ON_SERIES, TASKS, WITHOUT
from ..tasks.base.report_view import ReportView
from ..tasks.base.view import View
from ..tasks.next_list.task import NextList
from . import ui
from .attempt import Request
from .samples import BANK, SampleFile
from .session import forget_my_data, identify_the_tab, knows_the_tab, workspace
from .workspace import Workspace

# Every page, in the menu's order. The first group and the last have no heading.
_MENU = {
    "": ("start", "summary"),
    "How well it works": (
        *("hits_and_misses", "draw_the_line", "better_than_chance"),
        *("mix_ups", "forecast", "how_far_off", "top_of_the_list", "compare"),
    ),
    "The decision": ("automate", "worth", "costs", "who", "trust"),
    "In use": ("next_list", "what_changed", "over_time", "did_it_work"),
    "The data": ("your_data", "rare_outcomes"),
    " ": ("present", "presenter", "glossary"),
}
_MOST_UNGROUPED = 7


@dataclass(frozen=True)
class MenuEntry:
    key: str  # names its script in pages/
    title: str
    icon: str
    applies: bool = True
    needs: str = "a file of predictions"
    in_menu: bool = True

    @property
    def address(self) -> str:
        return self.key.replace("_", "-")

    @property
    def is_shown(self) -> bool:
        return self.in_menu and self.applies


def pages_for(space: Workspace) -> list[MenuEntry]:
    """List every page. Those that do not apply are still there, so that a link gets an explanation."""
    view, has_file = space.view, space.loaded is not None
    own = (*(view.PAGES if view else ()), *(NextList.PAGES if space.has_next_list else ()))
    declared: dict[str, Page[Any]] = {}
    for page in (
        *own,
        *(page for kind in (*TASKS.values(), *ON_SERIES.values(), *WITHOUT.values()) for page in kind.PAGES),
    ):
        declared.setdefault(page.key, page)
    of_reports = (
        MenuEntry(page.key, page.title, page.icon, page in own and bool(page.applies(view)), page.needs)
        for page in declared.values()
    )
    has_one_outcome = has_file and (view is None or bool(view.predictions.actual and view.predictions.positive))
    pages = [
        MenuEntry("start", "Start", "upload_file"),
        MenuEntry("your_data", "Your data", "table_chart", has_file, "a file"),
        MenuEntry("rare_outcomes", "Rare outcomes", "balance", has_one_outcome, "a file with a yes/no outcome"),
        *of_reports,
        MenuEntry("present", "Present and share", "slideshow", view is not None),
        MenuEntry("presenter", "Presenter mode", "slideshow", view is not None, in_menu=False),
        MenuEntry("glossary", "Glossary", "menu_book"),
    ]
    # A report with no Summary has its own first page in that place.
    order = ["start", view.first_page.key if view else "", *(key for keys in _MENU.values() for key in keys)]
    return sorted(pages, key=lambda page: order.index(page.key))


def grouped(pages: list[MenuEntry]) -> dict[str, list[MenuEntry]]:
    """Put the pages under the menu's headings, unless so few are shown that headings would only lengthen it."""
    if sum(page.is_shown for page in pages) <= _MOST_UNGROUPED:
        return {"": pages}
    first, rest = pages[:2], pages[2:]
    groups = {name: [page for page in rest if page.key in keys] for name, keys in _MENU.items()}
    return groups | {"": [*first, *groups[""]]}


def script_of(name: str) -> str:
    return str(ROOT / "pages" / f"{name}.py")


def go_to(key: str) -> None:
    """Open a page on the next run, as a callback cannot switch pages."""
    st.session_state["go-to"] = key
    st.rerun()


def view() -> ReportView:
    """Give the loaded view, to a page that is only run when there is one."""
    current = workspace().view
    assert current is not None
    return current


def judged_view() -> View:
    """The same, for a page that only a judged model has."""
    current = view()
    assert isinstance(current, View)
    return current


def load_sample(sample: SampleFile = BANK) -> None:
    workspace().load(Request(sample))


def run() -> None:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state=290)
    st.logo(str(ASSETS / "logo.svg"), size="large", icon_image=str(ASSETS / "icon.svg"))
    st.html(f"<style>{stylesheet()}</style>")
    is_known = knows_the_tab()
    space = workspace() if is_known else Workspace()
    pages = pages_for(space)

    def registered(page: MenuEntry) -> st.Page:
        return st.Page(
            script_of(page.key),
            title=page.title,
            icon=f":material/{page.icon}:",
            url_path=page.address,
            default=page is pages[0],
            visibility="visible" if is_known and page.is_shown else "hidden",
        )

    chosen = st.navigation({name: list(map(registered, own)) for name, own in grouped(pages).items()}, expanded=True)
    identify_the_tab(is_known)  # after the navigation, or a quick reply would lose the page's address
    if not is_known:
        return
    if key := st.session_state.pop("go-to", None):
        st.switch_page(script_of(key))
    page = next(page for page in pages if page.title == chosen.title)
    st.session_state["page"] = page.key
    st.set_page_config(page_title=f"{page.title} · Plainscore")
    _sidebar(space)
    _run_on_reconnecting()
    if space.problem:
        st.toast(ui.plain(f"That change was not made. {space.problem}"), duration="long")
        space.problem = None
    for notice in dict.fromkeys(space.news):
        st.toast(ui.plain(notice), duration="long")
    space.news = ()
    if page.applies:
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
    if view and view.model and len(names := view.predictions.model_names) > 1:
        ui.bound(st.selectbox, "Model", "model", view.model.name, space.setter("model"), options=names)
    if view and view.predictions.roles.positive is not None and len(view.predictions.classes) > 2:
        st.caption(ui.plain(f"Focused on “{view.predictions.positive}”."))
        st.button("Back to all classes", on_click=_all_classes, args=(space,))
    ui.show(paragraph(name, "ps-small"))


def _all_classes(space: Workspace) -> None:
    assert space.loaded is not None
    space.load(space.loaded.request.with_roles(task="multiclass", positive=None, score=(), predicted=None))


def _nothing_to_show(page: MenuEntry, space: Workspace) -> None:
    ui.show(heading(page.title, f"This page needs {page.needs}."))
    with st.container(horizontal=True, vertical_alignment="center"):
        if space.loaded is None:
            st.button("Try it with the sample", type="primary", on_click=load_sample)
        st.page_link(script_of("start"), label="Load a file", icon=":material/upload_file:")


def on_error(error: Exception) -> bool:
    """Tell the visitor of a fault. The traceback goes to the terminal, never to the page."""
    own_fault = "Plainscore hit a fault of its own on this page. Your file and settings are still loaded."
    st.error(ui.plain(str(error)) if isinstance(error, InputError) else own_fault)  # such as a lost connection
    return True
