"""Shows pages and slides, and carries out what their slider asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ..document.blocks import Block, Content
from ..document.measures import V
from ..document.presentation import APPENDIX, Presentation
from ..document.section import Section
from ..errors import InputError
from ..render.html.live import Panel
from ..render.html.story import story_panel
from ..render.html.templates import script_for
from ..tasks.base.pages import question_of
from ..tasks.base.report_view import ReportView, Screen
from ..tasks.base.story import Story
from . import ui
from .navigation import go_to
from .session import workspace

Part = Callable[[Any], Sequence[Content]]


def page(key: str, of: ReportView | None = None, /, **controls: Callable[[Any], None]) -> None:
    """Show one of the task's pages. Each of `controls` draws its widgets under the heading of the section it names."""
    space = workspace()
    view = of or space.view
    assert view is not None
    view = replace(view, screen=Screen(space.analyst_view, space.has_example_costs, dict(space.choices)))
    declared = next(each for each in view.PAGES if each.key == key)
    show(view, declared.sections, partial(question_of, declared), key, **controls)


def show(
    view: V,
    sections: Sequence[Section[V]],
    question: str | Callable[[V], Block] = "",
    key: str = "",
    /,
    **controls: Callable[[V], None],
) -> None:
    """Show those sections that apply. The first answers `question`, and a task's panels are remembered by `key`."""
    sections = [each for each in sections if each.applies(view) and (workspace().analyst_view or not each.appendix)]

    def heading(section: Section[V], there: V) -> list[Content]:
        asked = question if section is sections[0] else ""
        return [section.heading(there, asked(there) if callable(asked) else asked)]

    parts: list[Part] = []
    has_slider = False
    for section in sections:
        parts.append(partial(heading, section))
        if section.key in controls:
            _show(f"{key}-{section.key}", view, parts, has_slider)
            controls[section.key](view)
            parts, has_slider = [], False
        parts.append(section.contents)
        has_slider |= section.has_slider
    _show(key, view, parts, has_slider)


def _show(key: str, view: object, parts: list[Part], has_slider: bool) -> None:
    if not isinstance(view, ReportView):  # only a task has a slider
        ui.show(*(content for part in parts for content in part(view)))
        return

    def make() -> Panel:
        panel = Panel.live(view) if has_slider else Panel(view)
        for part in parts:
            panel.add(*part(panel.view))
        return panel

    # Moving between stops changes nothing but the index, so a released slider costs no rendering.
    panel = view.memo.get(("panel", key), (view.made_from if has_slider else view.options, view.screen), make)
    if has_slider or panel.has_chart:  # Streamlit strips drawings from plain HTML
        _mount("page", key, panel, view)
    else:
        ui.show_panel(panel)


def presenter(view: ReportView, presentation: Presentation) -> None:
    """Show the slides. The appendix joins them in the analyst view."""
    story = Story(view, presentation.adding(APPENDIX) if workspace().analyst_view else presentation)
    make, keys = partial(story_panel, story, presenting=True), [each.key for each in story.sections]
    _mount("presenter", "story", view.memo.get("slides", (view.made_from, presentation, keys), make), view)


def _mount(host: str, name: str, panel: Panel, view: ReportView) -> None:
    space, key = workspace(), f"live-{name}"

    def carry_out(requests: list[dict[str, Any]]) -> None:
        for request in requests:
            if request["serial"] <= space.answered:
                continue
            space.answered = request["serial"]
            if request["kind"] == "leave":
                go_to("present")
            try:
                space.ask(request["kind"], float(request["value"]))
            except InputError as error:
                space.notice = str(error)

    data = panel.data(view.position) | {"answered": space.answered, "notice": space.notice, "goals": view.goals}
    html = '<div class="ps-panel"></div>'
    mount = st.components.v2.component(f"plainscore_{host}", html=html, js=script_for(host), isolate_styles=False)
    state = mount(key=key, data=data, on_requests_change=lambda: carry_out(ui.sent(key)["requests"]))
    requests = state.get("requests")
    if requests and requests[-1]["serial"] > space.answered:  # made while the connection was down, so with no callback
        carry_out(requests)
        st.rerun()
