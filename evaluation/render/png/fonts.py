"""Finds a font for every letter, since matplotlib warns about any that it cannot draw."""

from contextlib import suppress
from functools import cache, lru_cache

from matplotlib.font_manager import findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font, LoadFlags

from ..fitting import Ruler

# The last comes with matplotlib, so there is always one.
_PREFERRED = ("Calibri", "Carlito", "Segoe UI", "Helvetica Neue", "Liberation Sans", "DejaVu Sans")
UNKNOWN = "\N{WHITE SQUARE}"
_MEASURED_AT = 100


@cache
def _files() -> dict[str, dict[bool, str]]:
    """Each family's regular and bold files, in order of preference. "Last Resort" has a box for every letter."""
    files: dict[str, dict[bool, str]] = {}
    for font in fontManager.ttflist:
        plain = font.style == font.stretch == "normal" and font.weight in (400, 700)
        if plain and not font.name.startswith(("Last Resort", ".", "cm", "STIX")):
            files.setdefault(font.name, {}).setdefault(font.weight == 700, font.fname)
    order = [*(name for name in _PREFERRED if len(files.get(name, ())) == 2), *sorted(files)]
    return {name: files[name] for name in order if False in files[name]}


def files_of(families: list[str]) -> list[str]:
    return [file for family in families for file in _files()[family].values()]


@cache
def _add_new_fonts() -> None:
    """Matplotlib keeps its first list of fonts, so it would never see one that was installed for a missing letter."""
    for file in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):  # a file that it cannot read
            fontManager.addfont(file)
    _files.cache_clear()


@lru_cache(maxsize=8192)
def _source(letter: str, bold: bool) -> tuple[str, bool, float] | None:
    if source := _first_with(letter, bold):
        return source
    _add_new_fonts()
    return _first_with(letter, bold)


def _first_with(letter: str, bold: bool) -> tuple[str, bool, float] | None:
    """The first family that has this letter, whether in bold, and its width."""
    for family, files in _files().items():
        is_bold = bold and True in files
        try:
            # Opened afresh, as a font object cannot be shared between threads.
            font = FT2Font(files[is_bold])
            if font.get_char_index(ord(letter)):
                font.set_size(_MEASURED_AT, 72)
                advance = font.load_char(ord(letter), LoadFlags.NO_HINTING).linearHoriAdvance
                return family, is_bold, advance / 65536 / _MEASURED_AT
        except (OSError, RuntimeError):  # removed since it was listed, or a font of bitmaps
            continue
    return None


def drawable(text: str, bold: bool) -> tuple[str, list[str], bool]:
    """Give the text with a box for each letter that no font has, its families, and whether all have a bold."""
    shown = "".join(letter if _source(letter, bold) else UNKNOWN for letter in text)
    sources = [source for letter in {*shown, " "} if (source := _source(letter, bold))]
    if bold and not all(is_bold for _, is_bold, _ in sources):
        return drawable(text, False)
    used = {family for family, _, _ in sources}
    return shown, [family for family in _files() if family in used], bold


def _em(letter: str, bold: bool) -> float:
    source = _source(letter, bold)
    return source[2] if source else 1.0


RULER = Ruler(_em)
