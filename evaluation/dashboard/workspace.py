"""Everything one visitor has loaded and chosen. It has no Streamlit in it, so its rules can be tested directly."""

from collections.abc import Mapping
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from typing import Any, cast

from ..analysis.results import Memo
from ..engines import predictions_in, table_of
from ..errors import InputError
from ..options import Options, applying, saved
from ..reading import FileOptions, Predictions, Roles, Table
from ..reports.story.presentation import Presentation
from ..reports.view import View
from ..tasks import open_view, presentation_of
from ..tasks.yes_no.view import YesNo
from .samples import Sample, Source

_COSTS = ("action_cost", "case_value", "changed_share")
_DRESS = ("author", "logo", "accent")  # the analyst's own, whatever the file or the outcome
_ABOUT_THE_FILE = ("model", "rows", "currency")


@dataclass(frozen=True)
class Request:
    source: Source
    options: FileOptions = field(default_factory=FileOptions)
    roles: Roles = field(default_factory=Roles)
    truth: Source | None = None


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
        """Words and money describe one outcome: "bought" must not stay on when "no" becomes the one of interest."""
        assert self.predictions is not None
        roles = self.predictions.roles
        return self.request.source.name, self.predictions.task, roles.actual, roles.positive

    @property
    def whole_table(self) -> Table | None:
        """With the outcomes joined on, if they came in a second file."""
        return self.predictions.table if self.predictions else self.table

    @property
    def columns(self) -> tuple[str, ...]:
        return self.whole_table.columns if self.whole_table else ()

    def view(self, answers: Options) -> View:
        predictions, options = self.predictions, _in_force(answers)
        assert predictions is not None
        return self.memo.get("view", options, lambda: open_view(predictions, options, self.memo))


def _in_force(answers: Options) -> Options:
    """Money waits until its questions are all answered, since no figure is ever assumed."""
    payoff = answers.get("payoff")
    waiting: tuple[str, ...] = ()
    if payoff is not None:
        is_blank = isinstance(payoff, dict) and not any(payoff.values())
        waiting = (*_COSTS, "budget", *(("payoff", "fixed_cost") if is_blank else ()))
    elif any(name not in answers for name in _COSTS):
        waiting = (*_COSTS, "budget", "fixed_cost")
    return cast(Options, {name: value for name, value in answers.items() if name not in waiting})


class Workspace:
    def __init__(self) -> None:
        self.answered = 0  # the serial number of the live control's last request
        self.forget()

    def forget(self) -> None:
        self.loaded: Attempt | None = None
        self.refused: Attempt | None = None
        self.analyst_view = False
        self.saved: Options | None = None  # from a settings file; applied to each file that is loaded
        self.misfit: InputError | None = None  # why those were not applied
        self.problem: InputError | None = None  # why the last change was not made
        self.notice = ""  # why the slider is not quite where it was asked to be
        self._dress: dict[str, Any] = {}
        self._answers: dict[tuple[str | None, ...], Options] = {}

    def copy(self) -> "Workspace":
        twin = copy(self)
        twin._answers = dict(self._answers)
        return twin

    @property
    def editing(self) -> Attempt | None:
        """The file that the Start page is about."""
        return self.refused or self.loaded

    @property
    def sample(self) -> Sample | None:
        source = self.loaded.request.source if self.loaded else None
        return source if isinstance(source, Sample) else None

    @property
    def answers(self) -> Options:
        """The options that the user has given for the loaded outcome, apart from how to read the file."""
        return self._answers[self.loaded.subject] if self.loaded and self.loaded.predictions else {}

    @property
    def view(self) -> View | None:
        return self.loaded.view(self.answers) if self.loaded and self.loaded.predictions else None

    @property
    def scene(self) -> YesNo | None:
        view = self.view
        return view if isinstance(view, YesNo) else None

    @property
    def presentation(self) -> Presentation:
        view = self.view
        assert view is not None
        return view.memo.get("presentation", self.answers, lambda: presentation_of(view, self.answers))

    @property
    def has_example_costs(self) -> bool:
        in_force = _in_force(self.answers)
        return self.sample is not None and all(
            in_force.get(name) == self.sample.options.get(name, 0) for name in _COSTS
        )

    def set(self, **changes: Any) -> None:
        """None takes an option away. Raises InputError, and changes nothing, if the result cannot be used."""
        if self.loaded is None or self.loaded.predictions is None:
            return  # forgotten in another tab
        merged = {**self.answers, **changes}
        answers = cast(Options, {name: value for name, value in merged.items() if value is not None})
        presentation_of(self.loaded.view(answers), answers)
        self._answers[self.loaded.subject], self.notice = answers, ""
        self._dress = self._dress | {name: changes[name] for name in _DRESS if name in changes}

    def ask(self, kind: str, value: float = 0) -> None:
        """Carry out a request from the live control."""
        if view := self.view:
            changes, notice = view.ask(kind, value)
            self.set(**changes)
            self.notice = notice

    def choose_model(self, name: str) -> None:
        """A score means nothing to another model, so the cut-off carries over as a length, and today's is cleared."""
        view = self.view
        carried = view.ask("stop", view.stop.value)[0] if view and "threshold" in self.answers else {}
        self.set(model=name, today_threshold=None, **carried)

    def settings_file(self) -> bytes:
        assert self.loaded is not None
        assert self.loaded.predictions is not None
        options = {**_in_force(self.answers), **asdict(self.loaded.request.options), "logo": self.presentation.logo}
        return saved.dump(cast(Options, options), self.loaded.predictions)

    def load(self, request: Request) -> None:
        """A file that cannot be used leaves the loaded one as it was."""
        attempt = self._attempt(request)
        if attempt.predictions or (attempt.table is not None and self.view is None):
            self.accept(attempt)
        else:
            self.refused = attempt

    def load_new(self, request: Request) -> None:
        """Saved settings that do not fit the file are reported, and it is read without them."""
        if not self._load_with_saved(request):
            self.load(request)

    def use_settings(self, content: bytes) -> None:
        self.saved, self.misfit = saved.load(content), None
        if self.editing:
            self._load_with_saved(self.editing.request)

    def _load_with_saved(self, request: Request) -> bool:
        if self.saved is None:
            return False
        try:
            request = replace(request, options=applying.file_options(self.saved), roles=applying.roles(self.saved))
            attempt = self._attempt(request)
            options, gone = (
                saved.fitted(self.saved, attempt.table, attempt.truth) if attempt.table else (self.saved, [])
            )
            if attempt.predictions is None:
                raise cast(InputError, attempt.error)
            predictions = replace(attempt.predictions, findings=(*attempt.predictions.findings, *gone))
            attempt = replace(attempt, predictions=predictions, memo=Memo())
            answers = applying.as_answers(options)
            presentation_of(attempt.view(answers), answers)
        except InputError as error:
            self.misfit = error
            return False
        self._answers[attempt.subject], self.misfit = answers, None
        self._dress = self._dress | {name: answers.get(name) for name in _DRESS if name in answers}
        self.accept(attempt)
        return True

    def accept(self, attempt: Attempt) -> None:
        if attempt.predictions:
            self._answers[attempt.subject] = self._usable_answers(attempt)
        self.loaded, self.refused, self.notice = attempt, None, ""

    def _usable_answers(self, attempt: Attempt) -> Options:
        """Earlier answers about this outcome, less those that the file or its roles no longer allow."""
        source = attempt.request.source
        usual: Mapping[str, object] = {}
        if isinstance(source, Sample) and attempt.request.roles == Roles():
            usual = source.options
        elif self.loaded and self.loaded.request.source is source:
            usual = {name: self.answers.get(name) for name in _ABOUT_THE_FILE}
        kept: Any = {}
        for name, value in {**self._answers.get(attempt.subject, usual), **self._dress}.items():
            if value is None:
                continue
            try:
                attempt.view(kept | {name: value})
            except InputError:
                continue
            kept = kept | {name: value}
        return cast(Options, kept)

    def _attempt(self, request: Request) -> Attempt:
        table = truth = None
        for earlier in filter(None, (self.loaded, self.refused)):
            if (earlier.request.source, earlier.request.options) == (request.source, request.options):
                table = earlier.table
            if earlier.request.truth is request.truth:
                truth = earlier.truth
        try:
            table = table or table_of(request.source.content, request.source.name, request.options)
            if request.truth:
                truth = truth or table_of(request.truth.content, request.truth.name, FileOptions())
            attempt = Attempt(request, table, truth, predictions_in(table, request.roles, truth))
            attempt.view({})
        except InputError as error:
            return Attempt(request, table, truth, error=error)
        return attempt
