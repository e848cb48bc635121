"""Bytes to text, and some words by which to check the encoding."""

import codecs
import io
import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import filterfalse, islice

import chardet

from ...errors import InputError
from ...findings import Finding
from ..phrases import listed

LOADABLE = "Save the table as CSV, Excel, Parquet or JSON, and load that."
_WORDS_SHOWN, _LETTERS_SEEN, _REACH = 5, 2_000, 12
_GAP = re.compile(r"[\x00-/:-@\[-`{-\x7f]")  # whatever ASCII has besides letters and digits


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str, tuple[str, ...]]:
    """Give the text in UTF-8, the encoding that it was in, and some accented words if that was not Unicode."""
    is_ascii = data.isascii()  # then the rest of a long file has nothing to add, and needs no copy
    name = (
        encoding
        or chardet.detect(
            data,
            max_bytes=chardet.DEFAULT_MAX_BYTES if is_ascii else len(data),
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            prefer_superset=not is_ascii,
            exclude_encodings=["cp1258"],  # hardly used for Vietnamese, and Italian is taken for it
        )["encoding"]
    )
    if name is None:
        raise InputError("The file is not text, nor any kind of table that can be read.", LOADABLE)
    try:
        codec = codecs.lookup(name).name
        if is_ascii and codec == "ascii":
            return data, codec, ()
        if codec in ("utf-8", "utf-8-sig"):
            deque(_pieces(data, codec), maxlen=0)  # it needs only checking
            return data.removeprefix(codecs.BOM_UTF8), codec, ()
        text = io.BytesIO()
        text.writelines(piece.encode() for piece in _pieces(data, codec))
        accented = filterfalse(str.isascii, () if codec.startswith("utf") else _pieces(data, codec))
        return text.getvalue().removeprefix(codecs.BOM_UTF8), codec, _accented_words("".join(islice(accented, 5)))
    except (LookupError, ValueError) as error:
        fix = "Name its encoding, such as utf-8 or windows-1252, or save it again as UTF-8."
        raise InputError(f'The file cannot be read as "{name}" text.', fix, setting="encoding") from error


def _pieces(data: bytes, codec: str) -> Iterator[str]:
    """As one string, a long text would take up to four times the room of its file."""
    return iter(partial(io.TextIOWrapper(io.BytesIO(data), codec, newline="").read, 1024**2), "")


def _accented_words(text: str) -> tuple[str, ...]:
    """Each shows a letter that those before it lack, as a wrong encoding often gets most letters right."""
    words: list[str] = []
    for letter in islice(re.finditer(r"[^\x00-\x7f\s]", text), _LETTERS_SEEN):
        if len(words) < _WORDS_SHOWN and letter[0] not in "".join(words):
            before, after = (
                text[max(0, letter.start() - _REACH) : letter.start()],
                text[letter.start() : letter.end() + _REACH],
            )
            words.append(_GAP.split(before)[-1] + _GAP.split(after)[0])
    return tuple(words)


def about_encoding(encoding: str, words: tuple[str, ...]) -> Finding:
    """A note, since those stay out of the reports, which hold no cells."""
    message = (
        f"The file is not in Unicode, so its encoding is a guess. Read as {encoding}, it has {listed(words)}. "
        "If that is garbled, choose another encoding, or save the file as UTF-8."
    )
    return Finding("encoding_guessed", "note", message)
