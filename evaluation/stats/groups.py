"""Whether a model has a fault in some groups of rows: one procedure, for any task's tests."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from .ranges import holm

S = TypeVar("S")

Status = Literal["weaker", "no_weakness_seen", "too_few"]
Fault = Literal[
    "scored_too_low",
    "scored_too_high",
    "score_tells_little",
    "runs_low",
    "runs_high",
    "loses_to_average",
    "larger_errors",
    "too_sure",
    "too_unsure",
    "loses_to_commonest",
    "like_guessing",
    "loses_to_random",
    "like_random",
]

LUCK = 0.05
# A sample only picks the columns to test on every row, so it is asked for less.
_LUCK_IN_SAMPLE, _SIZE_IN_SAMPLE = 0.1, 0.6
_MOST_LEADERS_TRIED = 3


class Sign(NamedTuple):
    """One test's evidence of a fault. `seen` and `expected` are the two figures that show it."""

    fault: Fault
    p_value: float
    size: float  # as a multiple of the least that is worth acting on
    seen: float
    expected: float


class Examined(NamedTuple):
    """What a task's tests find in one group. `value` and `elsewhere` are an AUC or a mean loss."""

    summary: Any
    value: float | None = None
    elsewhere: float | None = None
    signs: Sequence[Sign] | None = None  # one for each test, the most telling fault first; None with too few rows
    figures: Mapping[str, float | None] = {}

    @property
    def p_value(self) -> float:
        """The chance that any of the tests would look as bad by luck."""
        return self.corrected(min((sign.p_value for sign in self.signs or ()), default=1.0))

    def corrected(self, p_value: float) -> float:
        return min(p_value * max(len(self.signs or ()), 1), 1.0)

    def fault(self, luck: float, size: float = 1) -> Sign | None:
        """The first sign that is large enough and beyond luck."""
        return next((s for s in self.signs or () if s.size >= size and self.corrected(s.p_value) < luck), None)


@dataclass(frozen=True, eq=False)
class Group(Generic[S]):
    column: str
    group: str
    summary: S
    value: float | None
    elsewhere: float | None
    figures: Mapping[str, float | None]
    adjusted_p: float | None
    sign: Sign | None = None
    explained_by: str | None = None  # the column whose weaker groups account for this one's fault

    @property
    def status(self) -> Status:
        return "too_few" if self.adjusted_p is None else "weaker" if self.sign else "no_weakness_seen"


@dataclass(frozen=True, eq=False)
class Groups(Generic[S]):
    """Every group that was tested on all its rows, and what became of the other columns."""

    tested: tuple[Group[S], ...] = ()
    from_outcome: tuple[str, ...] = ()  # columns that were set aside
    screened: Mapping[str, int] = field(default_factory=dict)  # the groups in each column that a sample cleared

    @property
    def judged(self) -> int:
        """How many groups were large enough to check."""
        return sum(each.status != "too_few" for each in self.tested) + sum(self.screened.values())

    def __iter__(self) -> Iterator[Group[S]]:
        return iter(self.tested)

    def __len__(self) -> int:
        return len(self.tested)


Column: TypeAlias = Mapping[str, Examined]
# Tests a column's groups, without the rows of some other columns' groups.
Examine: TypeAlias = Callable[[str, Mapping[str, Sequence[str]]], Column]


def screen(columns: Mapping[str, Column]) -> tuple[list[str], dict[str, int]]:
    """From a sample's results, pick the columns to test on every row, and count the groups judged in the others."""
    judged = {name: sum(each.signs is not None for each in groups.values()) for name, groups in columns.items()}
    luck = _LUCK_IN_SAMPLE / max(sum(judged.values()), 1)
    suspect = [name for name, groups in columns.items() if any(e.fault(luck, _SIZE_IN_SAMPLE) for e in groups.values())]
    return suspect, {name: number for name, number in judged.items() if name not in suspect}


def check_groups(
    names: Iterable[str],
    examine: Examine,
    is_from_outcome: Callable[[str, Column], bool],
    screened: Mapping[str, int] | None = None,
) -> Groups[Any]:
    """Test each group, with Holm's correction over every group of every column, since any would be reported."""
    columns = {name: examine(name, {}) for name in names}
    from_outcome = tuple(name for name, column in columns.items() if is_from_outcome(name, column))
    found = {
        (name, group): each for name in columns if name not in from_outcome for group, each in columns[name].items()
    }
    raw = {key: each.p_value for key, each in found.items() if each.signs is not None}
    cleared = [1.0] * sum((screened or {}).values())
    adjusted = dict(zip(raw, holm([*raw.values(), *cleared]), strict=False))
    luck = LUCK / max(len(raw) + len(cleared) - sum(p < LUCK for p in adjusted.values()) + 1, 1)  # Holm's last step

    def judged(key: tuple[str, str], each: Examined) -> Group[Any]:
        p = adjusted.get(key)
        sign = each.fault(luck) if p is not None and p < LUCK else None
        return Group(*key, each.summary, each.value, each.elsewhere, each.figures, p, sign)

    groups = _folded([judged(*item) for item in found.items()], examine, luck)
    return Groups(groups, from_outcome, screened or {})


def _folded(groups: list[Group[Any]], examine: Examine, luck: float) -> tuple[Group[Any], ...]:
    """Mark each fault that vanishes once another column's weaker groups are taken away."""
    waiting, named, folded = weakest_first(groups), dict[str, list[str]](), dict[Group[Any], Group[Any]]()

    def with_leader(leader: str) -> dict[str, list[str]]:
        return named | {leader: [each.group for each in waiting if each.column == leader]}

    def left_by(leader: str) -> list[Group[Any]]:
        others = [each for each in waiting if each.column != leader]
        without = {name: examine(name, with_leader(leader)) for name in _columns(others)}
        return [each for each in others if _remains(each, without[each.column].get(each.group), luck)]

    while waiting:
        # Of the columns with the plainest faults, the one that accounts for most of the others leads.
        left: dict[str, list[Group[Any]]] = {}
        for name in _columns(waiting)[:_MOST_LEADERS_TRIED]:
            left[name] = left_by(name)
            if not left[name]:
                break
        leader = min(left, key=lambda name: len(_columns(left[name])))
        echoes = [each for each in waiting if each.column != leader and each not in left[leader]]
        folded |= {each: replace(each, explained_by=leader) for each in echoes}
        named, waiting = with_leader(leader), left[leader]
    return tuple(folded.get(each, each) for each in groups)


def _columns(groups: Iterable[Group[Any]]) -> list[str]:
    return list(dict.fromkeys(each.column for each in groups))


def _remains(group: Group[Any], rest_of_it: Examined | None, luck: float) -> bool:
    signs = (rest_of_it.signs or ()) if rest_of_it else ()
    return any(group.sign and s.fault == group.sign.fault and s.size >= 1 and s.p_value < luck for s in signs)


def weakest_first(groups: Iterable[Group[Any]]) -> list[Group[Any]]:
    """Pick the weaker groups that no other accounts for, with the plainest evidence first."""
    signs = {each: each.sign for each in groups if each.sign and not each.explained_by}
    # Past this, luck is out of the question and only the size of the fault tells them apart.
    return sorted(signs, key=lambda each: (max(signs[each].p_value, 1e-300), -signs[each].size))
