"""Repeated rows are recognised, and other files are left as they are."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.data import read_predictions
from evaluation.errors import InputError
from evaluation.tables import read_table
from tests.clustered_files import COSTS, cross_validated, panel
from tests.render.exported import shared_story


def judge(frame, **options):
    return evaluate(frame, **options).to_dict()


def read(frame):
    return read_predictions(read_table(frame))


def test_an_id_that_repeats_is_a_cluster_and_is_said_once():
    result = judge(panel())
    assert result["rows"] == {"used": 900, "excluded": 0, "units": 150, "pending": 0, "early": 0}
    (said,) = (each["message"] for each in result["findings"] if each["code"] == "rows_clustered")
    assert all(part in said for part in ("900 rows", "150 different", "customer_id"))


def test_turned_off_or_with_no_repeats_the_figures_are_those_of_independent_rows():
    frame = panel()
    plain = judge(frame.drop(columns="customer_id"), **COSTS)
    assert judge(frame, cluster="", **COSTS) == plain
    assert judge(frame.assign(customer_id=np.arange(900)), cluster="customer_id", **COSTS) == plain
    assert judge(frame, **COSTS)["models"][0]["metrics"] == plain["models"][0]["metrics"]


def test_the_order_of_the_rows_changes_nothing():
    rng = np.random.default_rng(0)
    frame = panel().assign(sample_weight=rng.lognormal(size=900), amount=rng.lognormal(5, size=900))
    frame.loc[:20, "customer_id"] = None
    options = COSTS | {"case_value": "amount"}
    assert judge(frame.sample(frac=1, random_state=0), **options) == judge(frame, **options)


@pytest.mark.parametrize(
    ("columns", "cluster"),
    [
        ({"transaction_id": np.arange(900), "customer_id": np.arange(900) % 90}, "customer_id"),
        ({"transaction_id": np.arange(900), "product_id": np.arange(900) % 90}, None),
        ({"PatientID": np.arange(900) % 6}, "PatientID"),
        ({"customer": ["new", "returning"] * 450}, None),
        ({"index": np.arange(900) % 300}, None),  # three files joined end to end
        ({"index": np.arange(900) // 6, "churned": np.arange(900) // 6 % 2}, "index"),
        ({"index": np.arange(900) % 300, "fold": np.arange(900) // 300, "churned": np.arange(900) % 300 < 99}, None),
        ({"customer_id": [*range(800), *["guest"] * 50, *[None] * 50]}, None),
        ({"customer_id": np.arange(900) % 450, "model": ["forest"] * 450 + ["boosted"] * 450}, None),
        ({"customer_id": np.arange(900) % 450, "split": ["train"] * 450 + ["test"] * 450}, None),
    ],
)
def test_which_ids_are_clusters(columns, cluster):
    assert read(panel().drop(columns="customer_id").assign(**columns)).roles.cluster == cluster


def test_repeats_far_apart_in_a_long_file_are_found():
    frame = panel(25_000, 1)
    assert read(pd.concat([frame, frame[:1_500]])).roles.cluster == "customer_id"


def test_any_column_can_be_chosen_and_still_forms_groups():
    result = judge(panel().assign(store=[f"store {row // 45}" for row in range(900)]), cluster="store")
    assert result["rows"]["units"] == 20
    assert {each["column"] for each in result["models"][0]["segments"]} == {"store"}
    assert "few_cases" in [each["code"] for each in result["findings"]]


def test_enough_to_judge_counts_clusters():
    frame = panel(40, 30)
    codes = [[each["code"] for each in judge(frame, cluster=cluster)["findings"]] for cluster in (None, "")]
    assert ["few_cases" in each for each in codes] == [True, False]


@pytest.mark.parametrize("repeats", [3, 12])
def test_repeats_of_cross_validation_are_counted_and_valued_once(repeats):
    frame = cross_validated(repeats=1)
    copies = [frame.assign(Resample=frame.Resample.str.replace("Rep1", f"Rep{each}")) for each in range(repeats)]
    repeated, once = (judge(each, threshold=0.6, **COSTS) for each in (pd.concat(copies), frame))
    assert repeated["rows"]["units"] == 120
    found, expected = repeated["models"][0], once["models"][0]
    assert found["confusion"] == pytest.approx(expected["confusion"])
    assert found["value"]["at_cut_off"] == pytest.approx(expected["value"]["at_cut_off"])
    for measure in ("auc", "precision", "recall"):
        assert found["intervals"][measure] == pytest.approx(expected["intervals"][measure], abs=0.01)


def test_a_panel_with_a_fold_column_is_counted_in_full():
    frame = panel().assign(fold=np.arange(900) // 6 % 5, month=np.arange(900) % 6, churned=np.arange(900) // 6 % 2)
    (model,) = judge(frame)["models"]
    assert sum(model["confusion"].values()) == 900


def test_tuning_columns_name_models_which_are_paired_case_by_case():
    grid = [{"mtry": mtry, "splitrule": rule, "min.node.size": 1} for mtry in (2, 4) for rule in ("gini", "extra")]
    found = read(cross_validated(settings=grid))
    assert found.model_names == [f"mtry = {each['mtry']}, splitrule = {each['splitrule']}" for each in grid]
    assert read_predictions(found.table, found.roles).model_names == found.model_names
    assert len(judge(cross_validated(settings=grid).sample(frac=1, random_state=0))["comparisons"]) == 6


def test_tidymodels_names_its_models_by_config():
    grid = [{"penalty": place / 10, ".config": f"Preprocessor1_Model{place}"} for place in (1, 2)]
    frame = cross_validated(settings=grid).rename(columns={"rowIndex": ".row", "no": ".pred_no", "yes": ".pred_yes"})
    folds = frame.pop("Resample").str.split(".")
    result = judge(frame.assign(id="Repeat" + folds.str[1].str[3:], id2=folds.str[0]))
    assert [each["name"] for each in result["models"]] == [each[".config"] for each in grid]
    assert sum(result["models"][0]["confusion"].values()) == pytest.approx(120)


def test_stacked_models_on_a_panel_are_compared_as_if_side_by_side():
    one, two = (panel(signal=signal).assign(date=np.tile(pd.date_range("2026", periods=6), 150)) for signal in (1, 2))
    stacked = pd.concat([one.assign(model="score"), two.assign(model="score_b")[::-1]])
    assert judge(stacked)["comparisons"] == judge(one.assign(score_b=two.score))["comparisons"]


def searches(users=40, queries=5):
    rng, rows = np.random.default_rng(0), users * queries * 4
    relevance = np.tile([1, 0, 0, 0], rows // 4)
    score = np.repeat(rng.normal(size=users), queries * 4) * relevance + rng.normal(0, 0.1, rows)
    columns = {"query": np.arange(rows) // 4, "item": np.arange(rows) % 4, "relevance": relevance, "score": score}
    return pd.DataFrame(columns | {"user_id": np.arange(rows) // (queries * 4)})


def test_a_rankings_clusters_are_made_of_whole_queries():
    clustered, plain = judge(searches(), k=1), judge(searches(), k=1, cluster="")
    assert (clustered["rows"]["units"], plain["rows"]["units"]) == (40, 200)
    widths = [np.ptp(each["models"][0]["skill_interval"]) for each in (clustered, plain)]
    assert widths[0] > 1.9 * widths[1]
    assert judge(searches(200, 1))["rows"]["units"] == 200
    with pytest.raises(InputError, match="judged whole"):
        judge(searches(), cluster="item")


@pytest.mark.parametrize("task", ["regression", "multiclass"])
def test_copies_of_rows_add_no_certainty_to_other_tasks(task):
    rng = np.random.default_rng(0)
    actual = rng.integers(0, 3, 200)
    predicted = np.where(rng.random(200) < 0.5, actual, rng.integers(0, 3, 200))
    frame = pd.DataFrame({"customer_id": np.arange(200), "actual": actual, "predicted": predicted})
    frame = frame.assign(region=rng.choice(["north", "south"], 200), predicted_b=rng.permutation(predicted))
    once, copied = (judge(pd.concat([frame] * times), task=task)["models"][0] for times in (1, 9))
    assert copied["skill_interval"] == pytest.approx(once["skill_interval"], abs=0.002)
    for measure, bounds in once["intervals"].items():
        assert copied["intervals"][measure] == pytest.approx(bounds, abs=0.004)


@pytest.mark.parametrize("options", [{}, COSTS | {"case_value": "amount"}])
def test_a_report_keeps_its_lists_several_customers_apart_and_says_what_ranges_rest_on(options):
    frame = panel(200, 8).assign(amount=np.arange(1600) % 7 + 200)
    frame["score"] = frame.groupby("customer_id").score.transform("first") + np.arange(1600) * 1e-9
    story = shared_story(frame, top=8, **options)
    ranked = frame.sort_values("score", ascending=False)
    steps = [ranked[start:end] for start, end in pairwise(story.view.counts.listed.astype(int))]
    assert len(steps) > 5
    assert min(step.customer_id.nunique() for step in steps) >= 5
    if options:
        assert not {step[step.churned == 1].customer_id.nunique() for step in steps} & {1, 2, 3, 4}
    assert "200 different values of “customer_id”" in dict(story.basis(story.view))["Repeats"]
