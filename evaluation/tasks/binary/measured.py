"""A yes/no model whose trial is sound. The trial values its lists, so nothing rests on a guessed share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, cast

from msgspec import structs

from ...data import Predictions
from ...document.section import Section
from ...memo import Memo
from ...options import Options, values
from ...options.approval import Approval
from ...stats.decision import Against, Contest, Decision
from ...stats.value import Limits
from ..base import advice as judged
from ..base.report_view import ReportView
from ..base.trial.telling import Telling
from ..base.uplift import advice, json_fields, sections
from ..base.uplift.analysis import uplift_of
from ..base.uplift.glossary import with_the_list
from ..base.uplift.study import Picked, Study
from ..base.uplift.view import AlongTheList
from ..base.view import Slider
from . import measured_sections
from .analysis.results import Analysis
from .analysis.shared import SharedCard
from .analysis.volume import with_volume
from .scorecard import Scorecard
from .task import Binary
from .with_trial import BinaryWithTrial

_MONEY = (
    *("action_cost", "case_value", "changed_share", "measured_share", "incentive", "payoff", "fixed_cost"),
    *("budget", "rank_by"),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class _LedByTheTrial(Analysis):
    suggest: Callable[[Scorecard], int]

    def suggested_position(self, card: Scorecard) -> int:
        return self.suggest(card) if card.has_scores else super().suggested_position(card)


def _study(view: Binary, options: Options) -> Study:
    analysis, card, rule = view.analysis, view.card, view.rule
    study = Study.of(Telling.of(view).trial, options, lambda model: analysis.card(model.name).counts)
    study = replace(study, fixed=analysis.fixed_position(card))
    if rule is None or rule.picked is None:
        return replace(study, today=rule.position if rule else None)
    return replace(study, picked=Picked(str(analysis.settings.today), rule.cells.listed, rule.picked))


@dataclass(frozen=True, eq=False, kw_only=True)
class MeasuredBinary(AlongTheList, BinaryWithTrial):  # type: ignore[misc]  # its cost model may be None
    position: int = 0

    SLIDES = measured_sections.in_the_deck(sections.in_the_deck(BinaryWithTrial.SLIDES))
    TEXT = measured_sections.in_the_text(sections.in_the_text(BinaryWithTrial.TEXT))
    PAGES = tuple(map(measured_sections.page, BinaryWithTrial.PAGES))
    glossary = with_the_list(BinaryWithTrial.glossary)

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        options = with_volume(options, predictions, memo)
        unpriced: dict[str, Any] = {name: value for name, value in options.items() if name not in _MONEY}
        if options.get("budget") is not None and options.get("payoff") is None:
            limits = Limits(options.get("capacity"), options.get("budget"))
            unpriced["capacity"] = min(limits.longest_list(values.trial_costs(options)), 1e15)
        view = super().open(predictions, cast(Options, unpriced), memo)
        study, plain = _study(view, options), view.analysis

        def suggest(card: Scorecard) -> int:
            uplift = uplift_of(study, card.model)
            return uplift.suggested if uplift.reach else plain.suggested_position(card)

        analysis = _LedByTheTrial(predictions, plain.settings, memo, suggest=suggest)
        view = replace(view, options={**view.options, **options}, analysis=analysis, study=study)
        return view.at(analysis.position(view.card))

    @property
    def list_position(self) -> int:
        return self.exact.position

    @property
    def measured_share(self) -> list[float]:
        return []  # an earlier trial's gives way to this one

    @property
    def made_from(self) -> object:
        return super().made_from, self.study, [self.options.get(name) for name in _MONEY]

    @property
    def holds_only_the_list(self) -> bool:
        uplift = self.uplift
        return super().holds_only_the_list or (uplift.is_of_a_list and uplift.reach == uplift.counts.levels)

    # The decision

    @property
    def contests(self) -> Sequence[Contest]:
        return [self.along.contest]

    @cached_property
    def decision(self) -> Decision:
        """The model's own faults still put it on hold."""
        judged = super().decision
        return judged if self.asks_direction else Decision(self.along.contest, judged.doubts)

    @cached_property
    def proposed(self) -> Self:
        return self if self.along.proposed.position == self.list_position else self.suggested

    @cached_property
    def better_model(self) -> str | None:
        name = advice.better_score(self.along)
        return name if name and self.decision_on(name).is_use else None

    def name_of(self, against: Against) -> str:
        return self.along.name_of(against)

    @property
    def is_about_the_cut_off(self) -> bool:
        return super().is_about_the_cut_off and self.uplift.money is not None

    @property
    def objection(self) -> str:
        return super().objection if self.asks_direction else advice.objection(self.along)

    @property
    def remedy(self) -> str:
        return super().remedy if self.asks_direction else advice.remedy(self.along)

    @property
    def advice_in_words(self) -> str:
        return advice.recommendation(self.along) if self.decision.is_use else judged.refusal(self)

    @property
    def is_in_doubt(self) -> bool:
        """Whether something other than the trial decides the advice."""
        return self.asks_direction or self.decision.reasons[0] in self.decision.doubts

    @property
    def closing(self) -> str:
        return judged.closing_refusal(self) if self.is_in_doubt else super().closing

    @property
    def next_steps(self) -> list[str]:
        return judged.next_steps_without(self) if self.is_in_doubt else super().next_steps

    def slides(self) -> list[Section[Any]]:
        """A lender's slides are left out, as they value a list by the guess."""
        return super().slides() if self.has_trial_deck else ReportView.slides(self)

    # The slider

    @property
    def slider(self) -> Slider | None:
        own = super().slider
        is_advised = own and not self.is_fixed and self.uplift.money and self.decision.is_use
        return replace(own, suggested="Recommended") if own and is_advised else own

    @property
    def drawn_stops(self) -> list[int]:
        stops, card = super().drawn_stops, self.card
        if not isinstance(card, SharedCard) or self.shown is None or len(self.shown) <= 2:
            return stops
        return [each for each in stops if card.marks[each] in self.shown or each in self.landmarks.values()]

    def for_sharing(self) -> Self:
        shared = super().for_sharing()
        assert isinstance(shared.card, SharedCard)
        return self.exact.with_lists_apart(shared, shared.card.marks)

    # Saving, and the JSON

    def to_save(self) -> dict[str, Any]:
        return super().to_save() | {"rank_by": None}

    @property
    def _trial_factor(self) -> float | None:
        """The measured share is of the cases among those left alone, or among the treated where acting adds them."""
        trial, along = Telling.of(self).trial, self.along
        if along.share is None:
            return None
        arms = [tally.listed(along.counts.scores[along.share_position - 1]) for tally in trial.tallies]
        base, cases = arms[along.effect.place if trial.sign > 0 else 0], sum(arm.total for arm in arms)
        if not (cases and base.weight):
            return None
        return round(float(base.mean * sum(arm.weight for arm in arms) / cases), 2) or None

    def approve(self) -> Approval:
        """An earlier approval keeps its totals, so the share must be put in terms of the cases that those hold."""
        approval, along = super().approve(), self.along
        bands, reading = approval.bands, along.reading
        if not (self.keeps_approval and along.share and reading and bands and bands.listed):
            return approval
        cases, others = bands.totals.weight[:, : bands.listed].sum(axis=1) * approval.factors
        factor = reading.means[along.trial.sign < 0] * (cases + others) / cases if cases else 0
        return structs.replace(approval, trial_factor=round(float(factor), 2) or None)

    def with_totals(self, approval: Approval) -> Approval:
        """A worth from a column needs its sums, which only a view with costs takes."""
        approval = structs.replace(approval, trial_factor=self._trial_factor, is_of_a_list=self.uplift.is_of_a_list)
        costs = self.uplift.study.costs
        if costs is None or not isinstance(costs.case_value, str):
            return super().with_totals(approval)
        priced = replace(self.analysis, settings=replace(self.analysis.settings, money=costs))
        return BinaryWithTrial.with_totals(replace(self, analysis=priced), approval)

    def model_data(self) -> dict[str, Any]:
        return super().model_data() | {"value": json_fields.value_data(self.along)}
