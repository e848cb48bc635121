"""Every download in the dashboard."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from ..reports.spreadsheet import to_csv
from .ui import plain


def button(label: str, file_name: str, make: Callable[[], bytes], icon: str = "download", wide: bool = False) -> None:
    """A button that saves what `make` returns. It is called only after a click."""
    width = "stretch" if wide else "content"
    st.download_button(plain(label), make, file_name, on_click="ignore", icon=f":material/{icon}:", width=width)  # type: ignore[arg-type]


def rows(label: str, file_name: str, make: Callable[[], pd.DataFrame]) -> None:
    """A button that saves rows as a CSV file for a spreadsheet."""
    button(label, file_name, lambda: to_csv(make()))
