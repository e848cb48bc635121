"""The JSON's `effect.list`, and the decision."""

from typing import Any

from ....stats.decision import Decision
from ..task import decision_fields
from .advice import better_score
from .along import Along
from .analysis import Reading


def _reading(reading: Reading | None) -> dict[str, Any] | None:
    if reading is None:
        return None
    return {
        "rows": reading.length,
        "mean": reading.means[0] if reading.length else None,
        "control_mean": reading.means[1] if reading.length else None,
        "extra": reading.extra,
        "extra_interval": list(reading.extra_range),
        "gain": reading.gain,
        "gain_interval": reading.gain_range and list(reading.gain_range),
    }


def list_data(along: Along) -> dict[str, Any]:
    uplift, counts = along.uplift, along.counts

    def at(position: int) -> dict[str, Any] | None:
        found = _reading(along.reading_at(position))
        return found and {"threshold": counts.threshold(position), **found}

    best = uplift.choice.best if uplift.money else None
    found = None if best is None else at(int(uplift.positions[best]))
    share = along.share and {"share": along.share.estimate, "interval": list(along.share[1:])}
    return {
        "score": uplift.finder.model.name,
        "arm": along.effect.name,
        "trial_of": "list" if uplift.is_of_a_list else "everybody",
        "bands": [{**(_reading(each.reading) or {}), "verdict": each.verdict} for each in along.bands],
        "curve": list(filter(None, map(at, uplift.positions.tolist()))) if uplift.reach else [],
        "at_cut_off": at(along.position),
        "best": found and found | {"estimate": uplift.choice.estimate},
        "everybody": at(uplift.reach),
        "measured_share": share and share | {"rows": float(counts.listed[along.share_position])},
    }


def value_data(along: Along) -> dict[str, Any] | None:
    """A yes/no model's `value`, in the fields that it has without a trial."""
    uplift, whole = along.uplift, along.whole
    if not uplift.money or whole is None or (best := uplift.choice.best) is None:
        return None
    contest = uplift.choice.contest(uplift.choice.fixed(0, "nobody"), uplift.choice.one(best))
    return {
        "best_threshold": along.counts.threshold(int(uplift.positions[best])),
        "best_rows": float(uplift.choice.lists.lengths[best]),
        "best_in_file": float(uplift.choice.gains[best]),
        "estimate": contest.gain,
        "interval": contest.interval and list(contest.interval),
        "at_cut_off": along.reading and along.reading.gain,
        "nobody": 0.0,
        "everybody": whole.gain,
        "verdict": uplift.advised.contest.verdict,
        "ranked_by": "score",
        "by_worth": None,
    }


def decision_data(along: Along) -> dict[str, Any]:
    return decision_fields(Decision(along.contest), better_score(along))
