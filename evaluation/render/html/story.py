"""A story as one live panel, for presenter mode and for the web page."""

from functools import partial
from typing import Any

from ...document.blocks import SLIDER, Block, Live, block, inline
from ...document.cost_model import CostModel
from ...document.section import Section
from ...tasks.base.story import Story
from .live import Panel


def story_panel(story: Story, *, presenting: bool, costs: CostModel | None = None) -> Panel:
    """Lay out the slides. With `costs`, a box for trying others follows the slide about money."""

    def slide(section: Section[Any]) -> Block:
        headline = inline(partial(story.headline, section))
        stakes = section.stakes
        money = stakes and Live(lambda view: block("stakes", stakes=stakes(view)))
        return block("slide", section=section, headline=headline, money=money, body=section.picture_and_points())

    sections = story.sections
    slides, meeting = list(map(slide, sections)), [section.key for section in sections if not section.appendix]
    if costs and meeting:
        last = next((key for key in meeting if key in ("value", "cost")), meeting[-1])
        slides.insert(meeting.index(last) + 1, block("other_costs", costs=costs, action=story.view.words.act))
    basis = Live(lambda view: block("basis", rows=story.basis(view)), "tbody")
    panel = Panel.live(story.view)
    panel.add(block("story", story=story, presenting=presenting, slider=SLIDER, slides=slides, basis=basis))
    return panel
