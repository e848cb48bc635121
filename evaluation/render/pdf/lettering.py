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
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# A quoted name, or else words that run from right to left with only spaces between them.
_REVERSED = re.compile(f"“[^“”]*[{_RIGHT_TO_LEFT}][^“”]*”|[{_RIGHT_TO_LEFT}](?:[ \u200c\u200d-]*[{_RIGHT_TO_LEFT}])*")
_MOST_NAMED = 4


def _cut(text: str, most: int) -> str:
    """Keep both ends, since long names often differ only in their last letters."""
    return text if len(text) <= most else f"{text[: most * 2 // 3]}…{text[-(most // 3) :]}"


def _in_order(text: str) -> str:
    """Stop a Hebrew or Arabic word in an English sentence from pulling the figures after it to its other side."""
    if not re.search("[A-Za-z]", text):
        return text
    return _REVERSED.sub("\\g<0>\N{LEFT-TO-RIGHT MARK}", text)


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
        return _in_order(shown)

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
