"""`evaluate(y_true, y_score)` and a dictionary of columns, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from sklearn import metrics

from evaluation import InputError, evaluate

RNG = np.random.default_rng(3)
ROWS = 240
P = expit(RNG.normal(-1, 1.5, ROWS))
Y = (RNG.random(ROWS) < P).astype(int)
PROBA, AUC = np.column_stack([1 - P, P]), metrics.roc_auc_score(Y, P)
CHANCES = softmax(RNG.normal(0, 1.5, (ROWS, 3)), axis=1)
CODES = (CHANCES.cumsum(axis=1) < RNG.random((ROWS, 1))).sum(axis=1)
AMOUNTS = RNG.normal(50, 10, ROWS)
ORDER = RNG.permutation(ROWS)
LABELS = ORDER * 3 + 1000  # as a train_test_split leaves them
CHURN = np.where(Y, "churn", "stay")  # the class of interest sorts first


@pytest.mark.parametrize(
    ("y_true", "y_score"),
    [
        (Y.tolist(), P.tolist()),
        (tuple(Y == 1), iter(P)),
        (Y[:, None].astype(float), P[:, None].astype(np.float32)),
        (Y, PROBA),
        (Y * 2 - 1, np.log(P / (1 - P))),
        (Y, PROBA.tolist()),
        (np.where(Y, "yes", "no"), P),
        (CHURN, PROBA[:, ::-1]),
        (pd.Categorical(CHURN, ["stay", "churn"]), PROBA[:, ::-1]),
        (CHURN, pd.DataFrame(PROBA[:, ::-1], columns=[0, 1])),
        (CHURN, pd.DataFrame(PROBA, columns=["stay", "churn"])),
        (pd.Series(Y, LABELS, "Int64", "churned"), pd.Series(P)),
        (pd.Series(Y, LABELS, name="churned"), pd.Series(P, LABELS, name="churned").sort_index()),
        (pd.Series(Y, LABELS), pd.DataFrame(PROBA, LABELS).sort_index()),
        (pd.Series(Y, ORDER), P),
        (pd.Series(Y, ORDER % 7), pd.Series(P, ORDER % 7)),
    ],
)
def test_every_form_of_a_yes_or_no_gives_the_same_figures(y_true, y_score):
    report = evaluate(y_true, y_score)
    assert (report.task, report.metrics["auc"]) == ("binary", pytest.approx(AUC))
    assert report.confusion["tp"] + report.confusion["fn"] == Y.sum()


def test_it_is_the_report_on_the_same_table():
    columns = {"outcome": Y, "score": P}
    expected = evaluate(data=pd.DataFrame(columns)).to_dict()
    assert evaluate(y_true=Y, y_score=P).to_dict() == evaluate(columns).to_dict() == expected


def test_the_chosen_class_takes_its_own_column():
    report = evaluate(Y, PROBA, positive=0)
    assert report.metrics["average_precision"] == pytest.approx(metrics.average_precision_score(1 - Y, 1 - P))
    report = evaluate(CODES, CHANCES, positive="2")
    assert report.metrics["auc"] == pytest.approx(metrics.roc_auc_score(CODES == 2, CHANCES[:, 2]))
    assert evaluate(CHURN, P, positive="churn").metrics["auc"] == pytest.approx(AUC)


@pytest.mark.parametrize("names", [[0, 1, 2], [2, 10, 11], ["A", "A+", "A-"], ["cat", "dog", "hot dog"]])
def test_a_matrix_follows_the_sorted_classes_unless_they_are_given(names):
    y_true, loss = np.array(names)[CODES], pytest.approx(metrics.log_loss(CODES, CHANCES))
    assert evaluate(y_true, CHANCES).metrics["log_loss"] == loss
    assert evaluate(y_true, CHANCES[:, ::-1], classes=names[::-1]).metrics["log_loss"] == loss
    seen = CODES != 1
    report = evaluate(y_true[seen], CHANCES[seen], classes=names)
    assert report.metrics["accuracy"] == pytest.approx((CHANCES.argmax(axis=1) == CODES)[seen].mean())


def test_labels_and_amounts():
    assert evaluate(Y, P > 0.4).metrics["f1"] == pytest.approx(metrics.f1_score(Y, P > 0.4))
    said = CHANCES.argmax(axis=1)
    assert evaluate(CODES, said).metrics["accuracy"] == pytest.approx(metrics.accuracy_score(CODES, said))
    assert evaluate(AMOUNTS, AMOUNTS + P).metrics["mae"] == pytest.approx(P.mean())
    assert evaluate(AMOUNTS, Y, task="regression").task == "regression"


@pytest.mark.parametrize("names", [("Forest", "Logistic"), ("C=0.1", "C=1"), ("old score", "new score"), (1, 2)])
def test_each_model_of_a_dictionary_keeps_its_name_and_its_figures(names):
    def of_each(y_true, first, second, key):
        models = evaluate(y_true, dict(zip(names, (first, second), strict=True))).models
        assert list(models) == list(map(str, names))
        return [each.metrics[key] for each in models.values()]

    assert of_each(Y, PROBA, P[ORDER], "auc") == pytest.approx([AUC, metrics.roc_auc_score(Y, P[ORDER])])
    losses = [metrics.log_loss(CODES, each) for each in (CHANCES, CHANCES[ORDER])]
    assert of_each(CODES, CHANCES, CHANCES[ORDER], "log_loss") == pytest.approx(losses)
    assert of_each(AMOUNTS, AMOUNTS + P, AMOUNTS - 2 * P, "mae") == pytest.approx([P.mean(), 2 * P.mean()])


def test_other_columns_come_with_the_outcomes_and_nothing_is_changed():
    frame = pd.DataFrame({"churned": Y, "w": P + 1}, pd.Index(LABELS, name="customer_id"))
    report = evaluate(frame, PROBA, actual="churned", weight="w", top=5)
    assert report.metrics["auc"] == pytest.approx(metrics.roc_auc_score(Y, P, sample_weight=P + 1))
    assert int(report.action_list().customer_id.iloc[0]) == LABELS[P.argmax()]
    assert list(frame) == ["churned", "w"]


def test_settings_and_the_next_list_follow(tmp_path):
    report = evaluate(Y, PROBA, threshold=0.5)
    (path := tmp_path / "settings.json").write_bytes(report.settings())
    assert evaluate(Y[:200], P[:200], settings=path).threshold == 0.5
    assert report.next_list({"score": P[::-1]}).applied["listed"] == (P >= 0.5).sum()


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((Y, P[:-1]), '"y_true" has 240 rows, but "y_score" has 239'),
        ((Y, {"a": P, "b": P[:5]}), '"b" has 5'),
        (({"actual": Y, "score": P[1:]},), '"actual" has 240 rows, but "score" has 239'),
        ((Y, PROBA.T), "Transpose"),
        ((P, Y), "swapped"),
        ((P, CHURN), "swapped"),
        ((PROBA, Y), "swapped"),
        (((P * 500).astype(int), Y == 1), "swapped"),
        (({"a": P, "b": P}, Y), "outcomes come before"),
        ((np.eye(3)[CODES], CHANCES), "one-hot"),
        ((CHURN, 1 - P), "which class"),
        ((Y + 1, P), "which class"),
        ((Y, CHANCES), "classes=model.classes_"),
        ((Y, np.column_stack([P, P])), "add up to 1"),
        ((Y, [[0.5, 0.5], [1.0]] * 120), "equal length"),
        ((pd.Series(Y, ORDER), pd.Series(P)), "sort_index"),
        ((pd.Series(Y), pd.Series(P, ORDER)), "sort_index"),
        ((pd.Series(Y, LABELS), pd.Series(P, LABELS + 1)), "same rows"),
        (({"actual": pd.Series(Y, LABELS), "score": pd.Series(P, LABELS[::-1]), "fold": Y},), "which it follows"),
        (({"actual": Y, "score": PROBA},), "2 columns, not one"),
        (([], []), "empty"),
        ((Y, {}), "at least one"),
        ((Y, "score"), "Give a list"),
        ((Y, set(P)), "Give a list"),
        (("a.csv", "b.csv"), "truth="),
        ((Y,), "outcomes and then predictions"),
    ],
)
def test_a_slip_is_refused_with_its_cause(arguments, says):
    with pytest.raises(InputError, match=says):
        evaluate(*arguments)
