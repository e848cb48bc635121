"""A trial under one set of options: what acting changed in each arm, and whether that can be believed."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from ....data import Model, Predictions
from ....data.arm_columns import ColumnBalance, column_balance, named_as_later
from ....data.arms import tally_arms
from ....data.left_out import OUTCOME_UNKNOWN
from ....data.predictions import Arms
from ....errors import InputError
from ....memo import Memo
from ....options import Options, values
from ....options.applying import names
from ....roles.arms import AMOUNT_WORDS, is_unreached
from ....stats.arms import ArmTally
from ....stats.balance import ALARMS, Strata, comparable_bands, p_value_by_score, p_value_of_losses, p_value_of_split
from ....stats.decision import Verdict, verdict_of
from ....stats.effect import FEWEST_UNITS, Difference, compare
from ....stats.ranges import holm
from ....tables.names import words
from .aim import aim_of

Doubt = Literal["too_few", "not_random", "split_differs", "outcomes_missing"]


@dataclass(frozen=True, eq=False)
class ArmEffect:
    """One treatment against the control."""

    name: str
    place: int  # among the tallies
    rows: int
    mean: float  # of all its rows, whether or not they could be compared
    found: Difference
    strata: Strata | None  # if acting went by the score
    doubt: Doubt | None  # why no cause can be claimed
    adjusted_p: float = 1.0
    verdict: Verdict = "unclear"


@dataclass(frozen=True, eq=False)
class Trial:
    predictions: Predictions
    arms: Arms
    options: Options
    memo: Memo

    @classmethod
    def of(cls, predictions: Predictions, options: Options, memo: Memo) -> "Trial | None":
        """Raises InputError for options that cannot be used."""
        if predictions.arms is None:
            return None
        read = ("model", "lower_is_likelier", "base_rate", "control_share", "after")
        inputs = predictions.arms, [options.get(name) for name in read], aim_of(predictions, options)
        return memo.get("trial", inputs, lambda: cls(predictions, inputs[0], options, memo)._checked())

    def _checked(self) -> "Trial":
        if (share := self.stated_share) is not None and not 0 < share < 1:
            cause = f"The share that was meant to be left alone is {share * 100:g}%."
            raise InputError(cause, "Give a share above 0% and below 100%, such as 10%.", setting="control_share")
        _ = self.effects
        return self

    @property
    def models(self) -> tuple[Model[Any], ...]:
        return self.predictions.scored

    @cached_property
    def model(self) -> Model[Any]:
        return self.predictions.model(self.options.get("model"))

    @cached_property
    def sign(self) -> int:
        return aim_of(self.predictions, self.options)

    @property
    def stated_share(self) -> float | None:
        return values.share(self.options.get("control_share"), "control_share")

    @property
    def tallies(self) -> tuple[ArmTally, ...]:
        return self.tallies_of(self.model)

    def tallies_of(self, model: Model[Any]) -> tuple[ArmTally, ...]:
        lower = self.options.get("lower_is_likelier")
        is_lower = (lower is True or model.name in (lower or ())) and not model.labels_only
        inputs = self.arms, is_lower, values.share(self.options.get("base_rate"), "base_rate")
        table = self.predictions.table
        return self.memo.get(("tallies", model.name), inputs, lambda: tally_arms(table, model, *inputs))

    @property
    def control(self) -> ArmTally:
        return self.tallies[0]

    # The checks

    @property
    def has_scores(self) -> bool:
        return bool(self.model.name)

    @cached_property
    def _strata(self) -> list[Strata | None]:
        control, *treatments = self.tallies
        return [
            comparable_bands(each, control)
            if each.whole.rows and control.whole.rows and p_value_by_score(each, control) * len(treatments) < ALARMS
            else None
            for each in treatments
        ]

    @cached_property
    def later(self) -> list[str]:
        """The columns that are said or named to have been recorded after acting."""
        given, table = self.options.get("after"), self.predictions.table
        return named_as_later(self.predictions) if given is None else [table.find(n, "after") for n in names(given)]

    @cached_property
    def columns(self) -> ColumnBalance:
        return column_balance(self.predictions, self.model.name, self.later, self.control, self._strata)

    @cached_property
    def lost(self) -> tuple[int, ...]:
        """Each arm's rows that could not be used."""
        return self.arms.lost[self.model.name]

    @cached_property
    def assigned(self) -> list[int]:
        return [int(each.whole.rows) + lost for each, lost in zip(self.tallies, self.lost, strict=True)]

    @cached_property
    def _rows_in_a_unit(self) -> float:
        """How many rows go together, if whole clusters were assigned or lost."""
        parts = [each.parts for each in self.tallies if each.parts is not None]
        if not parts:
            return 1.0
        sizes = np.bincount(
            *(np.concatenate([getattr(each, part) for each in parts]) for part in ("clusters", "weight"))
        )
        rows = sum(each.whole.rows for each in self.tallies)
        return max(round(float(rows * (sizes @ sizes) / sizes.sum() ** 2), 7), 1.0)

    @cached_property
    def split_differs(self) -> bool:
        if self.stated_share is None:
            return False
        control, rows = self.assigned[0] / self._rows_in_a_unit, sum(self.assigned) / self._rows_in_a_unit
        return p_value_of_split(control, rows, self.stated_share) < ALARMS

    def loses_unevenly(self, place: int) -> bool:
        sides = [(self.lost[at] / self._rows_in_a_unit, self.assigned[at] / self._rows_in_a_unit) for at in (place, 0)]
        return p_value_of_losses(*sides) * (len(self.tallies) - 1) < ALARMS

    @cached_property
    def has_only_results(self) -> bool:
        """Whether the outcomes look like a list of buyers, in which those who did nothing have no entry."""
        unknown = sum(each.row_count for each in self.model.left_out if each.code in OUTCOME_UNKNOWN)
        if not unknown:
            return False
        if self.arms.is_yes_no:
            return all(each.whole.total >= each.whole.weight * (1 - 1e-12) for each in self.tallies)
        rows, is_sum = self.model.judged, bool(words(self.predictions.actual) & AMOUNT_WORDS)
        return is_sum and unknown > rows.row_count and bool((rows.actual != 0).all())

    @cached_property
    def unreached(self) -> list[str]:
        """Those who can be reached differ from the rest, while the control holds both kinds."""
        return list(filter(is_unreached, self.arms.names[1:]))

    @property
    def outside(self) -> int:
        """The usable rows that are in no arm."""
        return int(self.model.judged.row_count - round(sum(each.whole.rows for each in self.tallies)))

    # The effect

    def _effect(self, place: int, strata: Strata | None) -> ArmEffect:
        own, within = self.tallies[place], (strata.edges, strata.kept) if strata else ()
        found = compare(own, self.control, self.arms.is_yes_no, *within)
        is_small = found.units < FEWEST_UNITS or found.interval is None
        doubts: dict[Doubt, object] = {
            # First, as the rows that are left after uneven losses differ although lots were drawn.
            "outcomes_missing": self.has_only_results or self.loses_unevenly(place),
            "not_random": self.unreached or self.columns.differing[place - 1] or (strata and is_small),
            "split_differs": self.split_differs,
            "too_few": is_small,
        }
        doubt = next((code for code, holds in doubts.items() if holds), None)
        return ArmEffect(self.arms.names[place], place, int(own.whole.rows), own.whole.mean, found, strata, doubt)

    @cached_property
    def effects(self) -> tuple[ArmEffect, ...]:
        effects = [self._effect(place, strata) for place, strata in enumerate(self._strata, 1)]
        adjusted = holm([1.0 if each.doubt else each.found.p_value for each in effects])
        return tuple(
            replace(each, adjusted_p=p_value, verdict=verdict_of(self.sign * each.found.difference, p_value))
            for each, p_value in zip(effects, adjusted, strict=True)
        )

    @cached_property
    def leading(self) -> ArmEffect:
        """The treatment that a headline is about: the best that worked, or else the worst that harmed, or the best."""

        def rank(each: ArmEffect) -> tuple[bool, int, float]:
            gain = self.sign * each.found.difference
            order = ("unclear", "worse", "better").index(each.verdict)
            return not each.doubt, order, -gain if each.verdict == "worse" else gain

        return max(self.effects, key=rank)

    @property
    def strata(self) -> Strata | None:
        return self.leading.strata

    @property
    def is_sound(self) -> bool:
        """Whether it can say anything about what acting changes."""
        return self.leading.doubt is None
