"""Seeded files of predictions for the benchmarks. Scores have all their digits, so nearly every one is distinct."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

Columns = dict[str, Any]

_BATCH_ROWS = 250_000
_REGIONS = pa.array(["north", "south", "east", "west"])
_CLASSES = ("billing", "delivery", "fault", "refund", "sales")


def _customers(rng: np.random.Generator, ids: range) -> Columns:
    rows = len(ids)
    return {
        "customer_id": np.arange(ids.start, ids.stop) + 1,
        "age": rng.integers(18, 90, rows),
        "balance": rng.lognormal(6, 1.5, rows).round(2),
        "calls": rng.poisson(2, rows),
        "region": _REGIONS.take(rng.integers(0, 4, rows)),
        "joined": np.datetime64("2020-01-01") + rng.integers(0, 1_500, rows),
    }


def yes_no(rng: np.random.Generator, ids: range) -> Columns:
    actual = rng.random(len(ids)) < 0.05
    score = 1 / (1 + np.exp(4.07 - 1.5 * rng.normal(actual * 1.5)))
    return _customers(rng, ids) | {"score": score, "actual": actual.astype(np.int8)}


def dated(rng: np.random.Generator, ids: range) -> Columns:
    """The same predictions over 24 months, in no order."""
    return yes_no(rng, ids) | {"scored_on": np.datetime64("2025-01-01") + rng.integers(0, 730, len(ids))}


def trial(rng: np.random.Generator, ids: range) -> Columns:
    return yes_no(rng, ids) | {"group": pa.array(["treated", "control"]).take(rng.integers(0, 2, len(ids)))}


def european(rng: np.random.Generator, ids: range) -> Columns:
    """The same predictions, with decimal commas, the day first and an accent."""
    columns = yes_no(rng, ids)
    commas = {name: pc.replace_substring(pc.cast(columns[name], "string"), ".", ",") for name in ("balance", "score")}
    regions = pc.replace_substring(columns["region"], "west", "Zürich")
    return columns | commas | {"region": regions, "joined": pc.strftime(columns["joined"], "%d.%m.%Y")}


def numbers(rng: np.random.Generator, ids: range) -> Columns:
    predicted = rng.lognormal(7, 0.6, len(ids))
    actual = (predicted * rng.lognormal(0, 0.2, len(ids))).round(2)
    return _customers(rng, ids) | {"predicted": predicted, "actual": actual}


def classes(rng: np.random.Generator, ids: range) -> Columns:
    actual = rng.integers(0, len(_CLASSES), len(ids))
    odds = np.exp(rng.normal(np.eye(len(_CLASSES))[actual] * 2))
    chances = {f"prob_{name}": odds[:, place] / odds.sum(axis=1) for place, name in enumerate(_CLASSES)}
    customers = _customers(rng, ids)
    return (
        {name: customers[name] for name in ("customer_id", "region")} | chances | {"actual": np.take(_CLASSES, actual)}
    )


def rankings(rng: np.random.Generator, ids: range) -> Columns:
    """Twenty items a query, of which one at least is relevant."""
    query, item = np.divmod(np.arange(ids.start, ids.stop), 20)
    relevance = np.maximum(rng.choice(4, len(ids), p=[0.7, 0.15, 0.1, 0.05]), item == 0)
    return {"query": query, "item": item, "relevance": relevance, "score": rng.normal(relevance * 0.7)}


Kind = Callable[[np.random.Generator, range], Columns]


def written(folder: Path, kind: Kind, rows: int, seed: int = 0) -> Path:
    """A file that is already in `folder` is used again."""
    path = folder / f"{kind.__name__}-{rows}-{seed}.csv"
    if path.exists():
        return path
    folder.mkdir(parents=True, exist_ok=True)
    separator, line_end, encoding = (";", "\r\n", "cp1252") if kind is european else (",", "\n", "ascii")
    options = csv.WriteOptions(include_header=False, delimiter=separator, quoting_style="none")
    rng, unfinished = np.random.default_rng(seed), path.with_suffix(".part")
    with unfinished.open("w", encoding=encoding, newline=line_end) as file:
        for start in range(0, rows, _BATCH_ROWS):
            batch, text = pa.table(kind(rng, range(start, min(start + _BATCH_ROWS, rows)))), pa.BufferOutputStream()
            csv.write_csv(batch, text, options)
            file.write("" if start else separator.join(batch.column_names) + "\n")
            file.write(text.getvalue().to_pybytes().decode())
    return unfinished.rename(path)
