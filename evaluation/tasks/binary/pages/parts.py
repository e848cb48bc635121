"""How the pages say that a list is over the limit."""

from ....document.blocks import Block, Content, aside, paragraph, words
from ..view import BinaryView
from ..wording import the_list


def over_the_limit(view: BinaryView) -> Content:
    """Make the line under the slider, for a page whose own sentences do not say this."""
    return paragraph(the_list.over_the_limit, "ps-aside ps-steady") if the_list.limits(view) else None


def with_limit(view: BinaryView, *sentences: str) -> Block:
    return words(*sentences, aside(the_list.over_the_limit(view)))
