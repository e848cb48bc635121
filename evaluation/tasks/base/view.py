"""What every task supplies, so that pages, presenter mode and exports need not know which one they show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, Self

from ...data import Model, Predictions
from ...document.checklist import Result
from ...document.cost_model import CostModel
from ...document.measures import Glossary, Measure
from ...memo import Memo
from ...stats.roc import Verdict
from ...text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from .story import Section


@dataclass(frozen=True)
class NumberBox:
    """A number box beside the slider."""

    kind: str
    before: str
    after: str
    label: str


@dataclass(frozen=True)
class Slider:
    question: str
    boxes: tuple[NumberBox, ...]
    ends: tuple[str, str]
    suggested: str = "Starting point"


@dataclass(frozen=True)
class Stop:
    value: float  # rises along the slider, and comes back to `View.ask` on release
    spoken: str
    boxes: Mapping[str, str]


class View(Protocol):
    """One model with its slider at one position, for one audience."""

    @property
    def task(self) -> str: ...
    @property
    def predictions(self) -> Predictions: ...
    @property
    def model(self) -> Model: ...
    @property
    def words(self) -> Vocabulary: ...
    @property
    def memo(self) -> Memo: ...
    @property
    def verdict(self) -> Verdict: ...

    @property
    def position(self) -> float: ...
    @property
    def least_step(self) -> int: ...
    @property
    def stops(self) -> Sequence[float]: ...
    @property
    def suggested(self) -> Self: ...
    @property
    def slider(self) -> Slider | None: ...
    @property
    def stop(self) -> Stop: ...
    @property
    def made_from(self) -> object:
        """Equal for two views whose every stop reads the same."""

    def at(self, position: Any) -> Self: ...
    def for_sharing(self) -> Self:
        """A view that shows no single row. Raises InputError if there can be none."""

    @property
    def departures(self) -> str:
        """Where a view for sharing does not show what the dashboard does."""

    def ask(self, kind: str, value: float) -> tuple[dict[str, Any], str]:
        """The options that carry out a request from the control, and a notice if they fall short of it."""

    @property
    def answer(self) -> str:
        """The verdict as a sentence."""

    @property
    def subject(self) -> str:
        """What is predicted, and for whom."""

    @property
    def footnote(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def measures(self) -> Sequence[Measure[Any]]: ...
    @property
    def glossary(self) -> Glossary: ...
    def sentences(self) -> list[str]: ...
    def checklist(self) -> list[Result]: ...
    def sections(self) -> list["Section[Any]"]: ...
    def basis(self) -> list[tuple[str, str]]:
        """What the figures rest on, besides the file and its rows."""

    def sizes(self) -> list[str]:
        """What a footer counts, besides the rows."""

    def cost_model(self) -> CostModel | None:
        """The money at each of `stops`."""

    def model_data(self) -> dict[str, Any]:
        """The task's own fields of a model in the JSON."""

    def comparison_data(self) -> list[dict[str, Any]]: ...
    def every_model(self) -> Sequence[Self]: ...
