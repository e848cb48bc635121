"""The figures that an edited headline can quote about rankings."""

from ...document.headlines import Placeholder, Placeholders
from ...text.numbers import count, estimate, percent
from .view import Rankings
from .wording import share_at

PLACEHOLDERS: Placeholders[Rankings] = Placeholders(
    {
        "depth": Placeholder("How many places are looked at", lambda at: count(at.k)),
        "relevant": Placeholder("Relevant items there, on average", lambda at: estimate(at.depth.relevant[0].value)),
        "relevant at random": Placeholder(
            "The same in a random order", lambda at: estimate(at.depth.relevant[1].value)
        ),
        "quality": Placeholder("How near those places are to the ideal", lambda at: percent(at.depth.ndcg[0].value)),
        "quality at random": Placeholder("The same in a random order", lambda at: percent(at.depth.ndcg[1].value)),
        "first relevant": Placeholder("How often the first is relevant", lambda at: percent(share_at(at, 1))),
        "first relevant at random": Placeholder("The same in a random order", lambda at: percent(share_at(at, 1, 1))),
    },
    quoted={
        "recommendation": [("first relevant",), ("depth", "quality"), ("quality",)],
        "depth": [
            ("depth", "relevant", "relevant at random"),
            ("relevant", "relevant at random"),
            ("depth", "quality", "quality at random"),
            ("quality", "quality at random"),
        ],
        "places": [("first relevant", "first relevant at random")],
    },
)
