import numpy as np
import pandas as pd
import pytest

from tests.small_files import codes, read_task, refusal

RUN = "7 Q0 a 1 2.5 bm25\n7\tQ0\tb\t2\t 1.500\tbm25\n8 Q0 a 1 0.5 bm25\n8 Q0 z 2 0.25 bm25\n"
QRELS = "7 0 a -1\n7 0 b 2\n7 0 c 3\n7 0 d 0\n8 0 a 1\n"
LISTS = {"query": [*"bbbaaa"], "doc": [*"xyzxyz"], "relevance": [2, 0, 1, 0, 0, 0]}


def listed(found, model):
    judged = model.judged
    return [(found.queries[q], a, p) for q, a, p in zip(judged.queries, judged.actual, judged.predicted, strict=True)]


def unreturned(found, model):
    return sorted((found.queries[query], grade) for query, grade in zip(*model.unreturned or ((), ()), strict=True))


def test_a_trec_run_is_joined_to_its_judgements():
    found = read_task(RUN, QRELS)
    assert listed(found, found.models[0]) == [("7", 0, 2.5), ("7", 2, 1.5), ("8", 1, 0.5), ("8", 0, 0.25)]
    assert (unreturned(found, found.models[0]), codes(found)) == ([("7", 3)], [])
    assert refusal(read_task, RUN).setting == "truth"


def test_run_tags_are_models_and_lone_queries_are_reported():
    found = read_task(RUN + "7 Q0 c 1 9 dense\n9 Q0 c 1 9 dense\n", QRELS + "10 0 a 1\n")
    assert [model.name for model in found.models] == ["bm25", "dense"]
    assert unreturned(found, found.models[1]) == [("7", 2)]
    said = [(finding.code, finding.message) for finding in found.findings]
    for code, query in (("queries_not_run", '"10"'), ("queries_not_run", '"8"'), ("queries_not_judged", '"9"')):
        assert any(code == seen and query in message for seen, message in said)


def test_a_join_agrees_with_pandas():
    random = np.random.default_rng(4)
    pairs = pd.DataFrame([(f"q{q}", f"d{d}") for q in range(20) for d in range(30)], columns=["query_id", "doc_id"])
    run = pairs.sample(300, random_state=1).assign(score=random.random(300).round(4))
    truth = pairs.sample(300, random_state=2).assign(label=random.integers(0, 2, 300))
    found = read_task(run, truth.rename(columns={"query_id": "qid", "doc_id": "docno"}))
    assert found.models[0].judged.actual.tolist() == run.merge(truth, how="left")["label"].fillna(0).tolist()
    missed = truth.merge(run, how="left").query("score.isna() and label > 0")
    assert unreturned(found, found.models[0]) == sorted(zip(missed["query_id"], missed["label"], strict=True))


def test_a_rank_is_read_lowest_first():
    found = read_task({**LISTS, "position": [1, 2, 3] * 2})
    assert (found.roles.rank, found.queries) == ("position", ("a", "b"))
    assert found.models[0].judged.predicted.tolist() == [-1, -2, -3] * 2
    both = read_task({**LISTS, "old rank": [1, 2, 3] * 2, "new rank": [3, 2, 1] * 2})
    assert [model.judged.predicted[0] for model in both.models] == [-1, -3]
    assert read_task({**LISTS, "place": [1, 2, 3] * 2}, rank="place").models[0].judged.predicted[0] == -1


def test_a_blank_score_is_an_item_not_returned():
    found = read_task({**LISTS, "score": [None, None, 0.5, 0.3, 0.2, 0.1], "bm25": [6.5, 5, 4, 3, 2, 1]})
    assert [unreturned(found, model) for model in found.models] == [[("b", 2)], []]
    assert codes(found) == ["items_not_returned"]


@pytest.mark.parametrize("answers", [("no", "yes"), (0, 1), (False, True), ("not relevant", "relevant")])
def test_relevance_may_be_a_yes_or_a_no(answers):
    found = read_task({"query": [*"aabb"], "relevant": [*answers] * 2, "score": [0.1, 0.2, 0.3, 0.4]})
    assert (found.task, found.models[0].judged.actual.tolist()) == ("ranking", [0, 1, 0, 1])


def test_clicks_stay_a_yes_or_a_no_until_the_task_is_chosen():
    source = {"query": [*"aabb"], "clicked": [0, 1, 1, 0], "score": [0.1, 0.2, 0.3, 0.4]}
    assert codes(read_task(source)) == ["may_be_ranking"]
    assert read_task(source, task="ranking").actual == "clicked"


def test_predicted_ratings_and_classified_queries_are_not_rankings():
    ratings = {"user_id": [*"aaabbb"], "item_id": [*"xyzxyz"], "rating": [1, 2, 3, 4, 5, 3]}
    assert read_task({**ratings, "predicted_rating": [1.5, 2, 3, 4, 4.5, 3]}).task == "regression"
    assert read_task({"query": [*"aaabbb"], "label": [*"xyzxyz"], "predicted": [*"xyzzyx"]}).task == "multiclass"


def test_an_item_twice_in_a_query_is_refused():
    cause = refusal(read_task, {**LISTS, "doc": [*"xyxxyz"], "score": range(6)}).cause
    assert '"x" comes more than once for the query "b"' in cause
    assert "lines 2 and 4" in cause
    assert "in the judgements" in refusal(read_task, RUN, QRELS + "8 0 a 0\n").cause
    assert "in both files" in refusal(read_task, RUN, "1 0 a 1\n1 0 b 1\n").cause


def test_each_question_is_answered_by_its_choices():
    source = {"basket": [*"aaabbb"], "worth": [2, 0, 1, 0, 3, 0], "strength": [0.6, 0.5, 0.4, 0.3, 0.2, 0.1]}
    error = refusal(read_task, source, task="ranking")
    assert (error.setting, "basket" in error.choices) == ("query", True)
    error = refusal(read_task, source, query="basket")
    assert (error.setting, error.choices) == ("score", ("strength",))
    found = read_task(source, query="basket", score=("strength",))
    assert (found.models[0].judged.actual.tolist(), codes(found)) == (source["worth"], ["guessed_role"])


def test_relevance_without_a_query_asks_for_one():
    error = refusal(read_task, {"basket": [*"aabbcc"], "relevance": [2, 0, 1, 0, 3, 0], "score": range(6)})
    assert (error.setting, error.choices[0]) == ("query", "basket")
