"""What holds for every option in the table, including any added later."""

import json
from contextlib import suppress
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.cli import main
from evaluation.options import OPTIONS, for_task
from evaluation.options.declared import READING_OPTIONS
from evaluation.roles import ROLES
from evaluation.tables import FileOptions
from evaluation.tables.second_file import SecondOptions
from evaluation.text.vocabulary import Vocabulary
from tests.dashboard.driver import Visit
from tests.files import FILES, csv
from tests.task_files import TASK_FILES

RICH = FILES["rich"].head(200)
FRAMES = {"binary": RICH} | {
    task: frame.head(120) for task, frame in map(TASK_FILES.get, ("classes", "amounts", "rankings"))
}
ENDLESS = []
ENDLESS.append(ENDLESS)
NEVER_RIGHT = [object(), len, int, 1j, np.complex128(1j), pd.NA, [None], [["a"]], [1.5], {"a": [1]}, {"a": None}, RICH]
NEVER_RIGHT += [
    np.zeros((2, 2)),
    RICH.score,
    float("nan"),
    np.float32("inf"),
    Decimal("sNaN"),
    10**5000,
    "\udcff",
    ENDLESS,
]
RIGHT_FOR_SOME = [True, np.False_, 0, -1, 2.5, 10**30, "", "x", "500", "nan", b"x", [], ["x"], ("x",), {}, {"x": 1}]
RIGHT_FOR_SOME += [{"x": {"y": 1}}, pd.NaT, np.datetime64("2024-01-01"), np.timedelta64(1, "D")]


def test_whatever_is_made_from_options_has_an_option_for_each_field():
    assert {field.name for field in (*fields(FileOptions), *fields(SecondOptions))} | ROLES.keys() == READING_OPTIONS
    assert all(OPTIONS[field.name].longest for field in fields(Vocabulary) if field.type is str)


@pytest.mark.parametrize("name", [*OPTIONS, "table", "engine", "settings"])
def test_a_value_of_the_wrong_type_is_refused_by_name(name):
    for value in NEVER_RIGHT:
        with pytest.raises(InputError) as refusal:
            evaluate(RICH, **{name: value})
        assert refusal.value.setting == name


@pytest.mark.parametrize("task", FRAMES)
def test_any_other_value_gives_a_report_or_a_refusal(task):
    report, accepted = evaluate(FRAMES[task]), 0
    for name in [name for name, option in OPTIONS.items() if option.tasks[0] == task]:
        for value in RIGHT_FOR_SOME:
            with suppress(InputError):
                changed = evaluate(RICH, **{name: value}) if name in READING_OPTIONS else report.at(**{name: value})
                accepted += bool(json.loads(changed.settings()))
    assert accepted


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"capacity": "many"}, "“capacity” cannot be 'many'. Give a number."),
        ({"capacity": True}, "“capacity” cannot be this bool. Give a number."),
        ({"k": 2.5}, "“k” cannot be this float. Give a whole number."),
        ({"segment": 3}, "“segment” cannot be this int. Give text, or a list of names."),
        ({"truth": [1, 0]}, "“truth” cannot be this list. Give a DataFrame or a path."),
    ],
)
def test_a_refusal_says_what_the_option_takes(options, says):
    with pytest.raises(InputError) as refusal:
        evaluate(RICH, **options)
    assert str(refusal.value) == says


@pytest.mark.parametrize(
    ("task", "name", "usual", "others"),
    [
        ("binary", "capacity", 50, ["50", " 5e1 ", 50.0, np.int8(50), np.float32(50), np.array(50), Decimal(50)]),
        ("binary", "threshold", 0.5, [".5", Fraction(1, 2), np.longdouble(0.5)]),
        ("binary", "segment", ["region"], [("region",), {"region"}, pd.Index(["region"]), np.array(["region"])]),
        ("binary", "lower_is_likelier", ["score"], ["score", ("score",)]),
        ("binary", "lower_is_likelier", True, [np.True_]),
        ("binary", "segment", "", [False, 0]),
        ("binary", "drop", ["rarity"], ["rarity", np.str_("rarity")]),
        (
            "binary",
            "payoff",
            {"tp": 4, "fp": -1},
            [{"tp": np.int64(4), "fp": Decimal(-1)}, pd.Series({"tp": 4, "fp": -1})],
        ),
        ("ranking", "k", 3, ["3", 3.0, np.uint8(3)]),
    ],
)
def test_a_value_may_be_spelled_in_several_ways(task, name, usual, others):
    expected = evaluate(FRAMES[task], **{name: usual})
    for value in others:
        report = expected.at(**{name: value})
        assert (report.summary, json.loads(report.settings())) == (expected.summary, json.loads(expected.settings()))


@pytest.mark.parametrize("task", FRAMES)
def test_an_option_of_another_task_is_refused(task):
    report = evaluate(FRAMES[task])
    for name in [name for name, option in OPTIONS.items() if task not in option.tasks]:
        value = {"mix_up_costs": {}}.get(name, "1")
        with pytest.raises(InputError, match="means nothing") as refusal:
            report.at(**{name: value})
        assert refusal.value.setting == name


def test_a_task_gets_its_options_read_and_with_defaults():
    assert for_task({"k": None, "title": "A"}, "ranking", "Rankings") == {"gain": "linear", "title": "A"}
    assert for_task({"base_rate": "2%"}, "binary", "Yes or no") == {"base_rate": 0.02}
    for options, says in (({"top": 5}, "“Top” means nothing"), ({"gain": "x"}, "no gain"), ({"k": 0}, "cannot be 0")):
        with pytest.raises(InputError, match=says):
            for_task(options, "ranking", "Rankings")


@pytest.mark.parametrize(("name", "longest"), [("title", 100), ("author", 100), ("rows", 40), ("unit_singular", 40)])
def test_text_that_is_too_long_is_refused(name, longest, tmp_path, capsys):
    assert evaluate(RICH, **{name: f" {'x' * longest}  "}).summary
    (tmp_path / "in.csv").write_bytes(csv(RICH))
    assert main(["report", str(tmp_path / "in.csv"), f"--{name.replace('_', '-')}", "x" * (longest + 1)]) == 2
    assert f"“{name}” takes at most {longest} characters" in capsys.readouterr().err


def test_saved_text_that_is_too_long_is_cut_with_a_word(tmp_path):
    settings = tmp_path / "settings.json"
    settings.write_text(json.dumps({"plainscore_settings": 1, "title": "t" * 101, "rows": "r" * 41}))
    report, visit = evaluate(RICH, settings=settings), Visit(RICH)
    visit.space.use_settings(settings.read_bytes())
    for findings in (report.findings, visit.space.view.predictions.findings):
        assert [each.message for each in findings if each.code == "settings_text_cut"] == [
            f"“title” in the settings is too long, and was cut to “{'t' * 100}”.",
            f"“rows” in the settings is too long, and was cut to “{'r' * 40}”.",
        ]
    assert json.loads(report.settings())["title"] == "t" * 100
