"""Over random files and options, no two places give different advice."""

import re
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.document.presentation import Presentation
from evaluation.errors import InputError
from evaluation.render.html.live import Panel
from evaluation.tasks.base.pages import question_of
from evaluation.tasks.base.story import Story
from tests.dashboard.driver import text_of
from tests.files import costs, payoff, predictions
from tests.task_files import amounts, classes, rankings

SAYS_USE = re.compile(
    r"Use the model|Yes, as far|With care|how\? Yes|The model beats .*?[,:]|Recommended|recommended list"
)
SAYS_HOLD = re.compile(
    r"Don't (use this model|move today's cut-off) yet|Not yet|Hold off|Not as it stands|not worth collecting"
)
SAYS_REJECT = re.compile(r"Don't use this model(?! yet)|how\? No\b|\bNo: |Turn it down")
SAYS = {"use": SAYS_USE, "hold": SAYS_HOLD, "reject": SAYS_REJECT}


def _binary(rng, strength):
    rows, seed = int(rng.choice([40, 300, 1500])), int(rng.integers(1000))
    at = partial(predictions, rows, float(rng.choice([0.1, 0.5])), seed=seed)
    frame, options = at(strength=strength * 1.5), {}
    if rng.random() < 0.3:
        frame["score_rival"] = frame.actual * rng.choice([0, 2]) + rng.normal(size=rows)
    if rng.random() < 0.4:
        frame["expert"] = frame.actual * rng.choice([0, 1, 3]) + rng.normal(size=rows) > 1
        options["today"] = "expert"
    elif rng.random() < 0.3:
        options["today_threshold"] = float(rng.uniform(0.1, 0.7))
    options |= [{}, costs(10, 200, 0.3), costs(10, 40, 0.3), payoff(9, -1)][rng.integers(4)]
    options |= [{}, {}, {"top": f"{rng.integers(1, 100)}%"}, {"capacity": rows // 8, "top": "20%"}][rng.integers(4)]
    if rng.random() < 0.15:
        frame = frame.drop(columns=frame.filter(like="score").columns).assign(predicted=(frame.score > 0.3) * 1)
        options = {name: value for name, value in options.items() if name not in ("top", "today_threshold")}
    return frame, options


def _classes(rng, strength):
    frame = classes(int(rng.choice([40, 500])), strength=strength * 2, seed=int(rng.integers(1000)))
    options = [{}, {"mistake_cost": 20}, {"mistake_cost": 20, "review_cost": float(rng.choice([1, 5]))}][
        rng.integers(3)
    ]
    if rng.random() < 0.4:
        frame["expert"] = frame.actual.where(rng.random(len(frame)) < rng.choice([0.3, 0.95]), "other")
        options |= {"today": "expert"}
    return frame, options | [{}, {"top": f"{rng.integers(1, 100)}%"}][rng.integers(2)]


def _amounts(rng, strength):
    frame = amounts(int(rng.choice([20, 400])), seed=int(rng.integers(1000)))
    frame["predicted"] = frame.actual.mean() + min(strength, 1) * (frame.predicted - frame.actual.mean())
    options = [{}, {"under_cost": 9, "over_cost": 1}, {"under_cost": 1, "over_cost": 1}][rng.integers(3)]
    if rng.random() < 0.4:
        frame["expert"] = frame.actual + rng.normal(0, rng.choice([100, 900]), len(frame))
        options |= {"today": "expert"}
    return frame, options


def _rankings(rng, strength):
    frame, options = rankings(int(rng.choice([8, 40])), strength=strength, seed=int(rng.integers(1000))), {}
    if rng.random() < 0.4:
        frame["expert"] = rng.normal(rng.choice([0, 3]) * frame.relevance)
        options["today"] = "expert"
    return frame, options | [{}, {"k": 3}][rng.integers(2)]


def _report(seed):
    rng = np.random.default_rng(seed)
    make = (_binary, _binary, _binary, _classes, _amounts, _rankings)[seed % 6]
    frame, options = make(rng, float(rng.choice([-1, 0, 0.2, 1, 1, 1, 6])))
    return evaluate(pd.DataFrame(frame), **options)


def _places(report):
    view = report._view
    for page in filter(lambda each: each.applies(view), view.PAGES):
        panel, sections = Panel(view), [each for each in page.sections if each.applies(view) and not each.appendix]
        for section in sections:
            panel.add(section.heading(view, question_of(page, view) if section is sections[0] else ""))
            panel.add(*section.contents(view))
        yield f"page {page.key}", text_of("".join(panel.pieces))
    stories = {"slide": Story(view, Presentation())}
    with suppress(InputError):  # a report on a handful of rows is refused
        stories["export"] = Story.to_share(view, Presentation())
    for name, story in stories.items():
        for slide in story.in_full.slides:
            yield f"{name} {slide.key}", " ".join([slide.headline, *slide.points])
    yield "text", " ".join(report.summary)


@pytest.mark.parametrize("seed", range(48))
def test_no_two_places_give_different_advice(seed):
    report = _report(seed)
    decision, places = report.to_dict()["decision"], dict(_places(report))
    for name, text in places.items():
        assert {advice for advice, words in SAYS.items() if words.search(text)} <= {decision["advice"]}, (name, text)
    for name in ("page summary", "page trust", "slide recommendation", "text"):
        assert SAYS[decision["advice"]].search(places[name]), (name, places[name])
    if decision["advice"] == "use" and decision["gain"] is not None:
        assert decision["gain"] > 0
    advised = re.compile(r"(?:Use the model: act on|: act on|^Act on) the (?:top )?([\d,]+)")
    assert len({length for text in places.values() for length in advised.findall(text)}) <= 1, places


def test_the_random_files_reach_every_advice_in_every_task():
    reached = {(report.task, report.decision["advice"]) for report in map(_report, range(48))}
    assert {advice for _, advice in reached} == set(SAYS)
    assert {task for task, advice in reached if advice == "use"} == {
        task for task, advice in reached if advice != "use"
    }
