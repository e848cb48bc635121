"""One reading of a visitor's file: what was asked for, and how far it got."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, cast

from ..data import Predictions
from ..errors import InputError
from ..features.dataset.dataset import NO_SCORE
from ..memo import Memo
from ..options import Options, applying, saved
from ..roles import Reason, Roles
from ..tables import FileOptions, Table
from ..tables.second_file import SECOND_OPTIONS, SecondOptions
from ..tasks import open_view, presentation_of
from ..tasks.base.report_view import ReportView
from .carrying import changed
from .samples import Source

COSTS = ("action_cost", "case_value", "changed_share")


@dataclass(frozen=True)
class Request:
    source: Source
    options: FileOptions = field(default_factory=FileOptions)
    roles: Roles = field(default_factory=Roles)
    truth: Source | None = None
    second: SecondOptions = field(default_factory=SecondOptions)
    approved: Options | None = None  # for new scores: the saved rule and money, without which they have no report

    def with_roles(self, **roles: Any) -> "Request":
        return replace(self, roles=replace(self.roles, **roles))

    def read_with(self, options: Options) -> "Request":
        """The same files, read as saved settings say."""
        read = applying.file_options(options), applying.roles(options)
        return Request(self.source, *read, self.truth, applying.second_options(options))


@dataclass(frozen=True, eq=False)
class Attempt:
    """How far a request got: a table with no predictions is a plain data set."""

    request: Request
    table: Table | None = None
    truth: Table | None = None
    predictions: Predictions | None = None
    error: InputError | None = None
    memo: Memo = field(default_factory=Memo)

    @property
    def subject(self) -> tuple[str | None, ...]:
        """The outcome that words and money describe: "bought" must not stay when "no" becomes the one of interest."""
        return self.request.source.name, self.roles.task, self.roles.actual, self.roles.positive

    @property
    def whole_table(self) -> Table | None:
        """The table, with the outcomes joined on, if they came in a second file."""
        return self.predictions.table.as_written if self.predictions else self.table

    @property
    def roles(self) -> Roles:
        """The roles as they were settled, or else as they were asked for."""
        return self.predictions.roles if self.predictions else self.request.roles

    @property
    def columns(self) -> tuple[str, ...]:
        return self.whole_table.columns if self.whole_table else ()

    @property
    def is_said_to_be_plain(self) -> bool:
        return self.request.roles.score == NO_SCORE

    @property
    def blames_second_file(self) -> bool:
        if self.error is None or self.request.truth is None or self.table is None:
            return False
        return self.truth is None or self.error.setting in SECOND_OPTIONS

    @property
    def guesses(self) -> list[Reason]:
        return [reason for reason in self.predictions.reasons if reason.basis == "guessed"] if self.predictions else []

    def in_force(self, answers: Options) -> Options:
        if self.predictions and self.predictions.lacks == "outcome":
            answers = changed(self.request.approved or {}, answers)
        return _in_force(answers, is_trial=bool(self.predictions and self.predictions.arms))

    def view(self, answers: Options) -> ReportView:
        predictions, options = self.predictions, self.in_force(answers)
        assert predictions is not None
        return self.memo.get("view", options, lambda: open_view(predictions, options, self.memo))

    def settings_file(self, answers: Options) -> bytes:
        assert self.predictions is not None
        view = self.view(answers)
        options = {
            **self.in_force(answers),
            **asdict(self.request.options),
            "logo": presentation_of(view, answers).logo,
        }
        if self.request.truth:
            options |= {name: value for name, value in asdict(self.request.second).items() if value != ()}
        return saved.dump(cast(Options, options | view.to_save()), self.predictions)


def _in_force(answers: Options, is_trial: bool) -> Options:
    """Money waits until its questions are all answered, since no figure is ever assumed."""
    payoff = answers.get("payoff")
    waiting: tuple[str, ...] = ()
    if payoff is not None:
        is_blank = isinstance(payoff, dict) and not any(payoff.values())
        waiting = (*COSTS, "measured_share", "incentive", "budget", *(("payoff", "fixed_cost") if is_blank else ()))
    elif any(name not in answers for name in COSTS[: 2 if is_trial or "measured_share" in answers else 3]):
        waiting = (*COSTS, "incentive", "budget", "fixed_cost")
    in_force = {name: value for name, value in answers.items() if name not in waiting}
    amounts = payoff.values() if isinstance(payoff, dict) else [in_force.get("case_value")]
    if not any(isinstance(amount, str) for amount in amounts):
        in_force.pop("rank_by", None)
    return cast(Options, in_force)
