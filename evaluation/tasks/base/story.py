"""The shape of a story, whatever it is about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from ...document.charts import BarChart, Grid, LineChart
from ...document.dots import Dots
from ...document.headlines import all_live
from ...document.measures import V
from ...document.presentation import Presentation
from .view import View

Picture = LineChart | BarChart | Dots | Grid
Question = tuple[str, str]  # with its answer


@dataclass(frozen=True)
class Slide:
    """Finished text at one cut-off. A LineChart's markers are `picture.markers(story.scene)`."""

    key: str
    name: str
    headline: str
    picture: Picture | None
    points: tuple[str, ...]
    say: str
    questions: tuple[Question, ...]
    appendix: bool


@dataclass(frozen=True)
class Section(Generic[V]):
    """A slide as a function of the cut-off, so that it can follow the slider. Empty points and answers are left out."""

    key: str
    name: str
    headline: Callable[[V], str]
    picture: Callable[[V], Picture | None]
    points: Callable[[V], Sequence[str]] = lambda _: ()
    say: str = ""
    questions: Callable[[V], Sequence[Question]] = lambda _: ()
    appendix: bool = False


@dataclass(frozen=True)
class Story:
    view: View
    presentation: Presentation
    every_section: tuple[Section[Any], ...]
    default_title: str
    basis: Callable[[View], tuple[tuple[str, str], ...]]  # what it rests on, as labels and text
    footer: str  # the same in one line

    @property
    def title(self) -> str:
        return self.presentation.title or self.default_title

    @property
    def sections(self) -> list[Section[Any]]:
        return [section for section in self.every_section if section.key not in self.presentation.dropped]

    def headline(self, section: Section[Any], view: View) -> str:
        standard = section.headline(view)
        return self._edited(section, standard, view) or standard

    def _edited(self, section: Section[Any], standard: str, view: View) -> str | None:
        edit = self.presentation.headlines.get(section.key)
        return edit.filled(standard, view, self.presentation.placeholders) if edit else None

    def is_set_aside(self, section: Section[Any]) -> bool:
        """Whether the slide has an edited headline that no longer holds."""
        is_edited = section.key in self.presentation.headlines
        return is_edited and self._edited(section, section.headline(self.view), self.view) is None

    def template(self, section: Section[Any], edited: bool = True) -> str:
        """The headline in force, or else the standard one, with placeholders for its live figures."""
        standard, edit = section.headline(self.view), self.presentation.headlines.get(section.key)
        template = edit.template if edit and edited and not self.is_set_aside(section) else all_live(standard)
        return self.presentation.placeholders.put_into(template, section.key, standard, self.view)

    @cached_property
    def slides(self) -> list[Slide]:
        view = self.view
        return [
            Slide(
                section.key,
                section.name,
                self.headline(section, view),
                section.picture(view),
                tuple(filter(None, section.points(view))),
                section.say,
                tuple(question for question in section.questions(view) if question[1]),
                section.appendix,
            )
            for section in self.sections
        ]
