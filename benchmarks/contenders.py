"""The jobs that benchmarks.speed times, each from a file to its result.

    python -m benchmarks.contenders JOB FILE [WARM_UP_FILE]

Each job imports its own libraries, because the peers run in environments that have nothing else. A first run on
the small warm-up file keeps every import, even a late one, out of the time that is printed.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any


def plainscore_json(path: Path) -> object:
    from evaluation import evaluate

    return json.dumps(evaluate(path).to_dict())


def plainscore_html(path: Path) -> object:
    from evaluation import evaluate

    return evaluate(path).export(".html")


def plainscore_undated(path: Path) -> object:
    from evaluation import evaluate

    return json.dumps(evaluate(path, date="").to_dict())


def _counts_table(is_case: Any, scores: Any) -> object:
    import numpy as np

    ordered = np.sort(scores)
    starts = np.flatnonzero(np.concatenate(([True], ordered[1:] != ordered[:-1])))
    distinct = ordered[starts]
    cases = np.bincount(np.searchsorted(distinct, np.sort(scores[is_case])), minlength=len(distinct))[::-1].cumsum()
    return distinct[::-1], cases, len(scores) - starts[::-1] - cases


def floor(path: Path) -> object:
    """Told the two columns and their types, it reads them on every core, checks nothing and measures nothing."""
    from pyarrow import csv

    types = {"actual": "bool", "score": "float64"}
    table = csv.read_csv(path, convert_options=csv.ConvertOptions(include_columns=list(types), column_types=types))
    return _counts_table(table["actual"].to_numpy(), table["score"].to_numpy())


def _two_columns(path: Path) -> Any:
    import pandas as pd

    return pd.read_csv(path, usecols=["actual", "score"])


def pandas_floor(path: Path) -> object:
    frame = _two_columns(path)
    return _counts_table(frame["actual"].to_numpy() == 1, frame["score"].to_numpy())


def scikit_learn(path: Path) -> object:
    """What an analyst would write: AUC, average precision, log loss, two curves, one matrix and deciles."""
    import pandas as pd
    from sklearn import metrics

    frame = _two_columns(path)
    actual, score = frame["actual"], frame["score"]
    measures = (metrics.roc_auc_score, metrics.average_precision_score, metrics.log_loss)
    curves = (metrics.roc_curve, metrics.precision_recall_curve)
    results = [function(actual, score) for function in (*measures, *curves)]
    deciles = actual.groupby(pd.qcut(score, 10, labels=False, duplicates="drop")).agg(["size", "sum"])
    return results, metrics.confusion_matrix(actual, score >= 0.5), deciles


def skore(path: Path) -> object:
    """Its HTML report, and the data of the two curves and the matrix, which that lacks. They are not drawn."""
    import numpy as np

    base = import_module("sklearn.base")

    class GivenScores(base.ClassifierMixin, base.BaseEstimator):  # type: ignore[name-defined,misc]
        """skore needs a model, so this one hands back the scores in the file."""

        def fit(self, *_: object) -> "GivenScores":
            self.classes_ = np.array([0, 1])
            return self

        def predict_proba(self, X: Any) -> Any:  # noqa: N803
            return np.column_stack((1 - X["score"], X["score"]))

        def predict(self, X: Any) -> Any:  # noqa: N803
            return (X["score"].to_numpy() >= 0.5) * 1

    frame = _two_columns(path)
    report = import_module("skore").EstimatorReport(
        GivenScores().fit(), X_test=frame[["score"]], y_test=frame["actual"]
    )
    metrics = report.metrics
    return report._repr_html_(), metrics.roc(), metrics.precision_recall(), metrics.confusion_matrix()


def evidently(path: Path) -> object:
    """Its classification preset, as HTML."""
    library, presets = import_module("evidently"), import_module("evidently.presets")
    task = library.BinaryClassification(target="actual", prediction_probas="score")
    data = library.Dataset.from_pandas(_two_columns(path), library.DataDefinition(classification=[task]))
    return library.Report([presets.ClassificationPreset()]).run(data).get_html_str(as_iframe=False)


def nannyml(path: Path) -> object:
    """Its measures and the drift of the scores by month, against the first quarter of the rows. Nothing is drawn."""
    import pandas as pd

    library = import_module("nannyml")
    frame = pd.read_csv(path, usecols=["actual", "score", "scored_on"], parse_dates=["scored_on"])
    frame = frame.assign(listed=(frame["score"] >= 0.2) * 1).sort_values("scored_on", ignore_index=True)
    is_early = frame["scored_on"] < "2025-07-01"
    by_month = {"timestamp_column_name": "scored_on", "chunk_period": "M"}
    columns = {"y_true": "actual", "y_pred": "listed", "y_pred_proba": "score", "problem_type": "classification_binary"}
    calculators = (
        library.PerformanceCalculator(metrics=["roc_auc", "precision", "recall"], **columns, **by_month),
        library.UnivariateDriftCalculator(column_names=["score"], continuous_methods=["jensen_shannon"], **by_month),
    )
    return [each.fit(frame[is_early]).calculate(frame[~is_early]).to_df() for each in calculators]


def ndcg_for_each_query(path: Path) -> float:
    """Told that each query's 20 rows stand together, so it spends nothing on grouping them."""
    import pandas as pd
    from sklearn.metrics import ndcg_score

    frame = pd.read_csv(path, usecols=["relevance", "score"])
    relevance, scores = (frame[name].to_numpy().reshape(-1, 1, 20) for name in ("relevance", "score"))
    return float(sum(ndcg_score(*query, k=10) for query in zip(relevance, scores, strict=True)) / len(scores))


_OTHERS = (
    plainscore_undated,
    nannyml,
    floor,
    pandas_floor,
    scikit_learn,
    skore,
    evidently,
    ndcg_for_each_query,
)
JOBS: dict[str, Callable[[Path], object]] = {job.__name__: job for job in (plainscore_json, plainscore_html, *_OTHERS)}


def main(job: str, file: str, warm_up: str | None = None) -> None:
    if warm_up:
        JOBS[job](Path(warm_up))
    start = time.perf_counter()
    JOBS[job](Path(file))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
