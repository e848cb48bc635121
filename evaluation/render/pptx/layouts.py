"""Where everything goes on a slide, in points."""

from dataclasses import dataclass, replace

from ..fitting import Box


@dataclass(frozen=True)
class Slot:
    """A placeholder. Its text is set at the largest size that fits."""

    name: str
    kind: str
    index: int
    box: Box
    largest: int
    smallest: int
    colour: str = "ink"
    bold: bool = False
    anchor: str = "t"
    gap: float = 0.0  # between paragraphs, in lines
    indent: float = 0.0  # room for numbering the paragraphs


@dataclass(frozen=True)
class Layout:
    name: str
    slots: tuple[Slot, ...]
    blocks: tuple[tuple[Box, str], ...] = ()  # bars, rules and panels, with their colours
    kind: str = ""  # one of PowerPoint's own, which does without the master's bar


SLIDE = Box(0, 0, 960, 540)
WIDE = Box(48, 124, 864, 364)
NARROW = replace(WIDE, width=590)
_PANEL = Box(664, WIDE.top, 248, WIDE.height)
LOGO = Box(64, 36, 216, 64)

HEADLINE = Slot("Headline", "title", 0, Box(48, 46, 864, 70), 26, 11, bold=True)
TOPIC = Slot("Topic", "body", 13, Box(48, 26, 864, 18), 13, 10, "muted", bold=True)
CAPTION = Slot("Chart title", "body", 14, replace(NARROW, height=26), 16, 10, "muted", bold=True)
POINTS = Slot("Points", "body", 15, _PANEL.inset(18, 20, 16, 12), 18, 10, gap=0.8)
STEPS = Slot("Points", "body", 15, WIDE.inset(32, 24, 48, 20), 24, 11, anchor="ctr", gap=1.0, indent=40)
FOOTER = Slot("Footer", "ftr", 11, Box(48, 508, 800, 16), 10, 9, "muted", anchor="ctr")
NUMBER = Slot("Slide number", "sldNum", 12, Box(862, 508, 50, 16), 10, 10, "muted", anchor="ctr")
TITLE = Slot("Title", "ctrTitle", 0, Box(64, 156, 832, 196), 48, 24, "on-accent", bold=True, anchor="ctr")
BYLINE = Slot("Author", "subTitle", 1, Box(64, 408, 832, 56), 24, 14)
SOURCE = replace(FOOTER, box=Box(64, 472, 832, 36), largest=14, anchor="t")
SECTION = Slot("Section", "title", 0, Box(48, 60, 250, 420), 40, 24, "on-accent", bold=True, anchor="ctr")
CONTENTS = Slot("Contents", "body", 15, Box(400, 48, 512, 444), 20, 10, anchor="ctr", gap=0.5, indent=44)
NOTES = Slot("Notes", "body", 3, Box(54, 320, 432, 360), 12, 12)
NOTES_PICTURE = Box(54, 54, 432, 243)


def _panel(box: Box) -> tuple[tuple[Box, str], ...]:
    return (box, "wash"), (replace(box, height=3), "accent")


MASTER = Layout(
    "Master",
    (HEADLINE, Slot("Text", "body", 1, WIDE, 18, 18), FOOTER, NUMBER),
    ((replace(SLIDE, height=8), "accent"), (Box(48, 502, 864, 0.75), "rule")),
)
COVER = Layout("Title", (TITLE, BYLINE, SOURCE), ((Box(0, 132, 960, 244), "accent"),), "title")
BESIDE = Layout("Picture and points", (HEADLINE, TOPIC, CAPTION, POINTS, FOOTER, NUMBER), _panel(_PANEL))
ALONE = Layout("Picture", (HEADLINE, TOPIC, FOOTER, NUMBER))
WORDS = Layout("Points", (HEADLINE, TOPIC, STEPS, FOOTER, NUMBER), _panel(WIDE))
DIVIDER = Layout("Section", (SECTION, CONTENTS, NUMBER), ((replace(SLIDE, width=340), "accent"),), "secHead")
LAYOUTS = (COVER, BESIDE, ALONE, WORDS, DIVIDER)
