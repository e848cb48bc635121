"""What the analyst may change about a story: its dress, which slides it has, and their headlines."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from .headlines import Edit, Placeholders
from .palette import COLOURS
from .section import Section

APPENDIX, ALL = "appendix", "all"  # each asks for several slides
LONGEST_TITLE = 100
PAPERS = ("a4", "letter")
MAX_LOGO_BYTES = 5 * 1024**2
_LOGO_BOX, _MOST_LOGO_PIXELS = (480, 160), 40_000_000


@dataclass(frozen=True)
class Presentation:
    title: str = ""
    author: str = ""
    logo: bytes | None = None  # as `logo_from` makes it
    accent: str = COLOURS["ink"]  # for rules and title bars only, as the data's colours have fixed meanings
    paper: str = "a4"
    added: frozenset[str] = frozenset()  # to the short story
    dropped: frozenset[str] = frozenset()
    headlines: Mapping[str, Edit] = field(default_factory=dict)
    placeholders: Placeholders[Any] = field(default_factory=Placeholders)  # that the headlines may use

    def __post_init__(self) -> None:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.accent):
            raise InputError(f"“{self.accent}” is not a colour.", "Write it like #1463B8.", setting="accent")
        for name in ("title", "author"):
            object.__setattr__(self, name, one_line(getattr(self, name))[:LONGEST_TITLE])

    def asks_for(self, key: str, is_appendix: bool) -> bool:
        """Whoever wrote a slide's headline wants that slide."""
        return key in self.headlines or not self.added.isdisjoint({key, ALL, APPENDIX if is_appendix else ALL})

    def tells(self, section: Section[Any], view: object) -> bool:
        if section.key in self.dropped:
            return False
        return self.asks_for(section.key, section.appendix) or not (section.appendix or section.on_request(view))

    def adding(self, *keys: str) -> "Presentation":
        return replace(self, added=self.added | set(keys))


def one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def logo_from(picture: bytes) -> bytes:
    """A small, upright PNG. Redrawing it drops whatever else the file carried, such as a camera's location."""
    from PIL import Image, ImageOps

    refusal = InputError("The logo cannot be used.", "Give a PNG or JPEG picture of at most 5 MB.", setting="logo")
    try:
        image = Image.open(io.BytesIO(picture), formats=("PNG", "JPEG"))
        if len(picture) > MAX_LOGO_BYTES or image.width * image.height > _MOST_LOGO_PIXELS:
            raise refusal
        small = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise refusal from error
    small.thumbnail(_LOGO_BOX)
    small.info.clear()
    small.save(written := io.BytesIO(), "PNG")
    return written.getvalue()
