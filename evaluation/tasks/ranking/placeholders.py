"""The figures that an edited headline can quote about rankings."""

from ...document.headlines import Placeholder, Placeholders
from ...text.numbers import count, estimate, percent
from .view import RankingView
from .wording import share_at

PLACEHOLDERS: Placeholders[RankingView] = Placeholders(
    {
        "depth": Placeholder("How many places are looked at", lambda view: count(view.k)),
        "relevant": Placeholder(
            "Relevant items there, on average", lambda view: estimate(view.depth.relevant[0].value)
        ),
        "relevant at random": Placeholder(
            "The same without the model", lambda view: estimate(view.set_against(view.k).relevant[1].value)
        ),
        "quality": Placeholder(
            "How near those places are to the ideal", lambda view: percent(view.depth.ndcg[0].value)
        ),
        "quality at random": Placeholder(
            "The same without the model", lambda view: percent(view.set_against(view.k).ndcg[1].value)
        ),
        "first relevant": Placeholder("How often the first is relevant", lambda view: percent(share_at(view, 1))),
        "first relevant at random": Placeholder(
            "The same without the model", lambda view: percent(share_at(view, 1, 1))
        ),
    },
    quoted={
        "recommendation": [
            ("first relevant",),
            ("depth", "quality"),
            ("quality",),
            ("first relevant", "first relevant at random"),
            ("depth", "quality", "quality at random"),
            ("quality", "quality at random"),
        ],
        "depth": [
            ("depth", "relevant", "relevant at random"),
            ("relevant", "relevant at random"),
            ("depth", "quality", "quality at random"),
            ("quality", "quality at random"),
        ],
        "places": [("first relevant", "first relevant at random")],
    },
)
