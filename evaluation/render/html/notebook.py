"""A report as a notebook's output. A saved notebook travels, so it holds what an export may, in text as in HTML."""

from ...document.presentation import Presentation
from ...errors import InputError
from ...tasks.base.report_view import ReportView
from ...tasks.base.story import Story
from ..plain import for_terminal
from . import web_page
from .templates import lay_out

_ADVICE = {"use": "Advice: use it.", "hold": "Advice: don't use it yet.", "reject": "Advice: don't use it."}
_IN_FULL = "print(report) shows every figure, also those that should not leave this machine."


def outputs(view: ReportView, presentation: Presentation) -> dict[str, str]:
    """Give the output by MIME type. A notebook stores every type, whichever it shows."""
    try:
        story = Story.to_share(view, presentation)
        page = web_page.render(story).decode()
    except InputError as refusal:
        advice = _ADVICE.get((view.decision_data() or {}).get("advice", ""))
        lines = list(filter(None, [advice, f"No report is shown. {refusal}", _IN_FULL]))
        return {"text/plain": for_terminal("\n".join(lines)), "text/html": str(lay_out("notebook_lines", lines))}
    lines = [story.title, *(story.headline(each, story.view) for each in story.sections if not each.appendix)]
    return {"text/plain": for_terminal("\n".join(lines)), "text/html": str(lay_out("notebook_frame", page, lines))}
