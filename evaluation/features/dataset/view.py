"""What the sections about a data set read, as those about a model read a task's view."""

from dataclasses import dataclass, field
from typing import Any

from ...memo import Memo
from ...text.vocabulary import Vocabulary
from .dataset import Dataset
from .naming import Naming


@dataclass(frozen=True, eq=False)
class DatasetView:
    """A data set for one audience. Each feature's own view adds its results."""

    dataset: Dataset
    words: Vocabulary = field(default_factory=Vocabulary)
    is_analyst: bool = False
    memo: Memo = field(default_factory=Memo)  # goes when the file does
    picked: dict[str, Any] = field(default_factory=dict)  # with the pages' controls; it outlasts the memo

    @property
    def naming(self) -> Naming:
        return Naming.of(self.dataset, self.words)
