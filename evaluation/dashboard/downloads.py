"""Every download in the dashboard.

A click also ends the typing in a box, so a file that was prepared with the page would be out of date. Instead the
click travels with the widgets' values, and the file is made once the page has been drawn from them.
"""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from ..errors import InputError
from ..render.html.templates import script
from ..render.spreadsheet import to_csv
from .handover import Parcel
from .ui import plain
from .visitors import COOKIE

_NOTHING = "Nothing was downloaded."
_GONE = "That file is no longer on offer here."
_FAULT = "Plainscore could not make the file. Your data and settings are still loaded."
_INTERRUPTED = "The file did not arrive. Check that Plainscore is still running, and click again."
_BROWSER_SAYS = {"lost": f"{_NOTHING} {_INTERRUPTED}", "invalid": f"{_NOTHING} Correct the marked box first."}


@dataclass
class _Page:
    """What one run of a page has to offer."""

    files: dict[str, tuple[str, Callable[[], bytes]]] = field(default_factory=dict)
    refusal: str = ""


@dataclass(frozen=True)
class _Answer:
    click: int
    refusal: str = ""
    file_name: str = ""
    parcel: Parcel | None = None

    def data(self) -> dict[str, Any]:
        if self.parcel is None:
            return {"click": self.click, "message": f"{_NOTHING} {self.refusal}"}
        return {"click": self.click, "name": self.file_name, "address": self.parcel.address}


_PAGE: ContextVar[_Page] = ContextVar("page")


def button(label: str, file_name: str, make: Callable[[], bytes], icon: str = "download", wide: bool = False) -> None:
    """A button that saves what `make` returns. It is called only after a click. No two on a page share a label."""
    name = re.sub(r"[^a-z0-9]+", "-", label.lower())
    _PAGE.get().files[name] = file_name, make
    st.button(plain(label), key=f"download-{name}", icon=f":material/{icon}:", width="stretch" if wide else "content")


def rows(label: str, file_name: str, make: Callable[[], pd.DataFrame]) -> None:
    """A button that saves rows as a CSV file for a spreadsheet."""
    button(label, file_name, lambda: to_csv(make()))


def refuse(reason: str) -> None:
    """Turns down this page's downloads, as the screen shows something that they would not hold."""
    _PAGE.get().refusal = reason


@contextmanager
def served() -> Iterator[None]:
    """Goes around a page's run, and then makes the files that were asked for."""
    # Clicks are state, with a serial number: Streamlit drops a button's own click if another change comes close behind.
    mount = st.components.v2.component("plainscore_downloads", js=script("downloads"), isolate_styles=False)
    clicks = mount(key="downloads", data={"says": _BROWSER_SAYS}, on_clicks_change=lambda: None).get("clicks") or {}
    # A tab that reconnects to a new session repeats its old clicks.
    lost = {name: _Answer(click, _INTERRUPTED) for name, click in clicks.items()}
    answers: dict[str, _Answer] = st.session_state.setdefault("download-answers", lost)

    def answer_from(page: _Page) -> None:
        for name, click in clicks.items():
            if name not in answers or answers[name].click != click:
                answers[name] = _made(page, name, click)
        if answers:
            mount(key="downloads-made", data={"answers": {name: each.data() for name, each in answers.items()}})

    token = _PAGE.set(page := _Page())
    try:
        yield
    except Exception:  # not a run that gives way to a newer one, which will answer in its place
        answer_from(_Page(refusal=_FAULT))
        raise
    finally:
        _PAGE.reset(token)
    answer_from(page)


def _made(page: _Page, name: str, click: int) -> _Answer:
    if page.refusal or name not in page.files:
        return _Answer(click, page.refusal or _GONE)
    file_name, make = page.files[name]
    try:
        return _Answer(click, file_name=file_name, parcel=Parcel(make(), st.context.cookies.get(COOKIE, "")))
    except InputError as error:
        return _Answer(click, str(error))
    except Exception:
        logging.getLogger(__name__).exception("%s could not be made", file_name)
        return _Answer(click, _FAULT)
