"""Every choice that changes a figure, once the file has been read."""

from dataclasses import dataclass, field

from ....stats.cut_offs import CutOff
from ....stats.population import Population
from ....stats.value import Costs, Limits, Payoff

# Today's rule: the name of a yes/no column, or a cut-off on the model's score.
Today = str | float


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # the one that the pages are about; the first if None
    lower_is_likelier: frozenset[str] = frozenset()  # names of models
    cut_off: CutOff | None = None
    population: Population = field(default_factory=Population)
    money: Costs | Payoff | None = None
    limits: Limits = field(default_factory=Limits)
    today: Today | None = None
    segments: tuple[str, ...] = ()
