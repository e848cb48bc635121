"""Files of counted lines, and the oracle for them: the same files with their rows written out."""

import re

import numpy as np
import pandas as pd
import pytest


def counted(rows):
    return rows.groupby(list(rows.columns), dropna=False, sort=False).size().reset_index(name="count")


def as_bands(rows):
    keys = [name for name in rows.columns if name != "actual"]
    return (
        rows.groupby(keys, dropna=False).actual.agg(count="size", actual="sum").reset_index()[[*rows.columns, "count"]]
    )


def _with_groups(rows, rng, messy):
    size = len(rows)
    rows["region"] = rng.choice(["north", "south", "isles"], size, p=[0.7, 0.28, 0.02])
    rows["age"] = np.where(rng.random(size) < 0.8, 40, rng.integers(18, 48, size))
    if messy:
        rows["sample_weight"] = rng.choice([0, 0.5, 2], size, p=[0.05, 0.6, 0.35])
        rows["split"] = rng.choice(["train", "test"], size, p=[0.3, 0.7])
        rows.loc[rng.random(size) < 0.03, rows.columns[1]] = None
    return rows


def yes_no(seed, size=1500, messy=False):
    rng = np.random.default_rng(seed)
    chance = rng.beta(1.2, 3, size).round(1)
    rows = pd.DataFrame({"actual": (rng.random(size) < chance) * 1, "score_a": chance})
    rows["score_b"] = np.clip(chance + rng.choice([-0.2, 0, 0.2], size), 0, 1).round(1)
    rows["called"] = np.where(rng.random(size) < chance, "yes", "no")
    rows["amount"] = rng.choice([0, 40, 300], size, p=[0.1, 0.7, 0.2])
    return _with_groups(rows, rng, messy)


def classes(seed, size=1200, messy=False):
    rng = np.random.default_rng(seed)
    chances = np.array([[0.8, 0.15, 0.05], [0.3, 0.6, 0.1], [0.45, 0.3, 0.25], [0.1, 0.2, 0.7]])
    chances = chances[rng.choice(4, size, p=[0.5, 0.3, 0.19, 0.01])]
    names = np.array(["ash", "elm", "oak"])
    rows = pd.DataFrame({"actual": names[(rng.random((size, 1)) > chances.cumsum(axis=1)[:, :2]).sum(axis=1)]})
    rows[[f"prob_{name}" for name in names]] = chances
    rows["current_label"] = np.where(rng.random(size) < 0.4, rows.actual, "ash")
    return _with_groups(rows, rng, messy)


def numbers(seed, size=1200, messy=False):
    rng = np.random.default_rng(seed)
    level = rng.integers(1, 7, size) * 1.5
    rows = pd.DataFrame({"actual": level + rng.choice([-1.5, 0, 0.5, 4], size, p=[0.2, 0.5, 0.28, 0.02])})
    rows["predicted_a"], rows["predicted_b"] = level, level + rng.choice([-0.5, 1], size)
    return _with_groups(rows, rng, messy)


def assert_same(ours, theirs, path=""):
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs), path
        for key in theirs:
            assert_same(ours[key], theirs[key], f"{path}.{key}")
    elif isinstance(theirs, list | tuple):
        assert len(ours) == len(theirs), (path, ours, theirs)
        for place, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{path}.{place}")
    elif isinstance(theirs, float):
        assert ours == pytest.approx(theirs, rel=1e-6, abs=1e-9), path
    else:
        assert ours == theirs, path


def _as_of_rows(text):
    """The one phrase in which a table of bands differs from its rows."""
    return re.sub(r"counted in (“[^”]*”)", r"where \1 is “1”", text)


def results(report):
    """The JSON, less how the file was read."""
    data = report.to_dict()
    data["summary"] = list(map(_as_of_rows, data["summary"]))
    return {key: value for key, value in data.items() if key not in ("roles", "file")}


def shared_text(report):
    """Every word and figure of the web page, at the chosen stop, less the sentence on the file's shape."""
    page = re.sub(r"(?s)<(script|style).*?</\1>", "", _as_of_rows(report.at(slides="all").export(".html").decode()))
    return [line for line in map(str.strip, re.split(r"<[^>]+>", page)) if line and "The file has" not in line]
