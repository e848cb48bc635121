"""The checks on a forecast."""

from dataclasses import replace

from ....document.checklist import Check, Outcome
from .. import checks
from . import names, wording
from .view import ForecastView

_ENOUGH_DATES = 12  # with fewer, a test rests on a single wave


def _enough(view: ForecastView) -> Outcome:
    held = names.n_steps(view.series, view.dates)
    if view.dates >= _ENOUGH_DATES:
        return "passed", f"It is judged on {held}."
    return "failed", f"It is judged on only {held}, so every figure is rough.", "Test it on more before relying on it."


def _every_series(view: ForecastView) -> Outcome:
    if view.decision.advice == "reject":
        return "not_applicable", f"It is worse than {view.rival_name} as a whole."
    if not any(each.verdict for each in view.results):
        return "not_applicable", wording.beyond_luck(view)
    if seen := wording.behind(view):
        return "failed", f"Beside {view.rival_name}, {seen[0].lower()}{seen[1:]}", f"Go by {view.rival_name} there."
    return "passed", f"For no {names.one(view.series)} is it clearly worse than {view.rival_name}."


CHECKS = (
    Check(
        "series_behind",
        "Does it keep up in every series?",
        "warning",
        _every_series,
        "it is worse for some series",
        lambda view: len(view.results) > 1,
    ),
    *(replace(each, run=_enough) if each.code == "few_cases" else each for each in checks.CHECKS),
)
