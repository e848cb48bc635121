"""One HTML file that needs no network, with the slider and the costs still live."""

import base64
import hashlib
from collections.abc import Sequence
from typing import Any

from ...document.cost_model import LIMIT_SLACK, CostModel, MoneyTerm
from ...tasks.base.story import Story
from .story import story_panel
from .templates import render as render_template
from .templates import script_for, stylesheet


def _sums(cost_model: CostModel) -> dict[str, Any]:
    """What assets/scripts/report.js multiplies out."""

    def written(terms: Sequence[MoneyTerm]) -> list[dict[str, Any]]:
        return [{"inputs": term.inputs, "amounts": (term.sign * term.quantity).tolist()} for term in terms]

    return {
        "totals": list(map(written, (cost_model.terms, *cost_model.without.values()))),
        "limits": {key: written(terms) for key, terms in cost_model.limits.items()},
        "slack": LIMIT_SLACK,
        "choices": cost_model.choices,
    }


def render(story: Story) -> bytes:
    view = story.view
    cost_model = view.cost_model()
    made = story_panel(story, presenting=False, costs=cost_model)
    data = made.data(view.position) | {
        "html": None,  # the page already holds it
        "costs": cost_model and _sums(cost_model),
        "money": [view.words.amount(sign * 11).split("11") for sign in (1, -1)],
    }
    script = script_for("report")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    parts = {
        "body": made.filled(view.position),
        "data": data,
        "styles": stylesheet(),
        "script": script,
        "digest": digest,
    }
    return render_template("report", story=story, **parts).encode()
