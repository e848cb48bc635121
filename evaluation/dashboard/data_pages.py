"""What the two data pages share: the view of the data set, controls that remember, and progress for long work."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from ..assets import SAMPLE
from ..errors import InputError
from ..features.dataset.dataset import Dataset
from ..features.dataset.view import DatasetView
from ..stats.resampling.rows import Progress
from ..tables import read_table
from ..text.vocabulary import PRESETS, Vocabulary
from . import ui
from .workspace import Workspace

T = TypeVar("T")
_QUIET_SECONDS = 0.3


def open_dataset(space: Workspace) -> DatasetView:
    """Give the view of the loaded file, and say on the page if it holds only a sample of the rows."""
    loaded = space.loaded
    assert loaded is not None
    table = loaded.predictions.table.written_out if loaded.predictions else loaded.whole_table
    assert table is not None
    if table.row_count < table.whole_row_count:
        st.info(
            f"This page describes a random sample: {table.row_count:,} of the table's {table.whole_row_count:,} rows."
        )
    kept = loaded.memo.get("dataset", None, lambda: DatasetView(Dataset(table, replace(loaded.roles, count=""))))
    words = space.view.words if space.view else Vocabulary()
    return replace(kept, words=words, is_analyst=space.analyst_view, picked=space.choices)


def sample_beside(view: DatasetView) -> DatasetView:
    """Give a view of the sample, while the loaded file stays loaded."""
    kept = view.memo.get("sample", None, lambda: DatasetView(Dataset(read_table(SAMPLE)), PRESETS["Sales leads"]))
    return replace(kept, is_analyst=view.is_analyst, picked=view.picked.setdefault("for the sample", {}))


def ask(view: DatasetView, widget: Callable[..., Any], label: str, key: str, default: T, **options: Any) -> T:
    return ui.remembered(view.picked, widget, label, f"data-{key}", default, **options)


def last_answer(view: DatasetView, key: str, default: Any = None) -> Any:
    """Give the visitor's last answer to `ask`, before its widget is drawn."""
    given = view.picked.get(f"data-{key}")
    return default if given is None else given


def work(view: DatasetView, slot: str, made_from: object, doing: str, make: Callable[[Progress], T]) -> T | InputError:
    """Give a remembered result, or the reason why there is none. Only slow work shows its progress."""
    due = time.monotonic() + _QUIET_SECONDS

    def show_progress(done: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            st.progress(min(done, 1.0), doing)
            due = time.monotonic() + _QUIET_SECONDS

    def attempt() -> T | InputError:
        try:
            result: T | InputError = make(show_progress)
        except InputError as error:
            result = error
        st.empty()
        return result

    with st.empty():  # holds the same place whether or not there is work, so that what follows is not redrawn
        return view.memo.get(slot, made_from, attempt)
