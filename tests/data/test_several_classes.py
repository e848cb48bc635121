import numpy as np
import pytest

from evaluation.data import left_out_rows, role_columns
from tests.small_files import codes, read_task, refusal

CLASSES = ("cat", "dog", "sea lion")
CHANCES = np.random.default_rng(1).dirichlet([1, 1, 1], 30).round(6)
RIVAL = CHANCES[::-1]
ACTUAL = np.random.default_rng(2).integers(0, 3, 30)
LIKELIEST = CHANCES.argmax(axis=1)


def spelled(places, classes=CLASSES):
    return [classes[place] for place in places]


def columns(pattern, chances=CHANCES, classes=CLASSES):
    return {pattern.format(classes[place]): chances[:, place] for place in (2, 0, 1)}


@pytest.mark.parametrize(
    ("pattern", "predicted"),
    [
        ("{}", "predict"),
        ("{}", None),
        ("prob_{}", "y_pred"),
        (".pred_{}", ".pred_class"),
        ("prediction_score_{}", "prediction_label"),
        ('Scored Probabilities for Class "{}"', "Scored Labels"),
        ("P (Animal={})", "Prediction (Animal)"),
        ("confidence({})", "prediction(Animal)"),
        ("P_Animal{}", "I_Animal"),
        ("Animal_{}_PREDICTION", "Animal_PREDICTION"),
    ],
)
@pytest.mark.parametrize("classes", [CLASSES, ("2", "10", "11")])
def test_probabilities_are_matched_by_name_under_each_convention(pattern, predicted, classes):
    labels = {predicted: spelled(LIKELIEST, classes)} if predicted else {}
    features = {"home": ["north", "south", "east"] * 10, "tame": ["yes", "no"] * 15}
    found = read_task({**features, "Animal": spelled(ACTUAL, classes), **labels, **columns(pattern, classes=classes)})
    (model,) = found.models
    assert (found.task, found.actual, found.classes, codes(found)) == ("multiclass", "Animal", classes, [])
    assert model.judged.actual.tolist() == ACTUAL.tolist()
    assert model.judged.predicted.tolist() == LIKELIEST.tolist()
    assert model.judged.chances.tolist() == CHANCES.tolist()
    assert model.judged.confidence.tolist() == CHANCES.max(axis=1).tolist()
    assert role_columns(found.table) == set(found.table.columns) - {*features, "Animal"}


@pytest.mark.parametrize("classes", [("A", "A+", "A-"), ("bad", "good", "very good"), ("-1", "0", "1")])
def test_classes_with_nearly_the_same_name_are_kept_apart(classes):
    found = read_task({"actual": spelled(ACTUAL, classes), **columns("p_{}", classes=classes)})
    assert found.classes == classes
    assert found.models[0].judged.chances.tolist() == CHANCES.tolist()


def test_a_vector_is_used_only_for_classes_numbered_from_0():
    vectors = [str(row) for row in CHANCES.tolist()]
    found = read_task({"label": ACTUAL, "probability": vectors, "prediction": LIKELIEST * 1.0})
    assert found.models[0].judged.chances.tolist() == CHANCES.tolist()
    assert "not named after" in refusal(read_task, {"label": spelled(ACTUAL), "probability": vectors}).cause


@pytest.mark.parametrize("classes", [CLASSES, ("1", "2", "3")])
def test_probabilities_numbered_by_position_need_labels_that_follow_from_them(classes):
    source = {"actual": spelled(ACTUAL, classes), **columns("proba_{}", classes="012")}
    assert "not named after" in refusal(read_task, source).cause
    found = read_task({**source, "predicted": spelled(LIKELIEST, classes)})
    assert (found.models[0].judged.chances.tolist(), codes(found)) == (CHANCES.tolist(), [])
    found = read_task({**source, "predicted": spelled(LIKELIEST[::-1], classes)})
    assert found.models[0].judged.chances is None
    assert codes(found) == ["probabilities_not_used"]


def test_a_tie_goes_to_the_first_class_and_percentages_are_shares():
    found = read_task("actual,c,b,a\na,40,40,20\nb,10,45,45\nc,70,20,10\n")
    assert found.models[0].judged.predicted.tolist() == [1, 0, 2]
    assert found.models[0].judged.confidence.tolist() == [0.4, 0.45, 0.7]


@pytest.mark.parametrize("names", [("prediction_label", "prediction_score"), ("Label", "Score")])
def test_a_lone_confidence_goes_with_its_labels(names):
    source = {"kind": spelled(ACTUAL), names[0]: spelled(ACTUAL[::-1]), names[1]: CHANCES.max(axis=1)}
    judged = read_task(source).models[0].judged
    assert (judged.chances, judged.confidence.tolist()) == (None, CHANCES.max(axis=1).tolist())
    (model,) = read_task(source, positive="dog").models
    assert model.labels_only
    assert model.judged.scores.tolist() == (ACTUAL[::-1] == 1).tolist()


def test_scores_that_do_not_add_up_only_pick_the_class():
    found = read_task({"actual": spelled(ACTUAL), **columns("prob_{}", CHANCES / 2)})
    assert codes(found) == ["not_probabilities"]
    assert found.models[0].judged.chances is None
    assert found.models[0].judged.predicted.tolist() == LIKELIEST.tolist()


def test_a_class_without_a_column_is_named():
    source = {"actual": spelled(ACTUAL), "prob_cat": CHANCES[:, 0], "prob_dog": CHANCES[:, 1]}
    assert '"sea lion"' in refusal(read_task, source).cause
    assert '"sea lion"' in refusal(read_task, source, positive="sea lion").cause
    assert codes(read_task({**source, "predicted": spelled(LIKELIEST)})) == ["class_without_probability"]


def test_a_predicted_class_that_never_happens_is_a_class():
    found = read_task({"actual": spelled(ACTUAL % 2), "predicted": spelled(LIKELIEST)})
    assert (found.classes, "class_never_actual" in codes(found)) == (CLASSES, True)
    found = read_task({"actual": spelled(ACTUAL), **columns("p_{}", CHANCES * 0.6), "p_Yak": [0.4] * 30})
    assert found.classes == (*CLASSES, "Yak")


def test_a_rare_class_that_the_model_knows_is_not_a_slip():
    actual = [2, *ACTUAL[1:] % 2]
    source = {"actual": spelled(actual), **columns("p_{}")}
    assert len(read_task(source).models[0].judged.actual) == 30
    assert len(read_task(source, positive="cat").models[0].judged.is_case) == 30


def test_several_models_keep_their_own_columns_when_one_class_is_the_focus():
    source = {"actual": spelled(ACTUAL), **columns("forest prob {}"), **columns("svm prob {}", RIVAL)}
    source |= {"svm pred": spelled(ACTUAL), "rules pred": spelled(LIKELIEST)}
    found = read_task(source)
    assert [model.name for model in found.models] == ["forest prob", "svm pred", "rules pred"]
    assert found.models[1].judged.chances.tolist() == RIVAL.tolist()
    assert found.models[1].judged.predicted.tolist() == ACTUAL.tolist()
    for roles in ({}, {"score": found.roles.score, "task": "binary"}):
        focus = read_task(source, positive="DOG", **roles)
        assert [model.labels_only for model in focus.models] == [False, False, True]
        wanted = [CHANCES[:, 1], RIVAL[:, 1], LIKELIEST == 1]
        assert [model.judged.scores.tolist() for model in focus.models] == [each.tolist() for each in wanted]
    chosen = read_task(source, score=("rules pred", "svm pred"))
    assert [model.name for model in chosen.models] == ["rules pred", "svm pred"]


def test_unusable_rows_are_left_out_with_their_lines():
    found = read_task("actual,predicted\na,a\n,b\nb,\nunknown,c\nC,b\nb, B\nc,c\nc,n/a\n")
    assert found.classes == ("a", "b", "c")
    assert left_out_rows(found, found.models[0])["line"].tolist() == [3, 4, 5, 9]


def test_labels_that_do_not_match_and_too_many_classes_are_refused():
    assert "do not match" in refusal(read_task, {"actual": spelled(ACTUAL), "predicted": spelled(ACTUAL, "xyz")}).cause
    for count in (101, 300):
        many = [f"kind {number}" for number in range(count)] * 2
        assert "limit is 100" in refusal(read_task, {"actual": many, "predicted": many}).cause


@pytest.mark.parametrize(("label", "code"), [("dog.", "similar_labels"), ("NA", "placeholder_class")])
def test_a_label_that_may_not_be_a_class_is_pointed_out(label, code):
    assert codes(read_task({"actual": [label, *spelled(ACTUAL[1:])], "predicted": spelled(LIKELIEST)})) == [code]
