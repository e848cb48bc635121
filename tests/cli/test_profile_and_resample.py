import json
import subprocess
import sys

import pandas as pd
import pytest

from evaluation.assets import ROOT
from evaluation.cli import main
from evaluation.stats.resampling.methods import METHODS
from tests.features.helpers import customers
from tests.files import FILES, csv


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(name, content, *options):
        (tmp_path / "in.csv").write_bytes(content if isinstance(content, bytes) else csv(content))
        status = main([name, "in.csv", *(["--out", "out.csv"] if name == "resample" else []), *options])
        out, error = capsys.readouterr()
        return (json.loads(out) if "--json" in options else out) if status == 0 else (status, error)

    return command


def text(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def test_profile_describes_each_kind_of_column(run):
    frame = customers()
    data = run("profile", frame, "--json")
    by_name = {column["name"]: column for column in data["columns"]}
    assert [column["kind"] for column in data["columns"]] == ["id", "number", "number", "category", "date", "category"]
    assert by_name["spend"]["missing"] == frame.spend.isna().sum()
    assert by_name["spend"]["sample_variance"] == pytest.approx(frame.spend.var())
    assert (by_name["region"]["mode"], by_name["region"]["mean"]) == ("north", None)
    assert by_name["joined"]["max"] == frame.joined.max()
    assert [link["column"] for link in data["outcome_links"]] == ["age"]
    assert "The file has 600 rows and 6 columns" in run("profile", frame)


@pytest.mark.parametrize("name", FILES)
def test_profile_takes_any_file(run, name):
    assert run("profile", FILES[name], "--json")["rows"] == len(FILES[name])


@pytest.mark.parametrize("method", METHODS)
def test_every_row_written_is_the_files_own_or_has_no_id(run, method):
    data = run("resample", customers(), "--method", method, "--json")
    source, out, untouched = text("in.csv"), text("out.csv"), text("out-untouched.csv")
    assert list(out) == list(untouched) == list(source)
    assert (out.actual.value_counts().to_dict(), untouched.actual.value_counts().to_dict()) == (
        data["after"],
        data["holdout"],
    )
    real = out[out["customer id"] != ""]
    assert len(real.merge(source)) == len(real) == (450 if method == "smote" else len(out))
    assert len(untouched.merge(source)) == 150
    assert not set(out["customer id"]) & set(untouched["customer id"])
    assert all(set(out[name]) <= set(source[name]) for name in ("region", "joined"))


def test_made_up_rows_keep_the_files_spelling(run):
    lines = [f"{row * 7},{row % 9}5 €;{row},5%;0,{row + 10};=cmd;{int(row % 5 == 0)}" for row in range(40)]
    content = "\n".join(["price;discount;score;note;actual", *lines]).encode()
    run("resample", content, "--method", "smote", "--holdout", "0")
    made_up = text("out.csv")[40:]
    assert len(made_up) == 24
    assert made_up.price.str.fullmatch(r"\d+(,\d\d?)? €").all()
    assert made_up.discount.str.fullmatch(r"\d+(,\d)?%").all()
    assert (set(made_up.score), set(made_up.note), set(made_up.actual)) == ({""}, {"=cmd"}, {"1"})


def test_it_says_when_it_returns_fewer_rows_than_asked(run):
    for method in ("nearmiss-3", "random-under"):
        assert "fewer than the" in run("resample", customers(), "--method", method, "--ratio", "9:1")


def test_rows_with_no_outcome_are_saved_untouched(run):
    frame = customers().assign(actual=lambda f: f.actual.mask(f.index < 20))
    run("resample", frame, "--method", "random-over", "--holdout", "0")
    assert text("out-untouched.csv")["customer id"].tolist() == frame["customer id"][:20].tolist()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--features", "age,customer id"], "never features"),
        (["--features", "height"], "No column is called"),
        (["--categorical", "height"], "--categorical"),
        (["--ratio", "0.5"], "1 for an even split"),
        (["--ratio", "nan"], "--ratio"),
        (["--holdout", "1"], "--holdout"),
        (["--seed", "-1"], "--seed"),
        (["--neighbours", "0"], "--neighbours"),
        (["--actual", "spend"], "not a yes or a no"),
        (["--split", "region"], "which rows were for training"),
        (["--out", "in.csv"], "is the file being read"),
        (["--out", "out.xlsx"], "ends in .csv"),
        (["--out", "nowhere/out.csv"], "cannot be written"),
    ],
)
def test_bad_options_exit_2_with_the_cause(run, options, words):
    status, error = run("resample", customers(), "--method", "smote", *options)
    assert status == 2
    assert words in error


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (customers().assign(actual="no"), "only one outcome"),
        (customers().assign(split="test"), "never resampled"),
        (FILES["good"], "no column to compare them on"),
        (customers(9).assign(actual=["yes"] + ["no"] * 8), "hold only one"),
    ],
)
def test_files_that_cannot_be_resampled_exit_2_with_the_cause(run, frame, words):
    status, error = run("resample", frame, "--method", "smote")
    assert status == 2
    assert words in error


def test_the_commands_and_pages_start_without_the_heavy_libraries():
    modules = "evaluation.cli.commands, evaluation.dashboard.rare_outcomes, evaluation.dashboard.column_explorer"
    code = f"import sys, {modules}; print(*{{'sklearn', 'scipy', 'imblearn'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True).stdout.strip() == b""
