"""What each mix-up and a review cost. A price that was not given is unknown, and never 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...document.cost_model import Input
from ...errors import InputError
from ...options import Options, values

_MOST_INPUTS = 100  # a spreadsheet's formula has no room to check more
FIXED = ""  # the key of the kinds beyond those, whose quantity is their cost


@dataclass(frozen=True, eq=False)
class Prices:
    names: tuple[str, ...]
    usual: float | None
    review: float | None
    own: Floats  # for each real and predicted class, and NaN where a kind has no price of its own

    @classmethod
    def of(cls, names: tuple[str, ...], options: Options) -> "Prices":
        codes = {name.casefold(): code for code, name in enumerate(names)}
        own = np.full((len(names),) * 2, np.nan)
        for actual, row in (options.get("mix_up_costs") or {}).items():
            for predicted, cost in row.items():
                real, said = (codes.get(str(name).strip().casefold()) for name in (actual, predicted))
                if real is None or said is None or real == said:
                    cause = f"Taking “{actual}” for “{predicted}” is not a mix-up here."
                    fix = f"Name two different classes from {', '.join(names)}."
                    raise InputError(cause, fix, setting="mix_up_costs")
                own[real, said] = values.cost(cost, "mix_up_costs")
        return cls(names, options.get("mistake_cost"), options.get("review_cost"), own)

    @cached_property
    def matrix(self) -> Floats:
        """The cost of each kind, and NaN where that is not known."""
        costs = np.where(np.isnan(self.own), np.nan if self.usual is None else self.usual, self.own)
        np.fill_diagonal(costs, 0)
        return costs

    @cached_property
    def singled_out(self) -> list[tuple[int, int]]:
        return [(int(real), int(said)) for real, said in np.argwhere(~np.isnan(self.own))]

    @property
    def are_begun(self) -> bool:
        return self.usual is not None or self.review is not None or bool(self.singled_out)

    @cached_property
    def are_complete(self) -> bool:
        """Whether every mix-up has a price. A review need not, since the model can decide every row."""
        return (self.usual is not None or bool(self.singled_out)) and not np.isnan(self.matrix).any()

    @cached_property
    def keys(self) -> list[str]:
        """What prices a mix-up, in the order in which `places` counts them from 1."""
        return [
            "mistake_cost",
            *(f"mix_up_{place}" for place, _ in enumerate(self.singled_out[:_MOST_INPUTS], 1)),
            FIXED,
        ]

    @cached_property
    def places(self) -> Ints:
        """Each kind's place among `keys`, and 0 for being right."""
        places = 1 - np.eye(len(self.names), dtype=np.int64)
        for place, kind in enumerate(self.singled_out, 2):
            places[kind] = min(place, len(self.keys))
        return places

    @cached_property
    def quantities(self) -> Floats:
        """What one mix-up of each kind adds to the quantity of its key."""
        return np.where(self.places == len(self.keys), self.own, 1.0)

    def kinds(self, names: Sequence[str]) -> dict[str, tuple[str, float]]:
        """Each mix-up that has an input of its own, by its key: what is taken for what, and its price."""
        return {
            key: (f"“{names[real]}” for “{names[said]}”", float(self.own[real, said]))
            for key, (real, said) in zip(self.keys[1:-1], self.singled_out, strict=False)
        }

    def inputs(self, names: Sequence[str]) -> list[Input]:
        usual = Input("mistake_cost", "Cost of one mix-up", self.usual)
        own = [Input(key, f"Cost of taking {kind}", price) for key, (kind, price) in self.kinds(names).items()]
        return own if self.are_complete and self.usual is None else [usual, *own]
