"""Everything that reaches past Streamlit's public API.

requirements.txt holds Streamlit to the minor version that this was tried with, and its test runs each function on a
real runtime.
"""

import streamlit as st
from streamlit import runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

Session = AppSession


def current_session() -> Session | None:
    """The session whose page is running, if one is. Streamlit has no public way to reach it once its tab has closed."""
    context = get_script_run_ctx(suppress_warning=True)
    session = runtime.get_instance().get_app_session(context.session_id) if context and runtime.exists() else None
    return session if isinstance(session, AppSession) else None  # AppTest's runtime has none


def session_before_reconnecting() -> str:
    """The id of the session that this tab had before its connection dropped, or "" for a page that was just loaded."""
    protocols = st.context.headers.get("Sec-WebSocket-Protocol", "").split(",")
    return protocols[2].strip() if len(protocols) > 2 else ""


def is_open(session_id: str) -> bool:
    """Whether a tab is connected to the session."""
    return runtime.get_instance().is_active_session(session_id)


def redraw(session: Session) -> None:
    """Run another tab's page again, though nobody has touched it."""
    session.request_rerun(None)


def empty(session: Session) -> None:
    """Free what a closed tab holds. Streamlit keeps it until another one closes, and its widgets hold the file."""
    session.session_state.clear()
    session.session_state._new_widget_state.widget_metadata.clear()  # the callbacks, which `clear` leaves


def drop_upload(file_id: str) -> None:
    """Free Streamlit's own copy of an upload, which it would keep until the session ends."""
    context = get_script_run_ctx()
    assert context is not None
    assert isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)
