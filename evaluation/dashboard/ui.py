"""Shared pieces of page. Users' text reaches the screen through `show`, or through `plain` in a widget's label."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import plotly.graph_objects as go
import streamlit as st

from ..document.blocks import Content, block
from ..document.charts import Chart
from ..document.plotly_theme import PLOTLY_CONFIG
from ..errors import InputError
from ..render.html.live import Panel
from .session import workspace
from .workspace import Workspace

T = TypeVar("T")
_IN_POPOVER = ContextVar("in_popover", default=False)

# Only what can start markup is escaped, because a screen reader is given a label with its backslashes.
_MARKUP = re.compile(r"([\\`*_\[\]<>$~:&#|]|(?<=-)-|^[-+])")
_LINKING = re.compile(r"(?<=[:@])|(?<=www)", re.IGNORECASE)


def plain(text: str) -> str:
    """Text that Streamlit's Markdown will show as it is."""
    # Escapes stop markup. Only a word joiner stops addresses turning into links, and :name: into an icon.
    return _MARKUP.sub(r"\\\1", _LINKING.sub("\N{WORD JOINER}", " ".join(text.split())))


def show(*contents: Content) -> None:
    """Show blocks that do not follow the slider."""
    panel = Panel()
    panel.add(*contents)
    show_panel(panel)


def show_panel(panel: Panel) -> None:
    for piece in panel.pieces:
        st.html(f'<div class="ps-block">{piece}</div>')


def chart(about: Chart, figure: go.Figure) -> None:
    with st.container(gap=None):
        show(block("chart_title", title=about.title))
        alt = f"{about.title}. The numbers are in the table below."
        st.plotly_chart(figure, theme=None, config=PLOTLY_CONFIG, alt=alt)
        show(block("how_to_read", text=about.how_to_read, grid=about.table))


def charts(drawn: Sequence[tuple[Chart, go.Figure]]) -> None:
    for place, each in zip(st.columns(len(drawn), gap="large", vertical_alignment="bottom"), drawn, strict=True):
        with place:
            chart(*each)


def sent(key: str) -> Any:
    """A widget's value, for its callback. Indexing the state would let a newer click cancel this change."""
    return st.session_state.to_dict()[key]


@contextmanager
def popover(label: str, **options: Any) -> Iterator[Any]:
    """A pop-over that can hold bound widgets, which the browser takes off the page while it is closed."""
    token = _IN_POPOVER.set(True)
    try:
        with (box := st.popover(label, **options)):
            yield box
    finally:
        _IN_POPOVER.reset(token)


def _key_for(key: str, value: Any) -> str:
    """A new key whenever the value has changed behind the widget's back.

    A widget in a closed pop-over misses the new value, and the browser would send the old one back as a change.
    """
    turns = st.session_state.setdefault("popover-turns", Counter())
    if st.session_state.get(f"{key}~{turns[key]}" if turns[key] else key, value) != value:
        turns[key] += 1
    return f"{key}~{turns[key]}" if turns[key] else key


def bound(
    widget: Callable[..., Any], label: str, key: str, value: Any, apply: Callable[[Any], object], **options: Any
) -> None:
    """A widget that shows `value` and hands changes to `apply`.

    The workspace is the only store, so a widget cannot go stale, and a refused change puts it back.
    """

    key = _key_for(key, value) if _IN_POPOVER.get() else key

    def changed() -> None:
        try:
            apply(sent(key))
        except InputError as error:
            workspace().problem = error

    # Assigning also overwrites what is being typed, so a value that is already right is left alone.
    # But a box of the same key on another page is a new one, and would open empty.
    pages, page = st.session_state.setdefault("bound-on", {}), st.session_state.get("page")
    if key not in st.session_state or st.session_state[key] != value or pages.get(key) != page:
        st.session_state[key], pages[key] = value, page
    # A widget that persists is sent its value until it appears. Any other would open on its default, and send that.
    widget(plain(label), key=key, on_change=changed, persist_state="page", **options)


def remembered(
    choices: dict[str, Any], widget: Callable[..., Any], label: str, key: str, default: T, **options: Any
) -> T:
    """A widget whose answer is kept in `choices`. Returns as much of that as is still on offer, or else the default."""
    answer: Any = choices.get(key)
    if "options" in options and isinstance(answer, list):
        answer = [each for each in answer if each in options["options"]]
    elif answer is None or answer not in options.get("options", [answer]):
        answer = default
    bound(widget, label, key, answer, lambda new: choices.update({key: new}), **options)
    chosen: T = answer
    return chosen


def number_box(label: str, key: str, value: float | None, apply: Callable[[Any], object], **options: Any) -> None:
    defaults = {"value": None, "min_value": 0.0, "step": 1.0, "format": "%.10g", "placeholder": ""}
    widget = lambda text, **given: st.number_input(text, **(defaults | given))  # noqa: E731
    bound(widget, label, key, None if value is None else float(value), apply, **options)


def choice_box(
    label: str, key: str, value: Any, apply: Callable[[Any], object], choices: Sequence[Any], **options: Any
) -> None:
    """A choice that can be cleared."""
    bound(st.selectbox, label, key, value, apply, options=choices, index=None, **({"placeholder": "None"} | options))


def word_box(space: Workspace, label: str, name: str, **options: Any) -> None:
    """Ask for the option called `name`, as text."""
    bound(st.text_input, label, f"word-{name}", space.answers.get(name, ""), space.setter(name), **options)


def amount_box(space: Workspace, label: str, name: str, **options: Any) -> None:
    """Ask for the option called `name`, as a number. The box is empty while the option names a column."""
    value = space.answers.get(name)
    number_box(label, name, value if isinstance(value, int | float) else None, space.setter(name), **options)
