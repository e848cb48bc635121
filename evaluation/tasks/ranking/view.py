"""Rankings as a View. The slider's position is k, the number of places that count."""

from typing import Any, ClassVar, cast

import numpy as np

from ...arrays import Floats
from ...data import Model, UsableRows
from ...data.todays_method import todays_lists
from ...options.approval import RankedBy
from ...stats.decision import Against
from ...stats.losses import Mean
from ...text.numbers import NumberFormat, percent
from ..loss.view import LossView
from .groups import RankingTests
from .scorecard import Depth, Queries, RankingScorecard, shortfall

_USUAL_K, _NEARLY_ALL = 10, 0.9
_DEEPER_STOPS = (25, 30, 40, 50, 75, 100, 200, 500, 1000)


class RankingView(LossView[RankingScorecard]):
    NO_MODEL, NO_MODEL_CODE = "a random order", "random"
    TODAY = "today's order"
    LOSS_NAME = "Short of the ideal"
    DEFAULT_WORDS: ClassVar = {"rows": "queries", "cases": "items"}

    @property
    def gain(self) -> str:
        return str(self.options["gain"])

    @property
    def order(self) -> RankedBy:
        return RankedBy(self.task, self.model.name, k=self.chosen_position(), gain=self.gain)

    def to_save(self) -> dict[str, Any]:
        return super().to_save() | {"k": self.chosen_position()}  # shorter lists would choose a smaller one

    def _queries(self, model: Model) -> Queries:
        if self.beside:
            own = cast(RankingView, self.beside).queries
            return self.memo.get(("queries", self.slot), (model, own), lambda: own.reordered(model.judged))
        slot = "queries", model.name, model is self.model
        return self.memo.get(slot, (model, self.gain), lambda: Queries(model, self.gain == "exponential"))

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

    def set_against(self, k: int, against: Against | None = None) -> Depth:
        """The model's means beside those of a way of working without it: today's order, if that is known."""
        own = self.queries.depth(k)
        if self.todays is None or against == "random":
            return own
        theirs = self.todays.queries.depth(k)
        return Depth(**{name: (pair[0], getattr(theirs, name)[0]) for name, pair in vars(own).items()})

    @property
    def other_order(self) -> str:
        return self.name_of(self.ways[0])

    def todays_rows(self, values: Floats) -> UsableRows:
        return todays_lists(self.model, values)

    @property
    def own_losses(self) -> Floats:
        return shortfall(self.queries.lists.ndcg(self.k))

    def plan_losses(self, against: Against) -> Floats:
        return shortfall(self.queries.baseline.ndcg(self.k))

    def plain_lead(self, against: Against) -> Mean:
        def lead() -> Mean:
            return self.card.lead(self.own_losses, self.losses_of(against))

        return self.memo.get(("lead", against, self.k, self.slot), (self.queries, self.predictions), lead)

    def heading_of(self, against: Against) -> str:
        return "At random" if against == "random" else super().heading_of(against)

    def usual_position(self) -> int:
        """Give the usual k, which is the same for every model so that they can be compared."""

        def longest() -> int:
            return max(int(np.bincount(model.judged.queries).max()) for model in self.predictions.models)

        return min(_USUAL_K, self.memo.get("longest list", self.predictions, longest))

    def chosen_position(self) -> int:
        return self.options.get("k") or self.usual_position()

    def usual_stops(self) -> list[int]:
        longest = self.queries.longest
        return [k for k in (*range(1, 21), *_DEEPER_STOPS) if k < longest] + [longest]

    def shareable_stops(self) -> list[int]:
        """Choose a report's depths. Each step starts where many lists go on, so the longest add one last stop."""
        crowded = min(each.queries.crowded_depth for each in (self, self.todays or self))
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
