"""What the analyst may change about a story: its dress, which slides it has, and their headlines."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ...charts.palette import COLOURS
from ...errors import InputError

LONGEST_TITLE, LONGEST_HEADLINE = 100, 200
MAX_LOGO_BYTES = 5 * 1024**2
_LOGO_BOX, _MOST_LOGO_PIXELS = (480, 160), 40_000_000
_FIGURE = re.compile(r"(\d(?:[\d,.]*\d)?)")


@dataclass(frozen=True)
class Edit:
    """A headline rewritten by the analyst, with the one that it replaced."""

    text: str
    original: str = ""  # without it, the text stands as typed

    def applied_to(self, current: str) -> str | None:
        """The edit with its figures brought up to date, or None if the finding itself now reads differently."""
        if not self.original:
            return self.text
        then, now = _FIGURE.split(self.original), _FIGURE.split(current)
        if then[::2] != now[::2]:
            return None
        updates: dict[str, list[str]] = {}
        for old, new in zip(then[1::2], now[1::2], strict=True):
            updates.setdefault(old, []).append(new)
        used = _FIGURE.findall(self.text)
        # A figure that stood for two things, which now differ, can only be placed if the edit kept both.
        if any(len(set(new)) > 1 and 0 < used.count(old) != len(new) for old, new in updates.items()):
            return None

        def update(figure: re.Match[str]) -> str:
            new = updates.get(figure[0], [figure[0]])
            return new.pop(0) if len(new) > 1 else new[0]

        return _FIGURE.sub(update, self.text)


@dataclass(frozen=True)
class Presentation:
    title: str = ""
    author: str = ""
    logo: bytes | None = None  # as `logo_from` makes it
    accent: str = COLOURS["ink"]  # for rules and title bars only, as the data's colours have fixed meanings
    dropped: frozenset[str] = frozenset()
    headlines: Mapping[str, Edit] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.accent):
            raise InputError(f"“{self.accent}” is not a colour.", "Write it like #1463B8.", setting="accent")
        for name in ("title", "author"):
            object.__setattr__(self, name, one_line(getattr(self, name), LONGEST_TITLE))


def one_line(text: str, longest: int) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())[:longest]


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
