"""What any report gains when its trial is sound and its rows have scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from ....arrays import Ints
from ....document.cost_model import CostModel
from ....document.section import Slide
from ....document.sheets import Workbook
from ....options import values
from ....stats import disclosure
from ..report_view import ReportView
from ..trial import sheets
from ..trial.telling import Telling
from . import advice, json_fields, sections, wording
from .along import Along, band_ends
from .analysis import Uplift, uplift_of
from .cost_model import cost_model
from .sharing import lists_to_show
from .study import Study, counter


@dataclass(frozen=True, eq=False, kw_only=True)
class AlongTheList(ReportView):
    study: Study | None = None  # set once the view is open
    shown: Ints | None = None  # in a report, the lists at which the trial has figures

    slides_the_list: ClassVar[bool] = True  # otherwise the slider is about something else

    def studied(self) -> Self:
        """For a report that has no list of its own."""
        trial = Telling.of(self).trial
        return replace(self, study=Study.of(trial, self.options, counter(trial, self.options)))

    @property
    def uplift(self) -> Uplift:
        assert self.study is not None
        assert self.model is not None
        return uplift_of(self.study, self.model)

    @property
    def asked_position(self) -> int:
        cut_off = values.cut_off(self.options)
        return cut_off.position(self.uplift.counts) if cut_off else self.uplift.suggested

    @property
    def list_position(self) -> int:
        """Where the list ends, on the exact counts."""
        return self.asked_position

    @cached_property
    def along(self) -> Along:
        return Along(Telling.of(self), self.uplift, self.list_position, self.shown)

    def with_lists_apart(self, shared: Self, offered: Ints | None = None) -> Self:
        """Choose the lists at which a `shared` copy of this view has figures, among any at which it has others."""
        uplift, along, say = self.uplift, self.along, Telling.of(shared)
        if (
            not uplift.reach
            or not say.shows_difference(uplift.effect)
            or (say.costs and not say.earnings(uplift.effect))
        ):
            return replace(shared, shown=np.zeros(0, np.int64))
        counts, named = uplift.counts, [along.proposed.position, along.position, uplift.suggested, uplift.reach]
        others = [*disclosure.tenths(counts), *disclosure.round_lists(counts), *uplift.positions.tolist()]
        if offered is None:
            offered = disclosure.lists_apart(counts, named, band_ends(uplift).tolist(), others)
        named += [*filter(None, [uplift.study.today]), *band_ends(uplift, offered).tolist()]
        return replace(shared, shown=lists_to_show(uplift, offered, named, [*others, *offered.tolist()]))

    # Words

    @property
    def is_in_doubt(self) -> bool:
        """Whether something other than the trial decides the advice."""
        return False

    @property
    def advice_in_words(self) -> str:
        return advice.headline(self.along)

    @property
    def closing(self) -> str:
        return advice.closing(self.along)

    @property
    def next_steps(self) -> list[str]:
        return advice.next_steps(self.along)

    def basis(self) -> list[tuple[str, str]]:
        own = {"Assumptions": f"{sections.assumed(self.along)} {wording.scope(self.along)}".strip()}
        return list((dict(super().basis()) | own).items())  # type: ignore[safe-super]

    # Money

    @property
    def list_stops(self) -> list[int]:
        """Where the list ends at each of `stops`."""
        return [self.at(each).list_position for each in self.stops]

    def cost_model(self) -> CostModel | None:
        return cost_model(self.along, self.list_stops)

    def workbook(self, slides: Sequence[Slide]) -> Workbook:
        return sheets.workbook(Telling.of(self), slides)

    # Saving

    def measured_options(self) -> dict[str, Any]:
        """The share that the trial measured, in place of any guess."""
        if (share := self.along.share) is None:
            return {}
        idle = ("changed_share", *(("payoff", "fixed_cost") if self.options.get("payoff") is not None else ()))
        return {**dict.fromkeys(idle), "measured_share": [round(each, 4) + 0.0 for each in share]}

    def to_save(self) -> dict[str, Any]:
        return super().to_save() | self.measured_options()

    @property
    def what_is_saved(self) -> str:
        measured = wording.measured(self.along)
        also = measured and f"They hold the trial's result in place of a guess. {measured}"
        return f"{super().what_is_saved} {also}".strip()

    def data(self) -> dict[str, Any]:
        found = super().data()
        return found | {"effect": found["effect"] | {"list": json_fields.list_data(self.along)}}
