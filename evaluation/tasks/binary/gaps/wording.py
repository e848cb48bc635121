"""Sentences about gaps between groups of people. They state facts, and never what the law or fairness asks."""

from ....data.people_groups import People
from ....document.checklist import Check, Outcome
from ....stats.gaps import FEWEST_TO_COMPARE, Measure
from ....tables.names import plain
from ....tables.people_names import spellings
from ....text.numbers import capital, count, in_hundred, listing, out_of, plausibly
from ..view import BinaryView, once_per_view
from . import found
from .found import Column, Gap, Group

CANNOT_SAY = "This file cannot say why, or whether it is lawful."
_NEARLY_ALL = 0.9
_UNKNOWN_WORTH_SAYING = 0.01


def column_name(view: BinaryView, column: str) -> str:
    return str(view.words.names.spaced(column))


def group_name(view: BinaryView, column: Column, group: People) -> str:
    """As a table's row is headed."""
    given = view.words.names.group(column.column, group.name)
    usual = {"unknown": "Not known", "rest": "All the rest", "born": f"Born in the {group.name}"}
    return given if given != group.name else usual.get(group.meaning, group.name)


def who(view: BinaryView, column: Column, group: People, again: bool = False) -> str:
    """Words such as "applicants aged 18 to 24", or when they come `again`, "those aged 18 to 24"."""
    words, name = view.words, group_name(view, column, group)
    are_people = words.all_rows == "rows" or plain(words.row).rpartition(" ")[2] in spellings("person")
    rows = "those" if again else "people" if words.all_rows == "rows" and group.meaning != "label" else words.all_rows
    if phrase := words.names.phrase(column.column, group.name):
        return f"{rows} that {phrase}"
    is_renamed = words.names.group(column.column, group.name) != group.name
    if group.meaning in ("female", "male") and not is_renamed:
        sex = "women" if group.meaning == "female" else "men"
        return sex if are_people else f"{rows} of {sex}"
    if group.meaning in ("aged", "born") and not is_renamed:
        how = f"aged {name}" if group.meaning == "aged" else f"born in the {group.name}"
        return f"{rows} {how}" if are_people or again else f"{rows} of people {how}"
    return f"“{name}”" if again else f"{rows} where {column_name(view, column.column)} is “{name}”"


def _done(view: BinaryView, measure: Measure, is_on: bool) -> str:
    """What is done to those on the list, or to those off it."""
    words = view.words
    if words.turns_away:
        return words.declined if is_on else words.approved
    if measure == "missed":
        return "found" if is_on else "missed"
    return "listed" if is_on else "left off the list"


def counts_the_rest(view: BinaryView, measure: Measure) -> bool:
    """Lenders count those they approve."""
    return measure == "listed" and view.words.turns_away


def non_cases(view: BinaryView) -> str:
    """Words such as "good applicants" or "non-buyers", if there are any."""
    if view.words.turns_away:
        return f"good {view.words.all_rows}"
    return "" if " " in view.words.all_cases else f"non-{view.words.all_cases}"


def _among(view: BinaryView, measure: Measure) -> str:
    words = view.words
    if measure == "listed":
        return ""
    if measure == "missed":
        return f"Among {words.all_cases}, "
    return f"Among {non_cases(view) or f'those who were not {words.all_cases}'}, "


def _of_a_hundred(own: float, theirs: float) -> tuple[str, str, str]:
    (_, *figures), whole = out_of(min(own or theirs, theirs or own), own, theirs)
    return figures[0], figures[1], whole


def _may_give(gap: Gap, measure: Measure | None) -> bool:
    return all(found.may_give(gap.view, gap.column, each, measure) for each in (gap.group, gap.column.reference))


def comparison(gap: Gap, measure: Measure, with_range: bool = False) -> str:
    """Set one of a group's rates against the largest group's. A report may have to leave the figures out."""
    view, column, rate = gap.view, gap.column, gap.group.rates[measure]
    own, theirs, edges = rate.value, column.reference.rates[measure].value, sorted(rate.range or ())
    if own is None or theirs is None:
        return ""
    is_turned = counts_the_rest(view, measure)
    if min(1 - own, 1 - theirs) > _NEARLY_ALL if is_turned else min(own, theirs) > _NEARLY_ALL:
        is_turned = not is_turned  # 98 against 97 would hide that one is half as often again
    if is_turned:
        own, theirs, edges = 1 - own, 1 - theirs, sorted(1 - edge for edge in edges)
    done = _done(view, measure, (measure != "missed") != is_turned)
    has_a_noun = measure == "missed" or (measure == "wrongly_listed" and bool(non_cases(view)))
    again = has_a_noun and gap.group.group.meaning in ("aged", "born")  # "among buyers, those aged 18 to 24"
    subject = capital(f"{_among(view, measure)}{who(view, column, gap.group.group, again)}")
    largest = who(view, column, column.reference.group, again=True)
    if not _may_give(gap, measure):
        return f"{subject} are {done} {'more' if own > theirs else 'less'} often than {largest}." * rate.beyond_chance
    figure, their_figure, whole = _of_a_hundred(own, theirs)
    has_range = with_range and whole == "100" and found.is_counted(view, column, gap.group)
    room = f" ({plausibly(*map(in_hundred, edges))})" if has_range else ""
    times = "time" if figure == "1" else "times"
    return f"{subject} are {done} {figure} {times} in {whole}{room}, against {their_figure} for {largest}."


def base_rates(gap: Gap) -> str:
    if not _may_give(gap, None):
        return ""
    view, column = gap.view, gap.column
    own, theirs, whole = _of_a_hundred(gap.group.base_rate, column.reference.base_rate)
    group, largest = who(view, column, gap.group.group), who(view, column, column.reference.group, again=True)
    return f"Of every {whole} {group}, {own} {view.words.happened(2 - (own == '1'))}, against {theirs} for {largest}."


def unknowns(view: BinaryView, column: Column) -> str:
    group = next((each for each in column.groups if each.group.meaning == "unknown"), None)
    share = group.counted.cells.total / view.counts.total if group else 0
    if group is None or share < _UNKNOWN_WORTH_SAYING:
        return ""
    name, rows = capital(column_name(view, column.column)), view.words.all_rows
    if not found.may_give(view, column, group, "listed"):
        return f"{name} is not known for some {rows}, so the true gaps may be larger or smaller."
    listed, is_turned = group.rates["listed"].value or 0, counts_the_rest(view, "listed")
    (figure,), whole = out_of(1 - listed if is_turned else listed)
    done = _done(view, "listed", not is_turned)
    return f"{name} is not known for {in_hundred(share)} in 100 {rows}. Of those, {figure} in {whole} are {done}."


def other_gaps(view: BinaryView) -> str:
    rest = [who(gap.view, gap.column, gap.group.group) for gap in found.gaps(view)[1:]]
    if len(rest) > 2:
        return f"There are gaps for {len(rest)} more groups."
    return f"There {'is also a gap' if len(rest) == 1 else 'are also gaps'} for {listing(rest)}." if rest else ""


def _which_list(view: BinaryView, gap: Gap) -> str:
    return "" if gap.view.position == view.position else f"The recommended {view.choice} has a gap."


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def in_brief(view: BinaryView) -> str:
    if not (gaps := found.gaps(view)):
        return ""
    gap = gaps[0]
    return _joined(_which_list(view, gap), comparison(gap, gap.measure), "That is more than luck explains.")


def for_the_summary(view: BinaryView) -> list[str]:
    if not found.gaps(view):
        return [no_gap(view), whom_it_counts(view), unread(view)]
    return [in_brief(view), other_gaps(view), CANNOT_SAY, "“Who is on the list” has every group's figures."]


def what_to_do(view: BinaryView) -> str:
    if not found.gaps(view):
        return ""
    look = "have whoever answers for equal treatment look at"
    match found.effect(view):
        case "harms":
            return f"Before the {view.choice} is used, {look} the gap between groups of people."
        case "helps":
            return (
                "Decide whether you are content to pass over some groups of people more often. "
                "If the list brings credit, a job, a home or care, take advice first."
            )
    return f"If being on or off the list can hurt someone, {look} the gap between groups."


def among_the_steps(view: BinaryView, steps: list[str]) -> list[str]:
    """For the closing slide. Where the list harms, looking at a gap comes before using it."""
    step = what_to_do(view) if view.decision.is_use or view.is_about_the_cut_off else ""
    return [step, *steps] if found.effect(view) == "harms" else [*steps, step]


def _without_a_gap(view: BinaryView) -> str:
    """Words such as "sex or age", for the columns that could be compared and show none."""
    columns = (each for each in found.columns(view) if not each.has_gap)
    *names, last = [
        column_name(view, each.column) for each in columns if any(group.is_tested for group in each.groups)
    ] or [""]
    return f"{', '.join(names)} or {last}" if names else last


def whom_it_counts(view: BinaryView) -> str:
    """Those turned away before have no outcome, and may be the very people that a gap is about."""
    pending = view.model.pending
    is_worth_saying = pending is not None and pending.row_count >= _UNKNOWN_WORTH_SAYING * view.counts.row_count
    return f"This counts only the {view.words.all_rows} whose outcome is known." * is_worth_saying


def no_gap(view: BinaryView) -> str:
    """Say how far the comparison goes, where it finds nothing."""
    if not found.counts(view).groupings:
        return "No groups of people, such as by sex or age, were compared."
    if not (names := _without_a_gap(view)):
        return "The groups of people are too small to compare."
    where = "At this cut-off" if view.words.turns_away else "On this list"
    return f"{where}, no gap by {names} is both large and beyond luck."


def unread(view: BinaryView) -> str:
    names = listing(f"“{name}”" for name in found.counts(view).unread)
    return names and f"The groups in {names} could not be read, and were not compared."


def headline(view: BinaryView) -> str:
    gaps = found.on_this_list(view)
    return comparison(gaps[0], gaps[0].leading_measure) if gaps else no_gap(view)


def points(view: BinaryView) -> list[str]:
    """What follows the headline."""
    if not (gaps := found.on_this_list(view)):
        notes = (unknowns(view, column) for column in found.columns(view))
        caution = "A gap could still hide in a small group, or in a trait that the file lacks."
        return [in_brief(view), caution * bool(_without_a_gap(view)), *notes, whom_it_counts(view), unread(view)]
    gap, names = gaps[0], _without_a_gap(view)
    telling = (each for each in found.measures(view) if each == "listed" or gap.has(each))
    others = [each for each in telling if each != gap.leading_measure]
    return [
        comparison(gap, others[0], with_range=True) if others else "",
        _joined(base_rates(gap), unknowns(view, gap.column), whom_it_counts(view)),
        _joined("The gap is more than luck explains.", CANNOT_SAY),
        _joined(other_gaps(view), names and f"No gap by {names} is both large and beyond luck.", unread(view)),
    ]


def how_judged(view: BinaryView) -> str:
    words = view.words
    sides = f"{words.declined} or those {words.approved}" if words.turns_away else "on the list or those off it"
    does = f"would {words.act}" if words.turns_away else "lists"
    return (
        "Each group is set against the largest. A gap is named when one rate is at least a quarter higher than the "
        f"other, counting those {sides}, and luck cannot explain that in all the comparisons made. "
        f"It takes {count(FEWEST_TO_COMPARE)} {view.words.all_rows} behind each rate. Where the outcome is commoner in "
        f"one group, even a model that is exactly right {does} that group more, "
        f"and no {view.choice} can make every rate equal."
    )


@once_per_view
def _outcome(view: BinaryView) -> Outcome:
    if not (gaps := found.gaps(view)):
        return "passed" if _without_a_gap(view) else "not_applicable", _joined(*for_the_summary(view))
    gap = gaps[0]
    error = comparison(gap, gap.leading_measure) if gap.leading_measure != gap.measure else ""
    seen = _joined(in_brief(view), error, base_rates(gap), other_gaps(view), CANNOT_SAY)
    return "failed", seen, what_to_do(view)


def other_warnings(view: BinaryView) -> list[str]:
    """For a slide that gives the gap in brief."""
    own = _joined(*_outcome(view)[1:])
    return [each for each in view.warnings if each != own]


def has_people(view: BinaryView) -> bool:
    counts = found.counts(view)
    return bool(counts.groupings or counts.unread)


def verdict_on(column: Column, group: Group) -> tuple[str, str]:
    """A label for a table's row, and the kind of its badge."""
    if group is column.reference:
        return "Largest group", "note"
    if not group.group.is_one_group:
        return "Not compared", "too_few"
    if group.has_gap:
        return "Gap", "weaker"
    if not group.is_tested:
        return "Too few to tell", "too_few"
    is_sure = any(rate.beyond_chance for rate in group.rates.values())
    return "Small difference" if is_sure else "Could be luck", "note"


CHECK = Check(
    "uneven_impact",
    "Are groups of people treated alike?",
    "warning",
    _outcome,
    "there is a gap between groups of people",
    applies=has_people,
)
