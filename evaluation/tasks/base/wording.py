"""Sentences about groups, which read the same for every task."""

from ...text.numbers import count, listing
from .view import View


def weak_spots(view: View) -> str:
    if not view.groups:
        return f"No groups of {view.words.all_rows} were checked, so any weak spots are unknown."
    where = [f"where {each.column} is “{each.group}”" for each in view.weaker_groups]
    if len(where) > 2:
        return f"The model is weaker in {len(where)} groups, most of all {where[0]}."
    if where:
        return f"The model is weaker {' and '.join(where)}."
    judged = sum(each.status != "too_few" for each in view.groups)
    if not judged:
        return f"No group has enough {view.scarce} to tell where the model is weak."
    return f"No weakness was seen in the {judged} group{'s' if judged > 1 else ''} large enough to check."


def columns_with_weak_groups(view: View) -> str:
    weak = dict.fromkeys(each.column for each in view.weaker_groups)
    checked = len({each.column for each in view.groups})
    if checked < 2 or not weak:
        return ""
    return f"Of the {checked} columns checked, weaker groups appear in {listing(weak, 6)}."


def repeats(view: View) -> str:
    column = view.predictions.roles.cluster
    if not column or view.model.judged.unit_count == view.model.judged.row_count:
        return ""
    once = " Rows that were scored several times count once." if view.model.has_repeats else ""
    return f"Ranges and verdicts rest on the {count(view.independent_count)} different values of “{column}”.{once}"
