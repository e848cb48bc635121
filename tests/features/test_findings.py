import numpy as np
import pandas as pd
import pytest

from evaluation.features.dataset.dataset import Dataset
from evaluation.features.dataset.naming import Naming
from evaluation.features.profiling import columns, soundness
from evaluation.features.profiling.profile import profile_of
from evaluation.features.resampling import imbalance
from evaluation.features.resampling.lab import Balance
from evaluation.tables import read_table
from evaluation.text.vocabulary import Vocabulary
from tests.features.helpers import customers, dataset, profile
from tests.task_files import rankings


def findings(frame):
    return {finding.code: finding.message for finding in soundness.findings(profile(frame, actual="actual"))}


def test_a_sound_file_has_no_findings():
    assert findings(customers()[["customer id", "age", "joined", "actual"]]) == {}


def test_each_planted_fault_is_found_and_the_giveaway_comes_first():
    frame = customers()
    frame = frame.assign(
        refund=np.where(frame.actual == "yes", 20 + frame.index, 0),
        country="UK",
        visits=np.where(frame.index % 10, frame.index % 7, 999),
        channel=np.where(frame.index % 4, "web", "Unknown"),
        months=frame.age * 12,
    )
    found = findings(pd.concat([frame, frame[:2], frame[5:6].assign(age=33, months=396)]))
    assert next(iter(found)) == "gives_outcome_away"
    expected = {
        "gives_outcome_away": "“refund” all but gives",
        "duplicate_rows": "2 rows repeat an earlier row exactly (lines 602 and 603)",
        "duplicate_ids": "1 row reuses an earlier “customer id” with different details, first on line 604",
        "constant_columns": "“country” never varies",
        "placeholder_numbers": "“visits” is 999 on 10% of rows",
        "placeholder_labels": "“Unknown” in “channel” (25%)",
        "blanks": "“spend”",
        "outliers": "“spend” has",
        "twin_columns": "“age” and “months”",
    }
    assert found.keys() == expected.keys()
    for code, words in expected.items():
        assert words in found[code]


def test_scores_and_predicted_labels_are_not_giveaways():
    frame = customers().assign(predicted=lambda f: f.actual, score=lambda f: (f.actual == "yes") * 0.8 + 0.1)
    assert "gives_outcome_away" not in findings(frame)


def test_cells_that_cannot_be_read_are_reported_and_are_not_copies():
    frame = pd.DataFrame({"x": [*map(str, range(60)), "ask Bob", "ask Sue", "inf"], "actual": ["no"] * 63})
    assert "3 cells could not be read" in findings(frame)["unreadable_cells"]
    assert "duplicate_rows" not in findings(frame)


def test_dates_with_two_readings_are_not_guessed():
    frame = pd.DataFrame({"when": ["01/02/2025", "03/04/2025", "05/06/2025"], "actual": [0, 1, 0]})
    assert "“when” as categories" in findings(frame)["two_readings"]


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda rng: rng.lognormal(size=2000), "a few very large ones pull the average above"),
        (lambda rng: -rng.lognormal(size=2000), "a few very low ones pull the average below"),
        (lambda rng: rng.normal(size=2000), "about equally on both sides"),
        (lambda rng: rng.laplace(size=2000), "more extreme values than a bell curve"),
        (lambda rng: rng.uniform(size=2000), "no strong centre"),
        (lambda rng: rng.normal(rng.choice([0, 9], 2000)), "two humps"),
        (lambda rng: np.arange(2000) % 10 // 9, "is 0 on 90% of rows"),
    ],
)
def test_the_sentence_reads_the_shape(draw, words):
    assert words in columns.shape(profile(pd.DataFrame({"x": draw(np.random.default_rng(0))})).columns["x"])


@pytest.mark.parametrize(
    ("rare", "common", "words"),
    [
        (100, 100_000, "discard almost everything: 99.9%"),
        (100, 900, "discard 89%"),
        (20, 900, "collecting more"),
        (400, 900, "this mild"),
        (450, 500, "close to even"),
    ],
)
def test_advice_follows_the_counts(rare, common, words):
    assert words in imbalance.advice(Balance(rare, common, True), Naming.of(dataset(customers())))


def test_a_ranking_repeats_its_queries_on_purpose_and_its_rows_are_items():
    frame = rankings().set_axis(["query id", *list(rankings())[1:]], axis=1)
    profile = profile_of(Dataset(read_table(frame)))
    assert "duplicate_ids" not in [finding.code for finding in soundness.findings(profile)]
    naming = Naming.of(profile.dataset, Vocabulary(rows="searches", cases="results"))
    assert soundness.headline(profile, naming).startswith(f"The file has {len(frame):,} results")
