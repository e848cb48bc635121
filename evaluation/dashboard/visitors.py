"""Keeps a visitor's work through a reload or a sleep. It is in memory only, under a secret in that browser's cookie."""

import os
import re
import secrets
import threading
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..tables import Table
from . import memory, streamlit_internals
from .samples import Source
from .workspace import Workspace

COOKIE = "plainscore_visitor"
KEEP_VARIABLE, _KEEP_MINUTES = "PLAINSCORE_KEEP_MINUTES", 120
MOST_BYTES_A_BROWSER, MOST_BYTES_IN_ALL = 512 * 1024**2, 2 * 1024**3  # kept for tabs that are closed
_LAST_RUN_SECONDS = 1  # the page that asked to forget holds the file until it has run


def is_secret(cookie: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{64}", cookie) is not None


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _room_for(table: Table, source: Source) -> int:
    """About what a loaded file takes, with its results."""
    uploaded = len(source.content) if isinstance(source.content, bytes) else 0
    return max(24 * table.row_count * len(table.columns), 2 * uploaded, 2 * 1024**2)


def _tables_of(spaces: Iterable[Workspace]) -> dict[Table, int]:
    files = (file for space in spaces for file in (space.loaded, space.refused, space.replaced and space.replaced[0]))
    return {file.table: _room_for(file.table, file.request.source) for file in files if file and file.table}


@dataclass(eq=False)
class _Visitor:
    latest: Workspace | None = None
    tabs: weakref.WeakSet[Workspace] = field(default_factory=weakref.WeakSet)
    sessions: weakref.WeakSet[streamlit_internals.Session] = field(default_factory=weakref.WeakSet)
    by_session: dict[str, Workspace] = field(default_factory=dict)
    open: set[str] = field(default_factory=set)
    connections: int = 0
    expiry: threading.Timer | None = None

    @property
    def in_use(self) -> list[Workspace]:
        return [self.by_session[session] for session in self.open]

    def bytes_for_closed_tabs(self) -> int:
        shown = _tables_of(self.in_use)
        return sum(size for table, size in _tables_of(self.by_session.values()).items() if table not in shown)


class Visitors:
    def __init__(self, keep_seconds: float) -> None:
        self._keep_seconds = keep_seconds
        self._by_secret: dict[str, _Visitor] = {}
        self._closed: dict[str, _Visitor] = {}  # by session, the oldest first
        self._lock = threading.RLock()

    def sessions_of(self, secret: str) -> frozenset[str]:
        """The sessions of this browser whose work is still kept."""
        with self._lock:
            return frozenset(self._by_secret.get(secret, _Visitor()).by_session)

    def resume(self, secret: str, earlier_session: str = "") -> Workspace | None:
        """A copy of where this tab, or else this browser, last was. Two tabs never change each other's figures."""
        with self._lock:
            visitor = self._by_secret.get(secret, _Visitor())
            own = visitor.by_session.get(earlier_session)
            space = own or visitor.latest
            twin = space.copy() if space else None
            # The tab may be reloaded again before it has learned its new session, so its old ones lead here too.
            for session in visitor.by_session.keys() - visitor.open:
                if twin and visitor.by_session[session] is own:
                    visitor.by_session[session] = twin
            return twin

    def remember(self, secret: str, space: Workspace) -> None:
        with self._lock:
            if visitor := self._by_secret.get(secret):
                visitor.latest = space
                visitor.tabs.add(space)
                if session := streamlit_internals.current_session():
                    visitor.sessions.add(session)
                    visitor.by_session[session.id] = space
                    visitor.open.add(session.id)

    def forget(self, secret: str) -> None:
        """Empties every tab's workspace, including those that Streamlit still holds for closed tabs."""
        with self._lock:
            if visitor := self._by_secret.get(secret):
                visitor.latest = None
                for space in visitor.tabs:
                    space.forget()
                for session in visitor.sessions:
                    if not streamlit_internals.is_open(session.id):
                        streamlit_internals.empty(session)
                    elif session is not streamlit_internals.current_session():
                        streamlit_internals.redraw(session)  # or it would go on showing the forgotten file
                _after(_LAST_RUN_SECONDS, memory.give_back)

    def connected(self, secret: str) -> None:
        with self._lock:
            visitor = self._by_secret.setdefault(secret, _Visitor())
            visitor.connections += 1
            if visitor.expiry:
                visitor.expiry.cancel()

    def disconnected(self, secret: str) -> None:
        with self._lock:
            visitor = self._by_secret[secret]
            visitor.connections -= 1
            for session in [each for each in visitor.open if not streamlit_internals.is_open(each)]:
                visitor.open.remove(session)
                if visitor.by_session[session].editing:
                    visitor.latest = visitor.by_session[session]  # for a tab that is opened in its place
                self._closed.pop(session, None)
                self._closed[session] = visitor
                _after(self._keep_seconds, partial(self._let_go, visitor, session))
            self._keep_within([visitor], MOST_BYTES_A_BROWSER)
            self._keep_within(list(self._by_secret.values()), MOST_BYTES_IN_ALL)
            if not visitor.connections:
                has_work = any(space.editing for space in visitor.tabs)
                visitor.expiry = _after(self._keep_seconds if has_work else 0, lambda: self._expire(secret))

    def _let_go(self, visitor: _Visitor, session: str) -> None:
        with self._lock:
            self._closed.pop(session, None)
            if session not in visitor.open:
                visitor.by_session.pop(session, None)

    def _keep_within(self, visitors: list[_Visitor], most_bytes: int) -> None:
        """Drop closed tabs' work, the oldest first. The newest stays whatever its size, as it may be reloading."""
        closed = [(session, visitor) for session, visitor in self._closed.items() if visitor in visitors]
        for session, visitor in closed[:-1]:
            if sum(each.bytes_for_closed_tabs() for each in visitors) <= most_bytes:
                return
            space = visitor.by_session.get(session)
            if (
                space is None
                or space in visitor.in_use
                or _tables_of([space]).keys() <= _tables_of(visitor.in_use).keys()
            ):
                continue
            self._let_go(visitor, session)
            if space not in visitor.by_session.values():
                space.forget()
                if visitor.latest is space:
                    visitor.latest = next(reversed(visitor.by_session.values()), None)
            for each in [each for each in visitor.sessions if each.id == session]:
                streamlit_internals.empty(each)
            _after(_LAST_RUN_SECONDS, memory.give_back)

    def _expire(self, secret: str) -> None:
        with self._lock:
            if secret in self._by_secret and not self._by_secret[secret].connections:
                self.forget(secret)
                del self._by_secret[secret]


VISITORS = Visitors(float(os.environ.get(KEEP_VARIABLE, _KEEP_MINUTES)) * 60)


class VisitorCookie:
    """Middleware that gives each browser its secret, and counts its open tabs."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        memory.prepare()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope) if scope["type"] in ("http", "websocket") else None
        secret = connection.cookies.get(COOKIE, "") if connection else ""
        if scope["type"] == "websocket" and is_secret(secret):
            VISITORS.connected(secret)
            try:
                await self.app(scope, receive, send)
            finally:
                VISITORS.disconnected(secret)
            return

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                secure = "; Secure" if scope["scheme"] == "https" else ""
                cookie = f"{COOKIE}={secrets.token_hex(32)}; Path=/; HttpOnly; SameSite=Lax{secure}"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        is_page = connection is not None and "text/html" in connection.headers.get("accept", "")
        await self.app(scope, receive, send_with_cookie if is_page and not is_secret(secret) else send)
