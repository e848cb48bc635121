"""Whether the differences shown for a list are real, distinct, and absent when the list is random.

    python -m benchmarks.who [FILES]

The score rests on six things. Four of them are in the file twice, in other words, and twelve columns are noise.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from numpy.random import Generator, default_rng
from scipy.special import expit

from evaluation.data import read_predictions
from evaluation.memo import Memo
from evaluation.roles import Roles
from evaluation.stats.traits import Side, Trait
from evaluation.tables import read_table
from evaluation.tasks import open_view
from evaluation.tasks.binary import who
from evaluation.tasks.binary.view import BinaryView

# What each column is about. Any other is noise, or is made from the score or the outcome.
ABOUT = {name: name for name in ("mortgage", "age", "income", "region", "plan", "tenure")}
ABOUT |= {"owns_outright": "mortgage", "birth_year": "age", "monthly_pay": "income", "city": "region"}
SIDES: tuple[Side, ...] = ("listed", "missed")


def customers(rng: Generator, rows: int = 4000) -> pd.DataFrame:
    age, income, tenure = rng.normal(size=(3, rows))
    mortgage, city = rng.random(rows) < 0.55, rng.integers(0, 8, rows)
    plan = rng.choice(["basic", "plus", "max"], rows)
    pull = 0.7 * age + 0.6 * income + 0.4 * tenure - 1.4 * mortgage + 1.2 * (city < 2) + 0.8 * (plan == "max")
    score = expit(pull - 1.2 + 0.4 * rng.normal(size=rows))
    bought, years = rng.random(rows) < score, (45 + 9 * age).round()
    noise = {f"noise_{letter}": rng.normal(size=rows).round(2) for letter in "abcdef"}
    noise |= {f"noise_{letter}": rng.choice(list("ABCDEFGH")[: 2 + n], rows) for n, letter in enumerate("uvwxyz")}
    return pd.DataFrame(
        {
            "mortgage": np.where(mortgage, "yes", "no"),
            "owns_outright": np.where(mortgage ^ (rng.random(rows) < 0.05), "no", "yes"),
            "age": years,
            "birth_year": 2020 - years,
            "income": (40_000 * np.exp(0.4 * income)).round(),
            "monthly_pay": (3_000 * np.exp(0.4 * (0.9 * income + 0.44 * rng.normal(size=rows)))).round(),
            "region": np.array(["north", "east", "south", "west"])[city // 2],
            "city": np.array([f"town {letter}" for letter in "ABCDEFGH"])[city],
            "plan": plan,
            "tenure": (60 + 12 * tenure).round(),
            **noise,
            "tier": pd.qcut(score, 3, ["bronze", "silver", "gold"]).astype(str),
            "spent": bought * rng.integers(20, 900, rows),
            "actual": bought * 1,
            "score": score.round(6),
        }
    )


def at_random(rng: Generator, rows: int = 4000) -> pd.DataFrame:
    return customers(rng, rows).drop(columns="tier").assign(score=rng.random(rows).round(6))


def weighted(rng: Generator) -> pd.DataFrame:
    return at_random(rng).assign(sample_weight=rng.lognormal(0, 1, 4000))


def repeated(rng: Generator) -> pd.DataFrame:
    """Each customer has ten months, with much the same score."""
    once = at_random(rng, 400).assign(customer_id=[f"C{number}" for number in range(400)])
    months = pd.concat([once] * 10, ignore_index=True).drop(columns="spent")
    return months.assign(score=0.9 * months.score + 0.1 * rng.random(4000), actual=(rng.random(4000) < 0.3) * 1)


def shown(frame: pd.DataFrame) -> Iterator[tuple[float, Side, tuple[Trait, ...]]]:
    """Go along the slider: the share listed, the side, and its traits."""
    view = open_view(read_predictions(read_table(frame), Roles(actual="actual", score=("score",))), {}, Memo())
    assert isinstance(view, BinaryView)
    portrait = who.portrait(view)
    for stop in view.stops:
        for side in SIDES:
            yield view.counts.listed[stop] / view.counts.total, side, portrait.traits(side, stop)


def _lists(draw: Callable[[Generator], pd.DataFrame], files: int) -> pd.DataFrame:
    rows = [
        (
            seed,
            share,
            side,
            len(traits),
            len(about := [ABOUT[t.column] for t in traits if t.column in ABOUT]),
            len({*about}),
        )
        for seed in range(files)
        for share, side, traits in shown(draw(default_rng(seed)))
    ]
    return pd.DataFrame(rows, columns=["file", "share", "side", "shown", "real", "distinct"])


def main(files: int) -> None:
    for rows in (500, 4000):
        lists = _lists(partial(customers, rows=rows), files)
        usual = lists[lists.share.between(0.1, 0.5) & (lists.side == "listed")]
        print(
            f"{rows} rows: {1 - lists.real.sum() / lists.shown.sum():.2%} of differences are not real, and "
            f"{1 - lists.distinct.sum() / lists.real.sum():.2%} repeat another. "
            f"A list of 10% to 50% shows {usual.shown.mean():.1f}."
        )
    for draw in (at_random, weighted, repeated):
        lists = _lists(draw, files)
        anywhere = lists.groupby("file").shown.any().mean()
        print(f"{draw.__name__}: something at {(lists.shown > 0).mean():.2%} of stops, in {anywhere:.0%} of files.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 12)
