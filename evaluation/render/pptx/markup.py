"""Fills in the XML templates beside this file, for what python-pptx has no way to say."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pptx.util import Pt

from ...document.palette import COLOURS

# In the order in which a theme lists them.
THEME_SLOTS = {
    "ink": "tx1",
    "white": "bg1",
    "muted": "tx2",
    "wash": "bg2",
    "accent": "accent1",
    "found": "accent2",
    "missed": "accent3",
    "false-alarms": "accent4",
    "rival": "accent5",
    "rare": "accent6",
}


@cache
def templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).parent / "xml")
    made = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made.filters["emu"] = lambda points: int(Pt(points))
    made.globals |= {"COLOURS": COLOURS, "THEME_SLOTS": THEME_SLOTS}
    return made


def xml(template: str, **values: Any) -> bytes:
    return templates().get_template(f"{template}.xml").render(values).strip().encode()
