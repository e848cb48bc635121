"""How often the next list's ranges hold what then happens, and how often its scores are said to have moved."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import expit

from evaluation import evaluate
from evaluation.options import Options

COST, WORTH, SHARE = 10, 200, 0.3


@dataclass(frozen=True)
class Months:
    """An approved file, and a new one on which the model still holds."""

    approved: int = 1500
    new: int = 3000
    odds: float = -2.0
    raised: float = 0.0  # the new rows' risk, in standard deviations
    copies: int = 1  # rows for each customer, who share most of their risk and luck
    kept: float = 1.0  # the share of the other rows that the approved file has, with weights to make up for it
    has_amounts: bool = False
    options: Options = field(default_factory=Options)

    def draw(self, rng: Generator, rows: int, raised: float = 0.0) -> pd.DataFrame:
        customer = np.arange(rows) // self.copies
        score = expit(self.odds + 1.4 * (rng.normal(size=rows)[customer] + raised))
        luck = np.where(rng.random(rows) < 0.7, rng.random(rows)[customer], rng.random(rows))
        amount = rng.lognormal(np.log(WORTH) - 0.5, 1, rows) if self.has_amounts else WORTH
        frame = pd.DataFrame({"customer_id": customer, "score": score, "amount": amount, "churned": luck < score})
        return frame if self.has_amounts else frame.drop(columns="amount")


SITUATIONS = {
    "1,500 approved, 3,000 new": Months(),
    "300 approved, 20,000 new": Months(300, 20_000),
    "1% cases, 10,000 each": Months(10_000, 10_000, odds=-5.5),
    "a capacity of 150, a fifth held back": Months(options={"capacity": 150, "hold_back": 0.2}),
    "5 rows a customer": Months(3000, 3000, copies=5),
    "weighted": Months(6000, 3000, kept=0.2, options={"weight": "weight"}),
    "ranked by worth": Months(has_amounts=True, options={"case_value": "amount", "rank_by": "worth"}),
    "scores half a deviation up": Months(raised=0.5),
}


def _one(months: Months, rng: Generator) -> tuple[bool, bool, bool]:
    old, new = months.draw(rng, months.approved), months.draw(rng, months.new, months.raised)
    if months.kept < 1:
        old = old.assign(weight=np.where(old.churned, 1, 1 / months.kept))
        old = old[old.churned | (rng.random(len(old)) < months.kept)]
    options: Options = {
        "action_cost": COST,
        "case_value": WORTH,
        "changed_share": SHARE,
        "segment": [],
        **months.options,
    }
    report = evaluate(old, **options).next_list(new.drop(columns="churned").assign(place=np.arange(len(new))))
    applied, acted = report.applied, new.iloc[report.action_list().place]
    assert applied is not None
    listed = acted if (record := report.trial_record()) is None else new.iloc[record.place]
    gain = (acted.churned * acted.get("amount", WORTH) * SHARE - COST).sum()
    ranges = (applied["interval"], listed.churned.sum()), (applied["gain_interval"] or [0, 0], gain)
    cases, money = (bool(ends and ends[0] <= value <= ends[1]) for ends, value in ranges)
    return cases, money, applied["scores_moved"]


def coverage(months: Months, files: int) -> dict[str, float]:
    shares = np.mean([_one(months, np.random.default_rng([7, seed])) for seed in range(files)], axis=0)
    return dict(zip(("cases in range", "gain in range", "scores moved"), map(float, shares), strict=True))


STUDIES = {"next-list": (coverage, SITUATIONS, 1)}
