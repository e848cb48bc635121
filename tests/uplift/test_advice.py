"""What a business would do on reading a trial with a score, against the truth that made it."""

import io
import json
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.document.presentation import Presentation
from evaluation.render.html.live import Panel
from evaluation.tasks.base.story import Story
from tests.uplift.trials import COSTS, WORDS, trial


def report_on(frame, **options):
    return evaluate(frame, **{**WORDS, **COSTS, **options})


def said(report):
    return " ".join(report.summary)


def listed(report):
    return report.effect["list"]["at_cut_off"]["rows"]


@pytest.fixture(scope="module")
def top():
    return report_on(trial())


def test_the_best_list_ends_where_acting_stops_paying(top):
    assert (top.decision["advice"], top.effect["arms"][0]["targeting"]) == ("use", "better")
    assert listed(top) == pytest.approx(2400, abs=200)
    best = top.effect["list"]["best"]
    assert best["estimate"] < best["gain"]
    assert top.value["interval"][0] < 2400 * (0.3 * 100 - 10) < top.value["interval"][1]
    assert [each["verdict"] for each in top.effect["list"]["bands"]] == ["better"] * 2 + ["unclear"] * 3


@pytest.mark.parametrize(
    ("effect", "against", "rows", "words"),
    [
        ("same for all", "everybody", 8000, "It pays to call everybody"),
        ("sure things", "everybody", 8000, "The highest scores would have bought anyway."),
        ("harm", "nobody", 0, "the trial shows that calling did harm"),
    ],
)
def test_a_model_that_predicts_well_is_turned_down_if_its_list_adds_nothing(effect, against, rows, words):
    report = report_on(trial(effect), changed_share="100%")
    assert report.verdict == "better"
    assert (report.decision["advice"], report.decision["against"], listed(report)) == ("reject", against, rows)
    assert words in said(report)
    assert "replaces the guess that acting changes 100% of outcomes" in said(report)


def test_no_page_or_slide_credits_the_list_with_what_came_anyway():
    frame = trial("none", seed=1)
    guessed = report_on(frame.drop(columns="group"), changed_share=1, top=2013)
    report = report_on(frame, changed_share=1, top=2013)
    assert guessed.value["at_cut_off"] > 80_000
    assert report.value["at_cut_off"] < 0
    panel = Panel(view := report._view)
    for page in (each for each in view.PAGES if each.applies(view)):
        for section in (each for each in page.sections if each.applies(view)):
            panel.add(section.heading(view), *section.contents(view))
    pages, false_gain = "".join(panel.pieces), f"{guessed.value['at_cut_off']:,.0f}"
    slides = repr(Story(report.at(deck="approval")._view, Presentation()).slides)
    assert "Does acting change the outcome?" in pages
    for text in (pages, slides, said(report)):
        assert not re.search(f"{false_gain}|does not show that acting|Use the model|To pay, one", text)
    assert false_gain in said(guessed)


def test_scores_of_uplift_may_be_negative_and_are_compared():
    frame, rng = trial("sleeping dogs"), np.random.default_rng(1)
    score = frame.pop("score")
    frame = frame.assign(uplift_poor=score + rng.normal(0, 1, 8000), uplift_good=score - 0.75)
    report = report_on(frame)
    assert report.decision["better_model"] == "uplift_good"
    assert "“uplift_good” finds whom calling works on better than “uplift_poor”." in report.summary
    good = report.at(model="uplift_good")
    assert (good.decision["advice"], good.decision["better_model"]) == ("use", None)
    assert good.effect["list"]["at_cut_off"]["threshold"] == pytest.approx(0, abs=0.03)
    assert "Calling did harm in the bottom 60% of the list." in good.summary
    twins = report_on(frame.assign(uplift_poor=score + rng.normal(0, 0.01, 8000)))
    assert twins.decision["better_model"] is None


def test_preventing_an_outcome_mirrors_causing_one():
    frame = trial()
    bought = report_on(frame, incentive=15)
    left = evaluate(frame.assign(churned=1 - frame.pop("bought")), incentive=15, **COSTS)
    for one, two in zip(bought.effect["list"]["curve"], left.effect["list"]["curve"], strict=True):
        assert (one["gain"], one["extra"]) == pytest.approx((two["gain"], -two["extra"]))
    assert left.decision["advice"] == "use"


def test_profit_follows_the_formula_with_one_worth_or_a_column_of_them():
    frame = trial().assign(margin=100.0)
    rates = frame.nlargest(2000, "score").groupby("group")["bought"].mean()
    expected = 2000 * (100 * (rates["treated"] - rates["control"]) - 10 - 15 * rates["treated"]) - 500
    for worth in (100, "margin"):
        report = report_on(frame, score="score", case_value=worth, incentive=15, fixed_cost=500, top=2000)
        assert report.value["at_cut_off"] == pytest.approx(expected)


def test_an_amount_as_the_outcome():
    frame = trial()
    frame["spend"] = frame.pop("bought") * np.random.default_rng(2).gamma(4, 25, 8000)
    report = evaluate(frame, action_cost=10, case_value=1, capacity=2000)
    assert report.decision["advice"] == "use"
    assert 1500 < listed(report) <= 2000
    means = frame.nlargest(1000, "score").groupby("group")["spend"].mean()
    extra = report.at(top=1000).effect["list"]["at_cut_off"]["extra"]
    assert extra == pytest.approx(1000 * (means["treated"] - means["control"]))


def test_a_trial_of_a_list_never_advises_acting_on_everybody():
    frame = trial("same for all", rows=16_000).query("score > 0.6")
    report = report_on(frame)
    assert report.effect["list"]["trial_of"] == "list"
    assert (report.decision["advice"], report.decision["against"], listed(report)) == ("use", "nobody", len(frame))
    assert "everybody" not in said(report)
    assert report.at(trial_of="everybody").decision["against"] == "everybody"
    whole = trial("same for all", rows=16_000)
    partly = report_on(whole.assign(group=whole["group"].where(whole["score"] > 0.6)))
    assert listed(partly) == pytest.approx(len(frame), abs=5)
    assert partly.at(top="80%").effect["list"]["at_cut_off"] is None


def test_todays_rule_is_valued_by_the_trial_too():
    frame = trial()
    as_good = report_on(frame.assign(picked_today=frame["score"] > 0.7))
    assert (as_good.decision["advice"], as_good.decision["against"]) == ("hold", "today")
    poor = report_on(frame.assign(picked_today=frame["score"] < 0.3)).decision
    assert (poor["advice"], poor["against"]) == ("use", "today")
    assert poor["interval"][0] < 2400 * 20 + 2400 * 10 < poor["interval"][1]


def test_copies_of_a_customer_add_no_certainty(top):
    copied = report_on(pd.concat([trial().assign(customer_id=range(8000))] * 4), cluster="customer_id")
    widths = (np.ptp(each.effect["arms"][0]["scores"][0]["interval"]) for each in (copied, top))
    assert next(widths) == pytest.approx(next(widths), rel=0.05)
    assert np.ptp(copied.value["interval"]) == pytest.approx(4 * np.ptp(top.value["interval"]), rel=0.25)


def test_where_acting_went_partly_by_the_score_like_is_compared_with_like():
    frame = trial("none", rows=16_000, seed=1)
    is_treated = np.random.default_rng(5).random(16_000) < 0.15 + 0.7 * frame["score"]
    report = report_on(frame.assign(group=np.where(is_treated, "treated", "control")), action_cost=2)
    assert report.decision["advice"] != "use"
    low, high = report.effect["list"]["everybody"]["extra_interval"]
    assert low < 0 < high


def test_the_measured_share_is_saved_and_values_the_next_file(top, tmp_path):
    (path := tmp_path / "settings.json").write_bytes(top.at(changed_share=1).settings())
    saved = json.loads(path.read_text())
    share, low, high = saved["measured_share"]
    rates = trial().nlargest(int(listed(top)), "score").groupby("group")["bought"].mean()
    assert "changed_share" not in saved
    assert low < share < high
    assert share == pytest.approx(1 - rates["control"] / rates["treated"], abs=1e-4)
    later = evaluate(trial(seed=9, treated=1).drop(columns="group"), settings=path)
    cells = later.confusion
    assert later.value["at_cut_off"] == pytest.approx(cells["tp"] * share * 100 - 10 * (cells["tp"] + cells["fp"]))
    assert later.value["at_cut_off"] == pytest.approx(2400 * 20, rel=0.2)


def test_the_share_that_is_saved_never_flatters_high_scores(tmp_path):
    (path := tmp_path / "settings.json").write_bytes(report_on(trial("sure things")).settings())
    assert json.loads(path.read_text())["measured_share"][2] < 0.2
    later = evaluate(trial("none", seed=9).drop(columns="group"), settings=path, refit=True)
    assert later.decision["advice"] != "use"


def test_an_incentive_goes_to_those_who_stay_where_leaving_is_the_outcome():
    frame = trial("none").drop(columns="group").rename(columns={"bought": "churned"})
    report = evaluate(frame, **COSTS, changed_share=0.5, incentive=20, top=1000)
    found, stayers = report.confusion["tp"], report.confusion["fp"]
    assert report.value["at_cut_off"] == pytest.approx(found * 0.5 * (100 - 20) - 20 * stayers - 10 * 1000)


@pytest.mark.parametrize("name", ["score", "uplift"])
def test_a_report_knows_each_arm_only_at_lists_well_apart(name):
    frame = trial(rows=3000, treated=0.9).rename(columns={"score": name})
    report = report_on(frame, top=7)
    shared = report._view.for_sharing()
    controls = np.append(0, (frame.sort_values(name, ascending=False)["group"] == "control").cumsum())
    with_figures = [there.list_position for stop in shared.stops if (there := shared.at(stop)).along.reading]
    assert len(with_figures) > 5
    assert set(with_figures) <= set(shared.shown)
    assert not set(np.diff(controls[shared.shown])) & {1, 2, 3, 4}
    assert shared.along.reading is None
    assert b"Whom it works on" in report.export(".html")


def test_the_workbooks_gains_follow_its_costs(top):
    book = openpyxl.load_workbook(io.BytesIO(top.export(".xlsx")))
    sheet = next(each for each in book if "How long" in each.title)
    formulas = [cell.value for row in sheet.iter_rows() for cell in row if str(cell.value).startswith("=")]
    assert len(formulas) == 10
    assert all("*case_value" in each and "*action_cost" in each for each in formulas)


def test_the_list_is_for_the_treatment_that_does_most_on_one():
    calls, letters = trial("sleeping dogs"), trial("harm", seed=1).query("group == 'treated'")
    frame = pd.concat([calls.replace({"group": {"treated": "call"}}), letters.assign(group="letter")])
    report = report_on(frame, treatment="group")
    assert [each["verdict"] for each in report.effect["arms"]] == ["unclear", "worse"]
    assert (report.effect["list"]["arm"], report.decision["advice"]) == ("call", "use")


def test_a_trial_that_left_out_the_top_values_no_list():
    frame = trial("same for all")
    report = report_on(frame.assign(group=frame["group"].where(frame["score"] < 0.7)))
    assert (report.decision["reasons"], report.value) == (["top_not_tried"], None)


def test_a_forecast_keeps_its_own_summary_and_gains_the_trials_answer():
    frame, rng = trial(rows=2000), np.random.default_rng(0)
    frame["predicted"] = 50 + 100 * frame.pop("score")
    added = 30 * (frame["group"] == "treated") * (frame["predicted"] > 120)
    frame = frame.drop(columns="bought").assign(actual=frame["predicted"] + rng.normal(0, 30, 2000) + added)
    report = evaluate(frame, action_cost=10, case_value=1)
    assert report.effect["list"]["trial_of"] == "everybody"
    truly = frame.nlargest(int(listed(report)), "predicted")["predicted"].gt(120) * 30 - 10
    assert truly.sum() > 0.8 * 600 * 20
    panel = Panel(view := report._view)
    panel.add(*view.PAGES[0].sections[0].contents(view))
    assert "Acting worked" in "".join(panel.pieces)


@pytest.mark.parametrize("effect", [0, 0.2])
def test_the_next_list_expects_what_a_trial_of_the_approved_list_showed(effect, tmp_path):
    rng, path = np.random.default_rng(3), tmp_path / "settings.json"
    path.write_bytes(report_on(trial("none", seed=2).drop(columns="group"), changed_share=0.3).settings())
    new = pd.DataFrame({"score": rng.random(8000)})
    record = new[new["score"] >= json.loads(path.read_text())["approved"]["rule"]["value"]]
    is_treated = rng.random(len(record)) < 0.75
    bought = rng.random(len(record)) < 0.15 + 0.45 * record["score"] + effect * is_treated
    tried = evaluate(record.assign(group=np.where(is_treated, "treated", "control"), bought=bought * 1), settings=path)
    assert (tried.decision["advice"], tried.decision["against"]) == ("use" if effect else "reject", "nobody")
    assert "scores have moved" not in repr(tried)
    path.write_bytes(tried.settings())
    expected = re.search(r"It should then (gain|lose) about ([\d,]+)", said(evaluate(new, settings=path)))
    gain = float(expected[2].replace(",", "")) * (1 if expected[1] == "gain" else -1)
    assert gain == pytest.approx(tried.decision["gain"], rel=0.05)
