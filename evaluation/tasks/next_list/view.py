"""The next list for one audience: what every sentence and chart is made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from ...data import Model, Predictions
from ...errors import InputError
from ...memo import Memo
from ...options import Options, applying, values
from ...options.approval import Approval
from ...stats.projection import Prospect
from ...stats.score_bands import Drift
from ...stats.value import Costs, Limits, Payoff
from ..base.report_view import ReportView
from ..binary.analysis.approved import worth_key
from ..binary.analysis.volume import unit_of
from ..binary.wording.trial import leaving_alone_harms
from .plan import ListPlan
from .reading import approval_of
from .rows import ListedRows
from .scores import NewRows

_NEARLY_WHOLE = 0.1  # of a period


@dataclass(frozen=True, eq=False, kw_only=True)
class NextListView(ReportView):
    model: Model
    plan: ListPlan

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        approval, cut_off, money = approval_of(options), values.cut_off(options), _money(options)
        _require_the_order(approval, options)
        if cut_off and cut_off.kind in ("find", "purity"):
            cause = "That cut-off is set by the outcomes, and this file has none yet."
            raise InputError(cause, "Leave it out, or give a score or a length.", setting=cut_off.kind)
        limits = Limits(options.get("capacity"), options.get("budget"))
        limits.longest_list(money)
        typed = (cut_off.value,) if cut_off and cut_off.kind == "score" else ()
        new = memo.get(
            "new rows", (predictions, approval, typed), lambda: NewRows.of(predictions, approval, money, typed)
        )
        plan = ListPlan(new, cut_off, money, limits, _periods(predictions, options))
        words, model = applying.words(options), predictions.models[0]
        view = cls(predictions=predictions, options=options, memo=memo, words=words, model=model, plan=plan)
        _ = view.held_back
        return view

    @property
    def approval(self) -> Approval:
        return self.plan.new.approval

    @property
    def is_for_people(self) -> bool:
        """Whether the list is of the rows whose class the model is not sure enough of to decide alone."""
        return self.task == "multiclass"

    @property
    def row_count(self) -> int:
        return self.plan.counts.row_count

    @property
    def listed(self) -> int:
        """With those that are held back."""
        return self.plan.listed

    @property
    def seed(self) -> int:
        return self.options.get("seed") or 0

    @property
    def hold_back(self) -> float:
        return values.held_share(self.options.get("hold_back"), "hold_back")

    @property
    def rows(self) -> ListedRows:
        inputs = self.plan.new, self.plan.position, self.hold_back, self.seed
        return self.memo.get("listed rows", inputs, lambda: ListedRows.of(self.plan, self.hold_back, self.seed))

    @cached_property
    def held_back(self) -> int:
        return self.rows.held if self.hold_back else 0

    @property
    def acted_on(self) -> int:
        return self.listed - self.held_back

    @property
    def cases(self) -> Prospect | None:
        return self.plan.projection.cases if self.plan.projection else None

    @property
    def by_chance(self) -> float | None:
        """The cases on a random list as long. A trial of a list did not show what the rest of the rows hold."""
        is_known = self.listed < self.row_count and not self.approval.is_of_a_list
        return self.plan.projection.base_rate * self.listed if self.plan.projection and is_known else None

    @cached_property
    def gain(self) -> Prospect | None:
        """From the rows that are acted on."""
        return self.plan.gain(self.acted_on / self.listed) if self.listed else None

    @property
    def drift(self) -> Drift | None:
        return self.plan.new.drift

    @property
    def has_moved(self) -> bool:
        return self.drift is not None and self.drift.has_moved

    @property
    def measured_share(self) -> list[float]:
        return values.measured_share(self.options.get("measured_share") or [], "measured_share")

    @property
    def may_hold_back(self) -> bool:
        """Whether leaving some of the list alone is a thing to suggest."""
        return not (self.is_for_people or self.words.turns_away or leaving_alone_harms(self))

    @property
    def costs(self) -> Costs | None:
        return self.plan.money if isinstance(self.plan.money, Costs) else None


def _money(options: Options) -> Costs | Payoff | None:
    return values.money(options, is_trial=True)  # settings from a trial may hold costs, and no share


def _periods(predictions: Predictions, options: Options) -> float:
    """Count the periods that the new rows' dates span. With no dates, or within one period, they are taken for one."""
    unit, timeline = unit_of(options.get("period")), predictions.timeline
    if unit is None or timeline is None:
        return 1
    length = max(float(timeline.calendar.lengths_in(unit).sum()), 1)
    return round(length) if abs(length - round(length)) < _NEARLY_WHOLE else length


def _require_the_order(approval: Approval, options: Options) -> None:
    order, lower, model = approval.order, options.get("lower_is_likelier"), options.get("model")
    fix = "Leave that change out, or approve it on a file that has outcomes."
    if model and model.casefold() != order.model.casefold():
        raise InputError(f"The approved rule is for “{order.model}”, not “{model}”.", fix, setting="model")
    if lower is True and not (order.lower_is_likelier or order.labels_only):
        raise InputError("The approved list starts with the highest scores.", fix, setting="lower_is_likelier")
    money, trained_rate = _money(options), values.share(options.get("trained_rate"), "trained_rate")
    by_worth = worth_key(money, trained_rate) if money and options.get("rank_by") == "worth" else ""
    if by_worth != order.worth:
        how = "other amounts" if by_worth and order.worth else "expected worth" if order.worth else "score"
        raise InputError(f"The approved list is ranked by {how}.", fix, setting="rank_by")
