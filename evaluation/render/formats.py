"""One renderer for each kind of file. Each is a module with `render(story) -> bytes`."""

from dataclasses import dataclass
from importlib import import_module

from ..errors import InputError
from ..tasks.base.story import Story


@dataclass(frozen=True)
class Format:
    module: str
    name: str
    purpose: str
    mime: str

    def render(self, story: Story) -> bytes:
        # Imported on demand, since their libraries are slow to load and most runs need none of them.
        content: bytes = import_module(f".{self.module}", __package__).render(story)
        return content


_OFFICE = "application/vnd.openxmlformats-officedocument"
FORMATS = {
    ".pdf": Format("pdf", "One page", "A PDF of the decision, the money and the risks.", "application/pdf"),
    ".pptx": Format(
        "pptx",
        "PowerPoint",
        "The slides, with editable charts and speaker notes.",
        f"{_OFFICE}.presentationml.presentation",
    ),
    ".html": Format("html.web_page", "Web page", "One file for email. The slider works offline.", "text/html"),
    ".xlsx": Format(
        "xlsx", "Excel", "The money as live formulas, for finance to check.", f"{_OFFICE}.spreadsheetml.sheet"
    ),
    ".zip": Format("png", "Charts", "Each chart as an image, with its table as CSV.", "application/zip"),
}


def format_for(suffix: str) -> Format:
    if suffix.lower() not in FORMATS:
        cause = f"A report cannot be written as “{suffix}”." if suffix else "The report's name has no ending."
        raise InputError(cause, f"End its name with one of {', '.join(FORMATS)}.", setting="out")
    return FORMATS[suffix.lower()]
