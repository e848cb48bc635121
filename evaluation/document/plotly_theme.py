"""The look shared by every Plotly figure."""

import plotly.graph_objects as go

from .palette import COLOURS

FONT = '"Source Sans", "Source Sans 3", "Segoe UI", system-ui, sans-serif'
PLOTLY_CONFIG = {"displayModeBar": False, "showSendToCloud": False, "scrollZoom": False}


def as_text(text: str) -> str:
    """Plotly reads tags and `%{…}` in labels; users' text must stay text."""
    for character, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("%{", "&#37;{"), ("$", "&#36;")):
        text = text.replace(character, entity)
    return text


def new_figure(height: int = 340) -> go.Figure:
    axis = {"fixedrange": True, "automargin": True, "zeroline": False, "title": {"font": {"size": 15}, "standoff": 10}}
    return go.Figure(
        layout={
            "template": "none",
            "height": height,
            "margin": {"l": 8, "r": 8, "t": 12, "b": 8},
            "font": {"family": FONT, "size": 15, "color": COLOURS["muted"]},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "showlegend": False,
            "hoverlabel": {"bgcolor": COLOURS["ink"], "font": {"family": FONT, "size": 15, "color": "white"}},
            "xaxis": axis | {"showgrid": False, "showline": True, "linecolor": COLOURS["rule"]},
            "yaxis": axis | {"gridcolor": COLOURS["grid"]},
        }
    )
