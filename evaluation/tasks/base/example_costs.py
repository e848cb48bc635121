"""A sample's costs are made up, and a headline that rests on them says so."""

from collections.abc import Callable
from typing import Any

from .report_view import ReportView
from .view import View

SLIDES = ("recommendation", "value")  # whose headlines rest on the costs


def admitted(view: ReportView, headline: str) -> str:
    if not view.screen.has_example_costs or not isinstance(view, View) or view.decision.contest.gain is None:
        return headline
    if view.decision.doubts and not view.decision.is_use:  # it would be held at any costs
        return headline
    return f"{headline.removesuffix('.')} (on example costs){'.' * headline.endswith('.')}"


def admitting(headline: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda view: admitted(view, headline(view))
