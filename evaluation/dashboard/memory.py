"""Hands a visitor's memory back: from Streamlit, from reference cycles, and from the allocators."""

import ctypes
import gc
import sys

import pyarrow as pa
from streamlit import runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx


def current_session() -> AppSession | None:
    """None outside a page's run. Streamlit has no public way to reach the session of a tab that has closed."""
    context = get_script_run_ctx(suppress_warning=True)
    sessions = getattr(runtime.get_instance(), "_session_mgr", None) if runtime.exists() else None
    found = sessions.get_active_session_info(context.session_id) if sessions and context else None
    return found.session if found else None


def empty_if_closed(session: AppSession) -> None:
    """Streamlit keeps a closed tab until another one closes, and its widgets and downloads still hold the file."""
    if runtime.exists() and not (server := runtime.get_instance()).is_active_session(session.id):
        session.session_state.clear()
        session.session_state._new_widget_state.widget_metadata.clear()  # the callbacks, which `clear` leaves
        server.media_file_mgr.clear_session_refs(session.id)
        server.media_file_mgr.remove_orphaned_files()


def redraw_if_another_tab(session: AppSession) -> None:
    """Or it would go on showing the forgotten file, and offering its downloads, until someone touched it."""
    if session is not current_session() and runtime.exists() and runtime.get_instance().is_active_session(session.id):
        session.request_rerun(None)


def give_back() -> None:
    gc.collect()  # results refer to the memo that holds them
    # glibc keeps what was freed for the thread that freed it, unless asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def prepare() -> None:
    """Call before any visitor arrives."""
    # Arrow's own allocator keeps what other threads have freed, even when asked for it.
    pa.set_memory_pool(pa.system_memory_pool())
    # Streamlit collects garbage after every click, which need not search all the libraries each time.
    gc.collect()
    gc.freeze()
