"""Sentences about groups, other models and warnings, which read the same for every task."""

from ...text.numbers import listing
from .view import View


def best_model(view: View) -> str:
    if not view.comparisons:
        return "These models cannot be compared: they do not judge the same rows."
    names = view.predictions.model_names
    losses = [(each.winner, name) for each in view.comparisons if each.winner for name in each.names]
    losses = [(winner, name) for winner, name in losses if name != winner]
    leaders = [name for name in names if all(name != loser for _, loser in losses)]
    if len(leaders) == 1:
        beaten = (f"“{loser}”" for winner, loser in losses if winner == leaders[0])
        return f"“{leaders[0]}” {view.outdoes} than {listing(beaten)}."
    return f"Too close to call between {listing(f'“{name}”' for name in leaders or names)}."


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


def limits(view: View) -> str:
    if view.verdict != "better":
        return view.answer
    worries = view.worries
    return f"The model beats {view.NO_MODEL}, {f'but {worries}' if worries else 'and no check raised a warning'}."


def can_we_trust_it(view: View) -> str:
    if view.verdict != "better":
        return f"Not yet. {view.answer}"
    if worries := view.worries:
        return f"With care: it beats having no model, but {worries}."
    return "Yes, as far as this file can show: it beats having no model, with no warnings."
