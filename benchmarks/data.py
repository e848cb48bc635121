"""Time and memory of resampling and profiling, beside imbalanced-learn and ydata-profiling.

    python -m benchmarks.data [--peer-python ENV/bin/python] [--runs 5]

ydata-profiling needs an older pandas, so it runs under the interpreter given. Each job has its own process, whose
peak memory includes the imports and the data. A time is the best of the runs, from a DataFrame in memory.
"""

import argparse
import importlib
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

Job = Callable[[], object]
METHODS = ("random-under", "nearmiss-1", "nearmiss-2", "nearmiss-3", "random-over", "smote")


def rare_rows(rows: int = 100_000, features: int = 10) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    actual = rng.permutation(rows) < rows * 0.05
    values = rng.normal(size=(rows, features)) + actual[:, None] * 0.5
    return pd.DataFrame(values, columns=[f"x{place}" for place in range(features)]).assign(actual=actual * 1)


def customers(rows: int = 1_000_000) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "age": rng.integers(18, 90, rows),
            "balance": rng.lognormal(6, 1.5, rows).round(2),
            "income": np.where(rng.random(rows) < 0.05, np.nan, rng.normal(40_000, 9_000, rows).round()),
            "calls": rng.poisson(2, rows),
            "region": rng.choice(["north", "south", "east", "west", "unknown"], rows),
            "job": rng.choice([f"job {number}" for number in range(12)], rows),
            "score": rng.random(rows),
            "actual": (rng.random(rows) < 0.1) * 1,
        }
    )


def our_resampling(name: str) -> Job:
    from evaluation.features.dataset.dataset import Dataset
    from evaluation.features.resampling.lab import Setup, open_lab
    from evaluation.stats.resampling import methods
    from evaluation.tables import read_table

    frame, recipe = rare_rows(), methods.Recipe(methods.METHODS[METHODS.index(name)])
    return lambda: methods.resample(open_lab(Dataset(read_table(frame)), Setup(holdout=0)).training, recipe).values


def our_profile() -> Job:
    from evaluation.features.dataset.dataset import Dataset
    from evaluation.features.profiling.profile import profile_of
    from evaluation.render.plain_data import profile_data
    from evaluation.tables import read_table

    frame = customers()

    def job() -> object:
        profile = profile_of(Dataset(read_table(frame)))
        numbers = [column for column in profile.columns.values() if column.variable.kind == "number"]
        return profile_data(profile), [column.bins.count(column.tally) for column in numbers]

    return job


def their_near_miss(algorithm: str) -> Job:
    from imblearn.under_sampling import NearMiss
    from sklearn.neighbors import NearestNeighbors

    frame = rare_rows()
    actual, values = frame.pop("actual").to_numpy(), ((frame - frame.mean()) / frame.std(ddof=0)).to_numpy()
    return lambda: NearMiss(n_neighbors=NearestNeighbors(n_neighbors=3, algorithm=algorithm)).fit_resample(
        values, actual
    )


def their_profile() -> Job:
    os.environ.update(YDATA_PROFILING_NO_ANALYTICS="1", TQDM_DISABLE="1")
    report, frame = importlib.import_module("ydata_profiling").ProfileReport, customers()
    return lambda: report(frame, minimal=True, progress_bar=False).get_description()


def run_here(name: str, runs: int) -> None:
    others: dict[str, Callable[[], Job]] = {
        "profile": our_profile,
        "ydata-profiling": their_profile,
        "imbalanced-learn": lambda: their_near_miss("auto"),
        "imbalanced-learn, brute force": lambda: their_near_miss("brute"),
    }
    job, times = others[name]() if name in others else our_resampling(name), []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps([min(times), peak]))


def measure(name: str, runs: int, python: str = sys.executable) -> tuple[float, float]:
    command = [python, "-m", "benchmarks.data", "--job", name, "--runs", str(runs)]
    output = subprocess.run(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True, check=True)
    seconds, peak = json.loads(output.stdout.splitlines()[-1])
    print(f"{name:32}{seconds:7.2f} s{peak:7.0f} MiB", flush=True)
    return seconds, peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer-python", help="an interpreter that has ydata-profiling")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--job", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        run_here(options.job, options.runs)
        return 0
    ours = {name: measure(name, options.runs) for name in METHODS}
    peak = max(peak for _, peak in ours.values())
    near_miss = measure("imbalanced-learn", options.runs)[0] / ours["nearmiss-1"][0]
    measure("imbalanced-learn, brute force", options.runs)
    targets = {
        f"Every method under 1,024 MiB: {peak:.0f}": peak < 1024,
        f"NearMiss 1 at least 3 times as fast: {near_miss:.1f}": near_miss >= 3,
    }
    seconds = measure("profile", options.runs)[0]
    if options.peer_python:
        profile = measure("ydata-profiling", options.runs, options.peer_python)[0] / seconds
        targets[f"Profile at least 4 times as fast: {profile:.1f}"] = profile >= 4
    for target, met in targets.items():
        print("met   " if met else "MISSED", target)
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
