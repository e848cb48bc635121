"""One table saved in each format, and the damage that files come to."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from xml.sax.saxutils import escape

from tests.small_files import workbook

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_STRAYS = (
    *(b",", b'"', b"\n", b"\r", b"\x00", b"\xff", b";", b"\t", b"-", b"e999", b"%", b"NaN", b"inf", b"\xef\xbb\xbf"),
    *(b"[", b"{", b"}", b"null", b"\\ud800", b"9" * 30, b"9" * 5000),
)
_XML_VALUES = (b"", b"0", b"-1", b"1e999", b"NaN", b"99999", b"4294967295", b"9" * 30, b"XFD1048576", b"A0", b"x")
_XML_TYPES = (b"s", b"b", b"e", b"d", b"str", b"date", b"time", b"boolean", b"0000-00-00", b"PT99999999999H", b"14")


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def parts_of(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def _text(frame, encoding="utf-8", **dialect):
    return frame.to_csv(index=False, **dialect).encode(encoding)


def _rows(frame):
    return [list(frame), *frame.astype(object).to_numpy().tolist()]


def _xlsx(frame):
    parts = parts_of(workbook(Scores=_rows(frame)))
    # Without the time of saving, so that a seed always gives the same bytes.
    return zipped({name: content for name, content in parts.items() if name != "docProps/core.xml"})


def _ods(frame):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        if isinstance(value, int | float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f'<table:table-cell office:value-type="date" office:date-value="{value.isoformat()}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in _rows(frame))
    content = f'<office:document-content><table:table table:name="S">{rows}</table:table></office:document-content>'
    return zipped({"mimetype": _ODS, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": content})


def _json(orient, **layout):
    return lambda frame: frame.to_json(orient=orient, date_format="iso", double_precision=15, **layout).encode()


# A checksum covers the cells of these, so damage must be refused or change nothing.
CHECKED = {
    "xlsx": _xlsx,
    "ods": _ods,
    "gzip": lambda frame: gzip.compress(_text(frame), mtime=0),
    "bzip2": lambda frame: bz2.compress(_text(frame)),
    "fast bzip2": lambda frame: bz2.compress(_text(frame), 1),
    "xz": lambda frame: lzma.compress(_text(frame), preset=0),
    "zip": lambda frame: zipped({"scores.csv": _text(frame)}),
    "Parquet with checksums": lambda frame: frame.to_parquet(write_page_checksum=True, compression=None),
}
WRITERS = CHECKED | {
    "CSV": _text,
    "UTF-16": lambda frame: _text(frame, "utf-16", sep="\t", lineterminator="\r\n"),
    "Windows-1252": lambda frame: _text(frame, "cp1252", sep=";", decimal=",", lineterminator="\r\n"),
    "Parquet": lambda frame: frame.to_parquet(),
    "plain Parquet": lambda frame: frame.to_parquet(compression=None, row_group_size=50),
    "JSON Lines": _json("records", lines=True),
    **{f"JSON {orient}": _json(orient) for orient in ("records", "columns", "index", "split", "table")},
}


def with_strays(content, rng):
    for _ in range(rng.randint(1, 4)):
        view = rng.randrange(len(content) + 1)
        content = content[:view] + rng.choice(_STRAYS) + content[view + rng.choice([0, 0, 1, 9, len(content)]) :]
    return content


def damaged(content, rng):
    view = rng.randrange(len(content))
    match rng.randrange(6):
        case 0:
            return content[:view]
        case 1:
            return content[:view] + bytes(len(content[view : view + 64])) + content[view + 64 :]
        case 2:
            return with_strays(content, rng)
    flipped = bytearray(content)
    for _ in range(rng.choice([1, 1, 3, 10])):
        flipped[rng.randrange(len(content))] ^= rng.choice([1 << rng.randrange(8), rng.randrange(1, 256)])
    return bytes(flipped)


def damaged_inside(book, rng):
    """A sound zip archive round unsound XML."""
    parts = parts_of(book)
    name = rng.choice([name for name in parts if re.search(r"sheet\d|content|workbook|Strings|styles", name)])
    name = rng.choice([name, next(name for name in parts if name.endswith(("sheet1.xml", "content.xml")))])
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', parts[name]))
    if rng.random() < 0.5:
        start, end = rng.choice(values).span()
        parts[name] = parts[name][:start] + rng.choice(_XML_VALUES + _XML_TYPES) + parts[name][end:]
    elif rng.random() < 0.9:
        parts[name] = damaged(parts[name], rng)
    else:
        del parts[name]
    return zipped(parts)
