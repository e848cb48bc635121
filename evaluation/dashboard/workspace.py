"""Everything one visitor has loaded and chosen. It has no Streamlit in it, so its rules can be tested directly."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import replace
from functools import partial
from typing import Any, cast

from ..data import Predictions
from ..document.presentation import Presentation
from ..engines import predictions_in, table_of
from ..errors import InputError
from ..features.dataset.dataset import NO_SCORE
from ..memo import Memo
from ..options import OPTIONS, Options, applying, saved
from ..options.fitting import Fitting
from ..roles import Roles
from ..tables import FileOptions, Table
from ..tables.second_file import SecondFile
from ..tasks import open_view, presentation_of
from ..tasks.base.report_view import ReportView, Screen
from ..tasks.base.story import Story
from ..tasks.base.view import View
from ..tasks.next_list import reading
from ..tasks.next_list.task import NextList
from .attempt import COSTS, Attempt, Request
from .carrying import Work, carried, changed, losses, usable
from .samples import SampleFile, Source

_DRESS = ("author", "logo", "accent", "paper")  # the analyst's own, whatever the file or the outcome
_OF_A_LIST = {"approved", "trained_rate", *(n for n in OPTIONS if OPTIONS[n].group == OPTIONS["capacity"].group)}
_ABOUT_THE_FILE = ("model", "rows", "currency")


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
        self.news: tuple[str, ...] = ()  # what changed without being asked for, until the visitor has been told
        self.replaced: tuple[Attempt, Work] | None = None  # the way back to the file before
        self.new_scores: Source | None = None  # added to the loaded analysis
        self.presents_next_list = False
        self._is_touched = False  # since the loaded file arrived
        self._pastes = 0
        self._given_saved: frozenset[str] = frozenset()  # names of the files that the saved settings were applied to
        self._dress: dict[str, Any] = {}
        self._work: dict[tuple[str | None, ...], Work] = {}
        self._choices: dict[tuple[str, ...], dict[str, Any]] = {}

    def copy(self) -> "Workspace":
        twin = copy(self)
        twin._work, twin._choices = dict(self._work), deepcopy(self._choices)
        return twin

    @property
    def editing(self) -> Attempt | None:
        """The file that the Start page is about."""
        return self.refused or self.loaded

    @property
    def sample(self) -> SampleFile | None:
        source = self.loaded.request.source if self.loaded else None
        return source if isinstance(source, SampleFile) else None

    @property
    def answers(self) -> Options:
        """The options that the user has given for the loaded outcome, apart from how to read the file."""
        return self._current.answers

    @property
    def _current(self) -> Work:
        return self._work[self.loaded.subject] if self.loaded and self.loaded.predictions else Work()

    @property
    def choices(self) -> dict[str, Any]:
        """What the visitor picked on single pages for the loaded file. None of it is in a report."""
        if self.loaded is None or self.loaded.table is None:
            return {}
        return self._choices.setdefault((self.loaded.request.source.name, *self.loaded.table.columns), {})

    @property
    def view(self) -> ReportView | None:
        return self.loaded.view(self.answers) if self.loaded and self.loaded.predictions else None

    @property
    def presentation(self) -> Presentation:
        view = self.view
        assert view is not None
        return view.memo.get("presentation", self.answers, lambda: presentation_of(view, self.answers))

    @property
    def story(self) -> Story:
        """What "Present and share" is about."""
        if self.presents_next_list and self.has_next_list:
            with suppress(InputError):  # its own page says why
                view = self.next_list
                return Story(self._owning_up(view), presentation_of(view, self.answers))
        assert self.view is not None
        return Story(self._owning_up(self.view), self.presentation)

    def _owning_up(self, view: ReportView) -> ReportView:
        return replace(view, screen=Screen(has_example_costs=True)) if self.has_example_costs else view

    @property
    def may_add_scores(self) -> bool:
        view = self.view
        return isinstance(view, View) and view.rule_on_screen is not None

    @property
    def has_next_list(self) -> bool:
        view = self.view
        has_rows = view is not None and bool(self.new_scores or reading.waiting_period(view.predictions))
        return isinstance(view, NextList) or (has_rows and self.may_add_scores)

    @property
    def next_list(self) -> NextList:
        """The list for the new scores, or else for the rows that are waiting. It follows the rule on screen."""
        return self.view if isinstance(self.view, NextList) else self._list_for(self.new_scores)

    def add_scores(self, source: Source) -> None:
        """Raises InputError, and changes nothing, if they give no list."""
        if self.may_add_scores:
            self._list_for(source)
            self.new_scores, self.refused, self._is_touched = source, None, True

    def holds_new_scores(self, attempt: Attempt) -> bool:
        """Whether another file has the loaded model's scores, and not its outcomes."""
        if self.loaded is None or attempt.table is None or attempt.request.source is self.loaded.request.source:
            return False
        return self.may_add_scores and reading.are_new_scores(attempt.table, self.loaded.roles)

    def _list_for(self, source: Source | None) -> NextList:
        view = self.view
        assert view is not None
        memo = view.memo.get("next list", source, Memo)

        def read(options: Options) -> Predictions:
            if source is None:
                return reading.read_waiting(view.predictions, options)
            table = Fitting(options, options.keys()).table(lambda now: self.table_in(Request(source).read_with(now)))
            return reading.read_new(table, applying.roles(options), reading.approval_of(options))

        def open_list() -> NextList:
            options = reading.settings_after(view, self.settings_file())
            predictions = memo.get("rows", reading.approval_of(options).order, lambda: read(options))
            return cast(NextList, open_view(predictions, options, memo))

        return memo.get("view", self.answers, open_list)

    @property
    def has_example_costs(self) -> bool:
        if self.loaded is None or self.sample is None or COSTS[0] not in self.sample.options:
            return False
        in_force = self.loaded.in_force(self.answers)
        return all(in_force.get(name) == self.sample.options.get(name) for name in COSTS)

    def set(self, **changes: Any) -> None:
        """Change options; None takes one away. Raises InputError, and changes nothing, if the result is unusable."""
        if self.loaded is None or self.loaded.predictions is None:
            return  # forgotten in another tab
        work, news = carried(self._current, changed(self.answers, changes), self.loaded.view)
        presentation_of(self.loaded.view(work.answers), work.answers)
        self._work[self.loaded.subject], self.notice, self._is_touched = work, "", True
        self.news += tuple(news)
        self._dress = self._dress | {name: changes[name] for name in _DRESS if name in changes}

    def setter(self, name: str) -> Callable[[Any], None]:
        """Make a callback that sets one option."""
        return lambda value: self.set(**{name: value})

    def ask(self, kind: str, value: float = 0) -> None:
        """Carry out a request from the live control."""
        if view := self.view:
            changes, notice = view.ask(kind, value)
            self.set(**changes)
            self.notice = notice

    def settings_file(self) -> bytes:
        assert self.loaded is not None
        return self.loaded.settings_file(self.answers)

    def load_with(self, settings: bytes, request: Request) -> None:
        """Read a file with these settings, which then apply to later files as saved ones do."""
        self.saved, self._given_saved = saved.load(settings), frozenset()
        self.load_new(request)

    def load(self, request: Request, even_as_data: bool = False) -> None:
        """Read a file. One that cannot be judged leaves the analysis as it was, unless it is wanted as plain data."""
        attempt = self._attempt(request)
        if attempt.predictions and not even_as_data and self._takes_a_feature_for_the_outcome(attempt):
            cause = f"No outcomes are in “{self.loaded and self.loaded.roles.actual}”."
            fix = "If another column holds them, choose it. Or add a second file that has them."
            attempt = replace(attempt, predictions=None, error=InputError(cause, fix, setting="actual"))
        may_be_plain = self.view is None or even_as_data or attempt.is_said_to_be_plain
        if attempt.predictions or (attempt.table is not None and may_be_plain):
            self.accept(attempt)
        else:
            self.refused = attempt

    def _takes_a_feature_for_the_outcome(self, attempt: Attempt) -> bool:
        """New scores often come with a yes/no column that the loaded file has too."""
        is_old_column = self.loaded is not None and attempt.roles.actual in self.loaded.columns
        is_unaided = attempt.request.roles == Roles() and attempt.request.truth is None
        return is_old_column and is_unaided and self.holds_new_scores(attempt)

    def load_new(self, request: Request) -> None:
        """Read a file as the last of its name was, or else with the saved settings, or else by recognising it."""
        gains_outcomes = bool(request.approved and request.truth)  # as new scores, it used only part of the settings
        is_due = self.saved is not None and (gains_outcomes or request.source.name not in self._given_saved)
        earlier = None if is_due else self._corrected_by_hand(request)
        if earlier and self._load_like(earlier, replace(request, options=earlier.request.options)):
            self.misfit = None
            return
        if not self._load_with_saved(request):
            self.load(request)
        self._say_if_roles_were_lost(earlier)

    def paste(self, text: str) -> None:
        """Load a pasted table under a name of its own, as answers stay with a name."""
        self._pastes += 1
        name = "Pasted table" if self._pastes == 1 else f"Pasted table {self._pastes}"
        self.load_new(Request(Source(name, text.encode())))

    def reread(self, request: Request) -> None:
        """Read a file with another sheet, header or the like. The roles chosen so far stay if they still fit."""
        earlier = self._corrected_by_hand(request)
        if not (earlier and earlier.request.roles != Roles() and self._load_like(earlier, request)):
            self.load(replace(request, roles=Roles()))
            self._say_if_roles_were_lost(earlier)

    def go_back(self) -> None:
        """Return to the file that was replaced, as it was left."""
        if self.replaced:
            attempt, work = self.replaced
            self._is_touched, self.misfit = True, None  # so that the file being left can be returned to in turn
            self._show(attempt, work)
            self._is_touched = True

    def use_settings(self, content: bytes) -> None:
        self.saved, self.misfit, self._given_saved = saved.load(content), None, frozenset()
        if self.editing:
            self._load_with_saved(self.editing.request)

    def _corrected_by_hand(self, request: Request) -> Attempt | None:
        """The last attempt at a file of this name for which something about reading it was chosen."""
        alike = [
            each for each in (self.refused, self.loaded) if each and each.request.source.name == request.source.name
        ]
        with_roles = [each for each in alike if each.request.roles != Roles()]
        return next(iter(with_roles or [each for each in alike if each.request.options != FileOptions()]), None)

    def _load_like(self, earlier: Attempt, request: Request) -> bool:
        attempt = self._attempt(replace(request, roles=earlier.request.roles))
        is_same_plain_data = self.view is None and attempt.table is not None and attempt.columns == earlier.columns
        if fits := bool(attempt.predictions) or is_same_plain_data:
            self.accept(attempt)
        return fits

    def _say_if_roles_were_lost(self, earlier: Attempt | None) -> None:
        if earlier and earlier.request.roles != Roles() and not self.refused:
            self.news += ("The columns that were chosen no longer fit, so check what each one is taken for.",)

    def _load_with_saved(self, request: Request) -> bool:
        if self.saved is None:
            return False
        try:
            fitting, second = Fitting(self.saved, self.saved.keys()), None
            table = fitting.table(lambda options: self.table_in(request.read_with(options)))
            if request.truth:
                second = fitting.table(lambda options: self._second(request.read_with(options)), "truth_sheet")
            is_new = second is None and reading.are_new_scores(table, applying.roles(fitting.options))
            options, gone = fitting.options if is_new else fitting.fit(table, second), fitting.findings
            request = request.read_with(options)
            if is_new:
                reading.approval_of(options)
                approved = {name: value for name, value in options.items() if name in _OF_A_LIST}
                request = replace(request, approved=cast(Options, approved))
            attempt = self._attempt(request, table, second)
            if is_new and attempt.error and attempt.error.setting == "truth":  # a list, back for its outcomes
                self.refused, self.misfit = attempt, None
                return True
            if attempt.predictions is None:
                raise cast(InputError, attempt.error)
            predictions = replace(attempt.predictions, findings=(*attempt.predictions.findings, *gone))
            attempt = replace(attempt, predictions=predictions, memo=Memo())
            answers = applying.as_answers(options)
            presentation_of(attempt.view(answers), answers)
        except InputError as error:
            self.misfit = error
            return False
        self.misfit = None
        if request.source.name in self._given_saved and attempt.subject in self._work:
            self.accept(attempt)  # what was edited since is newer than the settings
            return True
        self._given_saved |= {request.source.name}
        self._dress = self._dress | {name: answers.get(name) for name in _DRESS if name in answers}
        self._show(attempt, carried(Work(), changed(answers, self._dress), attempt.view)[0])
        return True

    def accept(self, attempt: Attempt) -> None:
        """Make this the loaded file, with those earlier answers about its outcome that it allows."""
        if attempt.predictions is None:
            self._show(attempt, Work())
            return
        earlier, source = self._work.get(attempt.subject), attempt.request.source
        is_same_file = self.loaded is not None and self.loaded.request.source is source
        has_answers = bool(self.answers.keys() - {*_DRESS, *_ABOUT_THE_FILE})
        if earlier:
            offered = earlier.answers
        elif isinstance(source, SampleFile) and attempt.request.roles == Roles():
            offered = source.options
        else:
            offered = changed({}, {name: self.answers.get(name) for name in _ABOUT_THE_FILE if is_same_file})
        wanted = changed(offered, self._dress)
        answers = usable(wanted, attempt.view)
        work, news = carried(earlier or Work(), answers, attempt.view)
        if earlier:
            news += losses(wanted, answers)
            if not is_same_file and not isinstance(source, SampleFile) and answers.keys() - set(_DRESS):
                news.insert(0, f"Your settings for the earlier {source.name} apply to this one.")
        if is_same_file and has_answers and self.loaded and self.loaded.subject != attempt.subject:
            news.append("Your words, costs and cut-off stay with the outcome that they were for, and return with it.")
        self.news += tuple(news)
        self._show(attempt, work)

    def _show(self, attempt: Attempt, work: Work) -> None:
        left, new = self.loaded, attempt.request
        is_new_file = left is None or left.request.source is not new.source
        if left and (is_new_file or left.request.truth not in (None, new.truth)):
            # One wrong file after another must not push the good one out.
            was_in_doubt = not self._is_touched and (left.predictions is None or bool(left.guesses))
            if not (was_in_doubt and self.replaced and self.replaced[0].request.source is not new.source):
                self.replaced = left, self._current
        if attempt.predictions:
            self._work[attempt.subject] = work
        if is_new_file:
            self.new_scores, self.presents_next_list = None, False
        self.loaded, self.refused, self.notice, self._is_touched = attempt, None, "", not is_new_file

    def table_in(self, request: Request) -> Table:
        for earlier in filter(None, (self.refused, self.loaded)):
            if earlier.table and (earlier.request.source, earlier.request.options) == (request.source, request.options):
                return earlier.table
        return table_of(request.source.content, request.source.name, request.options)

    def _second(self, request: Request) -> Table:
        assert request.truth is not None
        for earlier in filter(None, (self.refused, self.loaded)):
            is_same = (
                earlier.request.truth is request.truth and earlier.request.second.reading == request.second.reading
            )
            if earlier.truth and is_same:
                return SecondFile(earlier.truth, request.second)
        read = partial(table_of, request.truth.content, request.truth.name)
        return SecondFile.read(read, request.truth.name, request.second)

    def _attempt(self, request: Request, table: Table | None = None, truth: Table | None = None) -> Attempt:
        try:
            table = table or self.table_in(request)
            truth = truth or (self._second(request) if request.truth else None)
            may_be_new = truth is None and request.roles.score != NO_SCORE
            if request.approved and may_be_new and reading.are_new_scores(table, request.roles):
                predictions = reading.read_new(table, request.roles, reading.approval_of(request.approved))
            else:
                predictions = predictions_in(table, request.roles, truth)
            attempt = Attempt(request, table, truth, predictions)
            attempt.view({})
        except InputError as error:
            return Attempt(request, table, truth, error=error)
        return attempt
