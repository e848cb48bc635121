"""What a score adds to the page "Did it work?", to a trial's deck and to its text report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ....document import blocks
from ....document.blocks import SLIDER, Block, Content, Live, columns, paragraph, stack, titled
from ....document.charts import ReportTable
from ....document.section import Page, Section, Stakes, page_section
from ..stakes import stakes_of
from ..trial import wording as trial_wording
from ..trial.wording import told
from . import advice, pictures, wording
from .along import Along

T = TypeVar("T")


def along(make: Callable[[Along], T]) -> Callable[[Any], T]:
    """Let a section call, with its view, what is written for an Along."""
    return lambda view: make(view.along)


def swapped(
    sections: Sequence[Section[Any]], own: Mapping[str, Callable[[Section[Any]], Sequence[Section[Any]]]]
) -> list[Section[Any]]:
    """Put others in place of the sections with some keys."""
    return [each for section in sections for each in (own[section.key](section) if section.key in own else [section])]


def assumed(here: Along) -> str:
    return f"{trial_wording.assumptions(here.say)} {wording.set_aside(here)}".strip()


def _stakes(view: Any) -> Stakes | None:
    here: Along = view.along
    contest = here.contest
    if contest.gain is None or contest.verdict != "better" or view.is_in_doubt:
        return None
    over = f" over {here.name_of(contest.against)}" * (contest.against != "nobody")
    gain = f"About {here.words.rough_size(contest.gain)}", f"Expected gain{over}{here.per_period}"
    scope = [f"from the next {here.words.n_rows(here.counts.total)}, going by the trial"]
    return stakes_of(view, None, gain, contest.interval, scope, trial_wording.assumptions(here.say))


def deciding(plain: Section[Any]) -> Section[Any]:
    """Close on the list, with its money."""

    def steps(view: Any) -> list[str]:
        in_figures = advice.expectation(view.along) if _stakes(view) else ""
        return [each for each in view.next_steps if each != in_figures]

    return replace(plain, headline=lambda view: view.closing, points=steps, stakes=_stakes)


def on_the_slider(here: Along) -> list[str]:
    limit = wording.over_the_limit(here) or advice.off_the_recommendation(here)
    return [wording.brings(here), wording.after_costs(here), wording.break_even(here), limit]


def _beside_the_curve(here: Along) -> list[str]:
    brings, after_costs, break_even, caution = on_the_slider(here)
    return [brings, after_costs, caution or advice.expectation(here)] if here.uplift.money else [break_even, caution]


def _has_lists(here: Along) -> bool:
    return len(here.curve) > 1


def _has_several(here: Along) -> bool:
    return len(here.trial.models) > 1


WHOM: Section[Any] = Section(
    "trial-whom",
    "Whom it works on",
    along(wording.whom),
    along(pictures.by_band),
    along(lambda here: [*wording.about_the_bands(here), wording.scope(here)]),
    deck="trial",
    say="Look at the gap between the lines, not at their height. Only the gap comes from acting.",
    questions=along(lambda here: [("How much does acting change on the list?", wording.measured(here))]),
    is_steady=True,
)
LENGTH: Section[Any] = Section(
    "trial-length",
    "How long a list",
    along(lambda here: advice.best_length(here) if here.uplift.money else wording.brings(here)),
    along(lambda here: pictures.gain_curve(here) or pictures.extra_curve(here)),
    along(_beside_the_curve),
    applies=along(_has_lists),
    deck="trial",
    say="The length is the room's choice. Move the slider, and compare with everybody at the right-hand end.",
    questions=along(
        lambda here: [
            ("What does that assume?", f"{assumed(here)} {wording.break_even(here)}"),
            ("Why is the expected gain not read off the curve?", advice.hindsight(here)),
        ]
    ),
)
SCORES: Section[Any] = Section(
    "trial-scores",
    "The scores compared",
    along(wording.best_score),
    along(pictures.scores),
    applies=along(_has_several),
    deck="trial",
    say="The best score here is the one that finds whom acting changes, not the one that predicts best.",
)
SCORES_ON_A_PAGE: Section[Any] = page_section(
    "trial_scores",
    SCORES.headline,
    along(lambda here: [blocks.table(pictures.scores(here))]),
    applies=SCORES.applies,
)


def this_list(here: Along) -> Block:
    first, *rest = on_the_slider(here)
    return stack(paragraph(first, "ps-lead"), paragraph(blocks.words(*rest)))


def _lists(view: Any) -> list[Content]:
    here: Along = view.along
    follows: Callable[[Callable[[Any], Any]], Content] = Live if view.slides_the_list else lambda make: make(view)
    table = follows(along(lambda there: blocks.table(pictures.side_by_side(there))))
    gain = pictures.gain_curve(here)
    words = titled("", follows(along(this_list)))
    return [
        SLIDER if view.slides_the_list else None,
        columns(pictures.extra_curve(here), gain or titled("", table, words)),
        columns(titled("", table), words) if gain else None,
        paragraph(f"{advice.hindsight(here)} {wording.set_aside(here)}", "ps-small") if gain else None,
    ]


def _what_to_do(here: Along) -> str:
    if here.contest.verdict == "better":
        return advice.expectation(here)
    return " ".join(filter(None, [advice.expectation(here), *advice.next_steps(here)]))


def _as_advised(make: Callable[[Along], str]) -> Callable[[Any], str]:
    return along(lambda here: make(replace(here, position=here.uplift.suggested)))


def with_the_list(page: Page[Any], has_slider: bool) -> Page[Any]:
    """The advice moves from the trial as it was run to the list."""
    lists = page_section(
        "trial_lists",
        _as_advised(lambda here: advice.best_length(here) if here.uplift.money else advice.closing(here)),
        _lists,
        _as_advised(_what_to_do),
        applies=LENGTH.applies,
        has_slider=has_slider,
    )
    whom = replace(WHOM, blocks=lambda view: [blocks.block("on_a_page", key="whom", body=_steady(view.along))])
    own: dict[str, Callable[[Section[Any]], Sequence[Section[Any]]]] = {
        "trial_money": lambda each: [whom, SCORES_ON_A_PAGE, replace(each, headline=told(_as_it_was_run), detail=None)],
        "trial_checks": lambda each: [lists, each],
    }
    return replace(page, sections=swapped(page.sections, own))


def _steady(here: Along) -> Block:
    points = WHOM.points(here.say.view)
    listed = blocks.live_points(lambda _: points)
    return blocks.block("body", picture=pictures.by_band(here), points=listed)


def _as_it_was_run(say: Any) -> str:
    if not say.costs:
        return "Enter your costs to see what each list is worth."
    paid = trial_wording.paid(say)
    return f"As the trial was run, {paid[0].lower()}{paid[1:]}"


def _method(table: Any) -> ReportTable:
    own = [
        ("Whom it works on", "How much more the outcome follows the rank among the treated than among the controls"),
        ("The best length", "Cross-fitted, and tested with a band that holds for all lengths at once"),
    ]
    return replace(table, rows=[*table.rows, *own])  # type: ignore[no-any-return]


def in_the_deck(slides: Sequence[Section[Any]]) -> list[Section[Any]]:
    return swapped(
        slides,
        {
            "trial-checks": lambda each: [WHOM, SCORES, LENGTH, each],
            "trial-decision": lambda each: [deciding(each)],
            "trial-method": lambda each: [replace(each, picture=lambda view: _method(each.picture(view)))],
        },
    )


def in_the_text(sections: Sequence[Section[Any]]) -> list[Section[Any]]:
    def points(own: Section[Any], view: Any) -> list[str]:
        here: Along = view.along
        as_run = [each for each in own.points(view) if each != trial_wording.closing(here.say)]
        whom = [wording.whom(here), *WHOM.points(view), wording.best_score(here) if _has_several(here) else ""]
        lists = [view.advice_in_words, *view.next_steps, *on_the_slider(here), wording.measured(here)]
        return [*as_run, *whom, *lists, advice.expectation(here), wording.set_aside(here)]

    return swapped(sections, {"trial": lambda each: [replace(each, points=lambda view: points(each, view))]})
