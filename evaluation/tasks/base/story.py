"""One story for a meeting, which presenter mode and every export render."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

from ...document.headlines import all_live
from ...document.presentation import ALL, Presentation
from ...document.section import Section, Slide
from ...version import __version__
from . import example_costs
from .report_view import ReportView

_TITLES = {"review": "Is the model still working?", "trial": "Did it work?"}


def _wordings(section: Section[Any], view: ReportView) -> Iterator[str]:
    """Each headline that an edit may have been made to: it outlives a release, and a sample's example costs."""
    yield section.headline(view)
    yield from section.formerly(view)
    screen = replace(view.screen, has_example_costs=not view.screen.has_example_costs)
    yield section.headline(replace(view, screen=screen))


@dataclass(frozen=True)
class Story:
    """The slides for one view, with every figure that the view has."""

    view: ReportView
    presentation: Presentation
    today: date = field(default_factory=date.today)

    @classmethod
    def to_share(cls, view: ReportView, presentation: Presentation) -> "Story":
        """Make the story for a report, which shows no single row."""
        return cls(view.for_sharing(), presentation)

    @cached_property
    def in_full(self) -> "Story":
        """Every slide that is not dropped, for the files that are looked things up in."""
        return replace(self, presentation=self.presentation.adding(ALL))

    @cached_property
    def every_section(self) -> list[Section[Any]]:
        """The first slide that is kept says where the report departs from the dashboard."""
        sections = self.view.slides()
        first = next((each for each in sections if self.presentation.tells(each, self.view)), sections[0])
        noted = replace(first, points=lambda there: [*first.points(there), there.departures])
        return [noted if each is first else each for each in sections]

    def basis(self, view: ReportView) -> tuple[tuple[str, str], ...]:
        """List what the story rests on, as labels and text."""
        return (
            ("File", view.predictions.table.name or "A table in memory"),
            *view.about_the_rows(),
            *view.basis(),
            *([("Totals only", view.departures)] if view.departures else []),
            ("Made", f"{self.today.day} {self.today:%B %Y}, with Plainscore {__version__}"),
        )

    @cached_property
    def footer(self) -> str:
        view, day = self.view, f"{self.today.day} {self.today:%b %Y}"
        examples = "Example costs" * view.screen.has_example_costs
        parts = [
            view.predictions.table.name,
            view.row_summary,
            *view.sizes(),
            examples,
            day,
            f"Plainscore {__version__}",
        ]
        return " · ".join(filter(None, parts))

    @property
    def title(self) -> str:
        return self.presentation.title or _TITLES.get(self.every_section[0].deck) or self.view.title

    @cached_property
    def sections(self) -> list[Section[Any]]:
        return [section for section in self.every_section if self.presentation.tells(section, self.view)]

    def headline(self, section: Section[Any], view: ReportView) -> str:
        edited = self._edited(section, view)
        headline = edited[0] if edited else section.headline(view)
        return example_costs.admitted(view, headline) if section.key in example_costs.SLIDES else headline

    def _edited(self, section: Section[Any], view: ReportView) -> tuple[str, str] | None:
        """The edited headline, if it still holds, and the standard one whose figures it takes."""
        if edit := self.presentation.headlines.get(section.key):
            for standard in _wordings(section, view):
                if text := edit.filled(standard, view, self.presentation.placeholders):
                    return text, standard
        return None

    def is_set_aside(self, section: Section[Any]) -> bool:
        """Whether the slide has an edited headline that no longer holds."""
        return section.key in self.presentation.headlines and self._edited(section, self.view) is None

    def template(self, section: Section[Any], edited: bool = True) -> str:
        """The headline in force, or else the standard one, with placeholders for its live figures."""
        in_force = self._edited(section, self.view) if edited else None
        standard = in_force[1] if in_force else section.headline(self.view)
        template = self.presentation.headlines[section.key].template if in_force else all_live(standard)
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
                section.stakes(view) if section.stakes else None,
            )
            for section in self.sections
        ]
