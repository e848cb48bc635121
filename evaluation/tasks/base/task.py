"""A judged model as a report: the words, sheets and JSON that every task gives in the same way."""

from dataclasses import dataclass, replace
from typing import Any

from ...document.blocks import Block, badge
from ...document.sheets import Sheet
from ...findings import Finding, most_severe_first
from ...options.approval import entry_of
from ...options.values import CUT_OFF_OPTIONS
from ...stats.decision import Decision
from ...text.numbers import count
from . import advice
from .approved import what_is_saved
from .over_time.sheets import periods_sheet
from .sheets import measures_sheet
from .view import View
from .what_changed import sections as what_changed
from .wording import repeats


@dataclass(frozen=True, eq=False, kw_only=True)
class JudgedTask(View):
    @property
    def all_findings(self) -> tuple[Finding, ...]:
        """The chosen model's findings, then any kind of finding that only another model has."""
        own = self.findings
        codes = {finding.code for finding in own}
        others = [
            replace(finding, message=f"In “{other.model.name}”: {finding.message}")
            for other in self.every_model()
            if other.model is not self.model
            for finding in other.findings
            if finding.code not in codes
        ]
        return most_severe_first([*own, *others])

    def closing_sheets(self) -> list[Sheet]:
        return [*what_changed.sheet(self), *periods_sheet(self), measures_sheet(self, self.measures, self.words)]

    # Saving

    def to_save(self) -> dict[str, Any]:
        """The rule takes the place of any cut-off, which as a goal or a count would mean another list next time."""
        stacked = {"model": self.model.name} if self.predictions.roles.model_column else {}  # their order may change
        return {**dict.fromkeys(CUT_OFF_OPTIONS), **stacked, "refit": None, "approved": entry_of(self.approve())}

    @property
    def what_is_saved(self) -> str:
        period = self.words.period if self.options.get("volume") else ""
        said = what_is_saved(self.rule_on_screen, self.order, self.words, period, self.keeps_approval)
        if self.keeps_approval or (self.decision.is_use and self.is_proposed):
            return said
        which = "that list" if self.decision.is_use else "the model" + " yet" * (self.decision.advice == "hold")
        return f"{said} They also record that the advice is not to use {which}."

    # Words

    @property
    def standing(self) -> str:
        return advice.standing(self)

    @property
    def caveat(self) -> Block | str:
        return "" if self.decision.is_use else badge(advice.in_brief(self), advice.ANSWERS[self.decision.advice][1])

    @property
    def row_summary(self) -> str:
        return f"Rows judged: {count(self.model.judged.row_count)}"

    def about_the_rows(self) -> list[tuple[str, str]]:
        model = self.model
        left_out, waiting = (
            "; ".join(f"{count(each.row_count)} because {each.reason}" for each in rows)
            for rows in (model.left_out, model.waiting)
        )
        training = f", and {count(model.training.row_count)} training rows set aside" if model.training else ""
        return [
            ("Model", model.name),
            ("Rows", f"{count(model.judged.row_count)} judged{training}"),
            *([("Repeats", repeats(self))] if repeats(self) else []),
            ("Rows left out", left_out or "None"),
            *([("Rows waiting", waiting)] if waiting else []),
        ]

    # JSON

    def rows_data(self) -> dict[str, int]:
        return super().rows_data() | {"units": self.independent_count}

    def data(self) -> dict[str, Any]:
        return {
            "models": [each.own_data() for each in self.every_model()],
            "comparisons": [
                {"models": list(each.names), **self.pair_data(each), "p_value": each.pair.p_value}
                | {"adjusted_p_value": each.adjusted_p, "winner": each.winner}
                for each in self.comparisons
            ],
        }

    def own_data(self) -> dict[str, Any]:
        return {
            "name": self.model.name,
            "verdict": self.verdict,
            "metrics": {measure.key: measure.compute(self) for measure in self.measures},
            "intervals": {measure.key: list(bounds) for measure in self.measures if (bounds := measure.range(self))},
            **self.model_data(),
            "folds": self.folds and self.folds.data(),
            "periods": self.tracker.data() if self.tracker else [],
            "changed": self.changes and self.changes.data(),
            "checks": [{"code": result.check.code, "status": result.status} for result in self.checklist],
        }

    def decision_data(self) -> dict[str, Any]:
        return decision_fields(self.decision, self.better_model)


def decision_fields(decision: Decision, better_model: str | None) -> dict[str, Any]:
    contest = decision.contest
    return {
        "advice": decision.advice,
        "against": decision.against,
        "reasons": list(decision.reasons),
        "gain": contest.gain,
        "interval": contest.interval and list(contest.interval),
        "better_model": better_model,
    }
