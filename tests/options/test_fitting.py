"""Saved settings on a later file that differs in what no figure rests on."""

import io

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.dashboard.attempt import Request
from evaluation.dashboard.samples import Source
from evaluation.dashboard.workspace import Workspace
from tests.files import csv


def month(seed):
    rng = np.random.default_rng(seed)
    scores = rng.random(200).round(3)
    ids = [f"c{each}" for each in rng.permutation(200)]
    return pd.DataFrame({"id": ids, "score": scores, "churned": 1 * (rng.random(200) < scores)})


MARCH, APRIL = month(0), month(1)
LISTED = APRIL[APRIL.score >= 0.6]
EXPECTED = (LISTED.churned.sum(), len(LISTED) - LISTED.churned.sum())


def workbook(**sheets):
    with pd.ExcelWriter(content := io.BytesIO()) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return content.getvalue()


@pytest.fixture
def later(tmp_path):
    """Open a later file with a report's settings, in Python and in the dashboard."""

    def open_later(report, data, truth=None, **options):
        (path := tmp_path / "settings.json").write_bytes(report.settings())
        data, truth = (csv(each) if isinstance(each, pd.DataFrame) else each for each in (data, truth))
        found, space = evaluate(data, truth=truth, settings=path, **options), Workspace()
        space.use_settings(path.read_bytes())
        space.load_new(Request(Source("later", data), truth=truth and Source("outcomes", truth)))
        assert options or (space.misfit is None and space.view.sentences() == found.summary)
        assert (found.confusion["tp"], found.confusion["fp"]) == EXPECTED
        return {each.code: each for each in found.findings}

    return open_later


def test_a_renamed_sheet_is_found_by_its_columns_and_never_guessed(later):
    report = evaluate(workbook(March=MARCH), sheet="March", threshold=0.6)
    notes = pd.DataFrame({"about": ["scores", "for April"], "by": ["us", "them"]})
    assert "“April” was read" in later(report, workbook(Notes=notes, April=APRIL))["settings_sheet"].message
    assert "and not “May”" in later(report, workbook(March=APRIL, May=MARCH))["settings_sheet"].message
    with pytest.raises(InputError) as refusal:
        later(report, workbook(Notes=notes, April=APRIL, May=MARCH))
    assert (refusal.value.setting, list(refusal.value.choices)) == ("sheet", ["April", "May"])
    with pytest.raises(InputError, match="No sheet is called"):
        later(report, workbook(April=APRIL), sheet="Aprl")


def test_the_second_files_sheet_may_be_renamed_too(later):
    scores, outcomes = ["id", "score"], ["id", "churned"]
    report = evaluate(MARCH[scores], truth=workbook(March=MARCH[outcomes]), truth_sheet="March", threshold=0.6)
    assert "settings_sheet" in later(report, APRIL[scores], workbook(April=APRIL[outcomes]))


@pytest.mark.parametrize(
    ("column", "values", "options"),
    [
        ("split", ["train", "test"] * 100, {}),
        ("score_old", MARCH.score[::-1].to_numpy(), {"lower_is_likelier": ["score_old"]}),
        ("prediction", 1 * (MARCH.score > 0.5), {}),
        ("customer", list(range(100)) * 2, {"cluster": "customer"}),
        ("reference", MARCH.id, {"id": "reference"}),
        ("run", ["2026-01-01", "2026-02-01"] * 100, {"date": "run", "every": "month"}),
    ],
)
def test_a_column_that_the_model_in_use_does_not_need_may_go(later, column, values, options):
    report = evaluate(MARCH.assign(**{column: values}), threshold=0.6, **options)
    assert column in later(report, APRIL)["settings_column_gone"].message


def test_what_the_figures_rest_on_may_not_go_nor_what_was_just_asked_for(later):
    both = MARCH.assign(score_old=MARCH.score / 2, w=[1, 2] * 100)
    for options, gone in (({"model": "score_old"}, "score_old"), ({"weight": "w"}, "“w”")):
        with pytest.raises(InputError, match=gone):
            later(evaluate(both, **options), APRIL)
    with pytest.raises(InputError, match="custmer"):
        later(evaluate(MARCH), APRIL, cluster="custmer")


@pytest.mark.parametrize("own", ["blank", "label"])
def test_both_files_may_use_the_outcomes_name(later, own):
    def scored(frame):
        return frame.assign(churned=np.nan if own == "blank" else 1 * (frame.score > 0.5))

    report = evaluate(scored(MARCH), truth=MARCH[["id", "churned"]], threshold=0.6)
    later(report, scored(APRIL), APRIL[["id", "churned"]])
    later(report, APRIL[["id", "score"]], APRIL[["id", "churned"]])
    if own == "blank":
        assert "settings_outcome_moved" in later(report, APRIL)
