"""What was typed stays as typed, and each form that is derived from it is right or can be put right."""

import json

import pytest

from evaluation import evaluate
from evaluation.cli import main
from evaluation.text.vocabulary import FORMS, Vocabulary
from tests.files import FILES

AS_TYPED = ["staff", "顧客", "SMS", "SME", "Kunden", "Mitarbeiter", "clienti", "data", "series", "the insured", "kg"]
PAIRS = [
    ("patient at risk", "patients at risk"),
    ("valve", "valves"),
    ("drive", "drives"),
    ("cookie", "cookies"),
    ("company", "companies"),
    ("search", "searches"),
    ("address", "addresses"),
    ("purchase", "purchases"),
    ("person", "people"),
    ("sales lead", "sales leads"),
    ("claim paid", "claims paid"),
    ("Customer (EU)", "Customers (EU)"),
    ("VIP customer", "VIP customers"),
    ("no-show", "no-shows"),
    ("fraud", "frauds"),
    *((word, word) for word in AS_TYPED),
]


@pytest.mark.parametrize(("one", "many"), PAIRS)
def test_a_noun_may_be_typed_for_one_or_for_several(one, many):
    for typed in (one, many):
        words = Vocabulary(rows=typed, cases=typed)
        assert (words.n_rows(1), words.n_cases(590)) == (f"1 {one}", f"590 {many}")


@pytest.mark.parametrize(
    ("many", "one"),
    [("SKUs", "SKU"), ("degrees Celsius", "degree Celsius"), ("Mbps", "Mbps"), ("lbs", "lbs"), ("feet", "foot")],
)
def test_acronyms_and_units_lose_only_a_true_plural(many, one):
    words = Vocabulary(rows=many, unit=many)
    assert (words.all_rows, words.row, words.one_unit) == (many, one, one)


@pytest.mark.parametrize(
    ("outcome", "opposite"),
    [
        ("bought", "did not"),
        ("failed", "did not"),
        ("were faulty", "were not"),
        ("did not renew", "did renew"),
        ("Didn’t renew", "did renew"),
        ("never paid", "paid"),
        ("wasn't delivered", "were delivered"),
        ("were never seen", "were seen"),
        ("won't pay", "will pay"),
        ("failed to pay", "others"),
        ("paid nothing", "others"),
        ("no longer subscribe", "others"),
        ("did not buy anything", "others"),
        ("ordered but didn't pay", "others"),
        ("nicht verlängert", "others"),
        ("解約した", "others"),
    ],
)
def test_the_other_rows_are_never_labelled_with_the_outcome(outcome, opposite):
    assert Vocabulary(outcome=outcome).did_not() == opposite


def test_a_negative_outcome_agrees_with_its_subject():
    assert [Vocabulary(outcome="wasn’t paid").happened(rows) for rows in (1, 2)] == ["wasn’t paid", "weren’t paid"]


@pytest.mark.parametrize("form", [form for forms in FORMS.values() for form in forms])
def test_each_form_is_an_option_that_is_saved(form, tmp_path):
    FILES["good"].to_csv(file := tmp_path / "in.csv", index=False)
    main(["report", str(file), f"--{form.replace('_', '-')}=xyz", f"--save-settings={tmp_path}/saved.json"])
    assert json.loads((tmp_path / "saved.json").read_text())[form] == "xyz"
    assert Vocabulary(**{form: "xyz"}).forms[form] == "xyz"


def test_a_saved_correction_lasts_as_long_as_its_word(tmp_path):
    saved = tmp_path / "saved.json"
    saved.write_bytes(evaluate(FILES["good"], rows="Kunden", rows_singular="Kunde", top=1).settings())
    assert "the top Kunde " in str(evaluate(FILES["good"], settings=saved))
    assert "the top lead " in str(evaluate(FILES["good"], settings=saved, rows="leads"))
    assert "the top customer " in str(evaluate(FILES["good"], settings=saved, words="churn"))


@pytest.mark.parametrize(("rows", "top"), [("staff", "1 staff"), ("顧客", "1 顧客"), ("valves", "valve")])
def test_a_list_of_one_does_not_read_as_several(rows, top):
    assert f"The list is the top {top} (" in str(evaluate(FILES["good"], rows=rows, top=1))
