"""The visitor's own workspace."""

import os
import threading
from functools import cache
from pathlib import Path

import streamlit as st

from ..assets import ENGINE_VARIABLE, FILE_VARIABLE, TABLE_VARIABLE
from ..engines import Engine, open_engine
from ..errors import InputError
from ..reading import FileOptions
from .samples import Source
from .visitors import COOKIE, VISITORS
from .workspace import Attempt, Request, Workspace

_UNOPENED = Request(Source("The table", b""))
_OPENING = threading.Lock()  # or visitors who arrive together would each open the table and count it


def _secret() -> str:
    return st.context.cookies.get(COOKIE, "")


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


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        # A tab that reconnects names the session that it had, last in this header.
        earlier = st.context.headers.get("Sec-WebSocket-Protocol", "").rpartition(",")[2].strip()
        kept = VISITORS.resume(_secret(), earlier)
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
