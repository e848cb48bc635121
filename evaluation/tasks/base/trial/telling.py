"""A trial's figures in the audience's words: the pieces that its sentences and pictures are made of."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ....options import values
from ....stats.value import Costs
from ....tables.labels import means_yes
from ....tables.names import words as words_in
from ....text import grammar, numbers, verbs
from ....text.numbers import NumberFormat, count, estimate, rough_count
from ....text.vocabulary import Vocabulary
from ..report_view import ReportView
from .advice import Advice, advice_on
from .analysis import ArmEffect, Trial
from .money import Earnings, earnings
from .sharing import hidden_arms, hidden_worths

_MONEY = words_in("spend spent spending revenue sales profit margin amount value turnover earnings donation cost costs")


def trial_in(view: ReportView) -> Trial | None:
    return Trial.of(view.predictions, view.options, view.memo)


@dataclass(frozen=True, eq=False)
class Telling:
    view: ReportView
    trial: Trial

    @classmethod
    def of(cls, view: ReportView) -> "Telling":
        trial = trial_in(view)
        assert trial is not None
        return cls(view, trial)

    @property
    def is_yes_no(self) -> bool:
        return self.trial.arms.is_yes_no

    @property
    def has_several(self) -> bool:
        return len(self.trial.effects) > 1

    @cached_property
    def costs(self) -> Costs | None:
        return values.trial_costs(self.view.options)

    def earnings(self, effect: ArmEffect) -> Earnings | None:
        if not (self.costs and self.shows_difference(effect)):
            return None
        if isinstance(column := self.costs.case_value, str) and self.view.least_step > 1:
            hidden = self.view.memo.get(
                "hidden worths", (self.trial, column), lambda: hidden_worths(self.trial, column)
            )
            if hidden[0] or hidden[effect.place]:
                return None
        return earnings(self.trial, effect, self.costs)

    @cached_property
    def advice(self) -> Advice:
        return advice_on(self.trial, self.costs)

    # What may be shown

    def _is_hidden(self, place: int) -> bool:
        if self.view.least_step == 1:
            return False
        hidden = self.view.memo.get("hidden arms", self.trial, lambda: hidden_arms(self.trial))
        return hidden[place]

    def shows_difference(self, effect: ArmEffect) -> bool:
        return not (effect.doubt or self._is_hidden(0) or self._is_hidden(effect.place))

    def shows_means(self, effect: ArmEffect) -> bool:
        """Arms that follow the score may differ by a row from a list whose totals a report also gives."""
        if self.view.least_step == 1:
            return bool(effect.rows and self.trial.control.whole.rows) and not self.trial.has_only_results
        return self.shows_difference(effect) and not effect.strata

    def means(self, effect: ArmEffect) -> tuple[float, float]:
        """Those that were compared, or else those of the whole arms."""
        if effect.doubt:
            return effect.mean, self.trial.control.whole.mean
        return effect.found.treated_mean, effect.found.control_mean

    # Words

    @cached_property
    def words(self) -> Vocabulary:
        """Without a word for the outcome, a column such as "bought" gives one."""
        words, predictions = self.view.words, self.view.predictions
        name = predictions.actual if means_yes(predictions.positive) else predictions.positive
        is_verb = name.isalpha() and grammar.opposite(name.lower()) == "did not"
        words = replace(words, outcome=name.lower()) if is_verb and not words.outcome else words
        return words if words.all_cases != Vocabulary().all_cases else replace(words, cases="cases")

    @property
    def outcome(self) -> str:
        return self.words.names.quoted(self.view.predictions.actual)

    def columns(self, names: Iterable[str]) -> str:
        return numbers.listing(map(self.words.names.quoted, dict.fromkeys(names)), 6)

    def arm(self, name: str) -> str:
        return self.words.names.group(self.trial.arms.column, name)

    def quoted(self, effect: ArmEffect) -> str:
        return f"“{self.arm(effect.name)}”"

    @property
    def unit(self) -> str:
        """What the worth is given for."""
        return f"one {self.words.case}" if self.is_yes_no else f"one unit of {self.outcome}"

    @property
    def cost_label(self) -> str:
        return f"Cost to {self.words.act} one {self.words.row}"

    @property
    def worth_label(self) -> str:
        return f"Worth of {self.unit}" if self.trial.sign > 0 else f"What {self.unit} costs us"

    def doing(self, effect: ArmEffect) -> str:
        """The subject of "… worked"."""
        return self.quoted(effect) if self.has_several else verbs.doing(self.words.act)

    def treated(self, effect: ArmEffect) -> str:
        """Follows "the customers"."""
        return f"in {self.quoted(effect)}" if self.has_several else f"we {verbs.past(self.words.act)}"

    def label(self, effect: ArmEffect | None) -> str:
        if effect is None:
            return "Left alone"
        if self.has_several:
            return self.arm(effect.name)
        done = verbs.past(self.words.act)
        return numbers.capital(done) if done.endswith("ed") else "Acted on"

    # Numbers

    @cached_property
    def _unit(self) -> str:
        return self.words.unit or (self.words.currency if words_in(self.view.predictions.actual) & _MONEY else "")

    @cached_property
    def spell_mean(self) -> NumberFormat:
        """With enough digits to tell the arms apart."""
        if self.is_yes_no:
            return numbers.fine_percent
        found = self.trial.leading.found
        size = max(abs(found.treated_mean), abs(found.control_mean), abs(self.trial.control.whole.mean)) or 1
        step = max(min(size / 100, abs(found.difference) / 2), size / 10_000)
        places = max(-math.floor(math.log10(step)), 0)
        return NumberFormat(partial(numbers.fixed, places=2 if places == 1 else places), self._unit)

    def rough(self, amount: float) -> str:
        """An estimated number of cases, or total of the outcome."""
        if self.is_yes_no:
            return rough_count(amount) if abs(amount) >= 0.95 else estimate(amount, 1)
        return numbers.with_currency(estimate(amount), self._unit)

    def extra(self, amount: float) -> str:
        """Such as "84 extra buyers" or "12 fewer leavers"."""
        figure = self.rough(abs(amount))
        if self.is_yes_no:
            noun = self.words.case if figure == "1" else self.words.all_cases
            return f"{figure} {'extra' if amount >= 0 else 'fewer'} {noun}"
        return f"{figure} {'more' if amount >= 0 else 'less'} in {self.outcome}"

    def span(self, low: float, high: float) -> str:
        """A range of those, to follow the estimate and a comma."""
        if low >= 0 or high <= 0:
            return numbers.plausibly(*map(self.rough, sorted((abs(low), abs(high)))))
        return f"plausibly from {self.rough(-low)} {'fewer' if self.is_yes_no else 'less'} to {self.rough(high)} more"

    def gap(self, difference: float) -> str:
        """A difference for one row, such as "4.2 in 100"."""
        if not self.is_yes_no:
            return numbers.with_currency(estimate(difference), self._unit)
        (figure,), whole = numbers.out_of(abs(difference))
        return f"{numbers.MINUS * (difference < 0)}{figure} in {whole}"


def of_every(one: float, other: float, rows: float = math.inf) -> tuple[str, str, str]:
    """Two rates as whole numbers out of 100, or out of more where that would not tell them apart.

    A last digit is not shown for its own sake if the smaller group has too few `rows` to bear it out.
    """
    whole, least_gap = 100, 2 if rows >= 1000 else 1
    while 0 < max(one, other) * whole < 10 or (whole == 100 and 0 < abs(one - other) * whole < least_gap):
        whole *= 10

    def spelled(rate: float) -> str:
        is_blurred = 0 < rate < 1 and round(rate * whole) in (0, whole)
        return numbers.decimal(rate * whole, 2) if is_blurred else count(round(rate * whole))

    return spelled(one), spelled(other), count(whole)
