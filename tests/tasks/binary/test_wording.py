import re

import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.document import measures
from evaluation.tasks.binary import glossary
from evaluation.tasks.binary.wording import advice, chance, the_list
from evaluation.text import numbers
from evaluation.text.vocabulary import PRESETS, Vocabulary
from tests.files import FILES, costs, predictions, view_of

# 10,000 customers, of whom 500 buy. The top 1,000 hold 200 buyers, and the next 500 hold 45.
WORKED = pd.DataFrame(
    [(1, 0.9)] * 200 + [(0, 0.9)] * 800 + [(1, 0.5)] * 45 + [(0, 0.5)] * 455 + [(1, 0.1)] * 255 + [(0, 0.1)] * 8245,
    columns=["actual", "score"],
)


def test_the_worked_example():
    view = view_of(WORKED, words="sales-leads", top=1000, **costs(5, 60, 1))
    text = " ".join(view.sentences())
    for expected in (
        "Of the 10,000 customers in this file, 500 bought (5%).",
        "Of the 1,000 customers on the list, 200 bought (20%) and 800 are false alarms.",
        "Of the 500 buyers, the list finds 200 (40%) and misses 300.",
        "A random list of 1,000 would hold about 50 buyers.",
        "4 times as many buyers",
        "costs 5,000 and brings in 12,000: a gain of 7,000.",
        "calling makes the difference for only 42% of buyers",
        "about 20 in 100 on the list to be buyers, plausibly 18 to 23.",
        "does not show that acting changes the outcome",
    ):
        assert expected in text
    assert the_list.the_next_rows(view) == "The next 100 customers add 9 more buyers."


@pytest.mark.parametrize("preset", [None, *PRESETS])
@pytest.mark.parametrize("name", ["good", "useless", "reversed", "tiny", "one row", "no cases", "labels only"])
def test_sentences_are_short_and_agree_in_number(preset, name):
    words = PRESETS.get(preset, Vocabulary())
    plurals = "|".join([words.all_rows, words.all_cases, "false alarms", "were", "are"])
    singulars = "|".join([words.row, words.case, "false alarm", "was", "is"])
    for options in ({}, costs(5, 60, 0.5)):
        start = view_of(FILES[name], words=preset, **options)
        for position in {0, 1, min(2, start.counts.levels), start.position, start.counts.levels}:
            view = start.at(position)
            for sentence in view.sentences():
                assert len(sentence.split()) < 25, sentence
                assert re.fullmatch(r"[A-Z“].*[.?]", sentence), sentence
                assert not re.search(rf"(?<![\d,.])1 ({plurals})\b|(?<![\d,.])[02-9] ({singulars})\b", sentence), (
                    sentence
                )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (Vocabulary("company", "was late", "to chase"), ("companies", "company", "were late", "was not", "chase")),
        (Vocabulary(" people ", "signed  up"), ("people", "person", "signed up", "did not", "act on")),
    ],
)
def test_typed_words_are_fitted_to_the_sentence(typed, expected):
    assert (typed.all_rows, typed.row, typed.happened(2), typed.did_not(1), typed.act) == expected


@pytest.mark.parametrize(
    ("share", "spelled"),
    [(0, "0%"), (1, "100%"), (0.2, "20%"), (0.0324, "3.2%"), (1e-6, "0.0001%"), (0.996, "99.6%"), (0.99999, "99.999%")],
)
def test_0_and_100_percent_only_when_exact(share, spelled):
    assert numbers.percent(share) == spelled


def test_estimates_have_two_figures_and_no_negative_zero():
    assert [numbers.estimate(x) for x in (28_576, -0.04321, 9.96, 0)] == ["29,000", "−0.043", "10", "0"]
    assert numbers.count(-0.2) == "0"
    assert [Vocabulary(currency=sign).amount(-1234.4) for sign in ("$", "CHF")] == ["−$1,234", "−1,234\xa0CHF"]


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (FILES["reversed"], "reversed_score"),
        (FILES["no cases"], "one_class"),
        (predictions(60), "few_cases"),
        (FILES["tied"], "heavy_ties"),
        (FILES["perfect"], "suspiciously_perfect"),
        (FILES["margins"], "not_probabilities"),
        (FILES["useless"], "accuracy_near_baseline"),
        (FILES["labels only"], "labels_only"),
        (predictions().assign(score=lambda f: f.score.mask(f.index < 3)), "rows_excluded"),
        (predictions().assign(score=lambda f: f.score.mask(f.index < 9, 1.0)), "certain_and_wrong"),
        (predictions(3000).assign(score=lambda f: f.score**0.5), "miscalibrated"),
        (pd.concat([FILES["perfect"].assign(split="train"), predictions().assign(split="test")]), "memorising"),
    ],
)
def test_each_finding_fires_on_its_file_and_not_on_a_sound_one(frame, code):
    assert code in {finding.code for finding in evaluate(frame).findings}
    assert evaluate(predictions(3000, rate=0.4)).findings == ()


def test_missing_none_says_what_it_cannot_promise():
    frame = predictions(500, rate=0.2)
    view = view_of(frame, find=1)
    assert f"up to {numbers.percent(1 - 0.05 ** (1 / frame.actual.sum()))} of future ones" in the_list.missing_none(
        view
    )


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("good", costs(10, 60, 1), "Use the model"),
        ("useless", costs(12, 60, 1), "Don't use this model yet"),
        ("useless", costs(1, 600, 1), "acting on everybody"),
        ("good", costs(100, 60, 1), "no list pays"),
    ],
)
def test_the_recommendation(name, options, expected):
    assert expected in advice.headline(view_of(FILES[name], **options))


def test_a_lead_that_could_be_luck_is_never_claimed():
    useless = view_of(FILES["useless"])
    ahead = [view for view in map(useless.at, useless.stops) if (view.cells.lift or 0) >= 1.05]
    assert ahead
    assert all(the_list.against_random(view).endswith("could be luck.") for view in ahead)
    assert not any(depth.is_clear for depth in chance.depths(useless))
    assert "luck" not in the_list.against_random(view_of(FILES["good"]))


def test_every_glossary_entry_is_complete():
    for entry in (
        entry for section in measures.entries(view_of(FILES["good"]), glossary.SECTIONS).values() for entry in section
    ):
        term = entry.term
        assert all([entry.meaning, entry.in_file, term.example, term.formula, term.misleads]), term.name
        assert "{" not in entry.meaning


def test_a_range_never_runs_from_a_figure_to_itself():
    rng = np.random.default_rng(0)
    actual = rng.random(1_000_000) < 0.5
    frame = pd.DataFrame({"actual": actual, "score": 1 / (1 + np.exp(-rng.normal(actual * 2 - 1))).round(3)})
    report = evaluate(frame, action_cost=5, case_value=60, changed_share=0.5)
    glossed = [entry.in_file for each in measures.entries(report._view, glossary.SECTIONS).values() for entry in each]
    said = " ".join([repr(report), *glossed])
    assert "with little room for luck" in said
    assert not re.search(r"(?<!\S)(\d\S*) to \1(?![\d%]|[.,]\d)", said)


def test_a_slide_says_what_was_odd_about_the_file_in_plain_words_and_quotes_no_cell():
    frame = FILES["good"].astype({"score": object})
    frame.loc[3, "score"] = "see note 7"
    page = evaluate(frame, slides="all").export(".html").decode()
    assert "A point for the analyst to check: some rows could not be read." in page
    assert "see note 7" not in page
