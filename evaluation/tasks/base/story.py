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
class Beat(Generic[V]):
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
    scene: View
    presentation: Presentation
    every_beat: tuple[Beat[Any], ...]
    default_title: str
    basis: Callable[[View], tuple[tuple[str, str], ...]]  # what it rests on, as labels and text
    footer: str  # the same in one line

    @property
    def title(self) -> str:
        return self.presentation.title or self.default_title

    @property
    def beats(self) -> list[Beat[Any]]:
        return [beat for beat in self.every_beat if beat.key not in self.presentation.dropped]

    def headline(self, beat: Beat[Any], at: View) -> str:
        standard = beat.headline(at)
        return self._edited(beat, standard, at) or standard

    def _edited(self, beat: Beat[Any], standard: str, at: View) -> str | None:
        edit = self.presentation.headlines.get(beat.key)
        return edit.filled(standard, at, self.presentation.placeholders) if edit else None

    def is_set_aside(self, beat: Beat[Any]) -> bool:
        """Whether the slide has an edited headline that no longer holds."""
        is_edited = beat.key in self.presentation.headlines
        return is_edited and self._edited(beat, beat.headline(self.scene), self.scene) is None

    def template(self, beat: Beat[Any], edited: bool = True) -> str:
        """The headline in force, or else the standard one, with placeholders for its live figures."""
        standard, edit = beat.headline(self.scene), self.presentation.headlines.get(beat.key)
        template = edit.template if edit and edited and not self.is_set_aside(beat) else all_live(standard)
        return self.presentation.placeholders.put_into(template, beat.key, standard, self.scene)

    @cached_property
    def slides(self) -> list[Slide]:
        at = self.scene
        return [
            Slide(
                beat.key,
                beat.name,
                self.headline(beat, at),
                beat.picture(at),
                tuple(filter(None, beat.points(at))),
                beat.say,
                tuple(question for question in beat.questions(at) if question[1]),
                beat.appendix,
            )
            for beat in self.beats
        ]
