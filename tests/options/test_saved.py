"""The settings file. saved/ holds one file for each format ever released, and those files are never edited."""

import json
from pathlib import Path

import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.cli import main
from evaluation.options import saved
from evaluation.stats.cut_offs import CutOff
from evaluation.stats.population import Population
from evaluation.stats.value import Costs, Limits
from evaluation.tasks import presentation_of
from tests.dashboard.driver import Visit
from tests.files import FILES, csv
from tests.task_files import TASK_FILES

EXAMPLES = Path(__file__).parent / "saved"
THIS_MONTH = FILES["rich"].assign(w=2)
NEXT_MONTH = THIS_MONTH.sample(1000, random_state=0)


@pytest.mark.parametrize("version", range(1, saved.FORMAT_VERSION + 1))
def test_every_format_opens_whole(version):
    report = evaluate(NEXT_MONTH, settings=EXAMPLES / f"format-{version}.json")
    view, settings = report._view, report._view.analysis.settings
    assert (view.model.name, view.predictions.roles.weight) == ("score_rival", "w")
    rule = settings.cut_off or view.approval.rule.cut_off
    assert (rule, settings.money) == (
        [CutOff("share", 0.2), CutOff("count", 900)][version - 1],
        Costs(5, "spend", 0.4, 100),
    )
    assert (settings.limits, settings.population) == (Limits(900, 9000), Population(0.15, 0.25, 5000))
    assert (settings.today, settings.segments) == ("called_today", ("region", "joined"))
    assert (view.words.outcome, view.words.act, view.words.currency, view.words.period) == (
        "left",
        "phone",
        "€",
        "week",
    )
    dress = presentation_of(view, report._options)
    assert (dress.title, dress.author, dress.accent) == ("Who leaves next?", "Retention team", "#0A8068")
    assert (dress.dropped, dress.headlines["decision"].template, dress.logo[:4]) == (
        {"rarity"},
        "Start on Monday",
        b"\x89PNG",
    )


def test_the_dashboard_and_the_command_line_give_the_same_report_next_month(tmp_path, capsys):
    visit = Visit(THIS_MONTH).set("preset", "Fraud").open("worth")
    visit.set("action_cost", 5).set("case_value", 60).set("changed_share", 50).space.ask("count", 250)
    visit.open("present").set("title", "Monthly").set("keep-rarity", False).set("headline-hits", "Look: 250 reviews")
    (tmp_path / "settings.json").write_bytes(visit.space.settings_file())
    assert b"C00" not in visit.space.settings_file()

    later = Visit()
    later.app.get_by_key("settings-0").upload("settings.json", (tmp_path / "settings.json").read_bytes())
    later.run().upload(csv(NEXT_MONTH), "april.csv")
    assert later.space.presentation == visit.space.presentation
    (tmp_path / "april.csv").write_bytes(csv(NEXT_MONTH))
    main(["report", str(tmp_path / "april.csv"), "--settings", str(tmp_path / "settings.json"), "--json"])
    summary = json.loads(capsys.readouterr().out)["summary"]
    assert summary == later.space.view.sentences()
    listed = (NEXT_MONTH.score >= visit.space.view.threshold).sum()
    assert f"The list is the top {listed} transactions ({listed / 1000:.0%} of all)." in summary


def test_format_1_becomes_format_2_when_it_is_saved_again(tmp_path):
    report = evaluate(THIS_MONTH, settings=EXAMPLES / "format-1.json")
    (tmp_path / "settings.json").write_bytes(report.settings())
    old, new = (saved.load(each.read_bytes()) for each in (EXAMPLES / "format-1.json", tmp_path / "settings.json"))
    assert (old.keys() - new.keys(), {name: new[name] for name in old if name != "top"} | {"top": "20%"}) == (
        {"top"},
        old,
    )
    assert evaluate(THIS_MONTH, settings=tmp_path / "settings.json").confusion == report.at(top=900).confusion
    assert "top 900 " in report.what_is_saved  # 20% is more than the capacity
    with pytest.raises(InputError, match="format 1 cannot"):
        saved.load(report.settings().replace(b'settings": 2', b'settings": 1'))


def test_the_example_fills_in_the_dashboards_boxes():
    visit = Visit(NEXT_MONTH)
    visit.space.use_settings((EXAMPLES / "format-1.json").read_bytes())
    assert visit.space.view.sentences() == evaluate(NEXT_MONTH, settings=EXAMPLES / "format-1.json").summary
    assert visit.open("worth").app.get_by_key("changed_share").value == 40


@pytest.mark.parametrize("name", ["classes", "class labels", "amounts", "rankings"])
def test_other_tasks_settings_read_back(name, tmp_path):
    task, frame = TASK_FILES[name]
    options = {"multiclass": {"mistake_cost": 3}, "regression": {"tolerance": 99}, "ranking": {"k": 3}}[task]
    report = evaluate(frame, **options)
    (tmp_path / "settings.json").write_bytes(report.settings())
    again = evaluate(frame, settings=tmp_path / "settings.json")
    assert (again.summary, again.to_dict()["models"]) == (report.summary, report.to_dict()["models"])


def test_every_column_that_is_gone_is_named():
    frame = NEXT_MONTH.drop(columns=["spend", "score_rival", "region"])
    with pytest.raises(InputError, match="“score_rival”, “spend” and “region”"):
        evaluate(frame, settings=EXAMPLES / "format-1.json")
    visit = Visit(frame)
    visit.space.use_settings((EXAMPLES / "format-1.json").read_bytes())
    assert "“score_rival”, “spend” and “region”" in visit.run().text
    assert visit.space.view is not None


def test_a_column_that_only_formed_groups_is_named_and_the_report_goes_on():
    report = evaluate(NEXT_MONTH.drop(columns="region"), settings=EXAMPLES / "format-1.json")
    assert ["region" in each.message for each in report.findings if each.code == "settings_column_gone"] == [True]


def test_an_option_overrides_the_saved_way_of_saying_it():
    report = evaluate(NEXT_MONTH, settings=EXAMPLES / "format-1.json", threshold=0.5)
    assert report.threshold == 0.5


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "cannot be read"),
        (b"\xff\xfe", "cannot be read"),
        (b"[1]", "cannot be read"),
        (b'{"top": 5}', "not a Plainscore settings file"),
        (b'{"plainscore_settings": 99}', "newer"),
        (b'{"plainscore_settings": 1, "truth": "/etc/hosts"}', "not an option"),
        (b'{"plainscore_settings": 1, "capacity": "many"}', "capacity"),
    ],
)
def test_a_bad_settings_file_is_refused(content, says):
    with pytest.raises(InputError, match=says):
        saved.load(content)


def test_a_stray_predicted_label_is_left_out_with_saved_settings_too(tmp_path):
    frame = pd.DataFrame({"actual": ["cat", "dog", "dog"] * 20, "predicted": ["cat", "dog", "cat"] * 20})
    frame.loc[1, "predicted"] = "dgo"
    report, settings = evaluate(frame), tmp_path / "settings.json"
    settings.write_bytes(report.settings())
    assert report.confusion == evaluate(frame, settings=settings).confusion == {"tp": 20, "fp": 20, "fn": 0, "tn": 19}
