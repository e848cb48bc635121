"""How often a gap between groups of people is named wrongly, or missed, and how often its range holds.

python -m benchmarks.gaps [--files N]
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from evaluation.stats.counts import count
from evaluation.stats.gaps import GroupCells, GroupRates, compare_groups
from evaluation.stats.population import Population


@dataclass(frozen=True)
class Setting:
    sizes: tuple[int, ...]  # the largest first; in clusters, if rows repeat
    listed: float = 0.2
    times: float = 1  # how much more often the second group is listed
    repeats: int = 1
    is_weighted: bool = False
    base_rate: float | None = None


SETTINGS = {
    "Six alike, of 100 each": Setting((101, *[100] * 5)),
    "Two alike, of 500 each": Setting((501, 500)),
    "One of 5,000 and twenty of 30, alike; 2% listed": Setting((5000, *[30] * 20), 0.02),
    "Six alike, uneven weights": Setting((600, *[200] * 5), is_weighted=True),
    "Six alike, corrected to a base rate of 2%": Setting((600, *[200] * 5), base_rate=0.02),
    "Four alike, 40 people each, with 12 rows a person": Setting((80, 40, 40, 40), repeats=12),
    "Listed 1.1 times as often, 20,000 each": Setting((20_001, 20_000), times=1.1),
    "Listed twice as often, 100 beside 400": Setting((400, 100), times=2),
    "Listed 1.5 times as often, 500 each": Setting((501, 500), times=1.5),
}


def _groups(rng: Generator, setting: Setting) -> Iterator[tuple[GroupRates[int], GroupRates[int]]]:
    """Draw one file, and give each group with the largest."""
    group = np.repeat(np.repeat(np.arange(len(setting.sizes)), setting.sizes), setting.repeats)
    person = np.arange(len(group)) // setting.repeats
    draws = rng.random(person[-1] + 1)[person]
    draws = np.where(rng.random(len(group)) < 0.2, rng.random(len(group)), draws)
    is_listed = draws < setting.listed * np.where(group == 1, setting.times, 1)
    is_case = rng.random(person[-1] + 1)[person] < np.where(is_listed, 0.5, 0.15)
    scores = is_listed.astype(np.float64)
    weights = rng.lognormal(0, 0.8, len(group)) if setting.is_weighted else None
    factors = Population(setting.base_rate).factors(count(is_case, scores, weights))

    def cells(own: np.ndarray) -> GroupCells:
        clusters = person[own] if setting.repeats > 1 else None
        counts = count(is_case[own], scores[own], None if weights is None else weights[own], clusters=clusters)
        return GroupCells.of(counts.scaled(*factors), counts.position_of(1))

    counted = {code: cells(group == code) for code in range(len(setting.sizes))}
    (column,) = compare_groups({"group": (counted, list(counted))})
    return ((each, column.reference) for each in column.groups if each is not column.reference)


def rates(setting: Setting, files: int) -> tuple[float, float, float]:
    """The share of files with a gap, the share that a bare four-fifths rule flags, and the cover of the ratio."""
    named, flagged, covered = [], [], []
    for seed in range(files):
        pairs = list(_groups(np.random.default_rng(seed), setting))
        named.append(any(own.has_gap for own, _ in pairs))
        shares = [each.rates["listed"].value or 0 for pair in pairs for each in pair]
        flagged.append(min(shares) < 0.8 * max(shares))
        for own, largest in pairs:
            if bounds := own.rates["listed"].ratio_range:
                covered.append(not bounds.excludes(setting.times ** ((own.group == 1) - (largest.group == 1))))
    return float(np.mean(named)), float(np.mean(flagged)), float(np.mean(covered))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1000)
    files = parser.parse_args().files
    print("| Groups | A gap is named | Bare four-fifths rule | The ratio's range holds |\n|---|---|---|---|")
    for name, setting in SETTINGS.items():
        print(f"| {name} | " + " | ".join(f"{each:.1%}" for each in rates(setting, files)) + " |", flush=True)


if __name__ == "__main__":
    main()
