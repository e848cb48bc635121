"""The page "Did it work?", a trial's own deck, and its part of the text report."""

from dataclasses import replace
from typing import Any

from ....document import blocks
from ....document.blocks import Block, Content, badge, block
from ....document.charts import BarChart
from ....document.section import Page, Section, as_the, page_section
from . import pictures, wording
from .aim import is_plainly_wanted
from .checks import has_trial
from .telling import Telling
from .wording import told


def _is_sound(view: Any) -> bool:
    return has_trial(view) and Telling.of(view).trial.is_sound


def _question(say: Telling) -> Block:
    if not _lost_money(say):
        return blocks.words("Did it work?", badge(*wording.in_brief(say.trial.leading)))
    worked = say.trial.leading.verdict == "better"
    return blocks.words("Did it work?", badge("Not enough to pay" if worked else "It did not pay", "problem"))


def _lost_money(say: Telling) -> bool:
    """Then "Yes" or "Can't tell yet" would be read as advice to carry on."""
    return say.advice == "stop" and say.trial.leading.verdict != "worse"


def _lead(say: Telling) -> list[str]:
    """The counts come first, unless a loss decides, or they would be taken for an effect that cannot be claimed."""
    counts = wording.counts(say, say.trial.leading)
    then = f" {wording.paid(say)}" if say.trial.is_sound and say.earnings(say.trial.leading) else ""
    answer = wording.answer(say)
    if _lost_money(say):
        return [wording.closing(say), f"{counts} {answer}{then}".strip()]
    return [counts, answer + then] if counts and say.trial.is_sound else [answer, (counts + then).strip()]


def _under_the_answer(say: Telling) -> list[str]:
    return [wording.counts(say, say.trial.leading), *wording.support(say)]


def _page(say: Telling) -> list[Content]:
    direction = "" if is_plainly_wanted(say.view.predictions, say.view.options) else wording.direction(say)
    points = [*wording.support(say), wording.anyway(say), f"{wording.sizes(say)} {direction}".strip()]
    shown: Section[Any] = Section("did-it-work", "", told(wording.answer), told(pictures.bars), lambda _: points)
    has_table = say.has_several and isinstance(pictures.bars(say), BarChart)
    return [
        *shown.contents(say.view),
        blocks.table(pictures.arms(say), "", pictures.badges(say)) if has_table else None,
    ]


def _money_points(say: Telling) -> list[str]:
    return [
        wording.assumptions(say),
        wording.break_even(say),
        wording.effort(say) if say.costs else wording.anyway(say),
    ]


def _money(say: Telling) -> list[Content]:
    table = pictures.money(say)
    effect = say.trial.leading
    settle = wording.what_would_settle_it(say, effect) if effect.verdict == "better" else ""
    said = " ".join(filter(None, [*_money_points(say)[:2], settle]))
    look = () if say.has_several else ("ps-narrow",)
    return [blocks.table(table, *look) if table else None, blocks.paragraph(said)]


def _belief(say: Telling) -> str:
    if not say.trial.is_sound:
        return "The trial fails a check, so it shows no cause."
    if any(each.status == "failed" for each in pictures.results(say)):
        return "The trial can be used, with care."
    return "Nothing in the file speaks against the trial."


def _checks(say: Telling) -> list[Content]:
    return [block("trial_checks", rows=block("check_rows", results=pictures.results(say)))]


PAGE_SECTIONS: list[Section[Any]] = [
    page_section("effect", told(lambda say: _lead(say)[0]), told(_page), told(lambda say: _lead(say)[1])),
    page_section("trial_money", told(wording.closing), told(_money), told(wording.paid), applies=_is_sound),
    page_section("trial_checks", told(_belief), told(_checks)),
]
PAGE: Page[Any] = Page(
    "did_it_work",
    "Did it work?",
    "science",
    told(_question),
    PAGE_SECTIONS,
    has_trial,
    "a column that says who was acted on, and who was left alone",
    states_advice=True,
)

ANSWER: Section[Any] = Section(
    "did-it-work",
    "Did it work?",
    told(wording.answer),
    told(pictures.bars),
    told(_under_the_answer),
    serves=as_the("answer", "chart"),
    say="Give the answer first. Those left alone show what would have happened anyway.",
    questions=told(
        lambda say: [
            ("How large was the trial?", wording.sizes(say)),
            ("Would they have turned out that way anyway?", wording.anyway(say)),
        ]
    ),
)
MONEY: Section[Any] = Section(
    "trial-money",
    "Did it pay?",
    told(wording.paid),
    told(pictures.money),
    told(_money_points),
    applies=told(lambda say: say.earnings(say.trial.leading) or say.trial.leading.verdict == "better"),
    serves=as_the("money", "facts"),
    say="Name the costs before the amount. The range comes from the trial, and the costs from us.",
)
BELIEF: Section[Any] = Section(
    "trial-checks",
    "Can we believe it?",
    told(_belief),
    told(pictures.checks),
    serves=as_the("risks"),
    say="Checks can expose a broken trial. Only whoever ran it can confirm that lots were drawn.",
)
DECISION: Section[Any] = Section(
    "trial-decision",
    "The decision",
    told(wording.closing),
    points=told(wording.next_steps),
    serves=as_the("decision"),
    say="Ask for the decision, and for an owner and a date for the next step.",
)
APPENDIX: list[Section[Any]] = [
    Section(
        "trial-arms", "The groups", told(wording.sizes), told(pictures.arms), appendix=True, serves=as_the("facts")
    ),
    Section(
        "trial-method",
        "The method",
        lambda _: "Each treatment is compared with those left alone, by standard methods.",
        told(pictures.method),
        appendix=True,
    ),
]


def in_the_deck(*sections: Section[Any]) -> list[Section[Any]]:
    return [replace(each, deck="trial") for each in sections]


SLIDES = in_the_deck(ANSWER, MONEY, BELIEF, DECISION, *APPENDIX)


def _in_full(say: Telling) -> list[str]:
    money = [wording.paid(say), *_money_points(say)[:2]] if say.earnings(say.trial.leading) else []
    money += [wording.assumptions(say)] if say.view.options.get("payoff") and say.trial.is_sound else []
    return [*_under_the_answer(say), *money, wording.closing(say), wording.sizes(say), wording.direction(say)]


TEXT: Section[Any] = Section("trial", "Did it work?", told(wording.answer), points=told(_in_full), applies=has_trial)
