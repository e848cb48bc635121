"""What is found in a group, for every task."""

import numpy as np
import pandas as pd
import pytest
from sklearn.isotonic import IsotonicRegression

from benchmarks.groups import FAULTY, SOUND, classes, findings, numbers, rankings, yes_no
from evaluation import evaluate
from evaluation.data import screening
from evaluation.stats.segments import falling_rates
from evaluation.tables import limits
from tests.render.exported import shared_story


def rng():
    return np.random.default_rng(5)


def model(frame, **options):
    return evaluate(frame, **options).to_dict()["models"][0]


def weaker(frame, **options):
    found = model(frame, **options)["segments"]
    return {(each["column"], each["group"]): each for each in found if each["status"] == "weaker"}


def few(frame):
    return frame.drop(columns=["branch", "spend", "age", "visits", "distance", "plan"])


@pytest.mark.parametrize("name", FAULTY)
def test_each_fault_is_named_in_its_own_group_and_in_no_other(name):
    situation = FAULTY[name]
    narrow = type(situation)(lambda rng: few(situation.draw(rng)), situation.faults, situation.options)
    files = 4 if name == "yes/no, labels, at random" else 1  # labels say so little that one such file in four passes
    found = findings(narrow, files)
    assert (found["false alarm"], found["fault named"] > 0.5) == (0, True)


@pytest.mark.parametrize("name", [name for name in SOUND if "harder" in name or "15%" in name or "customer" in name])
def test_a_sound_model_is_not_blamed_for_a_harder_job(name):
    assert findings(SOUND[name], 1) == {"false alarm": 0}


def test_the_map_is_an_isotonic_regression():
    sizes = rng().integers(1, 30, 50).astype(float)
    cases = rng().binomial(sizes.astype(int), np.linspace(0.7, 0.1, 50)).astype(float)
    expected = IsotonicRegression(increasing=False).fit_transform(np.arange(50), cases / sizes, sample_weight=sizes)
    assert falling_rates(cases, sizes) == pytest.approx(expected)


def test_a_worked_example_gives_its_counts_and_says_what_to_do():
    # Elsewhere the two labels bring 60% and 10%, so the south's should bring 12 + 38 cases.
    cells = {("north", 1, 1): 240, ("north", 1, 0): 160, ("north", 0, 1): 160, ("north", 0, 0): 1440}
    cells |= {("south", 1, 1): 19, ("south", 1, 0): 1, ("south", 0, 1): 114, ("south", 0, 0): 266}
    frame = pd.DataFrame(
        [cell for cell, n in cells.items() for _ in range(n)], columns=["region", "predicted", "actual"]
    )
    report = evaluate(frame, words="churn")
    north, south = report.to_dict()["models"][0]["segments"]
    assert (north["status"], south["fault"]) == ("no_weakness_seen", "scored_too_low")
    assert south["cases_expected"] == pytest.approx(50)
    assert next(each.message for each in report.findings if each.code == "weak_segment") == (
        "The model scores too low where region is “south”: the group has 133 leavers, and the same scores elsewhere "
        "would bring about 50. Ask the analyst to find the cause and correct it. "
        "Until then, expect the list to miss leavers where region is “south”."
    )


@pytest.mark.parametrize(("shown_as", "south"), [("chances", 0.25), ("chances", 0.7), ("points", 0.25)])
def test_of_two_regions_the_one_that_is_out_of_line_is_named(shown_as, south):
    frame = few(yes_no(rng(), shift=-2, south=south, shown_as=shown_as)).replace({"region": {"east": "north"}})
    assert {key: each["fault"] for key, each in weaker(frame).items() if not each["explained_by"]} == {
        ("region", "south"): "scored_too_low"
    }


def test_scores_that_run_the_other_way_give_the_same_faults():
    frame = few(yes_no(rng(), shift=-2, shown_as="points"))
    turned = weaker(frame.assign(score=-frame.score), lower_is_likelier=True)["region", "south"]
    assert turned["cases_expected"] == pytest.approx(weaker(frame)["region", "south"]["cases_expected"])


def test_a_small_group_with_no_case_at_all_is_judged_on_those_expected():
    frame = few(yes_no(rng(), south=0.1))
    frame.loc[frame.region == "south", "actual"] = 0
    assert weaker(frame)["region", "south"]["fault"] == "scored_too_high"


@pytest.mark.parametrize("draw", [lambda: yes_no(rng(), shift=-2), lambda: numbers(rng(), times=1.6)])
def test_findings_about_the_same_rows_are_folded(draw):
    frame = few(draw())
    is_euro = (frame.region == "south") ^ (rng().permutation(len(frame)) < len(frame) // 30)
    frame = frame.assign(
        currency=np.where(is_euro, "EUR", "GBP"), city=frame.region + np.resize(["1", "2"], len(frame))
    )
    leaders = {key: each["explained_by"] for key, each in weaker(frame).items()}
    assert leaders.pop(("region", "south")) is None
    assert set(leaders.values()) == {"region"}
    assert {("currency", "EUR"), ("city", "south1"), ("city", "south2")} <= set(leaders)


def test_two_separate_faults_are_both_kept():
    frame = yes_no(rng(), 8000, shift=-2, shown_as="points")
    frame["score"] += 70 * (frame.branch < "E")
    found = weaker(frame[["region", "score", "actual"]].assign(shop=np.where(frame.branch < "E", "web", "street")))
    assert [(*key, each["explained_by"]) for key, each in found.items()] == [
        ("region", "south", None),
        ("shop", "web", None),
    ]


def _yes_no_hindsight(f):
    listed = f.score > 0.4
    return {
        "a": np.where(listed == f.actual, "right", "wrong"),
        "b": f.actual - f.score,
        "c": (f.actual - f.score).abs(),
        "d": f.actual * rng().lognormal(5, 1, len(f)),
        "e": np.where(f.actual * (f.index % 2), "price", None),
        "f": listed.astype(str) + f.actual.astype(str),
    }


def _number_hindsight(f):
    error = f.predicted - f.actual
    return {
        "a": error.round(),
        "b": error.abs(),
        "c": (error / f.actual).abs().round(3),
        "d": np.where(error > 0, "over", "under"),
        "e": np.where(error.abs() > 100, "far", None),
        "f": pd.qcut(f.actual, 3, labels=["small", "medium", "large"]),
    }


def _class_hindsight(f):
    chances = f.filter(like="prob_")
    truth = chances.to_numpy()[np.arange(len(f)), chances.columns.get_indexer("prob_" + f.actual)]
    is_right = chances.idxmax(axis=1) == "prob_" + f.actual
    return {"a": np.where(is_right, "ok", "bad"), "b": np.where(f.actual < "e", "money", "goods"), "c": -np.log(truth)}


def _ranking_hindsight(f):
    top = f.sort_values("score").groupby("query").relevance.last()
    return {"a": f["query"].map(top).map({0: "miss", 1: "hit"})}


@pytest.mark.parametrize(
    ("draw", "hindsight"),
    [
        (yes_no, _yes_no_hindsight),
        (numbers, _number_hindsight),
        (classes, _class_hindsight),
        (rankings, _ranking_hindsight),
    ],
)
def test_a_column_made_from_the_outcome_forms_no_groups_even_when_named(draw, hindsight):
    frame = few(draw(rng()))
    made = hindsight(frame)
    found = model(frame.assign(**made), segment=["region", "tenure", *made])
    assert found["columns_from_outcome"] == list(made)
    assert {each["column"] for each in found["segments"]} == {"region", "tenure"}


def test_a_column_made_from_another_models_errors_forms_no_groups():
    frame = few(numbers(rng()))
    frame["predicted_b"] = frame.predicted * rng().normal(1, 0.08, len(frame))[::-1]
    found = model(frame.assign(gap=frame.predicted_b - frame.actual), score=["predicted", "predicted_b"], segment="gap")
    assert found["columns_from_outcome"] == ["gap"]


@pytest.mark.parametrize(("times", "noise"), [(3, 0), (1, 2000)], ids=["far too high", "wild"])
def test_a_group_whose_errors_lie_apart_from_the_rest_is_still_a_group(times, noise):
    draw = rng()
    level, is_south = draw.normal(200, 30, 900), np.arange(900) < 300
    predicted = np.where(is_south, level * times + noise * draw.normal(size=900), level)
    frame = pd.DataFrame({"actual": level + 10 * draw.normal(size=900), "predicted": predicted})
    assert list(weaker(frame.assign(region=np.where(is_south, "south", "north")))) == [("region", "south")]


@pytest.fixture
def any_file_is_long(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS_READ_WHOLE", 0)
    monkeypatch.setattr(screening, "SAMPLE_ROWS", 1000)


@pytest.mark.parametrize(
    "name", ["yes/no, too low", "yes/no, grades, too low", "numbers, 60% too high", "rankings, backwards"]
)
def test_a_long_file_is_screened_and_then_judged_on_every_row(name, any_file_is_long):
    frame = FAULTY[name].draw(rng())
    found, named = model(frame), weaker(frame, segment="region")["region", "south"]
    south = next(each for each in found["segments"] if each["group"] == "south")
    assert south["finding"] == named["finding"]
    assert {"age", "visits", "plan"} <= set(found["columns_screened"])


def test_the_sample_ignores_row_order_and_takes_every_rare_case(any_file_is_long):
    scores, order = rng().random(50_000), rng().permutation(50_000)
    is_case = scores > 0.995
    drawn = screening.drawn(scores, is_case)
    assert set(order[screening.drawn(scores[order], is_case[order])]) == set(drawn) >= set(np.flatnonzero(is_case))
    assert 900 < len(drawn) < 1100
    assert 900 < len(screening.drawn(scores.round(1))) < 1100


def test_a_report_quotes_no_count_of_a_group_that_it_must_hide():
    frame = few(yes_no(rng(), shift=-2)).sort_values("score", ascending=False, ignore_index=True)
    souths = np.flatnonzero(frame.region == "south")
    cases = f"has {frame.actual[souths].sum()} real cases"
    for top, is_quoted in ((souths[1], False), (2000, True)):
        warning = next(each for each in shared_story(frame, top=int(top)).view.warnings if "south" in each)
        assert (cases in warning, "times as many real cases" in warning) == (is_quoted, not is_quoted)


def test_a_lean_that_one_group_causes_is_not_to_be_corrected_everywhere():
    def advice(**fault):
        return next(each.message for each in evaluate(few(numbers(rng(), **fault))).findings if each.code == "biased")

    assert "arises where region is “south”" in advice(times=1.6)
    assert "each prediction would correct it" in advice(times=1.6, margin=1.3)


def test_a_real_base_rate_changes_the_counts_but_not_the_evidence():
    frame = few(yes_no(rng(), level=0, shift=-1))
    plain, scaled = (model(frame, segment="region", **options)["segments"] for options in ({}, {"base_rate": 0.02}))
    assert [each["adjusted_p_value"] for each in scaled] == pytest.approx([each["adjusted_p_value"] for each in plain])
    sound = [each for each in scaled if not each["fault"]]
    cases = sum(each["confusion"]["tp"] + each["confusion"]["fn"] for each in sound)
    assert (len(sound), sum(each["cases_expected"] for each in sound)) == (2, pytest.approx(cases))
