"""Input at the edge of what is legal gets a report or a clear refusal, and nothing else."""

import os

import numpy as np
import pytest

from evaluation import InputError, evaluate
from evaluation.cli import main
from tests.files import FILES, csv
from tests.options.fuzzing import try_one
from tests.task_files import TASK_FILES

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
GOOD, AMOUNTS, CLASSES = FILES["good"], TASK_FILES["amounts"][1], TASK_FILES["classes"][1]


def test_odd_files_options_and_settings(tmp_path):
    assert {try_one(seed, tmp_path) for seed in range(12)} == {True, False}


@pytest.mark.parametrize(
    ("frame", "options", "setting"),
    [
        (GOOD.assign(w=1e200), {"weight": "w"}, "weight"),
        (CLASSES.assign(w=1e-200), {"weight": "w"}, "weight"),
        (GOOD, {"volume": 1e300}, "volume"),
        (GOOD, {"base_rate": "1e-300%"}, "base_rate"),
        (GOOD, {"today_threshold": float("nan")}, "today_threshold"),
        (GOOD, {"positive": "caf\udce9"}, "positive"),
        (GOOD, {"headlines": {"decision": {"text": "caf\udce9"}}}, "headlines"),
        (AMOUNTS[["actual", "predicted"]] * 1e-120, {"task": "regression"}, None),
        (TASK_FILES["rankings"][1].assign(relevance=1e308), {"task": "ranking"}, "actual"),
    ],
)
def test_what_cannot_be_calculated_or_written_is_refused(frame, options, setting):
    with pytest.raises(InputError) as refusal:
        evaluate(frame, **options)
    assert refusal.value.setting == setting


@pytest.mark.parametrize("weight", [1e-30, 1e15])
def test_the_most_extreme_weights_leave_the_figures_as_they_are(weight):
    for frame, measure in ((GOOD, "auc"), (AMOUNTS, "rmse"), (CLASSES, "accuracy")):
        report = evaluate(frame.assign(w=weight), weight="w")
        assert report.metrics[measure] == pytest.approx(evaluate(frame).metrics[measure])
        assert report.at(slides="all").export(".html")


def test_a_real_value_that_is_all_but_zero_leaves_mape_undefined():
    assert evaluate(AMOUNTS.assign(actual=np.append(AMOUNTS.actual[1:], 5e-324))).metrics["mape"] is None


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_bytes(csv(GOOD))
    (tmp_path / "saved.json").write_bytes(evaluate(GOOD).settings())
    os.link("in.csv", "alias.html")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "in.csv --out first.html --out alias.html",
        "in.csv --out first.html --settings saved.json --action-list saved.json",
        "in.csv --settings saved.json --save-settings in.csv",
        "in.csv --action-list new --save-settings ./new",
        "in.csv --out first.html --action-list nowhere/list.csv",
    ],
)
def test_a_refused_report_writes_nothing(command, folder, capsys):
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert main(["report", *command.split()]) == 2
    assert f"Option: {command.split()[-2]}" in capsys.readouterr().err
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_refusal_points_to_an_option_that_exists(folder, capsys):
    assert main(["report", "in.csv", "--mix-up-costs", "a", "b", "1"]) == 2
    assert "Option: --mix-up-costs" in capsys.readouterr().err
    assert main(["profile", "in.csv", "--header-row", "9" * 30]) == 2
    assert "Option: --header-row" in capsys.readouterr().err
    assert main(["profile", "in.csv", "--actual", "caf\udce9"]) == 2
    assert "Option: --actual" in capsys.readouterr().err
    assert main(["report", "in.csv", "--action-cost", "1"]) == 2
    assert "Option: --case-value" in capsys.readouterr().err
