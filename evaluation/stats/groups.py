"""Whether a model does worse in some groups than in the rest: one procedure, for any statistic."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from .ranges import holm

S = TypeVar("S")

Status = Literal["weaker", "no_weakness_seen", "too_few"]


class GroupGap(NamedTuple):
    """What a statistic finds for one group against the rest of its column."""

    value: float | None
    elsewhere: float | None = None
    p_value: float | None = None  # None with too few rows
    matters: bool = False  # the group is worse by enough to act on


@dataclass(frozen=True, eq=False)
class Group(Generic[S]):
    """One group's result. `value` and `elsewhere` are its statistic and the rest's: an AUC, or a mean loss."""

    column: str
    group: str
    summary: S  # what the statistic was given
    value: float | None
    elsewhere: float | None
    adjusted_p: float | None
    status: Status


def check_groups(
    columns: Mapping[str, Mapping[str, S]], statistic: Callable[[Sequence[S]], Iterable[GroupGap]]
) -> tuple[Group[S], ...]:
    """Test each group, with Holm's correction over every group of every column, since any would be reported."""
    gaps = {
        (column, group): gap
        for column, groups in columns.items()
        for group, gap in zip(groups, statistic(list(groups.values())), strict=True)
    }
    tested = {key: gap.p_value for key, gap in gaps.items() if gap.p_value is not None}
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))

    def judged(column: str, group: str) -> Group[S]:
        gap, p = gaps[column, group], adjusted.get((column, group))
        status: Status = "too_few" if p is None else "weaker" if p < 0.05 and gap.matters else "no_weakness_seen"
        return Group(column, group, columns[column][group], gap.value, gap.elsewhere, p, status)

    return tuple(judged(*key) for key in gaps)


def weakest_first(groups: Iterable[Group[Any]]) -> list[Group[Any]]:
    """Pick the weaker groups, widest gap first."""
    weaker = (group for group in groups if group.status == "weaker")
    return sorted(weaker, key=lambda group: -abs((group.value or 0) - (group.elsewhere or 0)))
