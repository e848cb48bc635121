"""The part of a View that several classes, numbers and rankings share."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from ...arrays import Ints
from ...data import Model, Predictions
from ...data.screening import columns_to_check
from ...document.measures import Idea, Measure
from ...document.section import Slide
from ...document.sheets import Workbook
from ...memo import Memo
from ...options import Options, applying
from ...stats import disclosure
from ...stats.comparison import compare_all
from ...stats.decision import Against, Contest
from ...stats.group_losses import GroupLoss
from ...stats.groups import Group, Groups
from ...stats.losses import FEWEST_FOR_VERDICT, Skill
from ...text.numbers import NumberFormat
from ..base import faults
from ..base.view import View
from .costs import Bill
from .groups import GroupTests
from .scorecard import LossComparison, LossScorecard, compare_by_loss
from .sheets import cost_summary, record_sheets

C = TypeVar("C", bound=LossScorecard)


@dataclass(frozen=True, eq=False, kw_only=True)
class LossView(View, Generic[C]):
    """A view of a task in which each row or query has a loss."""

    # For sharing: the only positions that may be shown, and the one that the user chose.
    offered: tuple[float, ...] = ()
    asked: float | None = None

    NO_MODEL_CODE: ClassVar[Against]
    LOSS_NAME: ClassVar[str]  # heads a column of `spell_loss`
    GAP_COUNTS: ClassVar[str] = "Counting how much better each time, the gap"  # begins a sentence about two models
    FEWEST_TO_SHARE: ClassVar[int] = FEWEST_FOR_VERDICT
    DEFAULT_WORDS: ClassVar[Mapping[str, str]] = {}
    IDEAS: ClassVar[Sequence[Idea[Any]]] = ()

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        model = predictions.model(options.get("model"))
        words = applying.words(options)
        words = replace(
            words, **{field: word for field, word in cls.DEFAULT_WORDS.items() if not getattr(words, field)}
        )
        view = cls(predictions=predictions, options=options, memo=memo, words=words, model=model)
        view.validate()
        return view.at(view.chosen_position())

    def validate(self) -> None:
        """Raise now any InputError that the options would raise later."""
        _ = [other.card for other in self._of_each_model()], self.groups

    @abstractmethod
    def make_card(self, model: Model) -> C: ...

    @property
    def card_inputs(self) -> object:
        """The options that `make_card` depends on."""
        return None

    @cached_property
    def card(self) -> C:
        return self.memo.get(("card", self.model.name), self.card_inputs, lambda: self.make_card(self.model))

    @property
    def training_card(self) -> C | None:
        rows = self.model.training
        if rows is None or not len(rows.positions) or (rows.weights is not None and not rows.weights.any()):
            return None
        model = replace(self.model, judged=rows, unreturned=None)
        return self.memo.get(("training", model.name), self.card_inputs, lambda: self.make_card(model))

    @property
    def measured_skill(self) -> Skill:
        return self.card.skill

    @property
    def skill(self) -> Contest:
        skill = self.measured_skill
        reason = "too_few" if round(skill.lead.rows, 6) < FEWEST_FOR_VERDICT else ""
        return Contest(self.NO_MODEL_CODE, skill.verdict, skill.lead.p_value, skill.lead.value > 0, reason=reason)

    @property
    def contests(self) -> list[Contest]:
        if (bill := self.bill) is None:
            return [self.skill]
        verdict = "unclear" if bill.saving < 0 else self.skill.verdict
        return [
            replace(self.skill, verdict=verdict, is_ahead=bill.saving > 0, gain=bill.saving, interval=bill.saving_range)
        ]

    def name_of(self, against: Against) -> str:
        return self.bill.alternative if self.bill else self.NO_MODEL

    @property
    def objection(self) -> str:
        too_few = self.decision.reasons[0] == "too_few"
        return f"we cannot tell from only {self.words.n_rows(self.unit_count)}" if too_few else ""

    @property
    def remedy(self) -> str:
        if self.verdict == "worse":
            return "Check that the predictions belong to this outcome."
        return f"Test it on more {self.words.all_rows}." if self.objection else super().remedy

    @property
    def unit_count(self) -> int:
        return self.card.unit_count

    @property
    def independent_count(self) -> int:
        sampling = self.card.sampling
        return self.unit_count if sampling.clusters is None else len(sampling.cluster_sizes)

    @property
    @abstractmethod
    def group_tests(self) -> GroupTests: ...

    @property
    def groups(self) -> Groups[GroupLoss]:
        named = None if self.options.get("segment") is None else applying.names(self.options["segment"])

        def rivals() -> list[GroupTests]:
            return [other.group_tests for other in self._of_each_model() if other.model is not self.model]

        def check() -> Groups[GroupLoss]:
            columns = columns_to_check(self.predictions, named, self.memo)
            return self.group_tests.check(columns, named is not None, rivals) if columns else Groups()

        return self.memo.get(("groups", self.model.name), (self.card, named), check)

    def rough_figure(self, value: float) -> str:
        return self.spell_loss(float(f"{value:.2g}"))

    @property
    def shown_groups(self) -> list[Group[GroupLoss]]:
        """The groups whose figures may be given."""

        def choose() -> set[tuple[str, str]]:
            loss, sampling = self.card.plain_loss, self.card.sampling
            is_a_count = self.card.rows.row_weights is None and np.isin(loss, (0, 1)).all()
            summed = np.ones(len(loss)) if is_a_count else loss * sampling.row_weights
            summed[np.isin(self.card.positions, self.model.rounded)] = 0  # they have nothing left to give away
            columns = {
                name: self.group_tests.members(name) for name in dict.fromkeys(each.column for each in self.groups)
            }
            return disclosure.shown_groups(columns, self.splits(), disclosure.amounts(summed), sampling.repeats)

        if not self.offered:
            return list(self.groups)
        shown = self.memo.get("shown groups", (self.groups, self.offered), choose)
        return [group for group in self.groups if (group.column, group.group) in shown]

    def splits(self) -> list[Ints]:
        """List the ways, besides groups, in which a report divides the units. Each gives every unit's part."""
        return []

    def _of_each_model(self) -> list[Self]:
        return [replace(self, model=model) for model in self.predictions.models]

    def every_model(self) -> list[Self]:
        return [other.at(other.chosen_position()) for other in self._of_each_model()]

    @property
    def comparisons(self) -> tuple[LossComparison, ...]:
        cards: list[LossScorecard] = [other.card for other in self._of_each_model()]
        return self.memo.get("comparisons", cards, lambda: compare_all(cards, compare_by_loss))

    @cached_property
    def challengers(self) -> dict[str, LossComparison]:
        """This model's comparisons, the one with the strongest other model first."""
        name = self.model.name
        by_lead = sorted(
            super().challengers.items(), key=lambda each: each[1].pair.lead * (-1) ** each[1].names.index(name)
        )
        return dict(by_lead)

    @property
    def other(self) -> Self:
        """The challenger's view, for its results only: this model's position may mean nothing on its slider."""
        return next(other for other in self._of_each_model() if other.model.name == self.challenger)

    def for_sharing(self) -> Self:
        if self.independent_count < self.FEWEST_TO_SHARE:
            fix = f"Test the model on {self.FEWEST_TO_SHARE} or more."
            raise disclosure.refusal(f"The file holds only {self.words.n_rows(self.independent_count)}", fix)
        if isinstance(weights := self.card.sampling.row_weights, np.ndarray):
            rule = disclosure.undominated(np.ones(len(weights)), weights, weights**2)
            disclosure.require_even([rule.times(self.card.sampling.repeats)])
        shared = replace(self, least_step=disclosure.FEWEST_ROWS, asked=self.position)
        offered = sorted(shared.shareable_stops()) if self.slider else [self.position]
        return replace(shared, offered=tuple(offered)).near(self.position)

    def near(self, position: float) -> Self:
        return self.at(self.offered[disclosure.nearest(np.array(self.offered), position)] if self.offered else position)

    @property
    def drawn_stops(self) -> Sequence[float]:
        """Where a chart has its points."""
        return self.offered or self.usual_stops()

    @abstractmethod
    def shareable_stops(self) -> Sequence[float]:
        """Positions whose figures, set against each other, single out no few units."""

    @abstractmethod
    def chosen_position(self) -> float: ...
    @abstractmethod
    def usual_position(self) -> float: ...
    @abstractmethod
    def usual_stops(self) -> Sequence[float]: ...
    @property
    @abstractmethod
    def spell_loss(self) -> NumberFormat: ...
    @abstractmethod
    def own_data(self) -> dict[str, Any]: ...
    @property
    @abstractmethod
    def in_a_nutshell(self) -> str:
        """The main result, to complete "the model beats guessing: …"."""

    @property
    def bill(self) -> Bill | None:
        """The cost with the model and without it, once costs are entered."""
        return None

    @property
    def suggested(self) -> Self:
        return self.near(self.usual_position())

    @property
    def made_from(self) -> object:
        moved_by_the_slider = ("top", "tolerance")
        return {name: value for name, value in self.options.items() if name not in moved_by_the_slider}, self.stops

    @property
    def answer(self) -> str:
        if self.verdict == "unclear":
            return f"We cannot tell whether the model is better than {self.NO_MODEL}."
        return f"The model is {self.verdict} than {self.NO_MODEL}."

    @property
    def footnote(self) -> str:
        weight = self.predictions.roles.weight
        return f"Figures are weighted by “{weight}”." if weight else ""

    @property
    def glossary(self) -> Mapping[str, Sequence[Idea[Any] | Measure[Any]]]:
        return {"The basics": self.IDEAS, "Measures": self.measures}

    def workbook(self, slides: Sequence[Slide]) -> Workbook:
        return Workbook(cost_summary(self), [*record_sheets(self), *super().workbook(slides).sheets])

    def model_data(self) -> dict[str, Any]:
        skill = self.card.skill
        return {
            **self.own_data(),
            "skill": skill.value,
            "skill_interval": skill.range and list(skill.range),
            "segments": [
                {"column": each.column, "group": each.group, "rows": each.summary.row_count, "loss": each.value}
                | {"elsewhere": each.elsewhere, "adjusted_p": each.adjusted_p, "status": each.status}
                | faults.fields(self, each)
                | ({} if self.offered else dict(each.figures))  # more totals, which a report's rules do not cover
                for each in self.shown_groups
            ],
            **faults.column_fields(self),
        }

    def pair_data(self, comparison: LossComparison) -> dict[str, Any]:
        return {"units": comparison.pair.units, "loss_difference": -comparison.pair.lead}
