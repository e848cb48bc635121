import numpy as np
import pytest
from imblearn.under_sampling import NearMiss
from scipy import stats
from scipy.spatial.distance import cdist

from evaluation import InputError
from evaluation.features.dataset.naming import Naming
from evaluation.features.resampling import rebalancing, would_it_help
from evaluation.features.resampling.lab import Setup, open_lab
from evaluation.stats.resampling import contest
from evaluation.stats.resampling.methods import METHODS, Recipe, resample
from evaluation.stats.resampling.recheck import recheck
from evaluation.stats.resampling.rows import FeatureRows
from tests.features.helpers import cloud, customers, dataset, training


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("seed", "ratio", "k"), [(0, 1, 3), (1, 2, 3), (2, 1, 1), (3, 4, 7)])
def test_near_miss_matches_imbalanced_learn(version, seed, ratio, k):
    rows = cloud(seed, rows=2500)
    oracle = NearMiss(version=version, n_neighbors=k, sampling_strategy=1 / ratio)
    oracle.fit_resample(stats.zscore(rows.values), rows.is_rare)
    ours = resample(rows, Recipe(f"nearmiss-{version}", ratio, neighbours=k))
    assert ours.kept.tolist() == sorted(oracle.sample_indices_)


@pytest.mark.parametrize("seed", range(3))
def test_near_miss_3_keeps_each_rare_rows_nearest(seed):
    rows = cloud(seed)
    points, common = stats.zscore(rows.values), np.flatnonzero(~rows.is_rare)
    nearest = common[cdist(points[rows.is_rare], points[common]).argsort()[:, :3]]
    assert set(resample(rows, Recipe("nearmiss-3")).kept) == {*nearest.flat, *np.flatnonzero(rows.is_rare)}


def test_smote_rows_lie_between_a_rare_row_and_one_of_its_five_nearest():
    rows = cloud(0, rows=150, rare=20)
    rare, points = rows.values[rows.is_rare], stats.zscore(rows.values)[rows.is_rare]
    starts, ends = rare.repeat(5, axis=0), rare[cdist(points, points).argsort()[:, 1:6].ravel()]
    new = resample(rows, Recipe("smote")).added_values
    detours = cdist(new, starts) + cdist(new, ends) - np.linalg.norm(ends - starts, axis=1)
    assert len(new) == 110
    assert detours.min(axis=1).max() < 1e-8
    assert cdist(new, rare).min() > 0


def test_smote_blends_no_category_fraction_flag_or_placeholder():
    rng = np.random.default_rng(0)
    drawn = [[1, 5, 9], range(6), [10, 20], [-1, 200, 210, 220, np.nan]]
    values = np.column_stack([rng.choice(each, 300) for each in drawn])
    rows = training(values, np.arange(300) < 25, ("category", "number", "number", "number"))
    code, children, flag, days = resample(rows, Recipe("smote")).added_values.T
    assert set(code) == {1, 5, 9}
    assert set(children) <= set(range(6))
    assert set(flag) == {10, 20}
    assert not ((days > -1) & (days < 200)).any()


@pytest.mark.parametrize("method", [method for method in METHODS if method != "nearmiss-3"])
@pytest.mark.parametrize("ratio", [1, 2.5])
def test_the_ratio_is_met_and_the_seed_repeats(method, ratio):
    rows = cloud(0)
    first, again, other = (resample(rows, Recipe(method, ratio, seed)) for seed in (1, 1, 2))
    assert (~first.is_rare).sum() / first.is_rare.sum() == ratio
    assert set(np.flatnonzero(rows.is_rare)) <= set(first.kept)
    assert np.array_equal(first.values, again.values)
    assert np.array_equal(first.values, other.values) == method.startswith("nearmiss")


@pytest.mark.parametrize("method", METHODS)
def test_test_rows_have_no_say_in_the_result(method):
    frame = customers().assign(split=lambda f: np.where(f.index % 3, "train", "test"))
    is_test = frame.split == "test"
    spoiled = frame.assign(age=frame.age.mask(is_test, 5000), spend=frame.spend.mask(is_test))
    labs = [open_lab(dataset(each)) for each in (frame, spoiled)]
    first, second = (resample(lab.training, Recipe(method)) for lab in labs)
    assert np.array_equal(first.values, second.values, equal_nan=True)
    assert not is_test[labs[0].training.positions[first.sources]].any()
    with pytest.raises(TypeError, match="Only training rows"):
        resample(labs[0].test, Recipe(method))


def test_the_holdout_is_stratified_and_roles_are_never_features():
    frame = customers().assign(score=lambda f: f.age / 100, predicted="no", zip_code=lambda f: f.index % 7)
    lab = open_lab(dataset(frame), Setup(holdout=0.4))
    assert [feature.name for feature in lab.features] == ["age", "spend", "region", "joined", "zip_code"]
    assert lab.training.kinds == ("number", "number", "category", "stepped", "category")
    assert lab.test.rare == round(0.4 * (frame.actual == "yes").sum())
    assert sorted([*lab.training.positions, *lab.test.positions]) == list(range(600))


def test_too_many_pairs_are_refused_before_any_is_compared():
    rows = training(np.arange(300_000), np.arange(300_000) % 3 == 0)
    with pytest.raises(InputError, match="20,000,000,000 pairs"):
        resample(rows, Recipe("nearmiss-2"), lambda _: pytest.fail("The work began."))
    assert resample(rows, Recipe("random-under")).common == 100_000


def test_progress_rises_to_the_end():
    seen = []
    resample(cloud(0, rows=5000), Recipe("nearmiss-1"), seen.append)
    assert seen == sorted(seen)
    assert seen[0] < seen[-1] == 1


def test_the_recheck_matches_scipy():
    rows = cloud(0)
    result = resample(rows, Recipe("nearmiss-1"))
    for shift in recheck(result):
        old, new = (each.values[each.is_rare == shift.of_rare, shift.feature] for each in (rows, result))
        assert shift.size == pytest.approx(stats.ks_2samp(old, new, method="asymp").statistic)


def test_a_vanished_group_is_named_and_copying_distorts_nothing():
    frame = customers(2000)[["age", "region", "actual"]].dropna()
    data = dataset(frame[(frame.actual == "no") | (frame.region != "east")][["region", "actual"]])
    lab, naming = open_lab(data), Naming.of(data)

    def said(method):
        found = rebalancing.recheck_findings(lab, recheck(resample(lab.training, Recipe(method))), naming)
        return {finding.code: finding.message for finding in found}

    assert "“region” is “east” goes from 16% to 0%" in said("nearmiss-1")["group_vanished"]
    assert said("random-over") == {}


def test_the_trial_judges_every_way_on_the_same_rows_and_shows_the_inflation():
    rows = cloud(0, rows=3000, features=3, rare=240)
    test = FeatureRows(rows.positions[2000:], rows.values[2000:], rows.is_rare[2000:])
    held = contest.hold_contest(training(rows.values[:2000], rows.is_rare[:2000]), test, Recipe())
    standings = {each.entry.way: each for each in held.standings(100)}
    assert tuple(standings) == contest.WAYS
    for each in standings.values():
        assert (each.entry.counts.total, each.entry.counts.cases.total) == (1000, test.rare)
        assert each.found_range.low <= each.found <= each.found_range.high
        assert each.extra == pytest.approx(each.found - standings["none"].found)
    assert standings["none"].found > 4 * 100 * held.rate
    assert standings["none"].entry.mean_score == pytest.approx(held.rate, abs=0.02)
    assert all(standings[way].entry.mean_score > 2 * held.rate for way in ("weights", "random-under", "random-over"))
    said = would_it_help.verdict(held, list(standings.values()), Naming.of(dataset(customers())))
    assert "moving the cut-off does as well" in said


def test_the_trial_reports_a_real_gain(monkeypatch):
    rows = cloud(0, rows=2000, features=1, rare=200)

    def sees_only_with_weights(points, is_rare, weight, unseen, seed):
        return unseen[:, 0] if weight > 1 else np.random.default_rng(0).random(len(unseen))

    monkeypatch.setattr(contest, "_train_and_score", sees_only_with_weights)
    held = contest.hold_contest(rows, rows, Recipe())
    said = would_it_help.verdict(held, held.standings(200), Naming.of(dataset(customers())))
    assert said.startswith("Class weights helped")
