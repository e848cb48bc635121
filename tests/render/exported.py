"""Reports to export, and ways to read the files back."""

import io
import zipfile
from itertools import cycle
from unittest.mock import patch

import openpyxl
import pptx

from evaluation import evaluate
from evaluation.document.section import Section
from evaluation.tasks import TASKS, presentation_of
from evaluation.tasks.base.story import Story
from tests.files import FILES

COSTS = {"action_cost": 8, "case_value": 120, "changed_share": 0.5, "fixed_cost": 40}
PAYOFF = {"payoff": {"tp": 50, "fp": -6, "fn": -20, "tn": 1}}
_MONEY = dict(zip(FILES, cycle([COSTS, PAYOFF, {}])))
LOOK_ALIKES = ["=1+1", "https://example.com/a", "<r><t>b</t></r>", "$x^{2$", "a\x07b\ufffe", "顧客 ग्राहक"]
TOO_SMALL = ("tiny", "one row", "no cases", "all cases", "tiny classes", "tiny amounts", "one query")


def large_enough(files):
    """The names of those that a report can be made of."""
    return [name for name in files if name not in TOO_SMALL]


def report_on(name):
    """With one kind of money. The appendix is slow, so only the files that strain its curves keep them."""
    curves = [] if name in ("perfect", "constant") else ["roc", "precision-recall", "calibration", "models"]
    return evaluate(FILES[name], slides="all", drop=["method", "profile", "matrix", "rarity", *curves], **_MONEY[name])


def with_look_alikes():
    """Models, groups and words named like formulas, links and markup."""
    frame = FILES["rich"].rename(columns={"score": "=1+1", "score_rival": "https://example.com/a"})
    frame["region"] = [LOOK_ALIKES[row % len(LOOK_ALIKES)] for row in frame.index]
    words = {"rows": "=SUM(A1)", "cases": "<b>$x^{2$", "action": "ca\x01ll", "currency": '";{x}'}
    return evaluate(frame, score=["=1+1", "https://example.com/a"], segment="region", slides="all", **words, **COSTS)


def report_showing(*pictures, frame=FILES["good"], headline="A headline.", points=(), **options):
    """A report from a task whose slides are just these pictures."""

    task = evaluate(frame).task

    class Showing(TASKS[task]):
        SLIDES = tuple(
            Section(f"picture {index}", "A picture", lambda _: headline, lambda _, own=picture: own, lambda _: points)
            for index, picture in enumerate(pictures)
        )

    with patch.dict(TASKS, {task: Showing}):
        return evaluate(frame, **options)


def shared_story(frame, **options):
    """The slides that every export of a report is made from: all of them, unless `slides` is given."""
    report = evaluate(frame, **{"slides": "all"} | options)
    return Story.to_share(report._view, presentation_of(report._view, report._options))


def slides(content):
    return list(pptx.Presentation(io.BytesIO(content)).slides)


def workbook(content, formulas=False):
    return openpyxl.load_workbook(io.BytesIO(content), data_only=not formulas)


def files_in(content):
    """Those inside embedded workbooks too."""
    files = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            files[name] = archive.read(name)
            if name.endswith(".xlsx"):
                files |= {f"{name}/{inner}": part for inner, part in files_in(files[name]).items()}
    return files


def number(text):
    return float(text.replace(",", "").replace("−", "-").strip("€%"))
