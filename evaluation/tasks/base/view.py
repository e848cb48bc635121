"""What every task supplies about a model that was judged by its outcomes."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from ...data import Model
from ...data.folds import fold_columns
from ...document.folds import Folds
from ...options.approval import Approval, ListRule, RankedBy, approval_in
from ...stats.comparison import Comparison
from ...stats.decision import MOST_TIMES_THE_ROWS, Against, Contest, Decision, Verdict, hardest
from ...stats.groups import Group, Groups, weakest_first
from ...text.numbers import count, estimate, rough_count
from . import today
from .approved import misfit
from .changes import Acting, Changes
from .report_view import NumberBox, ReportView, Slider, Stop
from .tracker import Tracker

__all__ = ["NumberBox", "Slider", "Stop", "View"]

ACTED_ON = "acted_on"  # a reason for a hold
AS_APPROVED = "as_approved"  # a reason for use
_UNSOUND = ("only_training_rows", "suspiciously_perfect")  # findings that put a model on hold


@dataclass(frozen=True, eq=False, kw_only=True)
class View(ReportView):
    """One model with its slider at one position, for one audience.

    A task's view.py adds its figures, which its sentences and charts read. Its task.py puts those together.
    """

    model: Model

    NO_MODEL: ClassVar[str]  # completes "the model beats …"
    OUTPUT: ClassVar[str] = "predictions"  # what the model gives
    MAKES_A_LIST: ClassVar[bool] = False  # whether its results are those of a list, cut off at the slider

    @abstractmethod
    def for_sharing(self) -> Self: ...

    # The decision

    @property
    @abstractmethod
    def skill(self) -> Contest:
        """Whether the model predicts better than `NO_MODEL`, whatever the costs."""

    @property
    @abstractmethod
    def contests(self) -> Sequence[Contest]:
        """What the model must win in order to be used, with today's method first."""

    @abstractmethod
    def name_of(self, against: Against) -> str:
        """Complete "the model beats …"."""

    def _among_the_models(self, contest_of: Callable[[Self], Contest]) -> Contest:
        own, models = contest_of(self), len(self.predictions.models)
        if models == 1 or own.verdict == "unclear" or own.p_value * models < 0.05:
            return own  # the others cannot change it
        return own.among([contest_of(each).p_value for each in self.every_model() if each.model is not self.model])

    @cached_property
    def verdict(self) -> Verdict:
        return self._among_the_models(lambda view: view.skill).verdict

    @cached_property
    def decision(self) -> Decision:
        seen = {finding.code for finding in self.predictions.findings}
        seen |= {check.code for check in self.CHECKS if check.code in _UNSOUND and check.run(self)[0] == "failed"}
        contest = self._among_the_models(lambda view: hardest(view.contests))
        if self.tracker:
            contest, has_declined = self.tracker.as_of_now(contest)
        else:
            has_declined = self.changes is not None and self.changes.status == "worse"
        if self.acting:  # the cases that are left understate the gain, so they can speak for the list but not against
            unsure = Contest(contest.against, "unclear", 1.0, False, reason=ACTED_ON)
            contest, has_declined = contest if contest.verdict == "better" else unsure, False
        elif not has_declined and self._approval_stands(contest):
            contest = replace(contest, verdict="better", reason=AS_APPROVED)
        return Decision(contest, (*["recent_decline"] * has_declined, *(code for code in _UNSOUND if code in seen)))

    def _approval_stands(self, contest: Contest) -> bool:
        """A month is often too small to show a gain afresh. While it agrees, the approved file is the evidence."""
        if contest.verdict != "unclear" or contest.reason not in ("", "too_few") or self.changes is None:
            return False
        approval = self.changes.approval
        is_earned = approval.advice == "use" and approval.is_advised and AS_APPROVED not in approval.reasons
        unbeaten = {each.against for each in (contest, *self.contests) if each.verdict != "better"}
        is_new_rival = bool(unbeaten & {"today", "naive"} - {approval.against})
        is_same_question = approval.prices == ("" if contest.gain is None else self.price_list) and not is_new_rival
        agrees = all(each.is_ahead for each in self.contests) and not self.changes.has_fewer_cases
        return is_earned and is_same_question and agrees

    @property
    def price_list(self) -> str:
        """The prices, as text that is equal where two files' money can be compared."""
        return ""

    @cached_property
    def tracker(self) -> Tracker | None:
        """The model's periods, if its rows are dated and span several."""
        return None

    @cached_property
    def changes(self) -> Changes | None:
        """This file against the approved one, if the settings hold that one's totals."""
        return None

    @property
    def acting(self) -> Acting | None:
        return self.changes.acting if self.changes else None

    @property
    def has_review(self) -> bool:
        return self.tracker is not None or self.changes is not None

    @property
    def alternative(self) -> str:
        return self.name_of(self.decision.against)

    @property
    def is_slight(self) -> bool:
        """Whether a hold's own range shows that any gain would be small, so that there is nothing to wait for."""
        return False

    @property
    def is_too_slight_to_test(self) -> bool:
        """Whether the model's lead could be shown only by a test many times the size of the file."""
        contest = self.decision.contest
        return self.decision.reasons[0] == "could_be_luck" and contest.is_ahead and not contest.times_the_rows

    @property
    def is_about_the_cut_off(self) -> bool:
        """Whether the model is in use already, and all that is in doubt is a move from today's cut-off."""
        return False

    def decision_on(self, name: str) -> Decision:
        """Give the decision on one of the file's models, used as suggested."""

        def decide() -> Decision:
            return next(each for each in self.every_model() if each.model.name == name).suggested.decision

        return self.memo.get(("decision", name), self.options, decide)

    @cached_property
    def better_model(self) -> str | None:
        """Another model that beats this one beyond luck, is ready to use, and gains no less. Of several, the best."""
        if len(self.predictions.models) == 1:
            return None

        def is_better(name: str) -> bool:
            other, own = self.decision_on(name), self.decision_on(self.model.name)
            gains_less = other.against == own.against and (other.contest.gain or 0) < (own.contest.gain or 0)
            return other.is_use and not (own.is_use and gains_less)

        winners = [name for name, each in self.challengers.items() if each.winner == name and is_better(name)]
        return max(winners, key=[each.winner for each in self.comparisons].count, default=None)

    def could_be_today(self, column: str) -> bool:
        """Whether a column's values are of the kind that today's method would give."""
        return False

    @property
    def today_candidate(self) -> today.Candidate | None:
        return today.candidate(self.predictions, self.options, self.memo, self.could_be_today)

    @property
    def today_column(self) -> str | None:
        return today.column(self.predictions, self.options, self.memo, self.could_be_today)

    # The approval

    @property
    def order(self) -> RankedBy:
        return RankedBy(self.task, self.model.name)

    @cached_property
    def approval(self) -> Approval | None:
        """The approval in the settings, if it is for this model as it is ranked here."""
        given = approval_in(self.options)
        return None if given is None or misfit(given.order, self.order) else given

    @property
    @abstractmethod
    def is_approved_file(self) -> bool:
        """Whether these are the very rows that were approved."""

    @property
    def earlier_approval(self) -> Approval | None:
        """The approval, if it was given on another file."""
        return None if self.approval is None or self.is_approved_file else self.approval

    @property
    def rule_on_screen(self) -> ListRule | None:
        return None

    @abstractmethod
    def with_totals(self, approval: Approval) -> Approval:
        """Add this file's totals, as far as a report could show them."""

    @property
    def is_proposed(self) -> bool:
        """Whether the slider is on the list that the advice is about."""
        return True

    @property
    def keeps_approval(self) -> bool:
        """Saving again must not move what later files are compared with, unless the user has changed the rule."""
        return self.earlier_approval is not None and self.earlier_approval.rule == self.rule_on_screen

    def approve(self) -> Approval:
        """Give the approval of what is on screen."""
        if self.approval is not None and self.keeps_approval:
            return self.approval
        decision, rows = self.decision, self.model.judged.row_count
        is_advised = self.is_proposed or not decision.is_use
        advised = decision.advice, decision.reasons, rows, "", self.rule_on_screen, is_advised, decision.against
        bare = Approval(self.order, *advised)
        return self.with_totals(bare)

    # Results

    @property
    @abstractmethod
    def groups(self) -> Groups[Any]: ...
    @property
    @abstractmethod
    def comparisons(self) -> Sequence[Comparison[Any, Any]]: ...
    @abstractmethod
    def every_model(self) -> Sequence[Self]: ...

    @abstractmethod
    def measure_folds(self) -> Folds | None: ...

    @cached_property
    def folds(self) -> Folds | None:
        """The folds of cross-validation, if the file names them. An export has none: its rules do not cover them."""
        return self.measure_folds() if self.least_step == 1 and fold_columns(self.predictions) else None

    @property
    def independent_count(self) -> int:
        """How many independent things were judged: rows, or else clusters of them."""
        return self.model.judged.unit_count

    @property
    def is_clustered(self) -> bool:
        return bool(self.predictions.roles.cluster) and self.independent_count < self.unit_count

    def n_clusters(self, number: float, spell: Callable[[float], str] = count) -> str:
        """Words such as "12 different values of “customer_id”"."""
        values = "value" if round(number) == 1 else "different values"
        return f"{spell(round(number))} {values} of {self.words.names.quoted(self.predictions.roles.cluster)}"

    @property
    def weaker_groups(self) -> list[Group[Any]]:
        return weakest_first(self.groups)

    @property
    def shown_groups(self) -> Sequence[Group[Any]]:
        """The groups whose figures may be given."""
        return self.groups.tested

    def rough_figure(self, value: float) -> str:
        """Spell a loss or a prediction, to two figures."""
        return estimate(value)

    @property
    def picked_groups(self) -> list[Group[Any]]:
        """The groups of the column that was picked, or else of the one with the weakest."""
        checked = [*(group.column for group in self.groups), *self.groups.from_outcome]
        wanted = (self.screen.picked.get("groups"), *(group.column for group in self.weaker_groups), *checked)
        column = next((name for name in wanted if name in checked), None)
        return [group for group in self.groups if group.column == column]

    @property
    def challengers(self) -> dict[str, Comparison[Any, Any]]:
        """This model's comparisons, by the other model's name."""
        own = [each for each in self.comparisons if self.model.name in each.names]
        return {name: each for each in own for name in each.names if name != self.model.name}

    @property
    def challenger(self) -> str | None:
        """The other model that was picked, or else the first."""
        names, picked = self.challengers, self.screen.picked.get("challenger")
        return picked if picked in names else next(iter(names), None)

    @property
    def comparison(self) -> Comparison[Any, Any]:
        """The comparison with the challenger, if there is one."""
        return self.challengers[self.challenger or ""]

    # Words

    @property
    def todays_name(self) -> str:
        """What the task calls today's method, before it is known how that is given."""
        return self.name_of("today")

    @property
    def refused(self) -> str:
        """The start of a headline that advises against."""
        return "Don't use this model"

    @property
    def objection(self) -> str:
        """Why not to use the model, where the decision's reason is one of the task's own."""
        return ""

    @property
    def remedy(self) -> str:
        """What to try when the model is not ahead."""
        if self.decision.advice == "reject":
            return "The model needs better inputs before it is judged again."
        if self.is_too_slight_to_test:
            more = f"over {MOST_TIMES_THE_ROWS} times as many {self.words.all_rows}"
            return f"So slight a lead would take {more} to confirm. Better inputs are likelier to help."
        return f"Test it on more {self.words.all_rows}. If that shows no more, the model needs better inputs."

    def larger_test(self, times: float) -> str:
        """Give the size of a test that is so many times as large, such as "4,000 customers"."""
        if self.is_clustered:
            return self.n_clusters(self.independent_count * times, rough_count)
        return f"{rough_count(self.unit_count * times)} {self.words.all_rows}"

    @property
    def unit_count(self) -> int:
        """How many rows, or queries, were judged."""
        return self.model.judged.row_count

    @property
    def scarce(self) -> str:
        """What a group can have too few of."""
        return self.words.all_rows

    @property
    def outdoes(self) -> str:
        """The verb in "one model … than another"."""
        return "does better"

    # JSON

    @abstractmethod
    def model_data(self) -> dict[str, Any]:
        """Give the task's own fields of a model."""

    @abstractmethod
    def pair_data(self, comparison: Comparison[Any, Any]) -> dict[str, Any]:
        """Give the task's own fields of a comparison."""
