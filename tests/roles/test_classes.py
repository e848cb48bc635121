import pytest

from tests.small_files import CASES, REST, SCORES, codes, figures, outcomes, read, refusal


def with_outcomes(labels, **roles):
    return read({"actual": labels, "score": [n / 100 for n in range(len(labels))]}, **roles)


@pytest.mark.parametrize(
    ("yes", "no"),
    [("1", "0"), ("1", "-1"), ("Y", "N"), ("WAHR", "FALSCH"), ("sí", "no"), ("да", "нет"), ("fraud", "not fraud")],
)
def test_yes_is_the_outcome_of_interest_even_when_it_is_commoner(yes, no):
    assert with_outcomes([yes, yes, no]).positive == yes


def test_otherwise_it_is_the_rarer_class_counting_weights():
    assert with_outcomes(["stayed", "went", "stayed"]).positive == "went"
    assert with_outcomes(["None", "Severe", "None"]).positive == "Severe"
    assert read({"y": ["a", "b", "a"], "score": [0.1, 0.2, 0.3], "sample_weight": [1, 5, 1]}).positive == "a"


def test_a_tie_does_not_depend_on_row_order():
    assert with_outcomes(["b", "a"] * 2).positive == with_outcomes(["a", "b"] * 2).positive == "a"


@pytest.mark.parametrize("name", ["prob_stayed", "stay_probability", "P(stayed)"])
def test_a_lone_score_names_its_class_and_is_never_flipped(name):
    columns = {"actual": outcomes("went", "stayed"), name: REST}
    assert read(columns).positive == "stayed"
    other = read(columns, positive="went")
    assert figures(other) == (CASES, REST)
    assert codes(other) == ["score_names_other_class"]


@pytest.mark.parametrize(
    ("label", "chosen", "positive", "is_case"),
    [("0", "1", "1", False), ("0", None, "1", False), ("No", None, "Yes", False), ("yes", "1", "yes", True)],
)
def test_one_class_is_valid(label, chosen, positive, is_case):
    predictions = with_outcomes([label] * 4, positive=chosen)
    assert predictions.positive == positive
    assert positive in predictions.classes
    assert figures(predictions)[0] == [is_case] * 4


def test_a_positive_that_matches_nothing_is_refused():
    error = refusal(with_outcomes, ["yes", "no"], positive="churned")
    assert (error.setting, error.choices) == ("positive", ("no", "yes"))
    assert with_outcomes([1, 0], positive="1.0").positive == "1"


@pytest.mark.parametrize("positive", [None, "yes"])
@pytest.mark.parametrize("stray", ["yse", "n/a", "unknown"])
def test_a_stray_label_is_left_out_and_named(stray, positive):
    predictions = read({"actual": [*outcomes("yes", "no"), stray], "score": [*SCORES, 0.5]}, positive=positive)
    assert figures(predictions) == (CASES, SCORES)
    assert f'"{stray}" on line 10' in predictions.findings[0].message


def test_different_words_for_yes_are_one_class():
    predictions = with_outcomes(["yes", "Y", "no", "yes", "0", "no."])
    assert figures(predictions)[0] == [True, True, False, True, False, False]
    assert codes(predictions) == ["merged_labels"]


@pytest.mark.parametrize("classes", [("a", "b", "c"), ("0", "1", "2"), ("-1", "0", "1"), ("maybe", "no", "yes")])
def test_three_classes_need_one_to_be_chosen(classes):
    error = refusal(with_outcomes, classes * 5)
    assert (error.setting, error.choices) == ("positive", classes)
    assert figures(with_outcomes(classes * 5, positive=classes[2]))[0] == [False, False, True] * 5


def test_one_class_against_the_rest_takes_its_own_column():
    columns = {"obs": list("abc") * 2, "a": [0.5, 0.2] * 3, "b": [0.3, 0.1] * 3, "c": [0.2, 0.7] * 3}
    assert figures(read(columns, positive="b"))[1] == [0.3, 0.1] * 3


@pytest.mark.parametrize("positive", [None, "0.2"])
def test_a_measured_outcome_is_refused(positive):
    assert refusal(with_outcomes, SCORES, positive=positive).setting == "task"
