"""Ordinary files of each task, under names that mean nothing and with their columns shuffled.

For a long run, give `python -m tests.roles.nameless` a first and a last seed, and perhaps `hard`.
"""

import sys
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from evaluation.data import read_predictions
from evaluation.errors import InputError
from evaluation.roles import Roles
from tests.small_files import table_of

NAMINGS = ("kolom_{letter}", "V{number}", "{letter}{letter}q", "列{number}", None)  # None for no headings


@dataclass
class Made:
    """`columns` has the outcome as "actual". `wanted` is what the one model should be judged on."""

    task: str
    columns: dict
    wanted: np.ndarray
    answers: dict  # to other questions than that of the outcome


def yes_or_no(rng, rows):
    chance = rng.beta(*rng.choice([(1, 1), (1, 3), (0.5, 0.5), (2, 3)]), rows).round(4).clip(0.0001, 0.9999)
    chance[chance == 0.5] = 0.5001
    no, yes = rng.choice([("0", "1"), ("no", "yes"), ("False", "True"), ("stay", "leave")])
    spell = lambda said: np.where(said, yes, no)  # noqa: E731
    said = chance > 0.5
    layouts = [
        {"score": chance},
        {"score": chance, "predicted": spell(said)},
        {"score": chance, "rest": (1 - chance).round(4), "predicted": spell(said)},
        {"score": np.maximum(chance, 1 - chance).round(4), "predicted": spell(said)},
        {"predicted": spell(said)},
    ]
    layout = layouts[rng.integers(yes == "leave", len(layouts))]  # a lone score cannot say whose probability it is
    columns = {"actual": spell(rng.random(rows) < chance), **layout}
    return Made("binary", columns, chance if "score" in layout else said * 1.0, {"positive": yes})


def several_classes(rng, rows):
    count = rng.integers(3, 6)
    names = np.array([[*"abcde"], [*"01234"], [*"12345"], ["ant", "bee", "cat", "dog", "eel"]][rng.integers(4)])
    chances = rng.dirichlet([0.4] * count, rows).round(5)
    actual = (rng.random((rows, 1)) > chances.cumsum(axis=1)[:, :-1]).sum(axis=1)
    columns = {"actual": names[actual], "predicted": names[chances.argmax(axis=1)]}
    if rng.random() < 0.5:
        columns |= {f"chance {place}": chances[:, place] for place in range(count)}
    return Made("multiclass", columns, chances.argmax(axis=1), {})


def numbers(rng, rows):
    signal, noise = rng.normal(size=rows), rng.normal(0, rng.uniform(0.2, 1.2), rows)
    scale = rng.choice([lambda x: 5000 + 900 * x, lambda x: np.exp(x / 2) * 300, lambda x: 1 / (1 + np.exp(-x))])
    actual, predicted = scale(signal + noise).round(4), scale(signal).round(4)
    return Made("regression", {"actual": actual, "score": predicted}, predicted, {})


def lists(rng, rows):
    signal = rng.normal(size=rows)
    grades = np.digitize(signal + rng.normal(size=rows), [0, 1, 2])
    score = rng.choice([lambda x: 14 + 3 * x, lambda x: 1 / (1 + np.exp(-x))])(signal).round(4)
    queries = [f"q{number // 10}" if rows % 2 else 300 + number // 10 for number in range(rows)]
    columns = {"query": queries, "item": [f"d{n}" for n in rng.permutation(rows)], "actual": grades, "score": score}
    return Made("ranking", columns, score, {})


def features(rng, rows):
    offered = {
        "row": np.arange(rows) + 1,
        "age": rng.integers(18, 90, rows),
        "income": rng.lognormal(10.5, 0.4, rows).round(2),
        "region": rng.choice(["north", "south", "east"], rows),
        "member": rng.choice(["yes", "no"], rows),
        "flag": (rng.random(rows) < 0.3) * 1,
        "rooms": rng.integers(1, 6, rows),
    }
    return {name: values for name, values in offered.items() if rng.random() < 0.3}


def look_alikes(rng, predicted):
    """Features that could pass for predictions, as they move with the outcome or lie between 0 and 1."""
    rows = len(predicted)
    signal = (predicted - predicted.mean()) / predicted.std()
    offered = {
        "share": rng.random(rows).round(3),
        "related flag": (signal + rng.normal(0, 1.5, rows) > 0) * 1,
        "related amount": (50 + 10 * (signal + rng.normal(size=rows))).round(1),
        "related share": (1 / (1 + np.exp(-signal - rng.normal(0, 2, rows)))).round(3),
    }
    return {name: values for name, values in offered.items() if rng.random() < 0.3}


def trial(seed, is_hard=False):
    """Say how one file went: "right", "asked" if one answer put it right, and so on, or what went wrong."""
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(150, 400))
    made = (yes_or_no, several_classes, numbers, lists)[seed % 4](rng, rows)
    columns = made.columns | features(rng, rows) | (look_alikes(rng, made.wanted) if is_hard else {})
    order, naming = rng.permutation(list(columns)), NAMINGS[rng.integers(len(NAMINGS))]
    pattern = naming or "column {number}"
    names = {name: pattern.format(letter=chr(97 + at), number=at + 1) for at, name in enumerate(order)}
    frame = pd.DataFrame({names[name]: columns[name] for name in order})
    table = table_of(frame.to_csv(index=False, header=naming is not None))
    answers = {"actual": names["actual"], "score": names.get("score") or names["predicted"], "task": made.task}
    answers["predicted"] = names.get("predicted")
    roles = {}
    for how in ("right", "asked", "asked twice", "asked thrice"):
        try:
            return made.task, _fault(made, read_predictions(table, Roles(**roles)), names) or how
        except InputError as question:
            if (answer := answers.get(question.setting)) not in question.choices:
                return made.task, f"dead end: {question}"
            roles[question.setting] = (answer,) if question.setting == "score" else answer
    return made.task, "dead end: too many questions"


def _fault(made, found, names):
    if (found.task, found.actual) != (made.task, names["actual"]):
        return f"wrong: {found.task} of {next(name for name in names if names[name] == found.actual)}"
    wanted = made.wanted if found.positive == made.answers.get("positive", "") else 1 - made.wanted
    if [np.allclose(model.judged.predicted, wanted) for model in found.models] != [True]:
        return f"wrong: the models are {[name for name in names if names[name] in found.role_columns]}"
    if (
        "chance 0" in made.columns
        and found.models[0].judged.chances[:, 0].tolist() != made.columns["chance 0"].tolist()
    ):
        return "wrong: the probabilities are of other classes"
    return None


if __name__ == "__main__":
    results = {seed: trial(seed, "hard" in sys.argv) for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1)}
    print(*(f"{seed} {result}" for seed, result in results.items() if ":" in result[1]), sep="\n")
    print(*sorted(Counter((task, how.partition(":")[0]) for task, how in results.values()).items()), sep="\n")
