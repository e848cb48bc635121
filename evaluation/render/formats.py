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

    def render(self, story: Story) -> bytes:
        # Imported on demand, since their libraries are slow to load and most runs need none of them.
        content: bytes = import_module(f".{self.module}", __package__).render(story)
        return content


FORMATS = {
    ".pdf": Format("pdf", "One page", "A PDF of the decision, the money and the risks."),
    ".pptx": Format("pptx", "PowerPoint", "The slides, with editable charts and speaker notes."),
    ".html": Format("html.web_page", "Web page", "One file for email. The slider works offline."),
    ".xlsx": Format("xlsx", "Excel", "The money as live formulas, for finance to check."),
    ".zip": Format("png", "Charts", "Each chart as an image, with its table as CSV."),
}


def format_for(suffix: str) -> Format:
    if suffix.lower() not in FORMATS:
        cause = f"A report cannot be written as “{suffix}”." if suffix else "The report's name has no ending."
        raise InputError(cause, f"End its name with one of {', '.join(FORMATS)}.", setting="out")
    return FORMATS[suffix.lower()]
