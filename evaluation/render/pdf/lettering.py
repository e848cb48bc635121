"""Readies text in any script for the page, and gathers the fonts that it takes."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import typst

from ..office import printable
from ..png.fonts import UNKNOWN, drawable, files_of

_LONGEST_NAME, _LONGEST_TEXT = 60, 1200
_QUOTED = re.compile(r"“([^“”]*)”")
_MOST_NAMED = 4


def _cut(text: str, most: int) -> str:
    """Keep both ends, since long names often differ only in their last letters."""
    return text if len(text) <= most else f"{text[: most * 2 // 3]}…{text[-(most // 3) :]}"


class Lettering:
    """Every text on a page passes through one of these."""

    def __init__(self) -> None:
        self._letters: set[str] = set()
        self._missing: dict[str, None] = {}

    def __call__(self, text: str, most: int = _LONGEST_TEXT) -> str:
        text = unicodedata.normalize("NFC", printable(text))
        text = _cut(_QUOTED.sub(lambda name: f"“{_cut(name[1], _LONGEST_NAME)}”", text), most)
        shown, _, _ = drawable(text, False)
        self._missing |= dict.fromkeys(given for given, drawn in zip(text, shown, strict=True) if given != drawn)
        self._letters.update(shown)
        return shown

    @property
    def note(self) -> str:
        """Say which letters could not be drawn, and what to do about it."""
        if not self._missing:
            return ""
        codes = [f"U+{ord(letter):04X}" for letter in self._missing]
        named = ", ".join(codes[:_MOST_NAMED]) + " and others" * (len(codes) > _MOST_NAMED)
        return (
            f"{UNKNOWN} stands for a letter that no font on the computer that made this page has ({named}). "
            "Install a font for it, such as Noto Sans, and make the page again."
        )

    @property
    def families(self) -> list[str]:
        return drawable("".join(self._letters), False)[1]

    @property
    def fonts(self) -> typst.Fonts:
        return _fonts_in(frozenset(Path(file).parent for file in files_of(self.families)))


@lru_cache(maxsize=8)
def _fonts_in(folders: frozenset[Path]) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=sorted(folders))
