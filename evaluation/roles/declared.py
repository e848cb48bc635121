"""Each role, declared once. Recognition, messages, the dashboard, the flags and the settings file all read this.

To add a column role, add a field to `Roles`, with a `RoleSign` if it can be recognised.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, Self

from ..tables import Table
from . import arms, groups
from .scoring_date import is_scoring_date, named_dates

TASKS = ("binary", "multiclass", "regression", "ranking")


@dataclass(frozen=True)
class RoleSign:
    """How a column that groups or counts the rows is recognised. The first to pass `test` gets the role."""

    turn: int  # among the signs
    test: Callable[[Table, str, Mapping[str, str]], bool]  # also given the columns of earlier turns, by role
    why: str
    among: Callable[[Table], Sequence[str]] = lambda table: table.columns


@dataclass(frozen=True)
class Role:
    """What a column, or a value such as the task, can be to an evaluation."""

    name: str  # its field of Roles, its option and its flag
    label: str  # on its box in the dashboard
    help: str  # for its flag
    hint: str = ""  # beside its box
    noun: str = ""  # completes "Taking this as …", if it can be guessed
    names: Literal["column", "columns", "value"] = "column"
    tasks: tuple[str, ...] = TASKS  # those for which it is offered
    sign: RoleSign | None = None  # without one, the task's own reader finds it
    is_feature: bool = False  # whether its column still describes the rows, and so can form groups
    is_prominent: bool = False  # whether its box is always in sight
    task_labels: Mapping[str, str] = field(default_factory=dict)  # on its box, for tasks that call it something else


def _role(label: str, help: str, default: object = None, **rest: Any) -> Any:
    return field(default=default, metadata={"label": label, "help": help, **rest})


_NOT_RANKING = ("binary", "multiclass", "regression")


@dataclass(frozen=True, kw_only=True)
class Roles:
    """What the user says the columns are. Whatever is None or empty is recognised from the file.

    For an optional column, "" says that there is none, and stops it being recognised.
    """

    task: str | None = _role(
        "Kind of prediction", "recognised unless given", noun="the task", names="value", is_prominent=True
    )
    actual: str | None = _role(
        "What happened",
        "what really happened",
        noun="the outcome",
        is_prominent=True,
        task_labels={"ranking": "Relevance"},
    )
    positive: str | None = _role(
        "Outcome of interest",
        "the outcome of interest",
        noun="the outcome of interest",
        names="value",
        tasks=("binary",),
        is_prominent=True,
    )
    score: tuple[str, ...] = _role(
        "Score",
        "repeat it for several models",
        default=(),
        noun="the score",
        names="columns",
        is_prominent=True,
        task_labels={"binary": "Scores", "multiclass": "Predictions", "regression": "Predictions", "ranking": "Scores"},
    )
    id: str | None = _role(
        "Id",
        "identifies a row",
        hint="Names each row in downloads, and matches a second file.",
        tasks=_NOT_RANKING,
        sign=RoleSign(1, groups.is_id, "Its name and its values are those of an id.", among=groups.id_columns),
    )
    predicted: str | None = _role(
        "Predicted label",
        "predicted labels, when there are no scores",
        hint="Judge predicted labels in place of scores.",
        noun="the prediction",
        tasks=_NOT_RANKING,
    )
    query: str | None = _role(
        "Query",
        "rankings: names the list that a row is in",
        hint="Names the list that a row is in.",
        tasks=("ranking",),
        is_prominent=True,
    )
    item: str | None = _role(
        "Item",
        "names the thing in that place of the list",
        hint="Names the thing in that place of the list.",
        tasks=("ranking",),
    )
    rank: str | None = _role(
        "Rank",
        "places, in which 1 comes first, instead of scores",
        hint="Places, in which 1 comes first, instead of scores.",
        tasks=("ranking",),
    )
    weight: str | None = _role(
        "Weight",
        "sampling weights: how much each row counts",
        hint="Optional: how much each row counts, if the rows are a sample.",
        sign=RoleSign(2, groups.is_weight, "Its name says that it holds weights."),
        is_prominent=True,
    )
    cluster: str | None = _role(
        "Same customer",
        "rows that share this value are not independent; '' if they all are",
        hint="Rows that share this value, such as one customer's, count as one piece of evidence.",
        is_feature=True,
    )
    count: str | None = _role(
        "Count",
        "the rows that each line stands for; the outcome is then a label, or the number of cases among them",
        hint="How many identical rows each line stands for. The outcome may then be the number of cases among them.",
        tasks=_NOT_RANKING,
    )
    date: str | None = _role(
        "Date of scoring",
        "when each row was scored; '' to judge the file as a whole",
        hint="When each row was scored, to follow the model over time. Not a date of birth or of joining.",
        sign=RoleSign(9, is_scoring_date, "It holds dates, and is named as that of scoring.", among=named_dates),
        is_feature=True,
    )
    every: str | None = _role("Length of a period", "the length of a period; chosen from the dates", names="value")
    treatment: str | None = _role(
        "Who was acted on",
        "the arms of a trial, such as treated and control; '' if the file holds no trial",
        hint="The arms of a trial, such as treated and control. No score is needed.",
        tasks=("binary", "regression"),
        sign=RoleSign(5, arms.is_arm, "It marks some rows as left alone, and others as acted on."),
        is_feature=True,
    )
    control: str | None = _role(
        "Left alone", "the arm that was left alone", names="value", tasks=("binary", "regression")
    )
    model_column: str | None = _role(
        "Model name",
        "names the model, when models stand one under the other",
        hint="For several models stacked one under the other.",
        sign=RoleSign(4, groups.is_stacked, "It names models that scored the same rows."),
    )
    split: str | None = _role(
        "Training or test",
        "marks training rows, which are not judged",
        hint="Training rows are set aside, and only the rest are judged.",
        sign=RoleSign(3, groups.is_split, "It marks rows as training or test."),
    )
    today: str | None = None  # no role, as it can change without reading again, but never the outcome or a model


ROLES = {each.name: Role(each.name, **each.metadata) for each in fields(Roles) if each.metadata}
SIGNS = dict(sorted(((role.name, role.sign) for role in ROLES.values() if role.sign), key=lambda pair: pair[1].turn))


@dataclass(frozen=True)
class Reason:
    """Why a role went to a column or value. `why` is for people; logic reads `basis` and `code`."""

    role: str  # of ROLES
    value: str
    why: str
    basis: Literal["chosen", "recognised", "guessed"] = "recognised"
    code: Literal["by_class_size"] | None = None  # what it rests on, where `basis` does not say enough

    @classmethod
    def chosen(cls, role: str, value: str) -> Self:
        return cls(role, value, "You chose it.", "chosen")
