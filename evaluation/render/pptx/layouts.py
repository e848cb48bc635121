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
POINTS = Slot("Points", "body", 15, _PANEL.inset(20, 6, 0, 0), 18, 10, gap=0.9)
STEPS = Slot("Points", "body", 15, WIDE.inset(0, 28, 48, 0), 24, 11, gap=1.0, indent=40)
ASSUMED = Slot("Assumptions", "body", 14, Box(48, 232, 864, 40), 14, 9, "muted")
STEPS_BELOW = replace(STEPS, box=Box(48, 290, 864, 204), largest=20, smallest=10, gap=0.6, indent=32)
FOOTER = Slot("Footer", "ftr", 11, Box(48, 508, 800, 16), 10, 9, "muted", anchor="ctr")
NUMBER = Slot("Slide number", "sldNum", 12, Box(862, 508, 50, 16), 10, 10, "muted", anchor="ctr")
TITLE = Slot("Title", "ctrTitle", 0, Box(64, 156, 832, 196), 48, 24, "on-accent", bold=True, anchor="ctr")
BYLINE = Slot("Author", "subTitle", 1, Box(64, 408, 832, 56), 24, 14)
SOURCE = replace(FOOTER, box=Box(64, 472, 832, 36), largest=14, anchor="t")
SECTION = Slot("Section", "title", 0, Box(48, 60, 250, 420), 40, 24, "on-accent", bold=True, anchor="ctr")
CONTENTS = Slot("Contents", "body", 15, Box(400, 48, 512, 444), 20, 10, anchor="ctr", gap=0.5, indent=44)
NOTES = Slot("Notes", "body", 3, Box(54, 320, 432, 360), 12, 12)
NOTES_PICTURE = Box(54, 54, 432, 243)


def tiles(count: int) -> list[tuple[Box, Slot, Slot]]:
    """Share the width among a decision's amounts: for each, its panel, its figure and its label."""
    step = (WIDE.width + 12) / count
    boxes = (Box(WIDE.left + place * step, 120, step - 12, 102) for place in range(count))
    return [
        (
            box,
            Slot(
                "Figure",
                "body",
                20 + place,
                box.inset(16, 8, 12, 52),
                24 if place else 32,
                10,
                bold=True,
                anchor="ctr",
            ),
            Slot("Label", "body", 30 + place, box.inset(16, 54, 12, 8), 15, 9),
        )
        for place, box in enumerate(boxes)
    ]


def _with_money(count: int) -> Layout:
    slots, blocks = [], []
    for place, (box, *texts) in enumerate(tiles(count)):
        slots += [each if place else replace(each, colour="white") for each in texts]
        blocks.append((box, "wash" if place else "ink"))
    return Layout(
        f"Money, {count} wide", (HEADLINE, TOPIC, *slots, ASSUMED, STEPS_BELOW, FOOTER, NUMBER), tuple(blocks)
    )


MASTER = Layout(
    "Master",
    (HEADLINE, Slot("Text", "body", 1, WIDE, 18, 18), FOOTER, NUMBER),
    ((replace(SLIDE, height=8), "accent"), (Box(48, 502, 864, 0.75), "rule")),
)
COVER = Layout("Title", (TITLE, BYLINE, SOURCE), ((Box(0, 132, 960, 244), "accent"),), "title")
BESIDE = Layout(
    "Picture and points", (HEADLINE, TOPIC, CAPTION, POINTS, FOOTER, NUMBER), ((replace(_PANEL, width=1), "rule"),)
)
ALONE = Layout("Picture", (HEADLINE, TOPIC, FOOTER, NUMBER))
WORDS = Layout("Points", (HEADLINE, TOPIC, STEPS, FOOTER, NUMBER), ((replace(WIDE, height=1), "rule"),))
DIVIDER = Layout("Section", (SECTION, CONTENTS, NUMBER), ((replace(SLIDE, width=340), "accent"),), "secHead")
WITH_MONEY = {count: _with_money(count) for count in (1, 2, 3)}
LAYOUTS = (COVER, BESIDE, ALONE, WORDS, *WITH_MONEY.values(), DIVIDER)
