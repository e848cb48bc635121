"""Text that is not in Unicode is read by a guess, which the analyst can check and no report repeats."""

import pytest

from evaluation import evaluate
from evaluation.features.dataset.dataset import Dataset
from evaluation.features.profiling import soundness
from evaluation.features.profiling.profile import profile_of
from tests.dashboard.driver import Visit
from tests.files import predictions
from tests.render.exported import files_in
from tests.small_files import codes, read, table_of

WESTERN = [
    ["Città", "Roma", "Forlì"],
    ["Genève", "Besançon", "Paris"],
    ["Zürich", "Köln", "Gießen"],
    ["São Paulo", "Brasília", "Recife"],
    ["Malmö", "Västerås", "Lund"],
    ["København", "Ålborg", "Næstved"],
]
OTHERS = {"cp1251": ["Москва", "Казань", "Новосибирск"], "cp932": ["東京都", "大阪府", "さっぽろ"]}


def saved(cities, encoding, rows=300):
    frame = predictions(rows).round(4)
    frame.insert(0, "city", [cities[row % 3] for row in frame.index])
    return frame.to_csv(index=False).encode(encoding)


@pytest.mark.parametrize("rows", [300, 5_000])
@pytest.mark.parametrize(("encoding", "cities"), [*(("cp1252", each) for each in WESTERN), *OTHERS.items()])
def test_a_few_accented_words_are_enough(encoding, cities, rows):
    assert table_of(saved(cities, encoding, rows)).cells([0, 1, 2])["city"].tolist() == cities


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_long_after_the_start(encoding):
    table = table_of(("city,actual\n" + "Bern,1\n" * 40_000 + "Zürich,0\n").encode(encoding))
    assert table.cells([40_000])["city"][0] == "Zürich"


def test_each_word_shown_has_a_letter_of_its_own():
    assert table_of(saved(["Zürich", "Müller", "Genève (GE)"], "cp1252")).layout.accented == ("Zürich", "Genève")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_and_plain_letters_need_no_checking(encoding):
    assert codes(read(saved(WESTERN[0], encoding))) == codes(read(saved("abc", "cp1252"))) == []


def test_the_guess_is_a_finding_until_an_encoding_is_chosen():
    content = saved(WESTERN[0], "cp1252")
    (finding,) = read(content).findings
    assert (finding.code, '"Città" and "Forlì"' in finding.message) == ("encoding_guessed", True)
    assert finding in soundness.findings(profile_of(Dataset(table_of(content))))
    chosen = table_of(content, encoding="windows-1250").layout
    assert (chosen.findings, chosen.accented) == ((), ("Cittŕ", "Forlě"))


def test_no_report_quotes_the_words():
    frame = predictions(60).assign(name=[f"Müllerová{row}" for row in range(60)])
    report = evaluate(
        frame.to_csv(index=False).encode("cp1252"), slides="all", drop=["roc", "precision-recall", "calibration"]
    )
    assert "llerov" in str(report)
    parts = [report.export(".html"), *(p for end in (".pptx", ".xlsx") for p in files_in(report.export(end)).values())]
    assert not any(b"llerov" in part for part in parts)


def test_start_shows_the_words_as_each_encoding_reads_them():
    visit = Visit().upload(saved(WESTERN[0], "cp1252"))
    assert "Do these look right? Città · Forlì" in visit.text
    assert "Do these look right? Cittŕ · Forlě" in visit.set("encoding", "cp1250").text
