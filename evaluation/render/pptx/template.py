"""An empty 16:9 deck with its own theme, master and layouts. The one in python-pptx is 4:3, and somebody else's."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ...document.palette import COLOURS
from . import layouts
from .markup import xml

TABLE_STYLE = "{8E1F3B6A-52C7-4A09-B3D4-6F70A9C21E85}"
_LEAST_CONTRAST = 4.5
_EMPTY = b'<p:%s xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"/>'


@dataclass(frozen=True, eq=False)
class _Part:
    path: str
    kind: str
    content: bytes
    uses: list["_Part"] = field(default_factory=list)  # in the order in which its XML numbers them

    @property
    def content_type(self) -> str:
        special = {"theme": "theme", "officeDocument": "presentationml.presentation.main"}
        name = special.get(self.kind, f"presentationml.{self.kind}")
        return f"application/vnd.openxmlformats-officedocument.{name}+xml"


def contrast(first: str, second: str) -> float:
    """WCAG's ratio between two colours."""

    def luminance(colour: str) -> float:
        levels = (level / 255 for level in bytes.fromhex(colour[1:]))
        red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in levels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _legible_on(accent: str) -> str:
    """One of white and black always has enough contrast."""
    return next((each for each in ("#FFFFFF", COLOURS["ink"]) if contrast(each, accent) >= _LEAST_CONTRAST), "#000000")


def _parts(accent: str) -> list[_Part]:
    theme, notes_theme = (_Part(f"ppt/theme/theme{n}.xml", "theme", xml("theme", accent=accent)) for n in (1, 2))
    master_xml = xml("master", master=layouts.MASTER, layouts=layouts.LAYOUTS)
    master = _Part("ppt/slideMasters/slideMaster1.xml", "slideMaster", master_xml)
    for number, layout in enumerate(layouts.LAYOUTS, 1):
        content = xml("layout", layout=layout, on_accent=_legible_on(accent))
        master.uses.append(_Part(f"ppt/slideLayouts/slideLayout{number}.xml", "slideLayout", content, [master]))
    master.uses.append(theme)
    notes_xml = xml("notes_master", picture=layouts.NOTES_PICTURE, notes=layouts.NOTES)
    shared = [
        master,
        _Part("ppt/notesMasters/notesMaster1.xml", "notesMaster", notes_xml, [notes_theme]),
        _Part("ppt/tableStyles.xml", "tableStyles", xml("table_styles", style=TABLE_STYLE)),
        _Part("ppt/presProps.xml", "presProps", _EMPTY % b"presentationPr"),
        _Part("ppt/viewProps.xml", "viewProps", _EMPTY % b"viewPr"),
    ]
    root = _Part("ppt/presentation.xml", "officeDocument", xml("presentation", slide=layouts.SLIDE), [*shared, theme])
    return [root, *shared, *master.uses, notes_theme]


def empty_deck(accent: str) -> io.BytesIO:
    parts, written = _parts(accent), io.BytesIO()
    with zipfile.ZipFile(written, "w") as package:
        package.writestr("[Content_Types].xml", xml("content_types", parts=parts))
        package.writestr("_rels/.rels", xml("relationships", parts=parts[:1]))
        for part in parts:
            path = PurePosixPath(part.path)
            package.writestr(part.path, b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + part.content)
            package.writestr(f"{path.parent}/_rels/{path.name}.rels", xml("relationships", parts=part.uses))
    return written
