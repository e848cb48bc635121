import json

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.stats.losses import Sampling, Skill
from tests.files import FILES
from tests.task_files import TASK_FILES, amounts, classes, rankings


@pytest.mark.parametrize("name", TASK_FILES)
def test_row_order_changes_nothing_and_measures_keep_their_bounds(name):
    task, frame = TASK_FILES[name]
    report = evaluate(frame, task=task)
    json.dumps(report.to_dict(), allow_nan=False)
    shuffled = evaluate(frame.sample(frac=1, random_state=0), task=task)
    assert shuffled.metrics == pytest.approx(report.metrics)
    assert shuffled.summary == report.summary
    for measure in report._view.measures:
        value = report.metrics[measure.key]
        assert value is None or measure.bounds[0] <= value <= measure.bounds[1], measure.key
    assert all(len(sentence.split()) < 25 for sentence in report.summary), report.summary


@pytest.mark.parametrize("frame", [classes(120), amounts(120)], ids=["classes", "amounts"])
def test_whole_weights_are_repeated_rows(frame):
    times = np.random.default_rng(0).integers(0, 4, len(frame))
    assert evaluate(frame.assign(sample_weight=times)).metrics == pytest.approx(
        evaluate(frame.loc[frame.index.repeat(times)]).metrics
    )


def test_rescaling_a_ranking_score_changes_nothing():
    assert evaluate(rankings().assign(score=lambda f: np.exp(f.score) * 9)).metrics == evaluate(rankings()).metrics


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        *((name, "better") for name in ("classes", "perfect classes", "amounts", "perfect amounts", "rankings")),
        *((name, "worse") for name in ("useless classes", "useless amounts", "reversed rankings")),
        *((name, "unclear") for name in ("tiny classes", "tiny amounts", "useless rankings", "one query")),
    ],
)
def test_the_verdict(name, verdict):
    assert evaluate(TASK_FILES[name][1]).verdict == verdict


def test_a_constant_guess_never_beats_the_average_however_skewed_the_outcome():
    frame = amounts().assign(actual=lambda f: np.exp(f.actual / 900), predicted=lambda f: f.actual.median())
    assert evaluate(frame, task="regression").verdict != "better"


def test_useless_rankings_are_seldom_called_better():
    assert sum(evaluate(rankings(25, 8, strength=0, seed=seed), k=3).verdict == "better" for seed in range(120)) <= 6


def test_the_range_of_r2_covers_the_truth():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(600):
        signal, noise = rng.normal(size=(2, 150))
        actual = signal + noise
        covered += not Skill.of(noise**2, (actual - actual.mean()) ** 2, Sampling()).range.excludes(0.5)
    assert 0.92 <= covered / 600 <= 0.98


@pytest.mark.parametrize("frame", [FILES["good"], classes(120), amounts(120)], ids=["yes/no", "classes", "amounts"])
def test_weight_on_training_rows_alone_leaves_nothing_to_judge(frame):
    is_training = np.arange(len(frame)) % 2
    with pytest.raises(InputError, match="No rows are left"):
        evaluate(frame.assign(sample_weight=is_training, split=np.where(is_training, "train", "test")))


def test_one_row_that_outweighs_all_the_rest_breaks_nothing():
    names = [f"class {code}" for code in range(5)]
    frame = pd.DataFrame({"actual": np.repeat(names, 5), "predicted": np.tile(names, 5)})
    report = evaluate(frame.assign(sample_weight=[1e15] + [1e-15] * 24))
    assert report.metrics["accuracy"] == pytest.approx(1)
    assert "These 6 kinds make 30%" in " ".join(report.summary)
    with pytest.raises(InputError, match="One weight dwarfs"):
        report.at(slides="all").export(".html")
