"""The page that splits every row into found, missed, false alarm or rightly left alone."""

from ....document.blocks import Block, Content, Live, LivePicture, block, columns, paragraph, stack, titled
from ....document.section import Page, Section, page_section
from ....text.numbers import capital, count
from ...base import pages
from ..charts import dots
from ..measures import AT_THE_CUT_OFF, MEASURES
from ..view import BinaryView
from ..wording import approvals, asides, the_list
from .parts import over_the_limit

_TECHNICAL = {
    "found": "True positive",
    "false_alarms": "False positive: Type I error",
    "missed": "False negative: Type II error",
    "left_alone": "True negative",
}


def _branches(view: BinaryView) -> list[tuple[str, list[dict[str, str]]]]:
    """The rows on the list and off it, each with its cases and its others."""
    tally, said, names = view.tally, view.words, the_list.cell_names(view)

    def group(kind: str, is_case: bool) -> dict[str, str]:
        rows = getattr(tally, kind)
        return {
            "kind": kind.replace("_", "-"),
            "rows": count(rows),
            "outcome": said.happened(rows) if is_case else said.did_not(rows),
            "name": names[kind],
            "short_name": capital(kind) if is_case and not said.turns_away else names[kind],
            "technical": _TECHNICAL[kind] if view.screen.is_analyst else "",
        }

    return [
        (count(tally.listed), [group("found", True), group("false_alarms", False)]),
        (count(tally.unlisted), [group("missed", True), group("left_alone", False)]),
    ]


def _flow(view: BinaryView) -> Block:
    noun = view.words.row if view.tally.total == 1 else view.words.all_rows
    return block(
        "flow", total=count(view.tally.total), noun=noun, branches=_branches(view), sides=approvals.sides(view)
    )


def _matrix(view: BinaryView) -> Block:
    outcomes = [capital(view.words.happened()), capital(view.words.did_not())]
    totals = [count(each) for each in (view.tally.cases, view.tally.others, view.tally.total)]
    return block(
        "confusion_matrix", outcomes=outcomes, branches=_branches(view), sides=approvals.sides(view), totals=totals
    )


def _accuracy(view: BinaryView) -> Block:
    accuracy = MEASURES["accuracy"]
    both = [
        (f"The {view.choice}", "ink", accuracy.compute(view), accuracy.reading(view)),
        ("Always guessing", "chance", accuracy.by_chance(view), accuracy.chance_reading(view)),
    ]
    return stack(block("versus", bars=both), paragraph(f"{the_list.accuracy(view)} {the_list.accuracy_caveat(view)}"))


def _blocks(view: BinaryView) -> list[Content]:
    flow = titled(
        f"Every {view.words.row} ends in one of four groups",
        Live(_flow, style="ps-flow"),
        how_to_read=(
            "The first split is the model's choice. The second is what really happened. "
            "Each pair adds up to the box above it, and the two groups in the middle are the mistakes."
        ),
    )
    matrix = titled(
        "The confusion matrix" if view.screen.is_analyst else "The same four groups as a table",
        Live(_matrix, "table", "ps-matrix"),
        how_to_read=(
            "Read across a row for what a choice led to, and down a column for what became of one kind of "
            f"{view.words.row}. Statisticians call a false alarm a Type I error, and a miss a Type II error."
        ),
    )
    return [
        over_the_limit(view),
        columns(flow, LivePicture(dots.of_the_list, "list")),
        columns(matrix, titled("How often is it right?", Live(_accuracy))),
    ]


HITS_AND_MISSES: Page[BinaryView] = Page(
    "hits_and_misses",
    "Hits and misses",
    "grid_view",
    "What does it get right and wrong?",
    [
        Section(
            "hits",
            "Hits and misses",
            the_list.hits_and_misses,
            detail=asides.equal_mistakes,
            blocks=_blocks,
            has_slider=True,
        ),
        page_section(
            "measures",
            "Measures at this cut-off",
            lambda _: [Live(lambda there: pages.measures_table(there, AT_THE_CUT_OFF), style="ps-scroll")],
            "“No model” is a random list of the same length; "
            "for accuracy and error rate, it is always guessing the common answer.",
            appendix=True,
        ),
    ],
    needs="a file of yes/no predictions",
)
