"""What the two data pages share: the data set, the choices made about it, and progress for long work."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from ..assets import SAMPLE
from ..data import Predictions
from ..errors import InputError
from ..features.dataset.dataset import Dataset
from ..features.dataset.naming import Naming
from ..memo import Memo
from ..roles import Roles
from ..stats.resampling.rows import Progress
from ..tables import Table, read_table
from ..text.vocabulary import PRESETS, Vocabulary
from . import ui
from .workspace import Workspace

T = TypeVar("T")
_QUIET_SECONDS = 0.3


@dataclass(frozen=True, eq=False)
class Desk:
    """Results live in the loaded file's memo, so they go when it does. Choices are the tab's own, and outlast them."""

    dataset: Dataset
    naming: Naming
    memo: Memo
    analyst: bool
    choices: dict[str, Any]

    @classmethod
    def of(cls, space: Workspace) -> "Desk":
        loaded = space.loaded
        assert loaded is not None
        table, predictions, roles = loaded.table, loaded.predictions, loaded.request.roles
        assert table is not None
        dataset, memo = loaded.memo.get("desk", None, lambda: (_dataset(table, roles, predictions), Memo()))
        words = space.view.words if space.view else Vocabulary()
        return cls(dataset, Naming.of(dataset, words), memo, space.analyst_view, space.choices)

    def say_if_sampled(self) -> None:
        drawn, whole = self.dataset.table.row_count, self.dataset.table.whole_row_count
        if drawn < whole:
            st.info(f"This page describes a random sample: {drawn:,} of the table's {whole:,} rows.")

    def for_the_sample(self) -> "Desk":
        """The sample beside the loaded file, which stays loaded."""
        dataset, memo = self.memo.get("sample", None, lambda: (Dataset(read_table(SAMPLE), Roles()), Memo()))
        choices = self.choices.setdefault("for the sample", {})
        return Desk(dataset, Naming.of(dataset, PRESETS["Sales leads"]), memo, self.analyst, choices)

    def answer(self, key: str, default: Any = None) -> Any:
        """The visitor's last answer to `ask`, before its widget is drawn."""
        given = self.choices.get(f"data-{key}")
        return default if given is None else given

    def ask(self, widget: Callable[..., Any], label: str, key: str, default: T, **options: Any) -> T:
        return ui.remembered(self.choices, widget, label, f"data-{key}", default, **options)

    def work(self, slot: str, made_from: object, doing: str, make: Callable[[Progress], T]) -> T | InputError:
        """A remembered result, or the reason why there is none."""

        def attempt() -> T | InputError:
            with progress(doing) as report:
                try:
                    return make(report)
                except InputError as error:
                    return error

        with st.empty():  # holds the same place whether or not there is work, so that what follows is not redrawn
            return self.memo.get(slot, made_from, attempt)


def _dataset(table: Table, roles: Roles, predictions: Predictions | None) -> Dataset:
    if predictions and predictions.task == "binary":
        return Dataset.behind(predictions)
    return Dataset(predictions.table, predictions.roles) if predictions else Dataset(table, roles)


@contextmanager
def progress(doing: str) -> Iterator[Progress]:
    """Inside `st.empty`. Quick work shows nothing."""
    due = time.monotonic() + _QUIET_SECONDS

    def show(done: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            st.progress(min(done, 1.0), doing)
            due = time.monotonic() + _QUIET_SECONDS

    yield show
    st.empty()
