"""A guess can be confirmed, changed or taken away, wherever it shows."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from evaluation.cli import main
from tests.dashboard.driver import Visit
from tests.files import csv, predictions


def loans(rows=160):
    """A plain data set: no model made any of it."""
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "credit_score": rng.integers(300, 850, rows),
            "age": rng.integers(20, 70, rows),
            "income": rng.integers(20, 90, rows) * 1000,
            "defaulted": (rng.random(rows) < 0.2) * 1,
        }
    )


def warned(visit):
    return "is a guess. " in visit.text


@pytest.mark.parametrize("way", ["box", "button"])
def test_a_guessed_score_can_be_removed_and_is_then_made_up_like_any_column(way):
    visit = Visit(loans()).set("analyst_view", True)
    assert visit.space.view.card.name == "credit_score"
    if way == "box":
        visit.set("score", [])
    visit.open("rare_outcomes").set("data-method", "smote")
    if way == "button":
        assert "blank in “credit_score”" in visit.text
        visit.click("it is an ordinary column")
    assert "blank in “" not in visit.text
    label = next(button.label for button in visit.app.button if "Resampled training rows" in button.label)
    rows = pd.read_csv(io.BytesIO(visit.download(label)))
    assert rows.defaulted.mean() == 0.5
    assert rows.credit_score.between(300, 850).all()
    assert visit.open("start").set("score", ["credit_score"]).space.view.card.name == "credit_score"


def test_without_the_score_the_predicted_labels_are_judged():
    frame = predictions(200).assign(predicted=lambda frame: (frame.score > 0.3) * 1)
    view = Visit(frame).set("score", []).space.view
    assert (view.card.has_scores, view.cells.listed) == (False, frame.predicted.sum())


@pytest.mark.parametrize(
    ("name", "options", "is_blanked"),
    [("credit_score", [], False), ("score", [], True), ("score", ["--score", ""], False)],
)
def test_resample_says_what_it_blanks_and_can_be_told_that_there_is_no_score(
    tmp_path, capsys, name, options, is_blanked
):
    (tmp_path / "in.csv").write_bytes(csv(loans().rename(columns={"credit_score": name})))
    out = tmp_path / "out.csv"
    main(["resample", str(tmp_path / "in.csv"), "--method", "smote", "--out", str(out), "--json", *options])
    codes = [finding["code"] for finding in json.loads(capsys.readouterr().out)["findings"]]
    assert (pd.read_csv(out)[name].isna().any(), "blank_in_made_up_rows" in codes) == (is_blanked, is_blanked)


@pytest.mark.parametrize(
    ("role", "frame"),
    [
        ("score", loans()),
        ("actual", predictions(100).rename(columns={"actual": "zork"})),
        ("positive", predictions(100).assign(actual=lambda frame: frame.actual + 1)),
        ("task", pd.DataFrame({"actual": [1, 2, 3, 4] * 20, "predicted": [1, 2, 4, 4] * 20})),
    ],
)
def test_confirming_a_guess_clears_its_warning_and_changes_no_figure(role, frame):
    visit = Visit(frame)
    before = visit.space.view.sentences()
    assert warned(visit)
    assert not warned(visit.set(f"confirm-{role}", True))
    assert visit.space.view.sentences() == before


@pytest.mark.parametrize("has_score", [True, False])
def test_the_outcome_can_be_changed_on_rare_outcomes_again_and_again(has_score):
    rng = np.random.default_rng(1)
    frame = loans().drop(columns=["defaulted"] if has_score else ["defaulted", "credit_score"])
    frame = frame.assign(
        alpha=(frame.index < 16) * 1, beta=(frame.index >= 120) * 1, plan=rng.permutation(list("aaabbbbc" * 20))
    )
    visit = Visit(frame).open("rare_outcomes")
    assert "10%" in visit.set("data-actual", "alpha").text
    assert "25%" in visit.set("data-actual", "beta").text
    assert "say which column" in visit.set("data-actual", "plan").text
    assert "say which column" not in visit.set("data-positive", "c").text
    assert "10%" in visit.set("data-actual", "alpha").text


def nameless(kind):
    rng = np.random.default_rng(2)
    chance = rng.random(200).round(3)
    happened = rng.random(200) < chance
    return pd.DataFrame(
        {
            "numbers": {"a": (chance * 90 + rng.normal(0, 9, 200)).round(1), "b": chance * 90},
            "labels": {"a": happened, "b": chance > 0.5, "age": rng.integers(18, 80, 200)},
            "confidence": {"a": happened, "b": chance > 0.5, "c": np.maximum(chance, 1 - chance)},
        }[kind]
    )


@pytest.mark.parametrize(("kind", "model"), [("numbers", "b"), ("confidence", "c")])
def test_one_answer_on_start_settles_a_nameless_file_and_confirming_changes_nothing(kind, model):
    visit = Visit(nameless(kind))
    assert "Which one says what really happened?" in visit.text
    before = visit.set("answer", "a").space.view.sentences()
    for role in ("predicted", "score"):
        if any(guess.role == role for guess in visit.space.loaded.guesses):
            visit.set(f"confirm-{role}", True)
    assert (visit.space.view.model.name, visit.space.view.sentences(), warned(visit)) == (model, before, False)


def test_guessed_labels_can_be_called_an_ordinary_column():
    visit = Visit(nameless("labels")).set("answer", "a").click("No, it is an ordinary column")
    assert "b" not in [reason.value for reason in visit.space.editing.predictions.reasons]
