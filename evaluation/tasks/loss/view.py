"""The part of a View that several classes, numbers and rankings share."""

import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from msgspec import structs

from ...arrays import Floats, Ints
from ...data import Model, Predictions, UsableRows
from ...data.screening import columns_to_check
from ...data.todays_method import WithToday, as_read, fits, other_roles, with_today
from ...document.folds import Folds
from ...document.measures import Idea, Measure
from ...document.section import Slide
from ...document.sheets import Workbook
from ...errors import InputError
from ...memo import Memo
from ...options import Options, applying
from ...options.approval import Approval, Loss
from ...stats import disclosure
from ...stats.comparison import are_many, compare_all, hubs_among
from ...stats.decision import Against, Contest, hardest, verdict_of
from ...stats.group_losses import GroupLoss
from ...stats.groups import Group, Groups
from ...stats.losses import FEWEST_FOR_VERDICT, Mean, total
from ...stats.ranges import Range
from ...text.numbers import NumberFormat, capital
from ..base import faults, today
from ..base.advice import as_lately
from ..base.task import JudgedTask
from ..base.tracker import PERIODS, Gauge, periods_among
from . import approving
from .changes import LossChanges, differences_of
from .costs import Bill, hindsight
from .folds import loss_folds
from .groups import GroupTests
from .over_time import LossHistory, LossTracker, gauges_of, history_of
from .scorecard import LossComparison, LossScorecard, compare_by_loss
from .sheets import cost_summary, record_sheets

C = TypeVar("C", bound=LossScorecard)
T = TypeVar("T")


def _candidate(predictions: Predictions, options: Options, memo: Memo) -> today.Candidate | None:
    unclaimed = replace(predictions, role_columns=other_roles(predictions))
    found = today.candidate(unclaimed, options, memo, partial(fits, predictions))
    if found is None or found.column == options.get("model"):
        return None

    def keeps_most_rows() -> bool:
        try:
            kept = with_today(predictions, found.column).models
        except InputError:
            return False
        rows = ((each.judged.row_count, predictions.model(each.name).judged.row_count) for each in kept)
        return all(2 * left >= before for left, before in rows)

    return found._replace(is_plain=found.is_plain and memo.get("today is usable", found, keeps_most_rows))


def _set_apart(predictions: Predictions, options: Options, memo: Memo) -> Predictions:
    """Take today's method, if it was given or is plain from its name, out of the models and the groups."""
    named, found = options.get("today"), _candidate(predictions, options, memo)
    column = predictions.table.find(named, "today") if named else found.column if found and found.is_plain else None
    if column is None:
        return predictions
    if column == options.get("model"):
        raise InputError(f"“{column}” is both the model and today's method.", "Choose another model.", setting="today")
    return memo.get("with today", (predictions, column), lambda: with_today(predictions, column))


@dataclass(frozen=True, eq=False, kw_only=True)
class LossView(JudgedTask, Generic[C]):
    """A view of a task in which each row or query has a loss."""

    # For sharing: the only positions that may be shown, and the one that the user chose.
    offered: tuple[float, ...] = ()
    asked: float | None = None
    beside: Self | None = None  # in a view of today's method, the model's own view

    NO_MODEL_CODE: ClassVar[Against]
    TODAY: ClassVar[str]  # completes "the model beats …"
    LOSS_NAME: ClassVar[str]  # heads a column of `spell_loss`
    GAP_COUNTS: ClassVar[str] = "Counting how much better each time, the gap"  # begins a sentence about two models
    FEWEST_TO_SHARE: ClassVar[int] = FEWEST_FOR_VERDICT
    DEFAULT_WORDS: ClassVar[Mapping[str, str]] = {}
    IDEAS: ClassVar[Sequence[Idea[Any]]] = ()

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        predictions = _set_apart(as_read(predictions), options, memo)
        model = predictions.model(options.get("model"))
        words = applying.words(options)
        usual: dict[str, Any] = {field: word for field, word in cls.DEFAULT_WORDS.items() if not getattr(words, field)}
        words = replace(words, **usual)
        view = cls(predictions=predictions, options=options, memo=memo, words=words, model=model)
        view.validate()
        return view.at(view.chosen_position())

    def validate(self) -> None:
        """Raise now any InputError that the options would raise later."""
        _ = [(other.card, other.todays and other.todays.card) for other in self._of_each_model()], self.groups

    @abstractmethod
    def make_card(self, model: Model) -> C: ...

    @property
    def card_inputs(self) -> object:
        """The options that `make_card` depends on."""
        return None

    @cached_property
    def card(self) -> C:
        made_from = self.model, self.card_inputs
        return self.memo.get(("card", self.slot), made_from, lambda: self.make_card(self.model))

    @property
    def slot(self) -> object:
        """Where the memo keeps this model's results."""
        return ("today", self.beside.slot) if self.beside else self.model.name

    @property
    def training_card(self) -> C | None:
        rows = self.model.training
        if rows is None or not len(rows.positions) or (rows.weights is not None and not rows.weights.any()):
            return None
        model = replace(self.model, judged=rows, unreturned=None)
        return self.memo.get(("training", model.name), self.card_inputs, lambda: self.make_card(model))

    # Today's method

    def could_be_today(self, column: str) -> bool:
        return fits(as_read(self.predictions), column)

    @property
    def today_candidate(self) -> today.Candidate | None:
        return _candidate(as_read(self.predictions), self.options, self.memo)

    @property
    def today_column(self) -> str | None:
        return self.predictions.today if isinstance(self.predictions, WithToday) else None

    def todays_rows(self, values: Floats) -> UsableRows:
        rows = self.model.judged
        return replace(rows, predicted=values[rows.positions], chances=None, confidence=None)

    @cached_property
    def todays(self) -> Self | None:
        """Today's method as if it were a model, on the same units and in the same order."""
        given = self.predictions
        if not isinstance(given, WithToday):
            return None

        def make() -> Model:
            return replace(self.model, name=given.today, judged=self.todays_rows(given.todays_values), training=None)

        return replace(self, model=self.memo.get(("todays", self.slot), given, make), beside=self)

    # The decision

    @property
    def has_costs(self) -> bool:
        return False

    @property
    def missing_cost(self) -> str:
        """The price that the costs given so far wait for, if any."""
        return ""

    @property
    def judged_by(self) -> object:
        """What the losses depend on, besides the slider."""
        return self.card, self.predictions

    def remembered(self, what: object, make: Callable[[], T]) -> T:
        return self.memo.get((what, self.slot), self.judged_by, make)

    @property
    def own_losses(self) -> Floats:
        """What each unit is judged on, if the model decides them all: its cost, once there are costs."""
        return self.card.loss

    def plan_losses(self, against: Against) -> Floats:
        """The same for a plan with no model."""
        return self.card.baseline_loss

    def losses_of(self, against: Against) -> Floats:
        return self.todays.own_losses if against == "today" and self.todays else self.plan_losses(against)

    @property
    def best_plan(self) -> Against:
        return self.NO_MODEL_CODE

    @property
    def ways(self) -> list[Against]:
        """The ways of working without the model that it must beat. The gain is counted over the first."""
        return ["today", self.best_plan] if self.today_column else [self.best_plan]

    @property
    def shown_ways(self) -> list[Against]:
        return list(dict.fromkeys([self.ways[0], self.decision.against]))

    def plain_lead(self, against: Against) -> Mean:
        if against == self.NO_MODEL_CODE and not self.has_costs:
            return self.card.skill.lead
        return self.remembered(("lead", against), lambda: self.card.lead(self.own_losses, self.losses_of(against)))

    def lead_over(self, against: Against) -> Mean:
        """How much less a unit's loss is with the model, as it is to be used."""
        return self.plain_lead(against)

    def _tested(self, against: Against, lead: Mean) -> Contest:
        reason = "too_few" if lead.is_too_few else ""
        p_value = 1.0 if self.card.skill.value is None else lead.p_value  # with one outcome there is nothing to predict
        return Contest(against, verdict_of(lead.value, p_value), p_value, lead.value > 0, reason=reason)

    @property
    def skill(self) -> Contest:
        """With costs this too is judged on them, since a model that is built for them gives up accuracy on purpose."""
        return self._tested(self.NO_MODEL_CODE, self.plain_lead(self.NO_MODEL_CODE))

    def contest(self, against: Against) -> Contest:
        contest = self._tested(against, self.lead_over(against))
        bill = self.bill_against(against) if self.has_costs else None
        return replace(contest, gain=bill.saving, interval=bill.saving_range) if bill else contest

    @property
    def contests(self) -> list[Contest]:
        return list(map(self.contest, self.ways))

    @property
    def cost(self) -> float:
        return self.remembered("cost", lambda: total(self.own_losses, self.card.weights))

    def cost_of(self, against: Against) -> float:
        return self.remembered(("cost", against), lambda: total(self.losses_of(against), self.card.weights))

    def bill_against(self, against: Against) -> Bill:
        lead, without, size = self.lead_over(against), self.cost_of(against), self.card.total
        bounds = None if lead.is_too_few else lead.range()
        scaled = bounds and Range(bounds.low * size, bounds.high * size)
        is_the_files = math.isclose(self.cost + lead.value * size, without, rel_tol=1e-7, abs_tol=1e-7 * self.cost)
        return Bill(self.cost, without, self.name_of(against), scaled, None if is_the_files else lead.value * size)

    @property
    def bill(self) -> Bill | None:
        """The cost with the model and with the alternative that decides, once costs are entered."""
        bill, contest = self.bill_against(self.decision.against) if self.has_costs else None, self.decision.contest
        if bill is None or not contest.is_recent:
            return bill
        return replace(bill, saving_range=contest.interval, cross_fitted=contest.gain, condition=as_lately(self))

    @property
    def outcome_sizes(self) -> Floats | None:
        """The size of what each unit predicts, where a loss grows with it."""
        return np.abs(self.card.rows.actual) if self.task == "regression" else None

    @property
    def history(self) -> LossHistory | None:
        def make() -> LossHistory | None:
            return history_of(self.predictions, self.card, *self._followed, self._reference)

        made_from = self.judged_by, self.earlier_approval
        return self.memo.get(("history", self.slot), made_from, make) if self.model.timeline else None

    @property
    def _followed(self) -> tuple[Floats | None, Floats, Floats | None]:
        """Each unit's cost if there are costs, its loss with no model, and the size of what it predicts."""
        return self.own_losses if self.has_costs else None, self.plan_losses(self.NO_MODEL_CODE), self.outcome_sizes

    @property
    def _reference(self) -> approving.LossReference | None:
        return approving.reference_of(self.earlier_approval, self.price_list if self.has_costs else None)

    @property
    def _gauges(self) -> list[Gauge]:
        return gauges_of(self.task, self.words, self.LOSS_NAME, self.spell_loss, self.has_costs and not self.offered)

    @cached_property
    def changes(self) -> LossChanges | None:
        approval, reference = self.earlier_approval, self._reference
        if approval is None or reference is None:
            return None
        own = self.memo.get(
            ("changes", self.slot),
            (self.judged_by, approval),
            lambda: differences_of(self.predictions, self.card, *self._followed, reference),
        )
        return LossChanges(approval, own, self.tracker.track if self.tracker else None, self._gauges)

    @cached_property
    def tracker(self) -> LossTracker | None:
        if (history := self.history) is None:
            return None
        shown = periods_among(self._shown_parts) if self.offered else None
        return LossTracker(history, shown, self._gauges, partial(self._recent_contest, history))

    def _recent_contest(self, history: LossHistory) -> Contest:
        def contest(against: Against) -> Contest:
            among, size = np.isin(history.codes, history.track.current), self.card.total
            lead = self.card.lead(self.compared_losses[0], self.losses_of(against), among)
            tested, bounds = self._tested(against, lead), lead.range()
            money = {"gain": lead.value * size, "interval": bounds and Range(bounds.low * size, bounds.high * size)}
            return replace(tested, **money) if self.has_costs else tested  # type: ignore[arg-type]

        made_from = self.judged_by, self.compared_at
        return self.memo.get(("recent", self.slot), made_from, lambda: hardest(list(map(contest, self.ways))))

    # The approval

    @property
    def shared_classes(self) -> tuple[str, ...] | None:
        """Several classes: those whose rows a report may count."""
        return None

    @cached_property
    def is_approved_file(self) -> bool:
        approval = self.approval
        if approval is None or approval.rows != self.model.judged.row_count:
            return False

        def is_same() -> bool:
            return approval.fingerprint == approving.fingerprint_of(self.predictions, self.card, approval)

        return self.memo.get(("is approved file", self.slot), (self.card, approval), is_same)

    def _loss_to_store(self, key: str) -> Loss:
        """After a decline, that of the periods since, if a report may show them."""
        tracker, losses = self.tracker, self.own_losses if key == "cost" else self.card.plain_loss
        if tracker and tracker.track.current and all(map(tracker.may_show, tracker.track.current)):
            first, *rest = (tracker.history.totals[key][code] for code in tracker.track.current)
            return approving.loss_of(sum(rest, first))
        return approving.loss_of(approving.totals_of(self.predictions, self.card, losses, self.outcome_sizes))

    def with_totals(self, approval: Approval) -> Approval:
        with suppress(InputError):  # too few rows to hide any
            shared = self.for_sharing()
            classes, cost = shared.shared_classes, shared._loss_to_store("cost") if self.has_costs else None
            approval = structs.replace(
                approval,
                bands=approving.prediction_bands(self.predictions, self.card, classes),
                classes=classes or (),
                loss=shared._loss_to_store("loss"),
                cost=cost and structs.replace(cost, prices=self.price_list),
            )
        return structs.replace(approval, fingerprint=approving.fingerprint_of(self.predictions, self.card, approval))

    def plan_name(self, against: Against) -> str:
        return self.NO_MODEL

    def name_of(self, against: Against) -> str:
        return self.TODAY if against == "today" else self.plan_name(against)

    def heading_of(self, against: Against) -> str:
        return capital(self.name_of(against))

    @property
    def cheapest_plan(self) -> tuple[str, float]:
        """Name the cheapest thing to do with no model, apart from carrying on as today, and give its cost."""
        return self.name_of(self.best_plan), self.cost_of(self.best_plan)

    @property
    def change(self) -> str:
        """Say how to use the model instead, if that would turn the advice or clearly cut the cost."""
        return ""

    @property
    def if_misjudged(self) -> str:
        """Name an assumption that could be all that stands between the model and the advice to use it."""
        return ""

    @property
    def refused(self) -> str:
        return "Don't use the model this way" if self.change else super().refused

    @property
    @abstractmethod
    def trial(self) -> str: ...

    @property
    def objection(self) -> str:
        if self.decision.reasons[0] != "too_few":
            return ""
        if self.is_clustered:
            return f"we cannot tell from what is in effect only {self.n_clusters(self.card.skill.loss.rows)}"
        return f"we cannot tell from only {self.words.n_rows(self.unit_count)}"

    @property
    def remedy(self) -> str:
        if self.has_costs and self.card.skill.verdict == "better" and self.decision.against != "today":
            return "It does predict the outcome, so check the costs, or have it trained on them."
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
            columns = [
                each for each in columns_to_check(self.predictions, named, self.memo) if each != self.today_column
            ]
            return self.group_tests.check(columns, named is not None, rivals) if columns else Groups()

        return self.memo.get(("groups", self.model.name), (self.judged_by, named), check)

    def measure_folds(self) -> Folds | None:
        return loss_folds(self)

    def rough_figure(self, value: float) -> str:
        return self.spell_loss(float(f"{value:.2g}"))

    @property
    def shown_groups(self) -> list[Group[GroupLoss]]:
        """The groups whose figures may be given."""
        return [each for each in self.groups if not self.offered or (each.column, each.group) in self._shown_parts]

    @property
    def _shown_parts(self) -> set[tuple[str, str]]:
        """For a report, the groups and the periods that have figures."""

        def choose() -> set[tuple[str, str]]:
            loss, sampling = self.card.plain_loss, self.card.sampling
            is_a_count = self.card.rows.row_weights is None and np.isin(loss, (0, 1)).all()
            summed = np.ones(len(loss)) if is_a_count else loss * sampling.row_weights
            summed[np.isin(self.card.positions, self.model.rounded)] = 0  # they have nothing left to give away
            columns = {
                name: self.group_tests.members(name) for name in dict.fromkeys(each.column for each in self.groups)
            }
            columns = ({PERIODS: self.history.members} if self.history else {}) | columns
            return disclosure.shown_groups(
                columns, self.splits(), disclosure.amounts(summed), sampling.repeats, sampling.clusters
            )

        return self.memo.get(("shown groups", self.slot), (self.groups, self.judged_by, self.offered), choose)

    def splits(self) -> list[Ints]:
        """List the ways, besides groups, in which a report divides the units. Each gives every unit's part."""
        return []

    def _of_each_model(self) -> list[Self]:
        return [replace(self, model=model) for model in self.predictions.models]

    def every_model(self) -> list[Self]:
        return [other.at(other.chosen_position()) for other in self._of_each_model()]

    @property
    def compared_losses(self) -> tuple[Floats, Floats]:
        """Each unit's loss as models are tested on it, and as it is shown."""
        return self.own_losses, self.own_losses if self.has_costs else self.card.plain_loss

    @property
    def compared_at(self) -> object:
        """What of the slider's position those depend on."""
        return None

    @property
    def comparisons(self) -> tuple[LossComparison, ...]:
        views = self.every_model() if len(self.predictions.models) > 1 else []

        def compare() -> tuple[LossComparison, ...]:
            losses: dict[LossScorecard, tuple[Floats, Floats]] = {each.card: each.compared_losses for each in views}
            hubs = hubs_among(list(losses), self.card, lambda card: -card.mean(losses[card][0]).value)
            return compare_all(list(losses), partial(compare_by_loss, losses=losses), hubs)

        given = [(each.judged_by, each.compared_at) for each in views]
        return self.memo.get("comparisons", (given, are_many(views) and self.model.name), compare)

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
        for other in filter(None, [self.todays, *self._of_each_model()]):
            if disclosure.are_few(self._rows_unlike(other.card)):
                cause = f"“{other.model.name}” differs from the model on under {disclosure.FEWEST_ROWS} rows"
                raise disclosure.refusal(cause, "Leave it out: so few cannot tell the two apart.")
        shared = replace(self, least_step=disclosure.FEWEST_ROWS, asked=self.position)
        offered = sorted(shared.shareable_stops()) if self.slider else [self.position]
        return replace(shared, offered=tuple(offered)).near(self.position)

    def _rows_unlike(self, other: C) -> int:
        """Count the rows that another method predicts differently, or give 0 if its rows are not the model's."""
        own, theirs = self.card.rows, other.rows
        if len(own.actual) != len(theirs.actual) or (own.actual != theirs.actual).any():
            return 0
        return own.only(own.predicted != theirs.predicted).row_count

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
    def task_data(self) -> dict[str, Any]: ...
    @property
    @abstractmethod
    def in_a_nutshell(self) -> str:
        """The main result, to complete "the model beats guessing: …"."""

    @property
    @abstractmethod
    def own_result(self) -> str:
        """The same, without today's figure beside it."""

    @property
    def suggested(self) -> Self:
        return self.near(self.usual_position())

    @property
    def made_from(self) -> object:
        moved_by_the_slider = ("top", "tolerance")
        return {name: value for name, value in self.options.items() if name not in moved_by_the_slider}, self.stops

    @property
    def answer(self) -> str:
        return self.verdict_against(self.name_of(self.NO_MODEL_CODE))

    def verdict_against(self, other: str) -> str:
        if self.verdict == "unclear":
            return f"We cannot tell whether the model is better than {other}."
        return f"The model is {self.verdict} than {other}."

    @property
    def footnote(self) -> str:
        weight = self.predictions.roles.weight
        return f"Figures are weighted by {self.words.names.quoted(weight)}." if weight else ""

    @property
    def glossary(self) -> Mapping[str, Sequence[Idea[Any] | Measure[Any]]]:
        return {"The basics": self.IDEAS, "Measures": self.measures}

    def workbook(self, slides: Sequence[Slide]) -> Workbook:
        return Workbook(
            cost_summary(self, hindsight(self.bill, self.words)),
            [*record_sheets(self), *super().workbook(slides).sheets],
        )

    def _today_data(self) -> dict[str, Any] | None:
        if (todays := self.todays) is None:
            return None
        contest = self._among_the_models(lambda view: view.contest("today"))
        return {
            "column": self.today_column,
            "verdict": contest.verdict,
            "p_value": contest.p_value,
            "metrics": {each.key: each.compute(todays) for each in self.measures},
            "cost": self.cost_of("today") if self.has_costs else None,
            "gain": contest.gain,
            "interval": contest.interval and list(contest.interval),
        }

    def model_data(self) -> dict[str, Any]:
        skill = self.card.skill
        return {
            **self.task_data(),
            "value": {"cost": self.cost, "no_model": self.cost_of(self.NO_MODEL_CODE)} if self.has_costs else None,
            "today": self._today_data(),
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
