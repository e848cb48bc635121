"""How release 0.2.0 would have headed a slide for the same advice, so that an edit saved then still applies."""

from collections.abc import Callable
from typing import Any

from ...text.numbers import capital
from ..base import advice
from . import costs
from .view import LossView

Headlines = Callable[[LossView[Any]], list[str]]


def _unless_today_was_given(headlines: Headlines) -> Headlines:
    """That release could not be given today's method, so the question has changed."""
    return lambda view: [] if view.options.get("today") else headlines(view)


def _alternatives(view: LossView[Any]) -> list[str]:
    """It set costs against the average, the commonest class or people, and never against today's method."""
    return [view.NO_MODEL, view.name_of(view.NO_MODEL_CODE), view.name_of(view.best_plan)]


def _objections(view: LossView[Any]) -> list[str]:
    is_dearer = view.bill is not None and view.bill.saving <= 0
    decided = view.PLACEHOLDERS.named.get("share decided")
    how = f"deciding {share} alone" if decided and (share := decided.value(view)) else "at your prices"
    return [f"{how}, it costs more than {other}" for other in _alternatives(view)] * is_dearer


def _answer(view: LossView[Any]) -> str:
    return f"{'it is worse' if view.verdict == 'worse' else 'we cannot tell whether it is better'} than {view.NO_MODEL}"


@_unless_today_was_given
def opening(view: LossView[Any]) -> list[str]:
    if view.decision.is_use:
        return [f"The model beats {view.NO_MODEL}: {view.own_result}."]
    doubt = [f"Don't use this model yet: {_answer(view)}."] * (view.verdict != "better")
    return [*doubt, *advice.earlier_refusal(view), *(f"{capital(each)}." for each in _objections(view))]


@_unless_today_was_given
def cost(view: LossView[Any]) -> list[str]:
    assert view.bill is not None
    saving = view.bill.shown_saving
    bills = (costs.Bill(max(-saving, 0), max(saving, 0), other, None) for other in _alternatives(view))
    return [costs.headline(bill, view.words) for bill in bills]


@_unless_today_was_given
def limits(view: LossView[Any]) -> list[str]:
    return [advice.limits(view, view.NO_MODEL) if view.verdict == "better" else view.verdict_against(view.NO_MODEL)]


@_unless_today_was_given
def decision(view: LossView[Any]) -> list[str]:
    held = ["Hold off for now.", *(f"Hold off for now: {each}." for each in _objections(view))]
    return [] if view.decision.is_use else held
