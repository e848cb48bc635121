"""A section describes one piece of the story. Pages, slides, sheets and the text report are lists of sections."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, Literal

from ..text.sentences import as_title
from .blocks import SLIDER, Block, Content, LivePicture, Picture, block, inline, live_points
from .measures import V

Question = tuple[str, str]  # with its answer
# What a section gives to the one-page summary. The headline of "risks" sums them all up, and an outlook is one of
# them. The page's one chart is an alarm's if there is one, and a spare if there is no other.
Purpose = Literal["answer", "decision", "money", "facts", "risks", "outlook", "alarm", "chart", "spare chart"]


def as_the(*purposes: Purpose) -> Callable[[object], Sequence[Purpose]]:
    return lambda _: purposes


@dataclass(frozen=True)
class Stakes:
    """The amounts that a decision is worth, set large above its steps."""

    figures: Sequence[tuple[str, str]]  # up to three, each with its label; the gain is first
    assumed: str


def always(_: object) -> bool:
    return True


@dataclass(frozen=True)
class Section(Generic[V]):
    """A headline, a picture and some points, each a function of the view. Empty points and answers are left out."""

    key: str
    name: str
    headline: Callable[[V], str]
    picture: Callable[[V], Picture | None] = lambda _: None
    points: Callable[[V], Sequence[str]] = lambda _: ()
    _: KW_ONLY
    applies: Callable[[V], object] = lambda _: True
    appendix: bool = False  # and on a page, for the analyst view only
    serves: Callable[[V], Sequence[Purpose]] = lambda _: ()

    # On a slide
    deck: Literal["approval", "review", "trial"] = "approval"
    on_request: Callable[[V], object] = lambda _: False  # the short story does without it, as without the appendix
    stakes: Callable[[V], Stakes | None] | None = None  # for a slide with no picture
    say: str = ""
    formerly: Callable[[V], Sequence[str]] = lambda _: ()  # the same headline as an earlier release worded it
    questions: Callable[[V], Sequence[Question]] = lambda _: ()

    # On a page
    detail: Callable[[V], str] | None = None  # under the headline
    blocks: Callable[[V], Sequence[Content]] | None = None  # in place of the picture beside the points
    has_slider: bool = False  # above the blocks, unless they place it
    is_steady: bool = False  # the headline and the detail do not follow the slider

    def heading(self, view: V, question: Block | str = "") -> Block:
        """Make a page's heading if there is a `question`, and otherwise a subheading."""

        def shown(text: Callable[[V], str] | None) -> Content:
            return text and (text(view) if self.is_steady else inline(text))

        if question:
            values = {"answer": shown(self.headline), "detail": shown(self.detail), "is_live": not self.is_steady}
            return block("heading", question=question, **values)
        return block("section", title=shown(lambda there: as_title(self.headline(there))), detail=shown(self.detail))

    def picture_and_points(self) -> Block:
        return block("body", picture=LivePicture(self.picture, self.key), points=live_points(self.points))

    def contents(self, view: V) -> list[Content]:
        """List what a page shows under the heading."""
        own = self.blocks(view) if self.blocks else [block("on_a_page", key=self.key, body=self.picture_and_points())]
        return [SLIDER, *own] if self.has_slider and not any(each is SLIDER for each in own) else list(own)


def page_section(
    key: str,
    title: str | Callable[[V], str],
    blocks: Callable[[V], Sequence[Content]],
    detail: str | Callable[[V], str] = "",
    *,
    applies: Callable[[V], object] = lambda _: True,
    appendix: bool = False,
    has_slider: bool = False,
) -> Section[V]:
    """Declare a section that only a page shows, under a heading that stays as it is."""
    return Section(
        key,
        key,
        title if callable(title) else lambda _: title,
        detail=detail if callable(detail) else lambda _: detail,
        blocks=blocks,
        is_steady=True,
        applies=applies,
        appendix=appendix,
        has_slider=has_slider,
    )


@dataclass(frozen=True)
class Slide:
    """Finished text at one cut-off. A LineChart's markers are `picture.markers(story.view)`."""

    key: str
    name: str
    headline: str
    picture: Picture | None
    points: tuple[str, ...]
    say: str
    questions: tuple[Question, ...]
    appendix: bool
    stakes: Stakes | None = None


@dataclass(frozen=True)
class Page(Generic[V]):
    """A page of the dashboard. The headline of its first section answers its question."""

    key: str  # names its script in pages/, and its address
    title: str
    icon: str
    question: str | Callable[[V], Block]
    sections: Sequence[Section[V]]
    applies: Callable[[V], object] = lambda _: True
    needs: str = "a file of predictions"  # completes "This page needs …"
    states_advice: bool = False  # otherwise a badge does, when the advice is not to use the model
