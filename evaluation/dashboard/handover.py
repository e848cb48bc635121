"""Hands a finished file to the browser that asked for it, once, and to nobody else."""

import re
import secrets
import weakref
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .visitors import COOKIE

# Relative to the page, so that it works under whatever path the dashboard is served from.
_ADDRESS = re.compile(r"/(download/[0-9a-f]{64})$")
_NOT_KEPT = {"Cache-Control": "no-store"}


@dataclass(eq=False)
class Parcel:
    """A file that can be fetched for as long as its tab holds on to it."""

    content: bytes
    visitor: str  # the secret in the browser's cookie
    address: str = field(default_factory=lambda: f"download/{secrets.token_hex(32)}")

    def __post_init__(self) -> None:
        _WAITING[self.address] = self


_WAITING: weakref.WeakValueDictionary[str, Parcel] = weakref.WeakValueDictionary()


def _take(address: str, visitor: str) -> Response:
    parcel = _WAITING.get(address)
    if parcel is None or not secrets.compare_digest(parcel.visitor.encode(), visitor.encode()):
        return Response(status_code=404, headers=_NOT_KEPT)
    del _WAITING[address]
    content, parcel.content = parcel.content, b""
    return Response(content, media_type="application/octet-stream", headers=_NOT_KEPT)


class Handover:
    """Middleware that serves parcels. Streamlit's own file addresses answer anyone who knows them."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = _ADDRESS.search(scope["path"]) if scope["type"] == "http" else None
        answer = _take(asked[1], HTTPConnection(scope).cookies.get(COOKIE, "")) if asked else self.app
        await answer(scope, receive, send)
