"""Seeded values, options and settings that are odd, extreme or broken.

For a long run: python -m tests.options.fuzzing FIRST_SEED LAST_SEED
"""

import json
import random
from contextlib import suppress

import numpy as np

from evaluation import InputError, evaluate
from evaluation.options import OPTIONS
from evaluation.render.formats import FORMATS
from evaluation.tasks import TASKS
from tests.files import FILES, csv
from tests.options.long_run import run
from tests.tables.saving import damaged
from tests.task_files import TASK_FILES

_FRAMES = [("binary", FILES[name]) for name in ("rich", "rich", "rich", "weighted", "labels only", "margins")] + [
    TASK_FILES[name] for name in ("classes", "class labels", "amounts", "amounts", "rankings", "rankings")
]
_SIZES = (5e-324, 1e-300, 1e-100, 1e-30, 1e-9, 1e9, 1e15, 1e30, 1e100, 1e300, 1.7e308)
_NUMBERS = (0, 1, 2, 0.5, 0.999999999999, 7, 40, 1000, -1, float("nan"), float("inf"), *_SIZES)
_TEXTS = ("", " ", "x", "50%", "1e400%", "=1+1", "<b>&", "a\x00\x0b", "\udcff", "\uffff", "ß" * 300, "{0}", "score")
_JSON_VALUES = (None, True, False, 10**30, -(10**400), [], {}, [None], [[]], [""], {"": {}}, {"text": 1}, {"tp": "x"})
_OF_A_TASK = {name for name, option in OPTIONS.items() if len(option.tasks) < len(TASKS)}


def _frame(rng):
    task, frame = rng.choice(_FRAMES)
    frame = frame.head(rng.choice([1, 2, 5, 60, 240, 240, 240])).copy()
    if rng.random() < 0.3:
        scale = rng.choice([1, 1e-29, 1e14, rng.choice(_SIZES)])
        frame["sample_weight"] = scale * (np.arange(len(frame)) % 3 + rng.choice([0, 1]) / 2) / 3
    for _ in range(rng.choice([0, 1, 1, 2])):
        name = rng.choice(list(frame))
        match rng.randrange(4):
            case 0:
                frame[name] = frame[name].iloc[0]
            case 1 if frame[name].dtype.kind in "fi":
                frame[name] = frame[name] * rng.choice(_SIZES)
            case 2:
                frame[name] = frame[name].astype(object)
                frame.loc[rng.randrange(len(frame)), name] = rng.choice([*_NUMBERS, *_TEXTS[:8]])
            case 3:
                frame = frame.rename(columns={name: f"{name} {rng.choice(_TEXTS[:8])}"})
    return task, frame


def _edited(settings, columns, rng):
    """Still JSON, but with entries missing, added or of the wrong type."""
    saved = json.loads(settings)
    for _ in range(rng.choice([1, 1, 2, 3])):
        inner = rng.choice([saved, saved, *(part for part in saved.values() if isinstance(part, dict))])
        name = rng.choice(rng.choice([list(inner) or [""], list(OPTIONS), [*inner, *_TEXTS[:3]]]))
        value = rng.choice(rng.choice([_JSON_VALUES, _NUMBERS, _TEXTS, columns]))
        inner[name] = json.loads(json.dumps(rng.choice([value, value, value, [value], {rng.choice(columns): value}])))
        if rng.random() < 0.2:
            del inner[name]
    return json.dumps(saved if rng.random() < 0.98 else [saved]).encode()


def _options(task, columns, rng):
    def number():
        return rng.choice(_NUMBERS)

    options = {"task": task} if rng.random() < 0.8 else {}
    options |= {"weight": "sample_weight"} if "sample_weight" in columns else {}
    if task == "binary" and rng.random() < 0.6:
        money = {"action_cost": 5, "case_value": rng.choice([60, "spend"]), "changed_share": 0.5}
        options |= rng.choice([money, money, {"payoff": {"tp": number(), "fp": -number()}}])
    names = [name for name in OPTIONS if name not in _OF_A_TASK]
    own = sorted(name for name in _OF_A_TASK if task in OPTIONS[name].tasks)
    for name in [*rng.choices(own, k=rng.randint(0, 3)), *rng.sample(names, rng.randint(0, 2))]:
        kind, text = str(OPTIONS[name].kind), rng.choice([*_TEXTS, *columns])
        special = {
            "mix_up_costs": {"billing": {rng.choice(["other", text]): number()}},
            "column_names": {rng.choice(columns): text},
            "value_names": {rng.choice(columns): {rng.choice(["north", text]): text}},
            "headlines": {"decision": {"text": text}},
            "lower_is_likelier": rng.choice([True, False, [text]]),
            "payoff": f"tp={number()},fn={rng.choice([number(), text])}",
            "logo": rng.randbytes(9),
            "slides": rng.choice(["all", "appendix", text]),
            "drop": rng.sample(TASKS[task].slide_keys(), rng.randint(1, len(TASKS[task].slide_keys()))),
        }
        is_number = "float" in kind and ("str" not in kind or rng.random() < 0.8)
        whole = rng.choice([0, 1, 3, -1, 10**9, 10**30])
        options[name] = special.get(name, number() if is_number else whole if kind.startswith("int") else text)
    return options


def try_one(seed, folder):
    """Whether the input was accepted. Anything but a report or an InputError is raised."""
    rng = random.Random(seed)
    with np.errstate(over="ignore"):
        task, frame = _frame(rng)
    if seed % 4 == 3:
        frame["patient_id"] = np.arange(len(frame)) // (seed // 4 % 5 + 1) ** 3
    file, settings = folder / "predictions.csv", folder / "settings.json"
    file.write_bytes(damaged(csv(frame), rng) if rng.random() < 0.1 else csv(frame))
    options, report = _options(task, list(frame), rng), None
    while report is None:
        try:
            report = evaluate(file, **options)
        except InputError as error:
            if error.setting not in options:
                return False
            del options[error.setting]
    json.dumps(report.to_dict(), allow_nan=False)
    assert repr(report)
    if rng.random() < 0.3:
        try:
            assert report.at(slides="all").export(rng.choice(list(FORMATS)))
        except InputError as error:
            if "away" not in str(error):  # a file that is too small, or one row's, is refused
                raise
    settings.write_bytes(report.settings())
    assert evaluate(file, settings=settings).to_dict()["models"] == report.to_dict()["models"]
    saved = report.settings()
    for content in (damaged(saved, rng), *(_edited(saved, list(frame), rng) for _ in range(7))):
        settings.write_bytes(content)
        with suppress(InputError):
            json.dumps(evaluate(file, settings=settings).to_dict(), allow_nan=False)
    return True


if __name__ == "__main__":
    run(try_one)
