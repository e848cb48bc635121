"""How often ranking by chance × worth is offered, and how the offer compares with a simulated truth.

python -m benchmarks.expected_worth [FILES]
"""

import sys
from collections.abc import Callable

import numpy as np
import pandas as pd

from evaluation import evaluate

ROWS, FUTURE_ROWS = 4000, 400_000
Make = Callable[[np.random.Generator, int], pd.DataFrame]


def customers(spread: float, *, amounts_mislead: bool = False) -> Make:
    """Where amounts mislead, the chances hold over all rows, but the score alone is already the best order."""

    def make(rng: np.random.Generator, size: int) -> pd.DataFrame:
        score, amount = rng.beta(0.7, 4, size), 200 * rng.lognormal(0, spread, size)
        truth = np.minimum(score * 200 / amount / np.exp(spread**2 / 2), 1) if amounts_mislead else score
        return pd.DataFrame({"actual": (rng.random(size) < truth) * 1, "score": score, "amount": amount, "p": truth})

    return make


SITUATIONS = {
    "Amounts vary widely": customers(1.0),
    "Amounts vary somewhat": customers(0.5),
    "Amounts hardly vary": customers(0.05),
    "Large amounts are less likely than scored": customers(0.4, amounts_mislead=True),
}


def measure(make: Make, files: int) -> str:
    future = make(np.random.default_rng(0), FUTURE_ROWS)
    adds = (future.p * future.amount * 0.5 - 20) * ROWS / FUTURE_ROWS
    offered, harmful, covered, said, true = 0, 0, 0, 0.0, 0.0
    for seed in range(1, files + 1):
        rows = make(np.random.default_rng(seed), ROWS).drop(columns="p")
        plain = evaluate(rows, action_cost=20, case_value="amount", changed_share=0.5, segment="")
        ranked = plain.at(rank_by="worth", leak_checked=True)
        assert plain.value is not None
        assert ranked.value is not None
        ours = adds @ (future.score * future.amount >= (ranked.threshold or np.inf))
        truth, found = ours - adds @ (future.score >= (plain.threshold or np.inf)), ranked.value["by_worth"]
        offered += plain.value["by_worth"] is not None
        harmful += plain.value["by_worth"] is not None and truth <= 0
        covered += found["interval"][0] <= truth <= found["interval"][1]
        said, true = said + found["addition"] / files, true + truth / files
    return f"{offered / files:.0%} | {harmful / files:.0%} | {said:,.0f} | {true:,.0f} | {covered / files:.0%}"


if __name__ == "__main__":
    print("| Situation | Offered | Offered, but adds nothing | Mean addition said | True | Range covers |")
    for name, situation in SITUATIONS.items():
        print(f"| {name} | {measure(situation, int(sys.argv[1]) if len(sys.argv) > 1 else 50)} |", flush=True)
