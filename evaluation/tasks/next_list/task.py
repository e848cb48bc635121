"""The next list as a report: its view, with its checks, slides, page and JSON."""

from typing import Any

import pandas as pd

from ...document.headlines import Placeholder, Placeholders
from ...text.numbers import count
from ..base.approved import what_is_saved
from . import checks, glossary, sections, trial, wording
from .view import NextListView


class NextList(NextListView):
    NAME = "The next list"
    CHECKS, SLIDES, TEXT, PAGES = checks.CHECKS, sections.SLIDES, sections.TEXT, (sections.PAGE,)
    PLACEHOLDERS = Placeholders(
        {
            "listed": Placeholder("The number to act on", lambda view: count(view.acted_on)),
            "rows": Placeholder("The number that were scored", lambda view: count(view.row_count)),
            "held back": Placeholder("The number that are left alone", lambda view: count(view.held_back)),
        },
        quoted={"next-list": [("listed", "rows"), ("listed", "rows", "held back")]},
    )
    glossary = glossary.SECTIONS

    def action_list(self) -> pd.DataFrame:
        return self.rows.to_act_on()

    def trial_record(self) -> pd.DataFrame | None:
        return self.rows.record() if self.hold_back else None

    @property
    def what_is_saved(self) -> str:
        return what_is_saved(self.plan.rule, self.approval.order, self.words, wording.rule_period(self), is_kept=True)

    @property
    def answer(self) -> str:
        return wording.headline(self)

    @property
    def subject(self) -> str:
        return f"These are new scores, with no outcomes yet. {wording.the_rule(self)}"

    @property
    def title(self) -> str:
        if self.is_for_people:
            return f"Which {self.words.all_rows} need a person next?"
        return f"Which {self.words.all_rows} do we {self.words.act} next?"

    @property
    def row_summary(self) -> str:
        return f"Rows scored: {count(self.row_count)}"

    def about_the_rows(self) -> list[tuple[str, str]]:
        part = f", from {self.predictions.part}" if self.predictions.part else ""
        return [
            ("Model", self.model.name),
            ("Rows", f"{count(self.row_count)} with no outcomes yet{part}"),
            ("Rows left out", wording.left_out(self) or "None"),
        ]

    def basis(self) -> list[tuple[str, str]]:
        expected = "Each band of scores is taken to hold the share of cases that it did in the approved file."
        entries = [
            ("Rule", wording.the_rule(self)),
            ("Approval", wording.approval(self)),
            ("Assumptions", f"{expected} {wording.assumptions(self)}".strip() if self.cases else ""),
            ("Held back", f"{count(self.held_back)} at random, with the seed {self.seed}" if self.held_back else ""),
        ]
        return [entry for entry in entries if entry[1]]

    def rows_data(self) -> dict[str, int]:
        return super().rows_data() | {"used": self.row_count, "pending": self.row_count, "early": 0}

    def data(self) -> dict[str, Any]:
        plan, cases, gain = self.plan, self.cases, self.gain
        is_empty = not self.listed and not self.is_for_people
        applied = {
            "model": self.model.name,
            "rows": self.row_count,
            "listed": self.listed,
            "held_back": self.held_back,
            "threshold": plan.threshold,
            "expected_cases": cases.value if cases else 0.0 if is_empty else None,
            "interval": list(cases.range) if cases else [0, 0] if is_empty else None,
            "psi": self.drift and self.drift.psi,
            "scores_moved": self.has_moved,
            "gain": gain and gain.value,
            "gain_interval": gain and list(gain.range),
            "rule": {"kind": plan.rule.kind, "value": plan.rule.value},
            "advice": self.approval.advice,
            "over_limit": plan.over_the_limit,
            "periods": plan.periods,
            "seed": self.seed if self.hold_back else None,
            "suggested_hold_back": trial.suggested_share(self),
        }
        return {"applied": applied}
