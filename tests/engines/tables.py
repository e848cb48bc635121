"""Seeded tables, and the comparison of an engine's report with the one from memory."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evaluation import evaluate

OUTCOME, SCORE, RIVAL = 'won"; DROP TABLE x; --', "score `a`.b %s", "Rival's score ${env:HOME}"
WEIGHT, REGION, AMOUNT = "select", "région\\", "is_case"
YES, NO = "it's \\ ${won} 100%", 'lost"; --'
ROLES = {"actual": OUTCOME, "positive": YES, "score": [SCORE, RIVAL], "weight": WEIGHT}
# These name lines, which an engine's rows do not have.
_WORDED_OTHERWISE = {"stray_labels", "unreadable_scores", "rows_without_model"}


def plain(rows=3_000, seed=0, digits=2, **more):
    rng = np.random.default_rng(seed)
    actual = rng.random(rows) < 0.2
    score = 1 / (1 + np.exp(1.8 - 1.3 * actual - rng.normal(size=rows)))
    return {"actual": actual.astype(int), "score": score.round(digits)} | more


def spoiled(rng, values, *others):
    values = list(values)
    for other in others:
        for place in rng.choice(len(values), 12):
            values[place] = other
    return values


def awkward(rows=3_000):
    """Ties, blanks, NaN, infinities, weights of 0, training rows, and names that are hard on SQL."""
    rng, base = np.random.default_rng(1), plain(rows)
    days = np.datetime64("2024-01-01T12:00", "us") + rng.integers(0, 200, rows) * np.timedelta64(1, "D")
    rival = (base["score"] + rng.normal(0, 0.2, rows)).clip(0, 1).round(1)
    return pa.table(
        {
            "customer_id": np.arange(rows) + 2**60,
            OUTCOME: spoiled(rng, np.where(base["actual"], YES, NO).tolist(), None, "", f" {NO.upper()} ", "n/a"),
            SCORE: spoiled(rng, base["score"], None, np.nan, np.inf, -np.inf, -0.0, 1.0),
            RIVAL: pa.array(spoiled(rng, rival, None, np.nan), pa.float32()),
            WEIGHT: spoiled(rng, rng.lognormal(size=rows), None, np.nan, 0.0),
            "split": spoiled(rng, rng.choice(["train", "test", "test"], rows).tolist(), None),
            REGION: spoiled(rng, [f"o'{n}\\" for n in rng.geometric(0.09, rows)], None, " O'1\\"),
            AMOUNT: rng.gamma(2, 50, rows).round(2),
            "age": spoiled(rng, rng.normal(40, 12, rows), None, np.nan),
            "day": spoiled(rng, days.tolist(), None),
            "called": base["score"] + rng.normal(0, 0.3, rows) > 0.4,
        }
    )


def in_memory(table, **options):
    return evaluate(table.to_pandas(types_mapper=pd.ArrowDtype), **{"segment": []} | options)


def assert_close(found, expected, path="report"):
    if isinstance(expected, dict):
        assert found.keys() == expected.keys(), path
        for key in expected:
            assert_close(found[key], expected[key], f"{path}.{key}")
    elif isinstance(expected, list | tuple):
        assert len(found) == len(expected), f"{path}: {found} != {expected}"
        for place, both in enumerate(zip(found, expected, strict=True)):
            assert_close(*both, f"{path}[{place}]")
    else:
        assert found == (pytest.approx(expected, 1e-8, 1e-9) if isinstance(expected, float) else expected), path


def assert_same(report, expected):
    both = report.to_dict(), expected.to_dict()
    for data in both:
        findings = [each | {"message": ""} if each["code"] in _WORDED_OTHERWISE else each for each in data["findings"]]
        data["findings"] = sorted(findings, key=lambda each: (each["code"], each["message"]))
    assert_close(*both)


def spelling_of(store):
    """Trino has only lower-case names."""
    return getattr(store, "spelled", str)


def as_named_in(store, table):
    return table.rename_columns(list(map(spelling_of(store), table.column_names)))


def same_as_memory(store, columns, **options):
    table = as_named_in(store, pa.table(columns))
    report = evaluate(**store(table), **options)
    assert_same(report, in_memory(table, **options))
    return report
