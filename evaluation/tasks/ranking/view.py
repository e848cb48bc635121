"""Rankings as a View. The slider's position is k, the number of places that count."""

from typing import Any, ClassVar

import numpy as np

from ...data import Model
from ...stats.losses import Skill
from ...text.numbers import NumberFormat, percent
from ..loss.view import LossView
from .groups import RankingTests
from .scorecard import Depth, Queries, RankingScorecard

_USUAL_K, _NEARLY_ALL = 10, 0.9
_DEEPER_STOPS = (25, 30, 40, 50, 75, 100, 200, 500, 1000)


class RankingView(LossView[RankingScorecard]):
    NO_MODEL, NO_MODEL_CODE = "a random order", "random"
    LOSS_NAME = "Short of the ideal"
    DEFAULT_WORDS: ClassVar = {"rows": "queries", "cases": "items"}

    @property
    def gain(self) -> str:
        return str(self.options["gain"])

    def _queries(self, model: Model) -> Queries:
        slot = "queries", model.name, model is self.model
        return self.memo.get(slot, self.gain, lambda: Queries(model, self.gain == "exponential"))

    @property
    def queries(self) -> Queries:
        return self._queries(self.model)

    @property
    def card_inputs(self) -> object:
        return self.gain, self.chosen_position()

    def make_card(self, model: Model) -> RankingScorecard:
        return RankingScorecard(model, self._queries(model), self.chosen_position())

    @property
    def training_card(self) -> RankingScorecard | None:
        rows = self.model.training
        return super().training_card if rows is not None and rows.actual.any() else None

    @property
    def k(self) -> int:
        return int(self.position)

    @property
    def depth(self) -> Depth:
        return self.queries.depth(self.k)

    @property
    def counts_tell(self) -> bool:
        """Whether counting relevant items shows anything. With ratings, nearly all are, so any order finds as many."""
        return self.queries.depth(1).relevant[1].value < _NEARLY_ALL

    @property
    def measured_skill(self) -> Skill:
        return self.depth.skill

    def usual_position(self) -> int:
        """Give the usual k, which is the same for every model so that they can be compared."""

        def longest() -> int:
            return max(int(np.bincount(model.judged.queries).max()) for model in self.predictions.models)

        return min(_USUAL_K, self.memo.get("longest list", None, longest))

    def chosen_position(self) -> int:
        return self.options.get("k") or self.usual_position()

    def usual_stops(self) -> list[int]:
        longest = self.queries.longest
        return [k for k in (*range(1, 21), *_DEEPER_STOPS) if k < longest] + [longest]

    def shareable_stops(self) -> list[int]:
        """Choose a report's depths. Each step starts where many lists go on, so the longest add one last stop."""
        crowded = self.queries.crowded_depth
        shallow = {k for k in (*self.usual_stops(), self.k) if k < crowded}
        return [*shallow, self.k if self.k >= crowded else self.queries.longest]

    def ask(self, kind: str, value: float) -> tuple[dict[str, Any], str]:
        return {"k": None if kind == "suggested" else round(value)}, ""

    @property
    def group_tests(self) -> RankingTests:
        return RankingTests(self.predictions.table, self.card)

    @property
    def spell_loss(self) -> NumberFormat:
        return percent
