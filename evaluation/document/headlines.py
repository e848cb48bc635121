"""Headlines that the analyst has rewritten. Their words stand as typed, and their {placeholders} follow the slider."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol

from ..errors import InputError
from ..text.vocabulary import Vocabulary
from .measures import V

LONGEST_HEADLINE = 300
_NUMBER = r"\d(?:[\d,.]*\d)?"
# Digits in a quoted name, or in a word such as F1, are no figure.
_FIGURE = re.compile(rf"“[^”]*”|[^\W\d]\w*|({_NUMBER})")
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_NUMBERED = re.compile(r"figure ([1-9]\d?)")
_OWN_NOUNS = (("false alarm", "false alarms"), ("row", "rows"), ("column", "columns"))


class Judged(Protocol):
    """What a headline needs of a view, besides its placeholders."""

    @property
    def verdict(self) -> str | None: ...
    @property
    def words(self) -> Vocabulary: ...


@dataclass(frozen=True)
class Placeholder(Generic[V]):
    meaning: str
    value: Callable[[V], str | None]  # None where the view has no such figure


@dataclass(frozen=True)
class Placeholders(Generic[V]):
    """A task's named figures. One that has no name here is known by its place in the standard headline: {figure 1}."""

    named: Mapping[str, Placeholder[V]] = field(default_factory=dict)
    # For each slide, the figures that each form of its standard headline quotes, in order.
    quoted: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)

    def put_into(self, template: str, slide: str, standard: str, view: V) -> str:
        """The template with names in place of {figure n}, if the standard headline quotes exactly what is declared."""
        figures = [figure[0] for figure in figures_in(standard)]
        for names in self.quoted.get(slide, ()):
            values = [self.named[name].value(view) or "" for name in names]
            if [each[0] for value in values for each in figures_in(value)] != figures or len(names) != len(figures):
                continue
            if all(value in standard for value in values):
                for place, (name, value) in enumerate(zip(names, values, strict=True)):
                    # A name stands for the sign and the unit too, as in €5 and 5%.
                    template = template.replace(value.replace(figures[place], numbered(place)), f"{{{name}}}")
                break
        return template


@dataclass(frozen=True)
class Edit:
    """A rewritten headline, with the finding that it was written for."""

    template: str
    original: str = ""  # the standard headline at the time; without it, the edit stands whatever is found
    verdict: str = ""
    alike: tuple[tuple[int, ...], ...] = ()  # places of figures that were equal, where it is not known which was meant

    def check(self, placeholders: Placeholders[V]) -> None:
        """Refuse a template that is too long, or has braces around anything but a placeholder."""
        if len(self.template) > LONGEST_HEADLINE:
            cause = f"The headline has {len(self.template):,} characters, and a slide has room for {LONGEST_HEADLINE}."
            raise InputError(cause, "Shorten it.", setting="headlines")
        places = [numbered(place)[1:-1] for place in range(len(figures_in(self.original)))]
        known = [*placeholders.named, *places]
        for mark in _BRACES.finditer(self.template):
            if mark[0] not in ("{{", "}}") and _name(mark) not in known:
                cause = f"“{mark[0]}” " + ("has no partner." if mark[1] is None else "is not a placeholder.")
                every = ", ".join(f"{{{name}}}" for name in known)
                raise InputError(cause, f"Use one of {every}, or double a brace to show it.", setting="headlines")

    def filled(self, standard: str, view: Judged, placeholders: Placeholders[Judged]) -> str | None:
        """The headline to show, or None if the finding has changed or a placeholder has no value."""
        then, now = ([figure[0] for figure in figures_in(each)] for each in (self.original, standard))

        def value(name: str) -> str | None:
            if place := _NUMBERED.fullmatch(name):
                return now[int(place[1]) - 1] if len(now) == len(then) else None
            return placeholders.named[name].value(view)

        values = {name: value(name) for name in map(_name, _BRACES.finditer(self.template)) if name}
        if None in values.values() or self.verdict not in ("", view.verdict):
            return None
        if self.original and _wording(self.original, view.words) != _wording(standard, view.words):
            return None
        # "The top customer" has become "the top 5 customers", and the edit cannot follow.
        if self.original and len(now) > len(then) and not values:
            return None
        if any(len({now[place] for place in places}) > 1 for places in self.alike):
            return None
        text, end = "", 0
        for mark in _BRACES.finditer(self.template):
            shown = values.get(_name(mark)) or mark[0][0]
            text, end = text + self.template[end : mark.start()] + shown, mark.end()
            if agreeing := mark[1] and self._agreeing(shown, self.template[end:], view.words):
                text, end = text + agreeing[1], end + len(agreeing[0])
        return text + self.template[end:]

    def _agreeing(self, figure: str, after: str, words: Vocabulary) -> tuple[str, str] | None:
        """The noun after a count, as typed and as it should be. A singular that is the analyst's own is left alone."""
        for one, several in _forms(words):
            typed, wanted = (several, one) if figure == "1" else (one, several)
            noun = re.match(rf"( more| relevant)? {re.escape(typed)}(?!\w)", after)
            if noun and (figure == "1" or f" 1{noun[0]}" in self.original):
                return noun[0], f"{noun[1] or ''} {wanted}"
        return None


def figures_in(text: str) -> list[re.Match[str]]:
    return [found for found in _FIGURE.finditer(text) if found[1]]


def numbered(place: int) -> str:
    return f"{{figure {place + 1}}}"


def as_template(text: str, places: Mapping[int, int]) -> str:
    """Plain text as a template. `places` says which of its figures stand for which of the standard headline's."""
    escaped = text.replace("{", "{{").replace("}", "}}")
    for index, figure in reversed(list(enumerate(figures_in(escaped)))):
        if index in places:
            escaped = escaped[: figure.start()] + numbered(places[index]) + escaped[figure.end() :]
    return escaped


def all_live(standard: str) -> str:
    return as_template(standard, {place: place for place in range(len(figures_in(standard)))})


def typed_figures(template: str) -> list[str]:
    """The figures that are plain text, and so never change."""
    return [figure[0] for figure in figures_in(_BRACES.sub(" ", template))]


def _name(mark: re.Match[str]) -> str:
    return " ".join((mark[1] or "").lower().split())


def _forms(words: Vocabulary) -> list[tuple[str, str]]:
    outcome = words.happened(1), words.happened(2)
    return [(words.row, words.all_rows), (words.case, words.all_cases), outcome, *_OWN_NOUNS]


def _wording(headline: str, words: Vocabulary) -> list[str]:
    """What a headline says apart from its figures, and from the singulars and plurals that they bring."""
    text = _FIGURE.sub(lambda found: "" if found[1] else found[0], headline)
    singular = {form: one for one, several in _forms(words) for form in (one, several)}
    forms = "|".join(map(re.escape, sorted(singular, key=len, reverse=True)))
    return re.sub(rf"“[^”]*”|(?<!\w)(?:{forms})(?!\w)", lambda found: singular.get(found[0], found[0]), text).split()
