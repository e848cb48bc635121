"""Fails when an upgrade moves what Plainscore uses of Streamlit's internals, or when more such use creeps in."""

import asyncio
import gc
import re
import weakref
from importlib.metadata import version
from types import SimpleNamespace

import streamlit as st
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.web.server.starlette.starlette_websocket import _parse_subprotocols

from evaluation.assets import ROOT
from evaluation.dashboard import streamlit_internals as internals

HEADERS = {"sec-websocket-protocol": "streamlit, token, the-earlier-session"}


class Held:
    """Stands for a visitor's file."""

    def changed(self):
        pass


class Browser:
    client_context = SimpleNamespace(headers=list(HEADERS.items()), cookies={}, remote_ip=None)

    def __init__(self):
        self.finished = asyncio.Queue()

    def write_forward_msg(self, message):
        if message.HasField("script_finished"):
            self.finished.put_nowait(True)


def test_each_function_works_on_a_real_runtime(tmp_path, monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)
    (tmp_path / "app.py").touch()
    uploads, media, runs = MemoryUploadedFileManager("/upload"), MemoryMediaFileStorage("/media"), []

    def page():
        held = st.session_state.setdefault("held", Held())
        st.checkbox("A widget whose callback holds the file", on_change=held.changed)
        internals.drop_upload("taken")
        runs.append((internals.current_session(), internals.session_before_reconnecting(), weakref.ref(held)))

    async def visit():
        server, browser = (
            Runtime(RuntimeConfig(str(tmp_path / "app.py"), media, uploads, script_entrypoint=page)),
            Browser(),
        )
        await server.start()
        try:
            session_id = server.connect_session(browser, {})
            for name in ("taken", "waiting"):
                uploads.add_file(session_id, UploadedFileRec(name, "file.csv", "text/csv", b"rows"))
            server.handle_backmsg(session_id, BackMsg(rerun_script={}))
            await browser.finished.get()
            session, earlier, held = runs[0]
            assert session.id == session_id
            assert earlier == _parse_subprotocols(HEADERS)[2] == "the-earlier-session"
            assert [each.file_id for each in uploads.get_files(session_id, ["taken", "waiting"])] == ["waiting"]

            internals.redraw(session)
            await browser.finished.get()
            assert (len(runs), internals.is_open(session_id)) == (2, True)

            server.disconnect_session(session_id)
            assert not internals.is_open(session_id)
            assert held() is not None
            internals.empty(session)
            gc.collect()
            assert held() is None
        finally:
            server.stop()
            await server.stopped

    asyncio.run(asyncio.wait_for(visit(), 120))
    assert internals.current_session() is None


def test_nothing_else_reaches_into_streamlit():
    reaching = re.compile(r"from streamlit\b|import streamlit\.|\bst\.(runtime|_\w)|Sec-WebSocket", re.IGNORECASE)
    launching = "from streamlit.web import cli"  # the `streamlit` command itself, which every browser test goes through
    sources = [ROOT / "app.py", *(ROOT / "evaluation").rglob("*.py"), *(ROOT / "pages").glob("*.py")]
    found = [path.name for path in sources if reaching.search(path.read_text("utf-8").replace(launching, ""))]
    assert found == ["streamlit_internals.py"]


def test_the_requirement_allows_only_the_minor_version_that_was_tried():
    major, minor = map(int, version("streamlit").split(".")[:2])
    assert f"streamlit>={major}.{minor},<{major}.{minor + 1}" in (ROOT / "requirements.txt").read_text().split()
