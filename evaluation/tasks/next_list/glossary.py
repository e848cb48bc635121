"""The terms that the next list uses."""

from ...document.measures import Glossary, Idea
from ...text.numbers import fixed
from . import wording

SECTIONS: Glossary = {
    "The next list": (
        Idea(
            name="Approved rule",
            also="cut-off, threshold",
            meaning="The score, or the length, at which the list ends. It is saved with the settings, and stays put.",
            example="A pass mark that is set before the exam.",
            formula="on the list when score ≥ cut-off, or among the top so many; equal scores are never split",
            misleads="A fixed score makes a longer list when the scores rise. A fixed length hides that they have.",
            meeting="Yes",
            in_file=wording.the_rule,
        ),
        Idea(
            name="Cases to expect",
            meaning="How many {cases} the list holds if each score still means what it did in the approved file.",
            example="If 3 in 10 such letters were answered last year, expect 30 answers to the next 100.",
            formula="the sum, over bands of scores, of rows listed × the band's approved rate",
            misleads="The range covers luck, and not a model that has stopped working.",
            meeting="With care",
            in_file=lambda view: wording.cases(view) or wording.instruction(view),
        ),
        Idea(
            name="Moved scores",
            also="population stability index, PSI, drift",
            meaning="The new {rows} fall into the bands of scores in other shares than the approved ones did.",
            example="A shop whose usual spread of shoe sizes suddenly shifts.",
            formula="PSI = Σ (share now − share then) × ln(share now ÷ share then)",
            misleads="Scores can move while the model works, and stay put while it fails.",
            meeting="With care",
            in_file=lambda view: (
                wording.have_they_moved(view) + (f" PSI is {fixed(view.drift.psi)}." if view.drift else "")
            ),
        ),
        Idea(
            name="Holding back",
            also="control group, holdout",
            meaning="Leaving a random part of the list alone, to see what would have happened anyway.",
            example="Feeding half the tomato plants, chosen by a coin, to see whether the feed works.",
            formula="the share of the list whose ids come first in a seeded draw",
            misleads="It shows nothing if somebody acts on those rows after all, or draws until they like the draw.",
            meeting="Yes",
            in_file=lambda view: wording.holding_back(view) or "None is held back.",
        ),
    )
}
