"""The faults that a group can have in a task judged by a loss. A larger loss alone is none: the job may be harder."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .counts import Counts, count
from .groups import Examined, Fault, Sign
from .losses import RATIO_THAT_MATTERS, Mean, Sampling, total
from .segments import examine_scores

FEWEST_IN_GROUP = 30
_BEHIND_THAT_MATTERS = 0.1  # of the loss with no model
_LEAST_POINTS = 0.02  # of a share wrong, or of NDCG
_LEAD_THAT_MATTERS = 0.05


@dataclass(frozen=True)
class GroupLoss:
    """A group's means, or those of all the other groups together."""

    means: Mapping[str, Mean]
    size: float  # in weight
    row_count: int

    def __getitem__(self, name: str) -> float:
        return self.means[name].value

    @property
    def rows(self) -> float:
        return round(self.means["loss"].rows, 6)


class _Found(NamedTuple):
    signs: Sequence[Sign]
    figures: Mapping[str, float | None]


def _pooled(groups: Sequence[GroupLoss]) -> GroupLoss:
    """Several groups together, with the spread between them as well as within them."""
    whole = sum(each.size for each in groups)

    def mean(name: str) -> Mean:
        parts = [(each.means[name], each.size / whole) for each in groups]
        value = sum(part.value * share for part, share in parts)
        variance = sum((part.variance + (part.value - value) ** 2 / part.rows) * share**2 for part, share in parts)
        waves = max((part.waves for part, _ in parts if part.waves is not None), default=None)
        return Mean(value, variance, 1 / sum(share**2 / part.rows for part, share in parts), waves)

    return GroupLoss({name: mean(name) for name in groups[0].means}, whole, sum(each.row_count for each in groups))


def _rows(own: Sampling, members: Ints) -> int:
    return own.rows(np.ones(len(members), np.bool_))


def _examine(
    groups: Mapping[str, Ints],
    sampling: Sampling,
    means: Callable[[Ints, Sampling], Mapping[str, Mean]],
    tests: Callable[[GroupLoss, GroupLoss], _Found],
    figures: Sequence[str],
) -> dict[str, Examined]:
    def summary(members: Ints) -> GroupLoss:
        own = sampling.only(members)
        return GroupLoss(
            means(members, own), len(members) if own.weights is None else total(own.weights), _rows(own, members)
        )

    def examined(own: GroupLoss) -> Examined:
        others = [each for each in summaries.values() if each is not own]
        rest = _pooled(others) if others else None
        if rest is None or min(own.rows, rest.rows) < FEWEST_IN_GROUP or own.means["loss"].waves == 0:
            return Examined(own, own["loss"], rest["loss"] if rest else None, None, dict.fromkeys(figures))
        return Examined(own, own["loss"], rest["loss"], *tests(own, rest))

    summaries = {name: summary(members) for name, members in groups.items()}
    return {name: examined(own) for name, own in summaries.items()}


def _above(gap: float, variance: float, *sides: GroupLoss) -> float:
    """The one-sided p of a gap above zero."""
    waves = min((own for side in sides if (own := side.means["loss"].waves) is not None), default=None)
    return Mean(gap, variance, min(side.rows for side in sides), waves).p_value / 2 if gap > 0 else 1.0


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom > 0 else math.inf if top > 0 else 0.0


def _behind(fault: Fault, own: GroupLoss, least: float, tries: int = 1) -> Sign:
    """Test whether the group would be better off with no model. Its baseline was the best of some `tries`."""
    behind = own.means["behind"]
    size = _ratio(behind.value, max(_BEHIND_THAT_MATTERS * own["baseline"], least))
    return Sign(fault, min(tries * _above(behind.value, behind.variance, own), 1.0), size, own["loss"], own["baseline"])


def _no_lead(fault: Fault, own: GroupLoss, rest: GroupLoss, scale: float) -> Sign:
    """Test whether the lead over luck all but vanishes. `scale` is the share of the rest's that is to be expected.

    The lead must be under half of that beyond luck, and under a quarter as seen.
    """
    scale, here, elsewhere = min(scale, 1.0), own.means["lead"], rest.means["lead"]
    usual = scale * elsewhere.value
    p_value = _above(usual / 2 - here.value, here.variance + (scale / 2) ** 2 * elsewhere.variance, own, rest)
    size = min(usual / _LEAD_THAT_MATTERS, _ratio(usual - here.value, 0.75 * usual))
    return Sign(fault, p_value, size, own["loss"], own["loss"] + here.value)


# Numbers


def examine_numbers(
    groups: Mapping[str, Ints], sampling: Sampling, actual: Floats, predicted: Floats
) -> dict[str, Examined]:
    def means(members: Ints, own: Sampling) -> dict[str, Mean]:
        real, said, rows = actual[members], predicted[members], _rows(own, members)
        errors = np.where(np.abs(said - real) <= 1e-9 * np.abs(real), 0.0, said - real)
        found = {"loss": np.abs(errors), "lean": errors, "level": np.abs(real), "actual": real, "said": said}
        mean = {name: own.mean(values) for name, values in found.items()}
        # Each row against the average of the others, since its own would flatter the baseline.
        spread = (real - mean["actual"].value) * rows / max(rows - 1, 1)
        relative = mean["loss"].value / mean["level"].value if mean["level"].value else 0.0
        return mean | {
            "baseline": own.mean(np.abs(spread)),
            "behind": own.lead(np.abs(spread), found["loss"]),
            "squares_behind": own.lead(spread**2, errors**2),
            "beyond_share": own.mean(found["loss"] - relative * found["level"]),
        }

    def tests(own: GroupLoss, rest: GroupLoss) -> _Found:
        figures = own["lean"], own["loss"] / own["level"] if own["level"] else None, own["baseline"]
        signs = _lean(own, rest), _loses_to_average(own, rest), _larger_errors(own, rest)
        return _Found(signs, dict(zip(names, figures, strict=True)))

    names = "lean", "relative_error", "baseline_loss"
    return _examine(groups, sampling, means, tests, names)


def _lean(own: GroupLoss, rest: GroupLoss) -> Sign:
    """A lean that the rest share, as an amount or in proportion, is the whole model's and not the group's."""
    lean, rests = own.means["lean"], rest.means["lean"]
    scale = abs(own["said"] / rest["said"]) if rest["said"] else 1.0
    shared = [(0.0, 0.0), (rests.value, rests.variance), (rests.value * scale, rests.variance * scale**2)]
    way = 1 if lean.value > 0 else -1
    # Skewed errors look small in a group that happens to lack its large outcomes, so the rest's set a floor.
    variance = max(lean.variance, rests.variance * rests.rows / lean.rows * min(scale, 1.0) ** 2)
    p_value = max(2 * _above(way * (lean.value - value), variance + more, own, rest) for value, more in shared)
    gap = min(way * (lean.value - value) for value, _ in shared)
    beside_misses = min(
        _ratio(gap, own["loss"] / 2), max(_ratio(gap, own["level"] / 20), _ratio(gap, rest["loss"] / 2))
    )
    size = max(beside_misses, _ratio(gap, own["level"] / 5))
    return Sign("runs_high" if way > 0 else "runs_low", min(p_value, 1.0), size, own["said"], own["actual"])


def _loses_to_average(own: GroupLoss, rest: GroupLoss) -> Sign:
    """It must lose by more than the rest do, and on squared misses too: the best for one kind can lose on the other."""
    sign, squares = _behind("loses_to_average", own, 0.0), own.means["squares_behind"]
    shared = max(rest["behind"], 0.0) / (rest["baseline"] or 1.0) * own["baseline"]
    beyond = _above(own["behind"] - shared, own.means["behind"].variance, own)
    size = _ratio(own["behind"] - shared, _BEHIND_THAT_MATTERS * own["baseline"]) if own["baseline"] else 0.0
    return sign._replace(p_value=max(beyond, _above(squares.value, squares.variance, own)), size=size)


def _larger_errors(own: GroupLoss, rest: GroupLoss) -> Sign:
    """Large stores have large misses, and small ones miss by a large share. Only both together are a fault."""
    if not (own["level"] and rest["level"]):
        return Sign("larger_errors", 1.0, 0.0, own["loss"], rest["loss"])
    here, elsewhere = (side["loss"] / side["level"] for side in (own, rest))
    in_amount = _above(own["loss"] - rest["loss"], own.means["loss"].variance + rest.means["loss"].variance, own, rest)
    variance = sum(side.means["beyond_share"].variance / side["level"] ** 2 for side in (own, rest))
    ratio = min(_ratio(own["loss"], rest["loss"]), _ratio(here, elsewhere))
    p_value = max(in_amount, _above(here - elsewhere, variance, own, rest))
    return Sign("larger_errors", p_value, (ratio - 1) / (RATIO_THAT_MATTERS - 1), own["loss"], rest["loss"])


# Classes


def examine_classes(
    groups: Mapping[str, Ints], sampling: Sampling, actual: Ints, predicted: Ints, confidence: Floats | None
) -> dict[str, Examined]:
    classes, is_right = int(max(actual.max(), predicted.max())) + 1, actual == predicted

    def means(members: Ints, own: Sampling) -> dict[str, Mean]:
        real, said, wrong = actual[members], predicted[members], 1.0 - is_right[members]
        happens, named = (
            np.round(tally / tally.sum(), 12)
            for tally in (np.bincount(each, own.weights, classes) for each in (real, said))
        )
        baseline = (real != happens.argmax()).astype(np.float64)
        return {
            "loss": own.mean(wrong),
            "baseline": own.mean(baseline),
            "behind": own.lead(baseline, wrong),
            "lead": own.mean(
                1 - wrong - named[real] - happens[said] + happens @ named
            ),  # over the same labels shuffled
            "variety": Mean(1 - float(named @ named), 0.0, len(members)),
        }

    def tests(own: GroupLoss, rest: GroupLoss) -> _Found:
        signs = [_behind("loses_to_commonest", own, _LEAST_POINTS, classes)]
        if rest["behind"] >= 0:  # then the whole model loses, which its verdict says
            signs = [signs[0]._replace(size=0.0)]
        if confidence is None:
            signs.append(_no_lead("like_guessing", own, rest, _ratio(own["variety"], rest["variety"])))
        return _Found(signs, {"baseline_loss": own["baseline"], "expected_loss": None})

    found = _examine(groups, sampling, means, tests, ("baseline_loss", "expected_loss"))
    return found if confidence is None or not found else _with_sureness(found, groups, sampling, is_right, confidence)


def _with_sureness(
    found: dict[str, Examined], groups: Mapping[str, Ints], sampling: Sampling, is_right: Bools, confidence: Floats
) -> dict[str, Examined]:
    """Add the yes/no test of level, in which the score is how sure the model is and a case is a right answer."""

    def counted(members: Ints) -> Counts:
        own = sampling.only(members)
        return count(is_right[members], confidence[members], own.weights, clusters=own.clusters, repeats=own.repeats)

    whole = counted(np.concatenate(list(groups.values())))
    levels = examine_scores(whole, {name: counted(members) for name, members in groups.items()}, whole.scores)

    def joined(each: Examined, by_sureness: Examined) -> Examined:
        if each.signs is None or by_sureness.signs is None:
            return each
        size = each.summary.size
        expected = 1 - (by_sureness.figures["cases_expected"] or 0.0) / size
        signs = [
            Sign(
                "too_sure" if level.fault == "scored_too_high" else "too_unsure",
                level.p_value,
                min(level.size, abs(each.summary["loss"] - expected) / _LEAST_POINTS),
                each.summary["loss"],
                expected,
            )
            for level in by_sureness.signs[1:]
        ]
        return each._replace(signs=[*each.signs, *signs], figures={**each.figures, "expected_loss": expected})

    return {name: joined(each, levels[name]) for name, each in found.items()}


# Rankings


def examine_rankings(
    groups: Mapping[str, Ints], sampling: Sampling, loss: Floats, baseline_loss: Floats, spread: Floats
) -> dict[str, Examined]:
    """`spread` is that of each query's scores. A model that is exactly right gives like scores where it cannot tell."""

    def means(members: Ints, own: Sampling) -> dict[str, Mean]:
        lead = own.lead(loss[members], baseline_loss[members])
        found = {"loss": loss, "baseline": baseline_loss, "spread": spread}
        mean = {name: own.mean(values[members]) for name, values in found.items()}
        return mean | {"lead": lead, "behind": replace(lead, value=-lead.value)}

    def tests(own: GroupLoss, rest: GroupLoss) -> _Found:
        behind = _behind("loses_to_random", own, _LEAST_POINTS)
        # Where any order is nearly ideal, there is little to gain.
        scale = min(_ratio(own["spread"], rest["spread"]), 1.0) * min(_ratio(own["baseline"], rest["baseline"]), 1.0)
        signs = behind if rest["lead"] > 0 else behind._replace(size=0.0), _no_lead("like_random", own, rest, scale)
        return _Found(signs, {"baseline_loss": own["baseline"]})

    return _examine(groups, sampling, means, tests, ("baseline_loss",))
