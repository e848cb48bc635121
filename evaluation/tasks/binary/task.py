"""The task for yes/no outcomes: its view, with its measures, checks, slides and pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from msgspec import structs

from ...document.checklist import Result
from ...document.cost_model import CostModel
from ...document.section import Section, Slide
from ...document.sheets import Workbook
from ...options import values
from ...options.approval import Approval, ListRule
from ...stats.confusion import Confusion
from ...stats.cut_offs import CutOff
from ...stats.disclosure import FEWEST_ROWS
from ...text.numbers import count
from ..base.report_view import list_boxes
from ..base.view import Slider, Stop
from . import (
    action_list,
    appendix,
    approving,
    books,
    checks,
    glossary,
    json_fields,
    lending,
    look_up,
    measures,
    pages,
    sheets,
    slides,
    who,
)
from .analysis.approved import prices_of
from .analysis.comparison import AucComparison
from .analysis.shared import SharedAnalysis
from .changes import ListChanges, list_changes
from .cost_model import cost_model
from .over_time import ListTracker, list_tracker
from .placeholders import PLACEHOLDERS
from .view import BinaryView
from .wording import advice, chance, declined, departures, expected_worth, money, summary, the_list
from .wording import who as who_words


class Binary(BinaryView):
    NAME, OUTPUT, MAKES_A_LIST = "Yes or no", "scores", True
    MEASURES, CHECKS = tuple(measures.MEASURES.values()), checks.CHECKS
    SLIDES, TEXT, PAGES, PLACEHOLDERS = (*slides.MEETING, *appendix.SLIDES), slides.TEXT, pages.PAGES, PLACEHOLDERS
    MAIN_MEASURES = ("precision", "recall", "specificity", "lift", "auc")
    glossary = glossary.SECTIONS

    @cached_property
    def checklist(self) -> list[Result]:
        results = [checks.discreet(self, result) for result in super().checklist]
        return [each for each in results if not (self.asks_direction and each.check.code in lending.NEED_DIRECTION)]

    @cached_property
    def tracker(self) -> ListTracker | None:
        return list_tracker(self)

    def cells_in(self, periods: Sequence[int]) -> Confusion:
        assert self.tracker is not None
        return self.tracker.cells_in(periods)

    @cached_property
    def changes(self) -> ListChanges | None:
        return list_changes(self)

    @property
    def slider(self) -> Slider | None:
        if not self.card.has_scores:
            return None
        boxes = list_boxes(self.counts.lower_is_likelier, "expected worth" if self.is_by_worth else "score")
        suggested = money.best_name(self) if self.worth and self.decision.is_use else "Starting point"
        if approved := self.approved_list if self.is_fixed else None:
            suggested = "Approved" if approved.position == self.exact.suggested.position else "Approved, cut to fit"
        slider = Slider(summary.decision(self), boxes, ("None", "All"), suggested, self.landmarks, scale=1)
        return lending.slider(self, slider) if self.words.turns_away else slider

    def slides(self) -> list[Section[Any]]:
        sections = super().slides()
        if self.asks_direction and not self.is_review:
            return lending.while_asking(sections)
        if not self.words.turns_away:
            return sections
        return sorted((lending.reworded(each, self) for each in sections), key=lambda each: each.appendix)

    def passages(self) -> list[tuple[Section[Any], list[str]]]:
        if self.asks_direction:
            asked = declined.question(self), declined.why_we_ask(self), "If higher is safer, add --lower-is-likelier."
            return [(slides.TEXT[0], [*asked, the_list.how_common(self)])]
        return super().passages()

    @property
    def stop(self) -> Stop:
        boxes = values.cut_off_boxes(self.tally.listed, self.cells.listed / self.cells.total, self.threshold)
        boxes = lending.boxes(self) if self.words.turns_away else boxes
        return Stop(self.cells.listed, f"{the_list.workload(self)} {the_list.hits_and_misses(self)}", boxes)

    def for_sharing(self) -> Self:
        view = self.exact
        named = [option.view.position for option in money.workloads(view, view)]
        named.append(view.counts.position_within(view.cells.listed + the_list.next_step(view)))
        named = [*books.lists_to_keep(view), *named, *view.landmarks.values()]
        shared = SharedAnalysis.of(view.analysis, view.card, view.position, named)
        return replace(
            self, analysis=shared, card=shared.own, position=shared.position(shared.own), least_step=FEWEST_ROWS
        )

    @property
    def departures(self) -> str:
        tenths = "" if self.words.turns_away else departures.of_the_tenths(self)  # a lender's are in the appendix
        return f"{departures.of_the_lists(self)} {tenths}".strip()

    def ask(self, kind: str, value: float) -> tuple[dict[str, Any], str]:
        if kind == "reverse":
            asking = [each.card.name for each in self.every_model() if each.asks_direction] * self.asks_direction
            turned = self.analysis.settings.lower_is_likelier ^ {self.card.name, *asking}
            return {"lower_is_likelier": sorted(turned) or None}, ""
        if kind == "as_it_runs":
            return {"lower_is_likelier": False}, ""
        if kind in lending.GOALS:
            return lending.ask(self, kind, value)
        wanted: CutOff | None = values.asked_cut_off(kind, value)
        if wanted is None and self.is_approved_file:  # with no cut-off, it would go back to the approved one
            wanted = CutOff("count", self.suggested.cells.listed)
        if wanted is None:
            return values.cut_off_options(None, self.counts), ""
        reached = self.at(wanted.position(self.counts))
        unreachable = kind == "purity" and not reached.position
        return {} if unreachable else values.cut_off_options(wanted, self.counts), the_list.short_of(wanted, reached)

    @property
    def rule_on_screen(self) -> ListRule:
        return approving.rule_on_screen(self)

    @property
    def price_list(self) -> str:
        return prices_of(self.worth.money) if self.worth else ""

    def with_totals(self, approval: Approval) -> Approval:
        return structs.replace(approval, **approving.totals_of(self))

    @property
    def goals(self) -> dict[str, float]:
        goal = self.analysis.settings.cut_off
        if not goal or goal.kind not in ("find", "purity") or goal == CutOff("find", 1):  # Miss none has no box
            return {}
        return {goal.kind: round(goal.value * 100, 9)}

    @property
    def answer(self) -> str:
        return chance.verdict(self)

    @property
    def refused(self) -> str:
        return "Don't move today's cut-off" if self.is_about_the_cut_off else declined.refused(self) or super().refused

    @property
    def objection(self) -> str:
        return declined.objection(self) or advice.objection(self)

    @property
    def remedy(self) -> str:
        return declined.remedy(self) or advice.remedy(self) or super().remedy

    @property
    def subject(self) -> str:
        return summary.subject(self)

    @property
    def footnote(self) -> str:
        return f"{the_list.scaling(self)} {expected_worth.the_order(self)} {declined.scope(self)}".strip()

    @property
    def title(self) -> str:
        return (
            f"Which {self.words.all_rows} should we {self.words.approve if self.words.turns_away else self.words.act}?"
        )

    @property
    def scarce(self) -> str:
        return self.words.all_cases

    @property
    def outdoes(self) -> str:
        return f"ranks {self.words.all_rows} better"

    def differences(self) -> pd.DataFrame:
        return who.as_frame(self)

    def differences_in_words(self) -> list[str]:
        return who_words.in_full(self)

    def rows_with_id(self, typed: str) -> pd.DataFrame:
        return look_up.as_frame(self, typed)

    def action_list(self) -> pd.DataFrame:
        return action_list.listed_rows(self)

    def sizes(self) -> list[str]:
        return [f"Cases: {count(self.counts.cases.row_count)}"]

    def basis(self) -> list[tuple[str, str]]:
        rule = f"{the_list.workload(self)} {the_list.score_rule(self)}".strip()
        assumed = [money.assumptions(self) if self.worth else "No costs were entered.", self.footnote]
        return [
            ("Cases", f"{count(self.counts.cases.row_count)}, {summary.which_are_cases(self)}"),
            ("Cut-off", "None, until it is known which scores are safer." if self.asks_direction else rule),
            ("Assumptions", " ".join(filter(None, [*assumed, the_list.over_the_limit(self) or the_list.limits(self)]))),
        ]

    def cost_model(self) -> CostModel:
        return cost_model(self, np.array(self.stops))

    def workbook(self, slides: Sequence[Slide]) -> Workbook:
        return sheets.workbook(self)

    def model_data(self) -> dict[str, Any]:
        return json_fields.model_data(self)

    def pair_data(self, comparison: AucComparison) -> dict[str, Any]:
        return {"rows": comparison.first.counts.row_count, "auc_difference": comparison.pair.auc_difference}
