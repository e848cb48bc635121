"""A report as a notebook's output. A saved notebook travels, so it holds what an export may, in text as in HTML."""

from ...document.presentation import Presentation
from ...errors import InputError
from ...tasks.base.advice import ANSWERS
from ...tasks.base.report_view import ReportView
from ...tasks.base.story import Story
from ..plain import for_terminal
from . import web_page
from .templates import lay_out

_TO_FIT_A_CELL = "<style>html { font-size: 13px; }</style>"
_IN_FULL = "print(report) shows the figures here. Clear that output before you share the notebook."


def outputs(view: ReportView, presentation: Presentation) -> dict[str, str]:
    """Give the output by MIME type. A notebook stores every type, whichever it shows."""
    try:
        story = Story.to_share(view, presentation)
        page = web_page.render(story).decode().replace("</head>", f"{_TO_FIT_A_CELL}</head>", 1)
    except InputError as refusal:
        decision = view.decision_data()
        advice = f"Should we use this model? {ANSWERS[decision['advice']][0]}." if decision else ""
        lines = list(filter(None, [advice, f"No report is shown. {refusal}", _IN_FULL]))
        return {"text/plain": for_terminal("\n".join(lines)), "text/html": str(lay_out("notebook_lines", lines))}
    lines = [story.title, *(story.headline(each, story.view) for each in story.sections if not each.appendix)]
    notes = _about_findings(view)
    html = lay_out("notebook_frame", page, lines) + lay_out("notebook_lines", notes)
    return {"text/plain": for_terminal("\n".join([*lines, *notes])), "text/html": str(html)}


def _about_findings(view: ReportView) -> list[str]:
    """Only their codes, as a message may quote a cell."""
    codes = ", ".join(dict.fromkeys(finding.code for finding in view.all_findings))
    return [f"Before you present, read report.findings: {codes}."] if codes else []
