"""The lists that a trial measured, and the advice that they earn."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Ints
from ....data import Model
from ....stats import cut_offs
from ....stats.counts import Counts
from ....stats.decision import Contest, hardest
from ....stats.ranges import Range
from ....stats.uplift import Contrast, UpliftLists
from ....stats.uplift_choice import NOBODY, WIDEST_LIST, Choice, Rival, round_lengths
from ....stats.value import is_within
from ..trial.analysis import ArmEffect, Trial
from ..trial.targeting import Finder, finders
from .pricing import contrast_of
from .study import Study, ends_abruptly

_UNTRIED = 0.05  # of the rows: more than this at an end of the list, all in no arm, were kept out of the trial
_BY_LUCK = 10  # times the usual gap between two rows of the trial
_FEWEST_READ = 5  # rows of each arm, for a list to be given a figure


@dataclass(frozen=True)
class Advised:
    """The list that the advice is about, whether or not that is to use it, and the contest that decides."""

    position: int
    contest: Contest


@dataclass(frozen=True)
class Reading:
    """What acting on one list adds to acting on nobody."""

    length: float
    means: tuple[float, float]  # of its treated rows, and of its controls
    extra: float  # in the outcome, and above 0 where that is more of it
    extra_range: Range
    gain: float | None = None
    gain_range: Range | None = None


def readings(outcome: UpliftLists, money: UpliftLists | None, fixed_cost: float = 0.0) -> list[Reading | None]:
    """None for a list that holds too few of an arm."""
    sign, means = outcome.contrast.factors[0], [side.mean.tolist() for side in outcome.sides]
    extras = (sign * np.array([outcome.added, *outcome.edges()]) + 0.0).T.tolist()
    gains = (np.array([money.added, *money.edges()]) - fixed_cost * (money.lengths > 0)).T.tolist() if money else []

    def reading(at: int, length: float) -> Reading | None:
        if length and outcome.fewest_rows[at] < _FEWEST_READ:
            return None
        found = Reading(length, (means[0][at], means[1][at]), extras[at][0], Range(*sorted(extras[at][1:])))
        return replace(found, gain=gains[at][0], gain_range=Range(*gains[at][1:])) if gains else found

    return [reading(*each) for each in enumerate(outcome.lengths.tolist())]


def uplift_of(study: Study, model: Model[Any], effect: ArmEffect | None = None) -> "Uplift":
    """By default, for the treatment that the advice is about."""
    trial = study.trial
    key = model.name, (effect or trial.memo.get("treatment of the list", study, lambda: _treatment(study))).place
    return trial.memo.get(("uplift", *key), study, lambda: Uplift(study, finders(trial)[key]))


def _treatment(study: Study) -> ArmEffect:
    """One that does little overall may still do most for a list."""
    trial = study.trial

    def rank(effect: ArmEffect) -> tuple[float, bool, bool, float]:
        uplift = uplift_of(study, trial.model, effect)
        position, is_advised = uplift.advised.position, uplift.advised.contest.verdict == "better"
        added = float(uplift.choice.gains[uplift.positions == position][0]) if is_advised else -math.inf
        return added, effect.verdict != "worse", effect is trial.leading, trial.sign * effect.found.difference

    sound = [each for each in trial.effects if not each.doubt]
    return max(sound, key=rank) if len(sound) > 1 else trial.leading


@dataclass(frozen=True, eq=False)
class Uplift:
    """One treatment along the list of one score. A position is one of `counts`."""

    study: Study
    finder: Finder
    _read: dict[int, Reading | None] = field(default_factory=dict, init=False, repr=False)
    _proposed: dict[int, Advised] = field(default_factory=dict, init=False, repr=False)

    @property
    def trial(self) -> Trial:
        return self.study.trial

    @property
    def effect(self) -> ArmEffect:
        return self.finder.effect

    @property
    def is_chosen(self) -> bool:
        return self.finder.model is self.trial.model

    @cached_property
    def counts(self) -> Counts:
        return self.study.counts_of(self.finder.model)

    @cached_property
    def reach(self) -> int:
        """The longest list that the trial can speak for, which is none unless it covers the top."""
        if self.finder.contrast is None:
            return 0
        counts, arms = self.counts, self.finder.contrast.arms
        ends = counts.positions_of(np.concatenate([arm.scores[[0, -1]] for arm in arms]))
        usual = counts.total / sum(arm.whole.rows for arm in arms)
        first, last, slack = int(ends.min()), int(ends.max()), max(_UNTRIED * counts.total, _BY_LUCK * usual)
        if not self.effect.strata and counts.listed[max(first - 1, 0)] > slack:
            return 0
        return last if counts.total - counts.listed[last] > slack else counts.levels

    @cached_property
    def is_of_a_list(self) -> bool:
        """Whether only a list was tried. That shows if acting on it pays, but not if another list would have."""
        study = self.study
        if 0 < self.reach < self.counts.levels:
            return True
        if study.trial_of or not self.reach:
            return study.trial_of == "list"
        if study.fixed is not None:
            return study.fixed == study.counts.levels
        is_an_amount = not self.trial.arms.is_yes_no and study.counts.score_range[1] > 1  # which may start anywhere
        return not is_an_amount and ends_abruptly(study.counts)

    # What acting adds

    @property
    def outcome(self) -> Contrast:
        assert self.finder.contrast is not None
        return self.finder.contrast

    @cached_property
    def money(self) -> Contrast | None:
        return contrast_of(self.trial, self.finder, self.study.costs) if self.study.costs and self.reach else None

    @cached_property
    def stops(self) -> Ints:
        return cut_offs.stops(self.counts)

    def reading(self, position: int) -> Reading | None:
        """None where the trial cannot speak for the list. The slider's stops are all measured at once."""
        if not self.reach or position > self.reach:
            return None
        if position not in self._read:
            at = np.union1d([position], [] if self._read else np.append(self.stops, self.positions)).astype(np.int64)
            money = self.money.lists(self.counts, at) if self.money else None
            found = readings(self.outcome.lists(self.counts, at), money, self.choice.fixed_cost)
            self._read.update(zip(at.tolist(), found, strict=True))
        return self._read[position]

    @cached_property
    def positions(self) -> Ints:
        """The lists to choose from, with any that is approved or in use."""
        own = [self.study.fixed, self.study.today] if self.is_chosen else []
        named = np.array([min(each, self.reach) for each in own if each is not None], np.int64)
        return np.union1d(round_lengths(self.counts, self.reach, self.study.longest), named)

    @cached_property
    def choice(self) -> Choice:
        """In money if there are costs, and otherwise in the outcome."""
        fixed_cost = self.study.costs.fixed_cost if self.study.costs else 0.0
        return Choice((self.money or self.outcome).lists(self.counts, self.positions), fixed_cost, self.study.longest)

    def _place_of(self, position: int) -> int:
        """The place among `positions`, as far as the limits allow."""
        return min(int(np.searchsorted(self.positions, position)), int(np.flatnonzero(self.choice.is_allowed)[-1]))

    @property
    def is_fixed(self) -> bool:
        return self.is_chosen and self.study.fixed is not None

    @cached_property
    def todays(self) -> Rival | None:
        """Today's rule, held to the same limits as the model."""
        study, choice = self.study, self.choice
        if study.today is not None and self.is_chosen:
            return choice.fixed(self._place_of(study.today), "today")
        if study.picked is None or self.effect.strata or not self.is_chosen:
            return None
        if not (length := study.picked.length):
            return Rival("today")
        among = contrast_of(self.trial, self.finder, study.costs, study.picked.rows)
        one = among.down_to(choice.lists.thresholds[-1:], np.array([length]))
        return Rival("today", one, min(study.longest / length, 1.0), choice.fixed_cost) if one.is_measured[0] else None

    # The advice

    @cached_property
    def advised(self) -> Advised:
        """It allows for the other scores and treatments, any of which could have been the lucky one."""
        contest, trial = self._by_itself.contest, self.trial
        if contest.verdict == "better" and self.money and contest.p_value * len(finders(trial)) >= 0.05:
            every = (uplift_of(self.study, model, effect) for model in trial.models for effect in trial.effects)
            contest = contest.among(
                [each._by_itself.contest.p_value for each in every if each.finder is not self.finder]
            )
        if contest.verdict != "better" and self.effect.verdict == "worse":
            may_help_some = self.finder.verdict == "better" and contest.is_ahead and not self.is_of_a_list
            over_nobody = contest if contest.against == "nobody" else Contest("nobody", "worse", 0.0, False)
            harm = replace(over_nobody, verdict="worse", reason="harm")
            contest = replace(contest, reason="harm_elsewhere") if may_help_some else harm
        return replace(self._by_itself, contest=contest)

    @cached_property
    def suggested(self) -> int:
        """Where the slider starts: on the advised list, or on nobody or everybody if that does better."""
        position, contest = self.advised.position, self.advised.contest
        if (
            self.money is None
            or self.is_fixed
            or self.is_of_a_list
            or (contest.is_ahead and contest.verdict != "worse")
        ):
            return position
        if contest.against == "today" and self.study.today is not None:
            return int(self.positions[self._place_of(self.study.today)])
        return {"nobody": 0, "everybody": self.reach}.get(contest.against, position)

    def proposed(self, position: int) -> Advised:
        """A list of the user's own takes the advised one's place, if it too beats every rival."""
        advised = self.advised
        if advised.contest.verdict != "better" or position == advised.position:
            return advised
        if position not in self._proposed:
            self._proposed[position] = self._own_choice(position) or advised
        return self._proposed[position]

    def _own_choice(self, position: int) -> Advised | None:
        reading, contest = self.reading(position), self.advised.contest
        if not reading or not 0 < position < self.reach or not is_within(reading.length, self.study.longest):
            return None
        if self.money is None:
            one, everybody = self.outcome.lists(self.counts, [position]), self.choice.lists
            beats_random = self.is_of_a_list or one.by_row[0] > everybody.by_row[-1]
            return Advised(position, contest) if beats_random and one.edges()[0][0] > 0 else None
        one = self.money.lists(self.counts, [position])
        own = [self.choice.contest(each, one) for each in self._rivals]
        if not all(each.verdict == "better" for each in own):
            return None
        first = next(each for each in own if each.against == contest.against)
        return Advised(position, replace(contest, gain=first.gain, interval=first.interval))

    @cached_property
    def _rivals(self) -> list[Rival]:
        """The one that a gain is counted over comes first."""
        if self.is_of_a_list:
            return [NOBODY]
        everybody = self.choice.everybody
        return [*filter(None, [self.todays]), *([everybody, NOBODY] if everybody.gain > 0 else [NOBODY, everybody])]

    @cached_property
    def _by_itself(self) -> Advised:
        if not self.reach:
            return Advised(0, Contest("nobody", "unclear", 1.0, False, reason="top_not_tried"))
        if self.is_of_a_list:
            return self._of_a_list()
        choice, fixed = self.choice, self.study.fixed if self.is_chosen else None
        place = (choice.best if self.money else self._starting_place()) if fixed is None else self._place_of(fixed)
        if not place:
            return Advised(0, Contest("nobody", "unclear", 1.0, False, reason=self._why_no_list()))
        position = int(self.positions[place])
        contest = self._with_costs(place) if self.money else self._without_costs(place)
        return Advised(position, contest)

    def _why_no_list(self) -> str:
        if self.is_fixed and not self.study.fixed:
            return "rule_lists_nobody"
        if self.study.longest < self.counts.listed[1]:
            return "no_list_fits"
        return "scores_tied" if self.counts.listed[1] > WIDEST_LIST * self.counts.total else "too_few"

    def _with_costs(self, place: int) -> Contest:
        is_todays = self.is_chosen and self.study.today == self.positions[place]  # it need not beat itself
        rivals = [each for each in self._rivals if not (is_todays and each.against == "today")]
        contests = [self.choice.contest(each, self.choice.one(place), is_fixed=self.is_fixed) for each in rivals]
        not_won = [each for each in contests if each.verdict != "better"]
        if not_won and self.finder.verdict == "worse":
            no_model = next(each for each in contests if each.against != "today")
            return replace(no_model, verdict="worse", reason="works_better_lower_down")
        # The gain is counted over the likelier rival, even where the other is also in doubt.
        return min(not_won, key=lambda each: (each.verdict != "worse", each.is_ahead)) if not_won else hardest(contests)

    def _without_costs(self, place: int) -> Contest:
        """The score must beat a random list and today's rule, and its list must do some good."""
        choice, finder = self.choice, self.finder
        assert finder.found is not None
        reason = "works_better_lower_down" if finder.verdict == "worse" else ""
        reason = reason if finder.found.has_enough_cases else "too_few"
        contests = [Contest("random", finder.verdict, finder.adjusted_p, finder.found.q > 0, reason=reason)]
        if (today := self.todays) and today.rows is not None and self.study.today is None:
            contests.insert(0, choice.contest(today, choice.one(place), is_fixed=True))
        helps = choice.contest(NOBODY, choice.one(place), is_fixed=self.is_fixed)
        contests.append(replace(helps, verdict="better" if helps.verdict == "better" else "unclear"))
        return hardest([replace(each, gain=None, interval=None) for each in contests])

    def _starting_place(self) -> int | None:
        """As long as today's list or the limit; else furthest ahead of a random list, if that is more than luck."""
        choice = self.choice
        if not len(places := choice.candidates):
            return None
        lengths, today = choice.lists.lengths, self.todays
        wanted = lengths[-1] / 5 if math.isinf(self.study.longest) else min(self.study.longest, lengths[-1])
        if today and today.rows is not None:
            wanted = float(today.rows.lengths[0]) * today.share
        elif self.finder.verdict == "better" and math.isinf(self.study.longest):
            leads = choice.gains - max(choice.gains[-1], 0) * lengths / lengths[-1]
            return int(places[np.argmax(leads[places])])
        return int(places[np.argmin(np.abs(lengths[places] - wanted))])

    def _of_a_list(self) -> Advised:
        """The whole list is set against acting on nobody. A shorter one takes its place only where that is earned."""
        choice, effect, last = self.choice, self.effect, self._place_of(self.reach)
        position = int(self.positions[last])
        if not last:
            return Advised(0, Contest("nobody", "unclear", 1.0, False, reason="no_list_fits"))
        whole = choice.fixed(last, "everybody")
        if not self.money:
            is_ahead = self.trial.sign * effect.found.difference > 0
            own = Contest("nobody", effect.verdict, effect.adjusted_p, is_ahead)
            return Advised(
                position, own if position == self.reach else replace(whole.over_nobody, gain=None, interval=None)
            )
        own = whole.over_nobody
        if choice.best and (shorter := choice.contest(NOBODY, best := choice.one(choice.best))).verdict == "better":  # noqa: SIM102
            if own.verdict != "better" or choice.contest(whole, best).verdict == "better":
                return Advised(int(self.positions[choice.best]), shorter)
        return Advised(position, own)
