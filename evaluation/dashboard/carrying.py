"""What becomes of a visitor's answers when the file, the outcome or the model changes under them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, cast

from ..errors import InputError
from ..options import OPTIONS, Options
from ..tasks.base.report_view import ReportView
from ..text.numbers import count, listing

Open = Callable[[Options], ReportView]


@dataclass(frozen=True)
class CarriedScale:
    """The scores that a typed cut-off was meant for."""

    model: str
    is_reversed: bool = False
    low: float = 0.0
    middle: float = 0.0
    high: float = 0.0

    @classmethod
    def of(cls, view: ReportView) -> Self:
        name = view.model.name if view.model else ""
        if (counts := view.score_counts) is None:
            return cls(name)
        scores = counts.scores
        return cls(name, counts.lower_is_likelier, *sorted(scores[[0, len(scores) // 2, -1]].tolist()))

    def matches(self, other: "CarriedScale") -> bool:
        """Whether the scales are alike: a corrected file moves the scores a little, but percentages are another."""
        is_near = self.low <= other.middle <= self.high and other.low <= self.middle <= other.high
        return is_near and (self.model, self.is_reversed) == (other.model, other.is_reversed)


@dataclass(frozen=True)
class Work:
    """A visitor's answers about one outcome in one file."""

    answers: Options = field(default_factory=Options)
    scale: CarriedScale | None = None
    length: float = 0  # of the list that a typed score or length gave on that scale
    set_aside: tuple[tuple[CarriedScale, float], ...] = ()  # today's cut-offs on other scales


def changed(answers: Mapping[str, Any], changes: Mapping[str, Any]) -> Options:
    """The answers with the changes made. None takes one away."""
    return cast(Options, {name: value for name, value in {**answers, **changes}.items() if value is not None})


def usable(answers: Options, open_view: Open) -> Options:
    """The answers that the file, as it is now read, allows."""
    kept: Options = {}
    # Costs are checked only once all are given, so one that names a column must be the last of them.
    for name, value in sorted(answers.items(), key=lambda answer: isinstance(answer[1], str)):
        try:
            open_view(more := changed(kept, {name: value}))
        except InputError:
            continue
        kept = more
    return kept


def losses(before: Options, after: Options) -> list[str]:
    """A notice that names the answers which were dropped, if any were."""
    lost = [OPTIONS[name].spoken for name in before if name not in after]
    return [f"Reset, as the file no longer allows it: {listing(lost, len(lost))}."] if lost else []


def carried(work: Work, answers: Options, open_view: Open) -> tuple[Work, list[str]]:
    """The work with new answers, and notices of what had to move because the scores are not the ones they were."""
    view, set_aside, notices = open_view(answers), work.set_aside, []
    scale = CarriedScale.of(view)
    if work.scale and not scale.matches(work.scale):
        typed, keeps_length = answers.get("threshold"), "top" in answers and answers["top"] == work.answers.get("top")
        if typed is not None:
            answers = changed(answers, {"threshold": None, **view.ask("stop", work.length)[0]})
        waiting = next((score for each, score in set_aside if scale.matches(each)), None)
        set_aside = tuple(entry for entry in set_aside if not scale.matches(entry[0]))
        if (today := answers.get("today_threshold")) is not None:
            answers, set_aside = changed(answers, {"today_threshold": None}), (*set_aside, (work.scale, today))
            notices.append(f"Today's cut-off of {today:g} was for “{work.scale.model}”. It returns with those scores.")
        if waiting is not None and not answers.get("today"):
            answers = changed(answers, {"today_threshold": waiting})
            notices.append(f"Today's cut-off of {waiting:g} applies again.")
        view = open_view(answers)
        length = view.stop.value
        if typed is not None:
            stays = f"the list {'stays' if length == work.length else 'is now'} {count(length)} long"
            notices.insert(0, f"A cut-off of {typed:g} means something else for these scores, so {stays}.")
        elif keeps_length and length != work.length:
            moved = f"the list is now {count(length)} long, not {count(work.length)}"
            notices.insert(0, f"These scores cannot end a list at the same place, so {moved}.")
    return Work(answers, scale, view.stop.value if answers.keys() & {"threshold", "top"} else 0, set_aside), notices
