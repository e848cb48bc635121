"""Mounts a live panel, and carries out what its control asks for."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ..document.presentation import Presentation
from ..errors import InputError
from ..render.html import live
from ..render.html.templates import script_for
from ..tasks.base import story_of
from ..tasks.base.view import View
from .navigation import go_to
from .session import workspace
from .ui import sent


def panel(template: str, view: View, **values: Any) -> None:
    values |= {"analyst": workspace().analyst_view}
    _mount("page", template, view, values, lambda: live.panel(template, view, **values))


def presenter(view: View, presentation: Presentation) -> None:
    """The appendix joins the slides in the analyst view."""
    story, appendix = story_of(view, presentation), workspace().analyst_view
    make = partial(live.panel, "story", story.view, story=story, presenting=True, appendix=appendix)
    _mount("presenter", "story", story.view, (presentation, appendix), make)


def _mount(host: str, template: str, view: View, extras: object, make: Callable[[], live.Panel]) -> None:
    space, key = workspace(), f"live-{template}"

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

    # Moving between stops changes nothing but the index, so a released slider costs no rendering.
    made = view.memo.get(key, (view.made_from, extras), make)
    data = made.data(view.position) | {"answered": space.answered, "notice": space.notice}
    html = '<div class="ps-panel"></div>'
    mount = st.components.v2.component(f"plainscore_{host}", html=html, js=script_for(host), isolate_styles=False)
    state = mount(key=key, data=data, on_requests_change=lambda: carry_out(sent(key)["requests"]))
    requests = state.get("requests")
    if requests and requests[-1]["serial"] > space.answered:  # made while the connection was down, so with no callback
        carry_out(requests)
        st.rerun()
