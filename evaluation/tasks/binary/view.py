"""One model at one cut-off, for one audience: what every sentence and chart is made from."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Self, TypeVar

from ...data import Predictions
from ...document.folds import Folds
from ...memo import Memo
from ...options import Options, applying, values
from ...options.approval import Approval, RankedBy
from ...roles.points import may_be_safer_when_higher
from ...stats.advantage import Alternative
from ...stats.confusion import Confusion
from ...stats.counts import Counts
from ...stats.cut_offs import shortest_threshold
from ...stats.decision import Against, Contest, Decision
from ...stats.groups import Group, Groups
from ...stats.ranges import share_range
from ...stats.value import is_within
from ...text.numbers import count, listing, percent
from ..base.task import JudgedTask
from .analysis.alternatives import in_money
from .analysis.approved import ApprovedList, order_of
from .analysis.comparison import AucComparison
from .analysis.expected_worth import Addition, worth_columns
from .analysis.history import history_in, recent_contest
from .analysis.results import Analysis
from .analysis.settings import settings_from, with_kind_of_list
from .analysis.shared import SharedAnalysis, SharedCard
from .analysis.shared_groups import counted_segments
from .analysis.todays_rule import TodaysRule, could_be_a_rule
from .analysis.unseen import Unseen, unless_filled_in, unseen_in
from .analysis.volume import with_volume
from .analysis.worth import Worth
from .folds import list_folds
from .scorecard import Scorecard

T = TypeVar("T")
DIRECTION = "direction_unknown"  # a reason for a hold
# A gain is small if its whole range is below these: over chance, in AUC and in lift; over today's rule, in cases found.
_SLIGHT_AUC, _SLIGHT_LIFT, _SLIGHT_OVER_TODAY = 0.55, 1.25, 0.05


@dataclass(frozen=True, eq=False, kw_only=True)
class BinaryView(JudgedTask):
    analysis: Analysis
    card: Scorecard
    position: int = 0
    _made: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    NO_MODEL = "chance"

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        options = with_kind_of_list(with_volume(options, predictions, memo), predictions, memo)
        analysis = Analysis(predictions, settings_from(options, predictions, memo), memo)
        analysis.validate()
        card, words = analysis.card(), applying.words(options)
        view = cls(
            predictions=predictions,
            options=options,
            memo=memo,
            words=words,
            model=card.model,
            analysis=analysis,
            card=card,
        )
        return view.at(analysis.position(card))

    def with_card(self, card: Scorecard, position: int = 0) -> Self:
        return replace(self, card=card, model=card.model, position=position)

    def every_model(self) -> list[Self]:
        return [self.with_card(card, self.analysis.position(card)) for card in self.analysis.cards]

    @property
    def skill(self) -> Contest:
        return self.exact.card.skill

    @property
    def contests(self) -> Sequence[Contest]:
        if self.is_known_to_harm:
            return [Contest("nobody", "worse", 0.0, False, reason="harm")]
        return self.exact.analysis.contests(self.exact.card)

    @property
    def measured_share(self) -> list[float]:
        """The share of outcomes that acting changed in an earlier trial, and its range, if the settings hold it."""
        return values.measured_share(self.options.get("measured_share") or [], "measured_share")

    @property
    def is_known_to_harm(self) -> bool:
        return bool(self.measured_share) and self.measured_share[2] < 0

    @property
    def alternatives(self) -> Sequence[Alternative]:
        return self.analysis.alternatives(self.card)

    def name_of(self, against: Against) -> str:
        if against == "today":
            return "today's cut-off" if isinstance(self.analysis.settings.today, int | float) else "today's rule"
        if self.words.turns_away and against in ("nobody", "everybody"):
            who = "all with outcomes" if self.unseen and against == "nobody" else "everybody"
            return f"{self.words.approving if against == 'nobody' else self.words.declining} {who}"
        if against == "random":
            at_random = f"{self.words.approving} at random" if self.words.turns_away else "a random list"
            return at_random if self.analysis.settings.money else self.NO_MODEL
        if against == "constant":
            columns = worth_columns(self.exact.card, self.analysis.settings.money)
            return f"going by {listing(map(self.words.names.quoted, columns))} alone"
        return self.words.acting_on(against)

    @property
    def order(self) -> RankedBy:
        return order_of(self.exact.card, self.predictions, self.analysis.settings)

    @property
    def approved_list(self) -> ApprovedList | None:
        return self.exact.analysis.approved(self.exact.card)

    @cached_property
    def approval(self) -> Approval | None:
        return self.approved_list.approval if self.approved_list else None

    @property
    def is_approved_file(self) -> bool:
        return self.approved_list is not None and self.approved_list.is_same_file

    @property
    def holds_only_the_list(self) -> bool:
        """Then the file says nothing of misses, or of a random pick."""
        return self.approved_list is not None and self.approved_list.is_alone

    @property
    def is_fixed(self) -> bool:
        """Whether the suggested list is an approved one, which was not chosen on these rows."""
        return self.earlier_approval is not None

    @property
    def best(self) -> Self:
        """The list that this file alone would suggest."""
        return self.at(self.worth.curve.best) if self.worth else self.suggested

    @property
    def is_proposed(self) -> bool:
        return self.proposed.position == self.position

    @property
    def is_by_worth(self) -> bool:
        return self.exact.card.as_scored is not self.exact.card

    @property
    def as_scored(self) -> Self:
        """For what is said of the model's scores, whatever the order of the list. It has no list of its own."""
        return self.exact.with_card(self.exact.card.as_scored) if self.is_by_worth else self

    @property
    def worth_addition(self) -> Addition | None:
        return self.exact.analysis.worth_addition(self.exact.card)

    @property
    def choice(self) -> str:
        """The noun for what the slider chooses."""
        return "cut-off" if self.words.turns_away else "list"

    @cached_property
    def unseen(self) -> Unseen | None:
        """The rows that have no outcome because today's rule turned them away."""
        return unseen_in(self.exact.analysis, self.exact.card)

    @property
    def may_price_the_unseen(self) -> bool:
        """A report does so at one list only, as the difference between two could be one row's amount."""
        unseen = self.unseen
        if self.exact is self or unseen is None or unseen.amounts is None or not unseen.let_in(self.threshold):
            return True
        return self.position == self.suggested.position and not unseen.gives_away(self.threshold)

    @property
    def asks_direction(self) -> bool:
        """Whether a scorecard runs the other way, as most do, and nobody has said which end comes first."""
        if self.options.get("lower_is_likelier") is not None or not self.card.has_scores:
            return False
        is_reversed = self.exact.card.as_scored.skill.verdict == "worse"
        return is_reversed and may_be_safer_when_higher(self.card.name, self.predictions.actual)

    @cached_property
    def proposed(self) -> Self:
        """The one list that every headline advises: that on the slider, unless it cannot be advised."""
        exact = self.exact
        is_sound = is_within(self.cells.listed, self.analysis.longest_list)
        if worth := exact.worth:
            expected = min(worth.curve.gain(exact.position), worth.cross_fit.estimate)
            expected += self.unseen.worth(self.threshold).low if self.unseen else 0
            is_sound &= all(expected > other.gain for other in exact.alternatives)
        elif self.unseen:
            is_sound &= not self.unseen.let_in(self.threshold)
        return self if is_sound and 0 < self.position < self.counts.levels else self.suggested

    @cached_property
    def decision(self) -> Decision:
        """Allow for what the outcomes in the file cannot show."""
        if self.asks_direction:
            return Decision(Contest("random", "unclear", 1.0, False, reason=DIRECTION))
        decision = self._on_the_outcomes()
        contest = self.unseen.bounded(decision.contest, self.proposed.threshold) if self.unseen else decision.contest
        if self.analysis.settings.turns_away and not self.options.get("leak_checked"):
            contest = unless_filled_in(contest, self.exact.rule)
        return replace(decision, contest=contest)

    def _on_the_outcomes(self) -> Decision:
        """The advice is about the model, and the gain is that of the proposed list."""
        decision, exact = super().decision, self.exact
        if decision.contest.is_recent and exact.worth:
            return replace(decision, contest=self._recent_gain(decision.contest))
        if not decision.is_use or exact.worth is None or self.proposed.position == self.suggested.position:
            return decision
        chosen = in_money(exact.worth, exact.alternatives[0], exact.position)
        return replace(decision, contest=replace(decision.contest, gain=chosen.gain, interval=chosen.interval))

    def _recent_gain(self, contest: Contest) -> Contest:
        """A report gives it only where it also shows those periods, at that list."""
        history, tracker = history_in(self.exact.analysis, self.exact.card), self.tracker
        assert history is not None
        assert tracker is not None
        position = self.proposed.exact.position
        if self.least_step > 1 and (
            position != self.frozen.position or not all(map(tracker.may_show, history.track.current))
        ):
            return replace(contest, gain=None, interval=None)
        own = recent_contest(history, self.exact.analysis, position, contest.against)
        # Today's rule may have followed the model lately, but for a row. A gap beyond luck takes many.
        if self.least_step > 1 and own.against == "today" and own.verdict == "unclear":
            return replace(contest, gain=None, interval=None)
        return replace(contest, gain=own.gain, interval=own.interval, is_ahead=own.is_ahead)

    @property
    def frozen(self) -> Self:
        """The list that periods are counted at, as the dashboard sees it. In a report it does not follow the slider."""
        return self.at(self.analysis.position(self.card)).exact if self.least_step > 1 else self

    @abstractmethod
    def cells_in(self, periods: Sequence[int]) -> Confusion:
        """Count the frozen list in some of the periods."""

    @property
    def counted_groups(self) -> set[tuple[str, str]] | None:
        """In a report, the groups and periods that have figures."""
        shared = self.analysis
        if not isinstance(shared, SharedAnalysis):
            return None
        counted = self.memo.get("counted groups", shared, lambda: counted_segments(shared, shared.position(shared.own)))
        return counted if self.card is shared.own else set()

    @property
    def is_about_the_cut_off(self) -> bool:
        decision, is_own = self.decision, not isinstance(self.analysis.settings.today, str)
        return is_own and decision.against == "today" and decision.reasons == ("could_be_luck",)

    @property
    def is_near_chance(self) -> bool:
        card = self.exact.card.as_scored
        return card.skill.verdict == "unclear" and self.memo.get(
            ("near chance", card.name), card, lambda: _is_near_chance(card)
        )

    @cached_property
    def is_slight(self) -> bool:
        decision, rule = self.decision, self.exact.rule
        if decision.reasons not in (("could_be_luck",), ("no_list_pays",)) or self.is_about_the_cut_off:
            return False
        if decision.contest.is_recent or self.holds_only_the_list or self.predictions.arms:
            return False  # another range decides
        if decision.against == "today" and decision.contest.gain is None:
            gap = rule.against_model if rule and self.card.has_scores else None
            return bool(rule and gap and gap.extra_range.high < _SLIGHT_OVER_TODAY * rule.cells.found)
        return self.is_near_chance

    @property
    def is_no_gain(self) -> bool:
        """Whether the model is behind its alternative, or not shown to be ahead, for a reason that no price mends."""
        decision = self.decision
        if decision.contest.verdict == "better" or self.is_about_the_cut_off or self.acting or self.unseen:
            return False
        if decision.contest.is_recent or decision.against == "today":
            return True
        return self.verdict != "better" and not self.holds_only_the_list and not self.asks_direction

    @property
    def is_blurred_by_acting(self) -> bool:
        """Whether acting changed so many outcomes that the file gives neither a gain nor a lead over a random list."""
        return bool(self.acting) and not self.decision.is_use

    @property
    def todays_name(self) -> str:
        return "today's rule"

    @property
    def shows_gain(self) -> bool:
        """Whether the decision's gain may be given. A report must not imply a list that it leaves out."""
        if self.unseen and not self.proposed.may_price_the_unseen:
            return False
        if self.decision.against != "today" or not isinstance(self.card, SharedCard):
            return True
        ends = [each.end for each in self.exact.alternatives]  # today's cut-off counts only as far as the limit
        return self.rule is not None and all(end in self.card.marks for end in ends)

    def could_be_today(self, column: str) -> bool:
        return could_be_a_rule(self.predictions, column)

    @property
    def groups(self) -> Groups[Counts]:
        return self.analysis.segments(self.card)

    @property
    def shown_groups(self) -> list[Group[Counts]]:
        counted = self.counted_groups
        return [each for each in self.groups if counted is None or (each.column, each.group) in counted]

    def measure_folds(self) -> Folds | None:
        return list_folds(self, self.card, self.counts.threshold(self.position), self.with_card)

    @property
    def comparisons(self) -> tuple[AucComparison, ...]:
        return self.analysis.comparisons

    @property
    def made_from(self) -> object:
        return (
            replace(self.analysis.settings, cut_off=None),
            self.words,
            self.stops,
            self.typed_threshold,
            self.asks_direction,
        )

    @cached_property
    def suggested(self) -> Self:
        return self.at(self.analysis.suggested_position(self.card))

    @cached_property
    def exact(self) -> Self:
        """The same list as the dashboard sees it. A report takes names and verdicts from it, and never a count."""
        if isinstance(self.analysis, SharedAnalysis) and isinstance(self.card, SharedCard):
            position = int(self.card.marks[self.position])
            return replace(self, analysis=self.analysis.exact, card=self.card.exact, position=position)
        return self

    @property
    def counts(self) -> Counts:
        return self.card.counts

    @property
    def score_counts(self) -> Counts:
        return self.counts

    @property
    def drawn_stops(self) -> list[int]:
        return sorted({*map(int, self.card.stops), *self.landmarks.values()})

    @property
    def stops(self) -> list[Any]:
        """A lender's slider runs from approving nobody to approving everybody."""
        return super().stops[:: -1 if self.words.turns_away else 1]

    @property
    def landmarks(self) -> dict[str, int]:
        """The lists that are named on the slider."""
        if not self.card.has_scores:
            return {}
        today = self.rule.position if self.rule and self.rule.card is self.card else None
        own = self.analysis.own_cut_off(self.card)
        named = {"Today": today, "The model's own cut-off": None if own == today else own}
        if self.is_fixed and self.worth and self.best.position not in (0, self.suggested.position, today, own):
            named["Best in this file"] = self.best.position
        return {name: position for name, position in named.items() if position is not None}

    @cached_property
    def cells(self) -> Confusion:
        return self.counts.confusion(self.position)

    @cached_property
    def squares(self) -> Confusion:
        return self.counts.squared_weights(self.position)

    @cached_property
    def tally(self) -> Confusion:
        """The cells, rounded for reading."""
        return self.cells.for_display()

    @property
    def typed_threshold(self) -> float | None:
        """The score that the user gave, if this is the list it makes."""
        cut_off, exact, rule = self.analysis.settings.cut_off, self.exact, self.approval and self.approval.rule
        if rule and (rule.is_typed or self.is_fixed) and not (cut_off and cut_off.kind == "score"):
            cut_off = rule.cut_off
        if cut_off and cut_off.kind == "score" and exact.counts.position_of(cut_off.value) == exact.position:
            return cut_off.value
        return None

    @cached_property
    def threshold(self) -> float | None:
        """A short score that gives exactly this list."""
        typed = self.typed_threshold
        return shortest_threshold(self.exact.counts, self.exact.position) if typed is None else typed

    @cached_property
    def worth(self) -> Worth | None:
        return self.analysis.worth(self.card)

    @cached_property
    def rule(self) -> TodaysRule | None:
        return self.analysis.rule(self.card)

    @property
    def lists_part_of_a_row(self) -> bool:
        """At a tiny volume. Nobody can act on 0.047 rows, so the list is then given as a share."""
        return self.card.has_scores and 0 < self.tally.listed < self.tally.total and self.tally.listed % 1 != 0

    @property
    def the_list(self) -> str:
        """The list in words, as in "call the top 1,000 customers"."""
        tally = self.tally
        if self.lists_part_of_a_row:
            return f"the {self.words.first} {percent(self.cells.listed / self.cells.total)} of {self.words.all_rows}"
        if self.card.has_scores or tally.listed in (0, tally.total):
            return self.words.top(tally.listed, tally.total)
        return f"the {self.words.n_rows(tally.listed)} that the model picked"

    @property
    def the_list_of_all(self) -> str:
        """The list and the whole, as in "call the top 1,000 of 10,000 customers"."""
        tally = self.tally
        if self.holds_only_the_list and tally.listed == tally.total:
            return f"{self.the_list} on the list"
        if not self.card.has_scores or tally.listed in (0, tally.total) or self.lists_part_of_a_row:
            return self.the_list
        return f"the {self.words.first} {count(tally.listed)} of {self.words.n_rows(tally.total)}"

    @property
    def per_period(self) -> str:
        """The words " per week" or the like, when the user has given the real volume."""
        return f" per {self.words.period}" if self.card.population.volume and self.words.period else ""

    @property
    def per_volume(self) -> str:
        """The words that follow an amount which is not for the file's own rows."""
        return self.per_period or (f" per {self.words.n_rows(self.tally.total)}" if self.card.is_scaled else "")

    @property
    def evidence(self) -> str:
        """The words that mark what was measured, as against what is expected next time."""
        return "on past results" if self.per_volume else "in this file"

    @property
    def scope(self) -> str:
        """The end of a label such as "Gain …"."""
        return f"{self.per_volume}, {self.evidence}".lstrip(", ")

    @property
    def roughly(self) -> str:
        """The word "about" for scaled counts, which are estimates, and nothing for counts from the file."""
        return "about " if self.card.is_scaled else ""


def _is_near_chance(card: Scorecard) -> bool:
    """AUC alone would overlook a model that is good only at the top, so the starting list must be poor too."""
    counts, area = card.counts, card.separation and card.separation.range
    if not area or not card.has_scores or area.high >= _SLIGHT_AUC:
        return False
    position = counts.position_nearest(counts.cases.total)
    cells, squares = counts.confusion(position), counts.squared_weights(position)
    held = share_range(cells.found, cells.false_alarms, squares.found, squares.false_alarms)
    return held is not None and held.high < _SLIGHT_LIFT * counts.base_rate


def once_per_view(make: Callable[[BinaryView], T]) -> Callable[[BinaryView], T]:
    """Remember a result on its view, since a report writes every sentence at each of some 200 stops."""

    @wraps(make)
    def remembered(view: BinaryView) -> T:
        if make not in view._made:
            view._made[make] = make(view)
        made: T = view._made[make]
        return made

    return remembered
