"""Sentences about who is on the list. They describe it, and never say why the model chose anyone."""

from ....document.charts import Cell, ReportTable
from ....stats.traits import LEAST_GAP, Trait
from ....text.numbers import capital, count
from ....text.vocabulary import Vocabulary
from .. import who
from ..view import BinaryView
from ..who import Likeness


def no_reasons(view: BinaryView) -> str:
    whom = f"those {view.words.declined}" if view.words.turns_away else "the list"
    return f"This describes {whom}. It does not show why the model chose anyone."


def _sides_of_the_cases(words: Vocabulary) -> tuple[str, str]:
    return (words.approved, words.declined) if words.turns_away else ("missed", "found")


def _sets(likeness: Likeness) -> tuple[str, str]:
    words = likeness.view.words
    if likeness.side == "listed":
        return f"those {words.listed}", f"those {words.approved}" if words.turns_away else "the rest"
    first, second = _sides_of_the_cases(words)
    others = f"the {words.all_cases}" if words.turns_away else "those"  # "those declined" would be all of them
    return f"the {words.all_cases} {first}", f"{others} {second}"


def _among(likeness: Likeness) -> tuple[str, str]:
    """Complete "78 in 100 …" for each of the two."""
    first, second = _sets(likeness)
    is_the_list = likeness.side == "listed" and not likeness.view.words.turns_away
    return "on the list" if is_the_list else f"of {first}", f"of {second}"


def headings(likeness: Likeness) -> tuple[str, str]:
    words = likeness.view.words
    if likeness.side == "listed":
        return (capital(words.declined), capital(words.approved)) if words.turns_away else ("On the list", "The rest")
    first, second = _sides_of_the_cases(words)
    return f"{capital(words.all_cases)} {first}", f"{capital(words.all_cases)} {second}"


def sentence(likeness: Likeness, trait: Trait) -> str:
    def part(share: float, among: str) -> str:
        figure = likeness.figure(share)
        return f"{'about ' * (likeness.step > 1 and not isinstance(figure, str))}{figure} in 100 {among}"

    names, (here, there) = likeness.view.words.names, map(part, (trait.share, trait.elsewhere), _among(likeness))
    if phrase := names.phrase(trait.column, trait.group):
        return f"{capital(here)} {phrase}, against {there}."
    return f"{names.title(trait.column, trait.group)} for {here}, against {there}."


def answer(likeness: Likeness) -> str:
    if likeness.traits:
        return sentence(likeness, likeness.traits[0])
    words, tally = likeness.view.words, likeness.view.tally
    if likeness.side == "missed" and not tally.missed:
        return f"No {words.all_cases} are {words.approved if words.turns_away else 'missed'}."
    first, second = _sets(likeness)
    if not likeness.has_enough:
        return f"There are too few on one side to compare {first} with {second}."
    return f"No column of this file clearly sets {first} apart from {second}."


def headline(view: BinaryView) -> str:
    return answer(who.on_the_list(view))


def title(likeness: Likeness) -> str:
    view, words, tally = likeness.view, likeness.view.words, likeness.view.tally
    if likeness.side == "listed":
        where = words.declined if words.turns_away else "on the list"
        rest = f"the {count(tally.unlisted)} {words.approved}" if words.turns_away else "the rest"
        return f"The {words.n_rows(tally.listed)} {where}{view.per_period}, beside {rest}"
    first, second = _sides_of_the_cases(words)
    return f"The {words.n_cases(tally.missed)} {first}{view.per_period}, beside the {count(tally.found)} {second}"


def why_none(likeness: Likeness) -> str:
    return "No clear difference" if likeness.has_enough else "Too few to compare"


def table(likeness: Likeness) -> ReportTable:
    names = likeness.view.words.names
    rows: list[list[Cell]] = [
        [names.title(each.column, each.group), likeness.figure(each.share), likeness.figure(each.elsewhere)]
        for each in likeness.traits
    ]
    return ReportTable(["In every 100", *headings(likeness)], rows or [[why_none(likeness), "", ""]], stress=1)


def kept_private(view: BinaryView, *both: Likeness) -> str:
    """Say where a report's figures are not the dashboard's."""
    steps = sorted({each.step for each in both if each.traits} - {1})
    fixed = [each for each in both if each.view.position != view.position]
    is_listed_rounded = any(each.side == "listed" and each.traits and each.step > 1 for each in both)
    rounded = "figures" if is_listed_rounded else f"the figures on {view.words.all_cases}"
    done = [f"{rounded} are rounded to the nearest {' or '.join(map(str, steps))}"] * bool(steps)
    if fixed:
        if fixed[0].side == "listed":
            which = "these figures"
        elif steps and not is_listed_rounded:
            which = "they"
        else:
            which = f"{'those' if steps else 'the figures'} on {view.words.all_cases}"
        done.append(f"{which} stay at a list of {count(fixed[0].view.tally.listed)}")
    return f"To keep single rows private, {', and '.join(done)}." if done else ""


def points(view: BinaryView) -> list[str]:
    listed, missed = who.on_the_list(view), who.missed(view)
    of_the_missed = [sentence(missed, trait) for trait in missed.traits[:2]] or [answer(missed)]
    return [*of_the_missed, no_reasons(view), kept_private(view, listed, missed)]


def in_full(view: BinaryView) -> list[str]:
    if not who.columns_of(view):
        return []
    both = who.on_the_list(view), who.missed(view)
    said = ([sentence(each, trait) for trait in each.traits] or [answer(each)] for each in both)
    return [*(line for lines in said for line in lines), no_reasons(view)]


def more_on_the_missed(view: BinaryView) -> str:
    missed = who.missed(view)
    return " ".join(sentence(missed, trait) for trait in missed.traits[2:])


def how_they_are_chosen(view: BinaryView) -> str:
    found = who.portrait(view).described
    aside = view.words.names.listing(found.set_aside)
    return (
        f"These are the largest differences in {count(found.looked_at)} column{'s' * (found.looked_at != 1)} of the "
        f"file. Each is at least {LEAST_GAP * 100:.0f} in 100, and more than luck explains. A column appears once, "
        "and a difference that mostly repeats a larger one is left out."
    ) + (f" Left out, as made from a score or the outcome: {aside}." if aside else "")
