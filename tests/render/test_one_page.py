"""The one-page PDF, read back with pypdf, and with Poppler for what pypdf does not follow: places and clusters."""

import io
import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from html import unescape

import pytest
from PIL import Image
from pypdf import PdfReader

from evaluation import evaluate
from evaluation.assets import SAMPLE
from evaluation.errors import InputError
from evaluation.render.png.fonts import UNKNOWN, drawable
from evaluation.tasks.base.one_page import one_page
from evaluation.tasks.base.report_view import ReportView, Screen
from evaluation.text.sentences import split_sentences
from tests import dated_files, forecast_files, loan_files, people_files, trial_files
from tests.files import FILES, predictions
from tests.render.exported import COSTS, large_enough, report_on, shared_story, with_look_alikes
from tests.task_files import amounts, classes, rankings

DECLINING = dated_files.months((1, 1, 1, 1, 0.2, 0.2))
STORIES = {
    "yes/no": (FILES["good"], COSTS),
    "classes": (classes(), {"mistake_cost": 20, "review_cost": 1}),
    "numbers": (amounts(), {"over_cost": 2, "under_cost": 5}),
    "rankings": (rankings(), {}),
    "forecast": (forecast_files.seasonal(5), {}),
    "lending": (loan_files.applicants(), {**loan_files.LENDING, "payoff": loan_files.MARGINS}),
    "review": (DECLINING, {"deck": "review", **COSTS}),
    "trial": (trial_files.campaign().drop(columns="score"), {"action_cost": 2, "case_value": 60}),
    "trial with a score": (trial_files.campaign(), {"action_cost": 2, "case_value": 60}),
    "approval after a trial": (trial_files.campaign(), {"deck": "approval", "action_cost": 2, "case_value": 60}),
}


def the_page(content):
    (page,) = PdfReader(io.BytesIO(content)).pages
    return page


def squeezed(text):
    return "".join(text.split())


def text_in(content):
    return squeezed(the_page(content).extract_text())


def needs(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


def poppler(content, *flags):
    needs(shutil.which("pdftotext"), "pdftotext")
    return subprocess.run(
        ["pdftotext", *flags, "-", "-"], input=content, capture_output=True, check=True
    ).stdout.decode()


def words_in(content):
    """Each word, with its left, top, right and bottom."""
    found = re.findall(
        r'<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</word>', poppler(content, "-bbox")
    )
    return [(unescape(word), *map(float, edges)) for *edges, word in found]


def assert_laid_out(content):
    """All within the margins, and the rest above the foot."""
    size, words = the_page(content).mediabox, words_in(content)
    assert all(40 < left < right < size.width - 38 for _, left, _, right, _ in words)
    assert all(25 < top < bottom < size.height - 20 for _, _, top, _, bottom in words)
    foot = max(top for word, _, top, _, _ in words if word == "File:")
    assert len({round(bottom - top, 1) for _, _, top, _, bottom in words if bottom > foot - 2}) == 1


@pytest.mark.parametrize("name", STORIES)
def test_each_story_has_its_decision_facts_chart_and_risks_in_the_words_of_its_slides(name):
    frame, options = STORIES[name]
    story, content = shared_story(frame, **options), evaluate(frame, **options).export(".pdf")
    page, text = one_page(story), text_in(content)
    slides = {section.key: section for section in story.view.slides()}
    closing = next(slides[key] for key in ("decision", "next-steps", "trial-decision") if key in slides)
    said = [story.slides[0].headline, closing.headline(story.view), *closing.points(story.view), *story.view.warnings]
    said += [*(cell for row in page.facts.spelled for cell in row), page.chart.title, *page.risks.points]
    assert [each for each in split_sentences(said) if squeezed(each) not in text] == []
    assert text.count(squeezed(story.slides[0].headline)) == 1
    assert not the_page(content).images
    assert_laid_out(content)


@pytest.mark.parametrize("name", large_enough(FILES))
def test_every_file_has_the_answer_of_its_text_report_and_no_id(name):
    report = report_on(name)
    text = text_in(report.export(".pdf"))
    assert squeezed(report.to_dict()["summary"][0].partition(":")[0]) in text
    assert not re.search(r"C\d{4}", text)


def test_the_figures_are_those_of_the_rows():
    frame = FILES["good"]
    found, cases = frame.nlargest(100, "score").actual.sum(), frame.actual.sum()
    text = text_in(evaluate(frame, top=100, cases="buyers", currency="€", **COSTS).export(".pdf"))
    for figure in (f"Buyers found {found}", f"Buyers missed {cases - found}", f"False alarms {100 - found}"):
        assert squeezed(figure) in text
    assert f"€{found * 60 - 100 * 8 - 40:,}" in text
    assert all(assumed in text for assumed in ("€8", "€120", "50%", "€40"))


def test_a_review_gives_the_costs_behind_its_gains():
    assert "120" in one_page(shared_story(DECLINING, deck="review", **COSTS)).assumed


def test_a_samples_made_up_costs_are_admitted():
    story = shared_story(DECLINING, deck="review", **COSTS)
    on_examples = replace(story, view=replace(story.view, screen=Screen(has_example_costs=True)))
    assert ["examples" in one_page(each).assumed for each in (story, on_examples)] == [False, True]


def test_a_trial_gives_the_expected_gain_of_the_list_that_it_advises():
    frame, options = SAMPLE.with_name("simulated_trial.csv.gz"), {"action_cost": 4, "case_value": 120}
    page = one_page(shared_story(frame, **options))
    figure, label = page.stakes.figures[0]
    assert "Expected gain" in label
    assert squeezed(figure + label) in text_in(evaluate(frame, **options).export(".pdf"))


def test_the_next_list_has_a_page():
    report = evaluate(predictions(2000), **COSTS).next_list(predictions(900, seed=3).drop(columns="actual"))
    text = text_in(report.export(".pdf"))
    assert f"{len(report.action_list())}ofthe900" in text
    assert all(squeezed(each) in text for each in ("If the model still holds", "Gain to expect", "As approved"))


def test_a_model_in_decline_is_shown_declining_and_its_old_gain_is_not_stressed():
    page = one_page(shared_story(DECLINING, **COSTS))
    assert ["Worse" in name for name in page.chart.categories] == [False] * 4 + [True] * 2
    assert not page.money.headline
    assert one_page(shared_story(FILES["good"], **COSTS)).money.headline


def test_a_gap_between_people_is_the_first_risk_and_is_told_once():
    first, *rest = one_page(shared_story(people_files.applicants())).risks.points
    assert "lawful" in first
    assert not any(split_sentences([first])[0] in point for point in rest)


def test_edits_apply_and_a_dropped_slide_takes_its_part_but_never_the_answer():
    edits = {"recommendation": {"template": "Ring {listed} today"}}
    story = shared_story(FILES["good"], top=100, headlines=edits, drop=["recommendation", "value"], **COSTS)
    page = one_page(story)
    assert (page.answer.headline, page.money, page.facts) == ("Ring 100 today", None, None)
    assert len(page.chart.categories) == 10
    assert "120" in page.basis["Assumptions"]
    bare = evaluate(FILES["good"], drop=["value", "chance", "limits", "decision", "recommendation"]).export(".pdf")
    assert "Usethemodel" in text_in(bare)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_long_names_and_many_warnings_stay_on_the_page_and_what_is_left_off_is_counted(paper, monkeypatch):
    warnings = [f"Warning{number} {'is long and ' * 30}ends{number}." for number in range(40)]
    monkeypatch.setattr(ReportView, "warnings", warnings)
    frame, long = FILES["good"].rename(columns={"score": "M" * 3000, "actual": "顧" * 500}), "W" * 40
    words = dict.fromkeys(("rows", "cases", "action", "outcome"), long) | {"title": "W" * 100, "author": "W" * 100}
    content = evaluate(frame, score="M" * 3000, actual="顧" * 500, paper=paper, **words, **COSTS).export(".pdf")
    text = text_in(content)
    shown = [number for number in range(40) if f"ends{number}." in text]
    assert shown[:3] == [0, 1, 2]
    assert f"{41 - len(shown)}morepoints" in text  # the last is how sure we are
    assert all(40 < left < right < 612 - 38 and 25 < top < 822 for _, left, top, right, _ in words_in(content))
    bottoms = {word: (top, bottom) for word, _, top, _, bottom in words_in(content)}
    assert bottoms["analyst."][1] < bottoms["File:"][0]


def test_paper_logo_accent_title_and_author():
    Image.new("RGB", (90, 30), "#123456").save(logo := io.BytesIO(), "PNG")
    dress = {"title": "Who leaves?", "author": "Retention", "accent": "#FF0000", "logo": logo.getvalue()}
    report = evaluate(FILES["good"], paper="letter", **dress)
    content = report.export(".pdf")
    page, reader = the_page(content), PdfReader(io.BytesIO(content))
    assert (page.mediabox.width, page.mediabox.height) == (612, 792)
    assert (reader.metadata.title, reader.metadata.author) == ("Who leaves?", "Retention")
    assert [each.image.convert("RGB").getpixel((9, 9)) for each in page.images] == [(0x12, 0x34, 0x56)]
    assert b"1 0 0 scn" in page.get_contents().get_data()
    assert "/StructTreeRoot" in reader.root_object
    assert json.loads(report.settings())["paper"] == "letter"
    assert round(the_page(evaluate(FILES["good"]).export(".pdf")).mediabox.height) == 842
    with pytest.raises(InputError, match="no paper called"):
        evaluate(FILES["good"], paper="a3")


@pytest.mark.parametrize(
    "word", ["Πελάτες", "клиенты", "客户名单", "顧客リスト", "ग्राहकों", "किताब", "ลูกค้า", "לקוחות", "المشترين"]
)
def test_a_word_in_any_script_can_be_copied_from_the_text_the_table_and_the_chart(word):
    needs(UNKNOWN not in drawable(word, False)[0], f"a font for {word}")
    text = squeezed(re.sub("[\u202a-\u202e]", "", poppler(evaluate(FILES["good"], rows=word, **COSTS).export(".pdf"))))
    assert UNKNOWN not in text
    assert all(each in text.lower() for each in (f"of600{word}".lower(), f"{word}toacton".lower()))
    assert f"{word}onthelist".lower() in text.lower()


def test_a_figure_stays_after_the_hebrew_words_that_it_follows():
    content = evaluate(FILES["good"], title="Top אב גד 77 rows").export(".pdf")
    words = sorted((left, word) for word, left, top, _, _ in words_in(content) if top < 45)
    assert ["".join(sorted(word)) for _, word in words] == ["Top", "גד", "אב", "77", "orsw"]


def test_a_title_in_hebrew_reads_from_the_right():
    content = evaluate(FILES["good"], title="אב 77 גד").export(".pdf")
    words = sorted((left, word) for word, left, top, _, _ in words_in(content) if top < 45)
    assert ["".join(sorted(word)) for _, word in words] == ["גד", "77", "אב"]


def test_a_letter_that_no_font_has_is_a_box_and_the_page_says_so():
    text = text_in(evaluate(FILES["good"], title="A\U00016fe1B").export(".pdf"))
    assert f"A{UNKNOWN}B" in text
    assert "U+16FE1" in text


def test_markup_in_names_stays_text():
    title = '#panic("x") *b* $y$ <l> @r \\ // "c" -- ]'
    assert squeezed(title) in text_in(evaluate(FILES["good"], title=title).export(".pdf"))
    text = text_in(with_look_alikes().export(".pdf"))
    assert all(each in text for each in ("=SUM(A1)", "<b>$x^{2$"))


def test_visitors_can_make_their_pages_at_once():
    reports = [evaluate(FILES["good"], title=f"Visitor{number}") for number in range(3)]
    with ThreadPoolExecutor(3) as pool:
        texts = list(pool.map(lambda report: text_in(report.export(".pdf")), reports))
    assert [re.findall(r"Visitor\d", text) for text in texts] == [["Visitor0"], ["Visitor1"], ["Visitor2"]]
