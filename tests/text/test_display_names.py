"""A display name reaches everything that the audience reads, and nothing that a program does."""

import io
import json
import re
import zipfile

import numpy as np
import pytest
from numpy.random import default_rng

from benchmarks.groups import numbers, yes_no
from evaluation import evaluate
from evaluation.cli import main
from evaluation.errors import InputError
from evaluation.text.display_names import DisplayNames
from tests.task_files import classes

NAMES = DisplayNames.of(
    {"PDays": "Days since contact"},
    {"pdays": {"−1": "Has never been contacted", "1,000 or more": "Long ago"}, "job": {"bc": "Used car dealer"}},
)
ZONES = {"column_names": {"raw_zone": "Sales area"}, "value_names": {"raw_zone": {"raw_south": "The coast"}}}


@pytest.mark.parametrize(
    ("column", "group", "where"),
    [
        ("pdays", "-1", "for clients that have never been contacted"),
        ("pdays", "1000 or more", "where Days since contact is “Long ago”"),
        ("pdays", "7", "where Days since contact is “7”"),
        ("job", "BC", "where job is “Used car dealer”"),
        ("plan", "-1", "where plan is “-1”"),
    ],
)
def test_a_name_is_a_label_or_a_phrase_however_its_key_is_typed(column, group, where):
    assert NAMES.where(column, group, "clients") == where


def test_a_title_with_no_name_given_has_no_underscores():
    assert NAMES.title("age_band", "under_25") == "Age band is “under_25”"


def test_two_classes_with_one_name_stay_apart():
    assert DisplayNames.of({}, {"y": {"a": "c", "b": "c"}}).apart("y", "abcd") == ["c (a)", "c (b)", "c", "d"]


def zoned(frame):
    kept = frame.drop(columns=["branch", "spend", "age", "visits", "distance", "plan", "tenure"])
    return kept.rename(columns={"region": "raw_zone"}).replace({"raw_zone": {"south": "raw_south"}})


def binary():
    """A fault in the south, which also fills the list, has a gap between people, and grows in the last month."""
    frame = zoned(yes_no(default_rng(5), 2400, shift=2))
    frame = frame.iloc[np.argsort((frame.raw_zone == "raw_south") * 0.3 + default_rng(1).random(2400))]
    frame = frame.assign(date=np.repeat([f"2026-0{month}-15" for month in range(1, 5)], 600), raw_worth=50.0)
    names = ZONES | {"column_names": ZONES["column_names"] | {"raw_worth": "Margin", "raw_won": "Sale"}}
    money = {"action_cost": 5, "case_value": "raw_worth", "changed_share": 1, "protected": "raw_zone"}
    return frame.rename(columns={"actual": "raw_won"}), names | money | {"actual": "raw_won", "top": "25%"}


def regression():
    names = ZONES | {"column_names": ZONES["column_names"] | {"raw_sold": "Sales"}}
    frame = zoned(numbers(default_rng(5), times=1.6)).rename(columns={"actual": "raw_sold"})
    return frame, names | {"actual": "raw_sold"}


def multiclass():
    frame = classes(names=("raw_south", "delivery", "returns")).rename(columns={"actual": "raw_zone"})
    costs = {"mistake_cost": 5, "mix_up_costs": {"raw_south": {"returns": 9}}}
    return frame[["raw_zone", "predicted"]], ZONES | costs | {"actual": "raw_zone"}


def everything_in(content):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return b"".join(map(package.read, package.namelist())).decode(errors="replace")


@pytest.mark.parametrize("make", [binary, regression, multiclass])
def test_no_report_shows_a_name_that_was_replaced(make):
    frame, options = make()
    report = evaluate(frame, slides="all", **options)
    packages = (everything_in(report.export(ending)) for ending in (".xlsx", ".pptx"))
    for text in (str(report), report.export(".html").decode(), *packages):
        assert not re.findall(r".{0,60}\braw[_ ](?:zone|south|worth|won|sold)", text, re.IGNORECASE)
        assert "The coast" in text
    assert "raw_south" in json.dumps(report.to_dict()["models"])


def test_names_are_flags_and_are_saved_for_a_file_that_may_lack_the_column(tmp_path, capsys):
    frame, saved, path = zoned(yes_no(default_rng(5), 1500, shift=-2)), tmp_path / "saved.json", tmp_path / "a.csv"
    frame.assign(pdays=-1).to_csv(path, index=False)
    flags = ["--column-names", "raw_zone", "Sales area", "--value-names", "raw_zone", "raw_south", "The coast"]
    flags += ["--value-names", "pdays", "-1", "have never been contacted"]
    assert main(["report", str(path), *flags, "--save-settings", str(saved)]) == 0
    assert "where Sales area is “The coast”" in " ".join(capsys.readouterr().out.split())
    assert json.loads(saved.read_text())["value_names"]["pdays"] == {"-1": "have never been contacted"}
    assert any("Sales area is “The coast”" in each.message for each in evaluate(frame, settings=saved).findings)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"column_names": {"zone": "Area"}}, "No column is called"),
        ({"value_names": {"zone": {"a": "b"}}}, "No column is called"),
        ({"column_names": {"raw_zone": "x" * 61}}, "at most 60 characters"),
        ({"value_names": {"raw_zone": "The coast"}}, "cannot be this dict"),
    ],
)
def test_a_slip_is_refused_by_name(options, says):
    with pytest.raises(InputError, match=says) as refusal:
        evaluate(zoned(yes_no(default_rng(5), 200)), **options)
    assert refusal.value.setting in options
