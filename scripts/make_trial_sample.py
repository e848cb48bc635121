"""Rebuild assets/sample/simulated_trial.csv.gz. Every row is made up, so the true effect is known.

python scripts/make_trial_sample.py
"""

from pathlib import Path

import numpy as np
import pandas as pd

TARGET = Path(__file__).resolve().parent.parent / "assets" / "sample" / "simulated_trial.csv.gz"
ROWS, LEFT_ALONE, SEED = 12_000, 0.4, 0


def main() -> None:
    rng = np.random.default_rng(SEED)
    keenness = rng.random(ROWS)
    anyway = 0.02 + 0.55 * keenness**3
    # A call sways the undecided. The keenest buy anyway, and the least keen never do.
    swayed = 0.16 * np.exp(-(((keenness - 0.55) / 0.2) ** 2))
    is_called = rng.random(ROWS) >= LEFT_ALONE
    table = pd.DataFrame(
        {
            "customer id": [f"S{number:05}" for number in range(1, ROWS + 1)],
            "region": rng.choice(["North", "South", "East", "West"], ROWS),
            "score": (anyway + (1 - LEFT_ALONE) * swayed).round(4),
            "group": np.where(is_called, "called", "control"),
            "bought": np.where(rng.random(ROWS) < anyway + is_called * swayed, "yes", "no"),
        }
    )
    table.to_csv(TARGET, index=False, lineterminator="\n", compression={"method": "gzip", "mtime": 0})
    print(f"The true effect of a call is {swayed[is_called].mean():.4f}.")


if __name__ == "__main__":
    main()
