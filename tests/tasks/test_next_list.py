"""New scores with no outcomes, under an approved rule."""

import io
import json
import zipfile
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.special import expit

from evaluation import InputError, evaluate
from evaluation.cli import main
from tests.dated_files import months

COSTS = {"action_cost": 5, "case_value": 60, "changed_share": 0.5}


def month(seed, rows=1500, raised=0.0):
    rng = np.random.default_rng(seed)
    score = expit(-2 + 1.4 * (rng.normal(size=rows) + raised)).round(4)
    ids = [f"c{number:05}" for number in range(rows)]
    return pd.DataFrame({"customer_id": ids, "score": score, "churned": (rng.random(rows) < score).astype(int)})


OLD, KNOWN = month(1), month(2)
NEW = KNOWN.drop(columns="churned")


@pytest.fixture(scope="module")
def approved():
    return evaluate(OLD, **COSTS)


@pytest.fixture
def settings(approved, tmp_path):
    (path := tmp_path / "settings.json").write_bytes(approved.settings())
    return path


def codes(report):
    return {finding.code for finding in report.findings}


def refusal(make):
    with pytest.raises(InputError) as caught:
        make()
    return caught.value


@pytest.mark.parametrize("outcomes", [{}, {"churned": None}, {"churned": "pending"}])
def test_the_list_is_every_row_at_the_approved_score(approved, settings, outcomes):
    report = evaluate(NEW.assign(**outcomes), settings=settings)
    threshold = report.applied["threshold"]
    assert (OLD.score >= threshold).sum() == len(approved.action_list())
    listed, wanted = report.action_list(), KNOWN[KNOWN.score >= threshold]
    assert sorted(listed.customer_id) == sorted(wanted.customer_id)
    assert listed.score.is_monotonic_decreasing
    assert "churned" not in listed
    applied = report.to_dict()["applied"]
    assert applied == approved.next_list(NEW).applied
    assert (applied["rows"], applied["listed"]) == (1500, len(wanted))
    assert applied["interval"][0] < wanted.score.sum() < applied["interval"][1]
    assert applied["gain"] == pytest.approx(applied["expected_cases"] * 30 - 5 * len(wanted))
    assert codes(report) == set()


def test_settings_saved_from_a_list_are_those_that_made_it(settings):
    assert json.loads(evaluate(NEW, settings=settings).settings()) == json.loads(settings.read_bytes())


def test_a_length_is_kept_and_a_score_is_cut_to_the_capacity(approved):
    by_length = evaluate(OLD, **COSTS, capacity=100).next_list(month(3, raised=1).drop(columns="churned"))
    assert (by_length.applied["rule"]["kind"], by_length.applied["listed"]) == ("length", 100)
    cut = approved.next_list(NEW, capacity=100)
    assert (cut.applied["listed"], cut.applied["over_limit"]) == (100, approved.next_list(NEW).applied["listed"] - 100)
    assert "over_capacity" in codes(cut)


def test_a_small_file_does_not_fill_the_capacity_with_rows_that_lose_money():
    listed = evaluate(OLD, **COSTS, capacity=200).next_list(NEW.head(200)).action_list()
    assert 30 < len(listed) < 100
    assert listed.score.min() > 0.1  # they break even at 1 in 6


def test_a_capacity_holds_for_each_period_of_the_new_file():
    dated = months((1, 1, 1), rows=600)
    report = evaluate(dated, **COSTS, capacity=40, period="month")
    later = dated.drop(columns=report.to_dict()["columns"]["actual"])
    assert 115 < report.next_list(later).applied["listed"] <= 120
    assert 35 < report.next_list(later.head(600)).applied["listed"] <= 40


def test_moved_scores_are_in_the_headline(approved):
    report = approved.next_list(month(3, raised=1).drop(columns="churned"))
    assert "scores_moved" in codes(report)
    assert report.summary[0].startswith("Wait: the scores are unusually high, so find out why before")


def test_moved_scores_promise_no_gain():
    priced = evaluate(OLD, action_cost=5, case_value=60, changed_share=0.5)
    steady, moved = (priced.next_list(month(3, raised=by).drop(columns="churned")) for by in (0, 1))
    assert "should then gain" in " ".join(steady.summary)
    assert "should then gain" not in " ".join(moved.summary)
    assert "no gain is given" in " ".join(moved.summary)


def test_a_model_that_was_not_approved_gets_no_instruction():
    useless = OLD.assign(score=OLD.score.to_numpy()[::-1])
    assert evaluate(useless, threshold=0.3).next_list(NEW).summary[0].startswith("Don't act on this list")


@pytest.mark.parametrize(("last", "is_advised"), [(1, True), (0, False)])
def test_the_rows_that_are_waiting_make_the_list(last, is_advised):
    frame = months((1, 1, 1, 1, last, 1), rows=900, open_months=1)
    judged = evaluate(frame, **COSTS, threshold=0.2)
    report = judged.next_list()
    assert (report.applied["rows"], report.applied["listed"]) == (900, (frame.score.tail(900) >= 0.2).sum())
    assert report.summary[0].startswith("Don't") != is_advised
    assert (report.applied["expected_cases"] is not None) == is_advised


def test_low_scores_labels_and_stacked_models_are_listed_as_approved():
    turned = evaluate(OLD.assign(score=1 - OLD.score), lower_is_likelier=True, threshold=0.7)
    assert turned.next_list(NEW.assign(score=1 - NEW.score)).applied["listed"] == (1 - NEW.score <= 0.7).sum()

    def labelled(frame):
        return frame.assign(predicted=(frame.score > 0.3).astype(int)).drop(columns="score")

    assert evaluate(labelled(OLD)).next_list(labelled(NEW)).applied["listed"] == (NEW.score > 0.3).sum()

    def stacked(frame):
        return pd.concat(
            [frame.assign(model="weak", score=frame.score.to_numpy()[::-1] / 2), frame.assign(model="good")]
        )

    listed = evaluate(stacked(OLD), model="good", threshold=0.3).next_list(stacked(NEW)).action_list()
    assert (set(listed.model), len(listed)) == ({"good"}, (NEW.score >= 0.3).sum())


def test_a_list_by_expected_worth_uses_the_new_amounts():
    amounts = np.random.default_rng(4).integers(20, 400, 1500)
    judged = evaluate(OLD.assign(amount=amounts), **COSTS | {"case_value": "amount"}, rank_by="worth")
    report = judged.next_list(NEW.assign(amount=amounts))
    assert report.applied["listed"] == (NEW.score * amounts >= report.applied["threshold"]).sum()
    assert "amount" in refusal(lambda: judged.next_list(NEW)).cause
    # A list by score needs no amounts, which may be known only afterwards.
    low, high = (applied := judged.at(rank_by="score").next_list(NEW).applied)["gain_interval"]
    assert low < (KNOWN.score * amounts / 2 - 5)[KNOWN.score >= applied["threshold"]].sum() < high


def test_of_several_classes_the_unsure_rows_go_to_a_person():
    rng = np.random.default_rng(5)
    chances = pd.DataFrame(rng.dirichlet([0.5] * 3, 900), columns=["prob_cat", "prob_dog", "prob_owl"])
    actual = np.array(["cat", "dog", "owl"])[(chances.cumsum(axis=1).to_numpy() < rng.random((900, 1))).sum(axis=1)]
    report = evaluate(chances.assign(actual=actual), threshold=0.7).next_list(chances.head(300))
    assert len(report.action_list()) == report.applied["listed"] == (chances.head(300).max(axis=1) < 0.7).sum()
    assert report.export(".pptx")
    one = evaluate(chances.assign(actual=actual), positive="owl", threshold=0.5).next_list(chances.head(300))
    assert one.applied["listed"] == (chances.prob_owl.head(300) >= 0.5).sum()


@pytest.mark.parametrize(
    ("frame", "options", "setting"),
    [
        (NEW.assign(score=NEW.score * 100), {}, "score"),
        (NEW.rename(columns={"score": "other"}), {}, "settings"),
        (NEW, {"actual": "chruned"}, "settings"),
        (NEW.assign(score=None), {}, "score"),
        (NEW, {"find": 0.5}, "find"),
        (NEW, {"refit": True}, "refit"),
        (NEW, {"lower_is_likelier": True}, "lower_is_likelier"),
        (NEW, {"hold_back": 20}, "hold_back"),
    ],
)
def test_what_would_make_another_list_is_refused(settings, frame, options, setting):
    assert refusal(lambda: evaluate(frame, settings=settings, **options)).setting == setting


def test_rows_with_no_score_and_unused_outcomes_are_named(settings):
    report = evaluate(KNOWN.rename(columns={"churned": "actual"}).assign(score=NEW.score[10:]), settings=settings)
    assert {"rows_excluded", "outcomes_not_used"} <= codes(report)
    assert report.applied["rows"] == 1490


def controls(report):
    record = report.trial_record()
    return set(record.customer_id[record.group == "control"])


def test_the_draw_follows_the_seed_and_the_file_but_not_its_order(approved):
    report = approved.next_list(NEW, hold_back="20%")
    held, listed = controls(report), report.applied["listed"]
    assert len(held) == report.applied["held_back"] == round(listed / 5)
    assert set(report.action_list().customer_id) == set(report.trial_record().customer_id) - held
    assert controls(approved.next_list(NEW[::-1], hold_back="20%")) == held
    assert len(controls(report.at(top=listed - 10)) & held) >= len(held) - 10
    for other in (report.at(seed=1), approved.next_list(NEW.assign(score=NEW.score * 0.999), hold_back="20%")):
        assert len(controls(other) & held) < 0.4 * len(held)


def test_a_customers_rows_stay_in_one_group(approved):
    record = approved.next_list(pd.concat([NEW, NEW]), hold_back=0.3).trial_record()
    assert record.groupby("customer_id").group.nunique().max() == 1


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_the_record_is_read_as_a_trial_once_the_outcomes_are_joined(settings, tmp_path, ending):
    new = month(6, 12_000).drop(columns="churned").assign(group=["north", "south"] * 6000)
    new.to_csv(tmp_path / "new.csv", index=False)
    flags = ["--settings", settings, "--hold-back", "30%", "--action-list", tmp_path / f"list{ending}"]
    assert main(["report", *map(str, [tmp_path / "new.csv", *flags])]) == 0
    read = pd.read_csv if ending == ".csv" else partial(pd.read_excel, engine="openpyxl")
    called = read(tmp_path / f"list{ending}").customer_id
    chance = new.score * np.where(new.customer_id.isin(called), 0.5, 1)
    outcomes = new[["customer_id"]].assign(churned=(np.random.default_rng(7).random(len(new)) < chance).astype(int))
    result = evaluate(tmp_path / f"list-groups{ending}", truth=outcomes).to_dict()
    (arm,) = result["effect"]["arms"]
    assert (arm["name"], arm["rows"], arm["verdict"]) == ("treated", len(called), "better")
    assert arm["interval"][0] < -chance[new.customer_id.isin(called)].mean() < arm["interval"][1]
    assert "not_random" not in {finding["code"] for finding in result["findings"]}


def test_a_trial_of_one_list_can_approve_the_next(approved):
    """Its rows are only the listed ones, and acting has prevented some of their cases."""
    record = approved.next_list(month(6, 30_000).drop(columns="churned"), hold_back=0.3).trial_record()
    chance = record.score * np.where(record.group == "treated", 0.5, 1)
    record["churned"] = (np.random.default_rng(1).random(len(record)) < chance).astype(int)
    report = evaluate(record, action_cost=5, case_value=60).next_list(month(7, 10_000).drop(columns="churned"))
    scores = report.action_list().score
    assert report.applied["expected_cases"] == pytest.approx(scores.sum(), rel=0.06)
    assert report.applied["gain"] == pytest.approx((scores * 30 - 5).sum(), rel=0.15)
    assert not report.applied["scores_moved"]


def test_a_split_column_takes_no_row_off_the_list():
    split = {"split": ["train", "test", "test"] * 500}
    assert evaluate(OLD.assign(**split)).next_list(NEW.assign(**split)).applied["rows"] == 1500


def test_the_suggested_share_has_the_power_that_it_claims(approved):
    applied = approved.next_list(month(8, 6000).drop(columns="churned")).applied
    rate, rng = applied["expected_cases"] / applied["listed"], np.random.default_rng(9)
    sizes = (np.array([applied["suggested_hold_back"], 1 - applied["suggested_hold_back"]]) * applied["listed"]).round()
    seen = rng.binomial(sizes.astype(int), [rate, rate / 2], (4000, 2)) / sizes
    low = seen[:, 0] - seen[:, 1] - 1.96 * np.sqrt((seen * (1 - seen) / sizes).sum(axis=1))
    assert 0.77 < (low * 60 > 5).mean() < 0.88


@pytest.mark.parametrize(("outcome", "words"), [("is_fraud", {}), ("churned", {"words": "credit"})])
def test_no_trial_is_suggested_where_leaving_alone_harms(outcome, words):
    report = evaluate(OLD.rename(columns={"churned": outcome}), **COSTS, **words).next_list(NEW)
    assert report.applied["suggested_hold_back"] is None
    assert not any("trial" in sentence or "hold back" in sentence.lower() for sentence in report.summary)
    assert "holding_back_harms" in codes(report.at(hold_back=0.1))


def test_a_judged_list_is_not_held_back(tmp_path, capsys):
    OLD.to_csv(old := tmp_path / "old.csv", index=False)
    NEW.to_csv(new := tmp_path / "new.csv", index=False)
    command = ["report", str(old), "--top", "100", "--hold-back", "0.2", "--action-list", str(tmp_path / "list.csv")]
    assert main(command) == 2
    assert main([*command[:-1], str(new), "--next-list", str(new)]) == 2  # never over an input
    assert main([*command, "--next-list", str(new), "--json"]) == 0
    applied = json.loads(capsys.readouterr().out)["applied"]
    assert len(pd.read_csv(tmp_path / "list.csv")) == applied["listed"] - applied["held_back"]


def test_a_workbook_keeps_ids_and_text_as_they_are(approved, tmp_path):
    NEW.assign(customer_id=NEW.customer_id.str[1:], note="=1+1").to_csv(tmp_path / "new.csv", index=False)
    approved.next_list(tmp_path / "new.csv").save_list(tmp_path / "list.xlsx")
    head, first = openpyxl.load_workbook(tmp_path / "list.xlsx").active[1:2]
    cells, top = {name.value: cell for name, cell in zip(head, first, strict=True)}, NEW.nlargest(1, "score").iloc[0]
    assert (cells["customer_id"].value, cells["score"].value) == (top.customer_id[1:], top.score)
    assert (cells["note"].value, cells["note"].data_type) == ("=1+1", "s")


@pytest.mark.parametrize("ending", [".html", ".pptx", ".xlsx"])
def test_every_export_has_the_list_in_totals_only(approved, ending):
    report = approved.next_list(NEW, hold_back=0.2)
    content = report.export(ending)
    if ending != ".html":
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(archive.read, archive.namelist()))
    assert report.summary[0].encode() in content
    assert not any(name.encode() in content for name in report.trial_record().customer_id)
