"""The visitor's own workspace."""

import os
import threading
from functools import cache
from pathlib import Path

import streamlit as st

from ..assets import ENGINE_VARIABLE, FILE_VARIABLE, TABLE_VARIABLE
from ..engines import Engine, open_engine
from ..errors import InputError
from ..render.html.templates import script
from ..tables import FileOptions
from . import streamlit_internals
from .attempt import Attempt, Request
from .samples import Source
from .visitors import COOKIE, VISITORS, is_secret
from .workspace import Workspace

_UNOPENED = Request(Source("The table", b""))
_OPENING = threading.Lock()  # or visitors who arrive together would each open the table and count it


def _secret() -> str:
    return str(st.context.cookies.get(COOKIE, ""))


@cache
def _launched(place: str, table: str | None, engine: str | None) -> Source:
    """Opened once, so that visitors share the connection and the counts."""
    if opened := open_engine(place, table, engine, FileOptions()):
        return Source(opened.name, opened)
    return Source(Path(place).name, Path(place))


def _load_launched(space: Workspace) -> Workspace:
    # Only whoever launched the app can name a path or a connection; a visitor can only upload.
    if place := os.environ.get(FILE_VARIABLE):
        table, engine = (os.environ.get(name) or None for name in (TABLE_VARIABLE, ENGINE_VARIABLE))
        waiting = st.empty()
        middle = waiting.container(height=300, border=False, horizontal_alignment="center", vertical_alignment="center")
        with middle, st.spinner("Reading and counting the rows…"), _OPENING:
            try:
                space.load(Request(_launched(place, table, engine)))
            except InputError as error:
                space.refused = Attempt(_UNOPENED, error=error)
        waiting.empty()
    return space


def _resumed(space: Workspace) -> Workspace:
    """A reload tries again what an engine refused, as its server may be back."""
    if (attempt := space.editing) and attempt.error:
        if attempt.request is _UNOPENED:
            _load_launched(space)
        elif isinstance(attempt.request.source.content, Engine):
            space.load(attempt.request)
    return space


def _earlier_session() -> str | None:
    """The session that this tab had before a sleep or a reload. None until the browser has said."""
    known = VISITORS.sessions_of(_secret())
    # A tab that reconnects names it. One that was reloaded has to be asked.
    named = streamlit_internals.session_before_reconnecting()
    if named in known or not known:
        return named
    reply = st.session_state.get("tab-memory", {}).get("reply")
    return str(reply["earlier"]) if reply else None


def knows_the_tab() -> bool:
    """Whether it is clear whose work to show."""
    return "workspace" in st.session_state or _earlier_session() is not None


def identify_the_tab(is_known: bool) -> None:
    """Tell the browser its session, or else ask for its earlier one. The reply runs the page again."""
    if is_secret(_secret()) and (session := streamlit_internals.current_session()):
        mount = st.components.v2.component("plainscore_tab", js=script("tab"))
        mount(key="tab-memory", data={"session": session.id, "is_asked": not is_known}, on_reply_change=lambda: None)


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        kept = VISITORS.resume(_secret(), _earlier_session() or "")
        st.session_state.workspace = _resumed(kept) if kept else _load_launched(Workspace())
    space: Workspace = st.session_state.workspace
    VISITORS.remember(_secret(), space)
    return space


def forget_my_data() -> None:
    space = workspace()
    space.forget()
    VISITORS.forget(_secret())
    st.session_state.clear()
    st.session_state.workspace = space
