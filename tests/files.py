"""Seeded prediction files with known properties."""

from dataclasses import replace

import numpy as np
import pandas as pd

from evaluation.engines import predictions_in
from evaluation.memo import Memo
from evaluation.render.html.live import Panel
from evaluation.roles import Roles
from evaluation.tables import read_table
from evaluation.tasks.base.view import Screen
from evaluation.tasks.binary.analysis import Analysis, Settings
from evaluation.tasks.binary.task import Binary
from evaluation.text.vocabulary import Vocabulary


def predictions(rows=600, rate=0.2, strength=1.5, seed=0):
    """Scores are the true chances of a case, so they are calibrated whenever `strength` is not negative."""
    rng = np.random.default_rng(seed)
    actual = rng.random(rows) < rate
    signal = rng.normal(actual * strength)
    slope = abs(strength) or 1
    log_odds = np.log(rate / (1 - rate)) + slope * signal - slope**2 / 2
    return pd.DataFrame({"actual": actual.astype(int), "score": 1 / (1 + np.exp(-log_odds))})


def _rich():
    frame, rng = predictions(1500), np.random.default_rng(1)
    return frame.assign(
        id=[f"C{row:04d}" for row in frame.index],
        score_rival=(frame.score + rng.normal(0, 0.2, len(frame))).clip(0.001, 0.999),
        region=rng.choice(["north", "south", "east"], len(frame)),
        spend=rng.integers(10, 500, len(frame)),
        called_today=rng.choice(["yes", "no"], len(frame), p=[0.3, 0.7]),
        joined=pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(0, 300, len(frame)), "D"),
    )


FILES = {
    "good": predictions(),
    "useless": predictions(strength=0),
    "reversed": predictions(strength=-1.5),
    "perfect": predictions(strength=0).assign(score=lambda frame: (frame.score + frame.actual) / 2),
    "tiny": pd.DataFrame({"actual": [1, 0, 0], "score": [0.9, 0.4, 0.1]}),
    "one row": pd.DataFrame({"actual": [1], "score": [0.9]}),
    "rare": predictions(20_000, rate=0.002, strength=2.5),
    "no cases": predictions(50).assign(actual=0),
    "all cases": predictions(50).assign(actual=1),
    "constant": predictions(50).assign(score=0.3),
    "tied": predictions().round({"score": 1}),
    "margins": predictions().assign(score=lambda frame: np.log(frame.score) * 40),
    "labels only": predictions().assign(predicted=lambda frame: (frame.score > 0.3) * 1).drop(columns="score"),
    "weighted": predictions().assign(sample_weight=np.random.default_rng(2).uniform(0.1, 3, 600)),
    "rich": _rich(),
}


def csv(frame):
    return frame.to_csv(index=False).encode()


def scene(frame, words=None, roles=None, **settings):
    read = predictions_in(read_table(frame), roles or Roles())
    analysis = Analysis(read, Settings(**settings))
    card, view = analysis.card(), Binary.open(read, {"segment": ""}, Memo())
    changed = {"analysis": analysis, "memo": analysis.memo, "words": words or Vocabulary()}
    return replace(view, **changed).with_card(card, analysis.position(card))


def page_of(view, key, analyst=False):
    """A page as one live panel, with no dashboard around it."""
    view = replace(view, screen=Screen(is_analyst=analyst))
    panel = Panel.live(view)
    for section in next(page for page in view.PAGES if page.key == key).sections:
        if section.applies(view) and (analyst or not section.appendix):
            panel.add(section.heading(panel.view, "Question"), *section.contents(panel.view))
    return panel
