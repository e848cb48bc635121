"""The glossary as blocks."""

from collections.abc import Mapping, Sequence

from .blocks import Block, badge, block, paragraph, stack, subheading
from .measures import Entry, Meeting

_ADVICE: dict[Meeting, Block] = {
    "Yes": badge("Use it in meetings", "passed"),
    "With care": badge("Use it with care", "note"),
    "No": badge("Keep it for the appendix", "not_applicable"),
}


def articles(sections: Mapping[str, Sequence[Entry]]) -> Block:
    """Lay out each section's entries under its title."""
    contents = []
    for title, entries in sections.items():
        advised = [(entry, _ADVICE[entry.term.meeting]) for entry in entries]
        contents += [subheading(title), block("terms", articles=advised)]
    return stack(*contents) if contents else paragraph("No term matches that search.")
