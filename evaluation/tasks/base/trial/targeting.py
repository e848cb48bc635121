"""For each score and treatment: the rows that can be compared, and whether the score finds whom it works on."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....data import Model, UsableRows
from ....data.arms import arm_codes
from ....data.array_rows import ArrayColumns
from ....stats.arms import ArmTally, ratio
from ....stats.decision import Verdict, verdict_of
from ....stats.ranges import holm
from ....stats.targeting import Targeting, places_of, targeting
from ....stats.uplift import Contrast, balanced
from .analysis import ArmEffect, Trial

_SLIVER = 0.1  # of the rows: so many at the top may lack an arm, and take the effect of those below them
_LEAST_COMPARED = 0.75  # of the rows down to the last band that holds both arms


@dataclass(frozen=True, eq=False)
class Finder:
    """One score, as a way of finding those whom one treatment works on."""

    model: Model[Any]
    effect: ArmEffect
    contrast: Contrast | None  # of the outcome, with good results above 0; None if no list can be measured
    found: Targeting | None = None
    adjusted_p: float = 1.0

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.found.q, self.adjusted_p) if self.found else "unclear"


def compared(trial: Trial, effect: ArmEffect, arms: tuple[ArmTally, ArmTally]) -> tuple[ArmTally, ArmTally] | None:
    """Where acting went by the score, weigh each arm up to the whole of each band. The bands must start at the top."""
    if (strata := effect.strata) is None:
        return arms
    if not strata.kept:
        return None
    sizes = np.sum([each.in_bands(strata.edges).weight for each in trial.tallies], axis=0)[: strata.kept[-1] + 1]
    is_kept = np.isin(np.arange(len(sizes)), strata.kept)
    if sizes[: strata.kept[0]].sum() > _SLIVER * sizes.sum() or sizes[is_kept].sum() < _LEAST_COMPARED * sizes.sum():
        return None
    treated, control = (
        balanced(arm, strata.edges, is_kept * ratio(sizes, arm.in_bands(strata.edges).weight[: len(sizes)]))
        for arm in arms
    )
    return treated, control


def _finder(trial: Trial, model: Model[Any], effect: ArmEffect) -> Finder:
    tallies = trial.tallies_of(model)
    arms = tallies[effect.place], tallies[0]
    # Bands of one score make the arms alike only in that score's own order.
    is_usable = not effect.doubt and (model is trial.model or not effect.strata)
    is_usable = is_usable and all(each.whole.rows for each in arms)
    if not is_usable or (alike := compared(trial, effect, arms)) is None:
        return Finder(model, effect, None)
    contrast = Contrast(alike, trial.arms.is_yes_no, (trial.sign, -trial.sign))
    return Finder(model, effect, contrast, targeting(contrast) if trial.has_scores else None)


def finders(trial: Trial) -> dict[tuple[str, int], Finder]:
    """By the score's name and the treatment's place, with Holm's correction over them all."""

    def find() -> dict[tuple[str, int], Finder]:
        every = [_finder(trial, model, effect) for model in trial.models for effect in trial.effects]
        adjusted = holm([each.found.p_value if each.found else 1.0 for each in every])
        pairs = zip(every, adjusted, strict=True)
        return {(each.model.name, each.effect.place): replace(each, adjusted_p=p_value) for each, p_value in pairs}

    return trial.memo.get("finders", trial, find)


def _gap_in_q(trial: Trial, one: Finder, other: Finder) -> Targeting:
    """Paired row by row where that can be done. Otherwise the two errors are taken to add up, which is the worst."""
    assert one.contrast and other.contrast and one.found and other.found  # noqa: PT018
    gap, (ours, theirs) = one.found.q - other.found.q, (each.model.judged for each in (one, other))
    is_in_memory = isinstance(ours, UsableRows) and isinstance(theirs, UsableRows)
    if not is_in_memory or trial.options.get("base_rate") or not np.array_equal(ours.positions, theirs.positions):
        spread = one.found.variance**0.5 + other.found.variance**0.5
        return Targeting(gap, spread**2, one.found.has_enough_cases and other.found.has_enough_cases)
    ours, theirs = ours.with_weight(), theirs.with_weight()
    codes, arms = arm_codes(ArrayColumns(trial.predictions.table, ours.positions), trial.arms), []
    for side, place in enumerate((one.effect.place, 0)):
        rows, scores = ours.only(codes == place), theirs.scores[codes == place]
        apart = places_of(one.contrast, side, rows.scores) - places_of(other.contrast, side, scores)
        sampling: dict[str, Any] = {"clusters": rows.clusters, "repeats": rows.repeats}
        arms.append(ArmTally.of_amounts(rows.actual * 1.0, apart.round(12), rows.weights, **sampling))
    return targeting(replace(one.contrast, arms=(arms[0], arms[1])), by_score=True)


def ranked(trial: Trial, effect: ArmEffect) -> list[tuple[Finder, bool]]:
    """The scores for one treatment, the best first, each with whether that one beats it beyond luck."""

    def rank() -> list[tuple[Finder, bool]]:
        own = (finders(trial)[model.name, effect.place] for model in trial.models)
        first, *rest = sorted(own, key=lambda each: -each.found.q if each.found else np.inf)
        pairs = len(rest) * (len(rest) + 1) / 2  # any two could have come out furthest apart
        beaten = (bool(each.found) and _gap_in_q(trial, first, each).p_value * pairs < 0.05 for each in rest)
        return [(first, False), *zip(rest, beaten, strict=True)]

    return trial.memo.get("ranked scores", (trial, effect), rank)


def targeting_data(trial: Trial, effect: ArmEffect) -> dict[str, Any]:
    """Give a treatment's fields in the JSON."""
    if not trial.has_scores:
        return {"targeting": None, "scores": []}

    def of(finder: Finder) -> dict[str, Any]:
        found = finder.found
        return {
            "name": finder.model.name,
            "targeting": finder.verdict,
            "q": found and found.q,
            "interval": found and list(found.interval),
            "p_value": found and found.p_value,
            "adjusted_p_value": finder.adjusted_p,
        }

    own = {model.name: finders(trial)[model.name, effect.place] for model in trial.models}
    return {"targeting": own[trial.model.name].verdict, "scores": list(map(of, own.values()))}
