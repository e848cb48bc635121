"""A headline's entry in the options, as an Edit and back."""

import re
from typing import Any

from ..document.headlines import Edit, Placeholders, as_template, figures_in
from ..document.presentation import one_line
from ..errors import InputError
from .declared import Headline

_MONTH = re.compile(
    r"Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|Sep(t|tember)?|Oct(ober)?|(Nov|Dec)(ember)?"
)


def edit_from(entry: Headline, placeholders: Placeholders[Any]) -> Edit:
    """Read a headline's entry."""
    original, verdict = entry.get("original", ""), entry.get("verdict", "")
    if "template" in entry:
        edit = Edit(one_line(entry["template"]), original, verdict)
        edit.check(placeholders)
        return edit
    if "text" not in entry:
        raise InputError("A headline has no words.", "Give it a “template” or a “text”.", setting="headlines")
    return _from_text(one_line(entry["text"]), original)


def entry_for(edit: Edit, reading: str) -> Headline:
    """Write an edit as an option. `text` is how it reads now: all that a release without placeholders needs."""
    return {"template": edit.template, "text": reading, "original": edit.original, "verdict": edit.verdict}


def _from_text(text: str, original: str) -> Edit:
    """With no template, the live figures are those that the text kept from the original."""
    ours, theirs = figures_in(original), figures_in(text)
    places: dict[int, int] = {}
    alike = []
    for value in dict.fromkeys(figure[0] for figure in ours):
        sources = [place for place, figure in enumerate(ours) if figure[0] == value]
        kept = [index for index, figure in enumerate(theirs) if figure[0] == value and not _is_date(figure)]
        if len(kept) > len(sources):  # as in "the top 14 customers within 14 days"
            company = {word for place in sources for word in _neighbours(ours[place]) if word}
            kept = [index for index in kept if company.intersection(_neighbours(theirs[index]))] or kept
        if len(kept) == len(sources):
            places.update(zip(kept, sources, strict=True))
        elif kept:
            places.update(dict.fromkeys(kept, sources[0]))
            alike.append(tuple(sources))
    return Edit(as_template(text, places), original, alike=tuple(alike))


def _neighbours(figure: re.Match[str]) -> list[str]:
    """The words on either side, where only a space comes between."""
    before = re.search(r"(\w+) $", figure.string[: figure.start()])
    after = re.match(r"(?:st|nd|rd|th)? (\w+)", figure.string[figure.end() :])
    return [word[1] for word in (before, after) if word]


def _is_date(figure: re.Match[str]) -> bool:
    return figure[0].isdecimal() and len(figure[0]) <= 2 and any(map(_MONTH.fullmatch, _neighbours(figure)))
