import re
from collections import Counter

import pytest

from evaluation.dashboard.navigation import pages_for
from evaluation.text.sentences import split_sentences
from tests.dashboard.driver import Visit, tags_in, text_of
from tests.files import FILES, predictions

JARGON = re.compile(r"\b(TP|FP|positives?|precision|recall|AUC|F1|significant(ly)?|threshold|ROC)\b", re.IGNORECASE)
BROKEN = re.compile(r"\b(nan|inf|None\w|Undefined\w)\b|\{\{|\b1 (rows|customers|real cases|false alarms)\b")

_BLOCK = re.compile(r"</?(?:p|h\d|li|td|th|div|summary|label|small|button|dd|dt)\b[^>]*>|</b><span>")
_FOLDED_HELP = re.compile(r"<details><summary>.*?</details>", re.DOTALL)


def sentences_on(visit):
    """What the page says in full sentences, apart from the help that is folded under each chart."""
    blocks = map(text_of, _BLOCK.split(_FOLDED_HELP.sub("", visit.html)))
    return [sentence for sentence in split_sentences(blocks) if sentence.endswith(".") and " " in sentence]


def assert_fit_for_a_director(visit, page):
    assert not JARGON.search(visit.text), (page.title, JARGON.search(visit.text))
    sentences = sentences_on(visit)
    assert [each for each in sentences if len(re.sub("“.*?”", "name", each).split()) >= 25] == [], page.title
    if page.key != "presenter":  # which shows one slide at a time
        assert [each for each, times in Counter(sentences).items() if times > 1] == [], page.title


def readable(visit):
    """The page's text, less counts such as 2,001 or 0.1 that merely end in 1."""
    return re.sub(r"[\d,.]*[,.]\d+", "9", visit.text)


@pytest.mark.parametrize("name", FILES)
def test_every_page_in_both_views(name):
    visit = Visit(FILES[name])
    assert visit.space.view is not None
    for analyst in (False, True):
        visit.set("analyst_view", analyst)
        if analyst:
            visit.space.set(action_cost=1, case_value=20, changed_share=0.5)
        for page in pages_for(visit.space):
            text = readable(visit.open(page.key))
            assert "h1" in tags_in(visit.html), page.title
            assert not BROKEN.search(text), (page.title, BROKEN.search(text))
            assert ("This page needs" in text) != page.applies, page.title
            if not analyst and page.key not in ("start", "glossary"):
                assert_fit_for_a_director(visit, page)


@pytest.mark.parametrize(
    ("name", "answer", "finding"),
    [
        ("good", "Use the model: act on", "any weak spots are unknown"),
        ("useless", "Don't use this model yet: we cannot tell", "Do not quote accuracy"),
        ("reversed", "Don't use this model: it is worse than chance", "The score may be reversed"),
        ("perfect", "Don't use this model yet: it looks too good to be true", "which real models seldom do"),
        ("tiny", "we cannot tell", "too few for a verdict"),
        ("no cases", "This file cannot judge the model", "most measures are undefined"),
        ("constant", "we cannot tell", "has the same score"),
        ("margins", "Use the model: act on", "are not chances"),
        ("labels only", "Use the model: act on", "predicted labels but no scores"),
    ],
)
def test_the_summary_gives_the_verdict_and_the_finding(name, answer, finding):
    text = Visit(FILES[name]).open("summary").text
    assert answer in text
    assert finding in text


TEN_ANSWERS = (
    r"The model ranks \w+ to pick out",
    r"How many \w+ should we [\w ]+\?|What if we used the model anyway\?",
    r"Of the [\d,]+ \w+ in this file, ([\d,]+ [\w ]+ \([\d.]+%\)|[\d.]+% were)",
    r"(Customers to call|Rows to act on) [\d,]+",
    r"on the list, [\d,]+ [\w ]+ \([\d.]+%\) and [\d,]+ are false alarms|[\d,]+, and as many false alarms",
    r"the list finds [\d,]+ \([\d.]+%\) and misses [\d,]+|finds [\d,]+ of them \([\d.]+%\)\. It misses",
    r"The list holds .+? a random one",
    r"This assumes .+? The list st(ops|arts) paying if|until costs are entered\. To pay, one"
    r"|not shown to be worth more than",
    r"plausibly [\d.]+ to [\d.]+\. (No weakness was seen|No groups)",
    r"does not show that acting changes the outcome",
)


@pytest.mark.parametrize(("name", "worth"), [("sample", None), ("useless", None), ("rare", None), ("rare", 900)])
def test_the_summary_alone_answers_the_ten_questions(name, worth):
    visit = Visit().click("Try the sample") if name == "sample" else Visit(FILES[name])
    if worth:
        visit.space.set(action_cost=5, case_value=worth, changed_share=0.5)
    text = visit.open("summary").text
    assert [answer for answer in TEN_ANSWERS if not re.search(answer, text)] == []


def test_the_sample_and_its_costs_are_fit_for_a_director():
    visit = Visit().click("Try the sample")
    for page in pages_for(visit.space):
        if page.key in ("summary", "worth", "trust", "compare"):
            assert_fit_for_a_director(visit.open(page.key), page)


def test_a_random_list_of_a_rare_outcome_does_not_round_to_nothing():
    assert re.search(r"Real cases found \d+ fewer than 1 ", Visit(FILES["rare"]).open("summary").text)


def test_the_analyst_view_names_every_measure_and_both_errors():
    visit = Visit(FILES["good"]).set("analyst_view", True)
    text = visit.open("hits_and_misses").text
    for name in ("Baseline accuracy", "Error rate", "Sensitivity", "Specificity", "Fall-out", "Miss rate", "Precision"):
        assert name in text
    assert re.search(r"False alarms False positive: Type I error.*missed False negative: Type II error", text)
    text = visit.open("draw_the_line").text
    for name in ("DeLong interval", "Average precision", "KS", "Log loss", "Brier score"):
        assert name in text


def test_a_link_to_a_page_with_nothing_loaded_offers_the_sample():
    visit = Visit().open("hits_and_misses")
    assert "This page needs a file of yes/no predictions." in visit.text
    assert "of the 1,170 buyers" in visit.click("Try it with the sample").text


def test_the_glossary_shows_this_files_numbers_and_can_be_searched():
    visit = Visit(FILES["tiny"]).open("glossary")
    assert "1 ÷ 1 = 100%" in visit.text
    visit.app.text_input[0].set_value("recall")
    assert "Sensitivity" in visit.run().text
    assert "Brier" not in visit.text


def test_users_text_stays_text_on_every_page():
    image, bold = "![x](http://localhost/x.png)", "<img src=x onerror=alert(1)>"
    frame = predictions().assign(actual=lambda f: f.actual.map({1: bold, 0: "$a$ and $b$"}), other=lambda f: f.score**2)
    frame[image] = [bold, "<b>b</b>"] * 300
    visit = Visit(frame.rename(columns={"score": f"score {bold}", "other": f"score {image}"}))
    visit.space.set(rows="<u>rows", outcome=image, action="<s>call", cases="<u>cases", currency="<u>")
    visit.space.set(action_cost=1, case_value=20, changed_share=0.5)
    for page in pages_for(visit.space):
        visit.open(page.key)
        assert not tags_in(visit.html) & {"img", "u", "s"}, page.title
        widgets = [*visit.app.button, *visit.app.selectbox, *visit.app.number_input, *visit.app.toggle]
        labels = [widget.label for widget in widgets] + [element.value for element in visit.app.markdown]
        assert not any(re.search(r"(?<!\\)[<\[]", label) for label in labels), page.title
        assert all("<u>" not in chart.proto.spec.replace("\\u003c", "<") for chart in visit.app.get("plotly_chart"))
    assert bold in visit.open("start").text
