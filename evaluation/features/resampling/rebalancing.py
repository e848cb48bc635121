"""What each resampling method does, what it did to these rows, and what it distorted."""

from collections.abc import Iterator

from ...findings import Finding, most_severe_first
from ...stats.resampling.contest import Way
from ...stats.resampling.methods import ADDING, Recipe, Resampled
from ...stats.resampling.recheck import Shift
from ...text import numbers
from ..dataset.naming import Naming, Noun, group_phrase, quote, spell
from .imbalance import ratio
from .lab import Lab

NAMES: dict[Way, str] = {
    "none": "No resampling",
    "weights": "Class weights",
    "random-under": "Random undersampling",
    "nearmiss-1": "NearMiss 1",
    "nearmiss-2": "NearMiss 2",
    "nearmiss-3": "NearMiss 3",
    "random-over": "Random oversampling",
    "smote": "SMOTE",
}


def what_it_does(recipe: Recipe, naming: Naming) -> str:
    rare, common, k = naming.rare, naming.common, recipe.k
    nearest, farthest = (
        f"{k} {which} {rare.many}" if k > 1 else f"{which} {rare.one}" for which in ("nearest", "farthest")
    )
    does = {
        "random-under": f"drops {common.many} by lottery, so those left are a smaller copy of the whole",
        "nearmiss-1": f"keeps the {common.many} closest to their {nearest}: the lookalikes",
        "nearmiss-2": f"keeps the {common.many} closest to their {farthest}: those in the middle of them all",
        "nearmiss-3": f"keeps the nearest {common.n(k)} around each {rare.one}, so that every one has company",
        "random-over": f"copies {rare.many} by lottery, so they count for more but bring nothing new",
        "smote": f"makes up new {rare.many}, each part of the way between two real ones that are alike",
    }
    return f"{NAMES[recipe.method]} {does[recipe.method]}."


def what_it_did(result: Resampled, naming: Naming) -> str:
    if added := len(result.parents):
        kind = Noun("made-up one", "made-up ones") if result.recipe.method == "smote" else Noun("copy", "copies")
        return f"To {naming.rare.n(result.training.rare)}, it adds {kind.n(added)}"
    if result.dropped:
        return f"Of {naming.common.n(result.training.common)}, it keeps {result.common:,} and drops {result.dropped:,}"
    return "No row is dropped or added"


def how_set_aside(lab: Lab) -> str:
    if not len(lab.test.positions):
        return "No rows were set aside, so judge any model on rows from another file."
    how = f"marked in {quote(lab.split_column)}" if lab.split_column else "drawn at random"
    return f"The test rows were {how} and set aside first. No method is ever given them."


def findings(lab: Lab, result: Resampled, naming: Naming) -> tuple[Finding, ...]:
    """List what to know about the numbers of rows."""
    own = [*_against_what_was_asked(result, naming), *_about_the_split(lab), *_about_blanks(lab, result)]
    return most_severe_first([*lab.dataset.table.layout.findings, *own])


def _against_what_was_asked(result: Resampled, naming: Naming) -> Iterator[Finding]:
    recipe, training = result.recipe, result.training
    adds = recipe.method in ADDING
    got, noun = (result.rare, naming.rare) if adds else (result.common, naming.common)
    if got != result.asked:
        why = "The rows are already more even than that."
        if recipe.method == "nearmiss-3":
            why = f"Its size follows from the number of neighbours ({recipe.k}), not from the ratio."
        side = "fewer" if got < result.asked else "more"
        message = f"{NAMES[recipe.method]} returned {noun.n(got)}, {side} than the {result.asked:,} asked for. {why}"
        yield Finding(f"{side}_than_asked", "warning" if side == "fewer" else "note", message)
    if result.dropped >= 0.98 * training.common:
        lost = numbers.percent(result.dropped / training.common)
        message = f"This discards almost everything: {lost} of the {naming.common.many}. Try weights or oversampling."
        yield Finding("almost_all_discarded", "warning", message)
    has_neighbours = recipe.method in ("nearmiss-1", "nearmiss-2", "smote")
    if has_neighbours and (available := training.rare - adds) < recipe.k:
        message = f"There are too few {naming.rare.many} for {recipe.k} neighbours each, so it used {available}."
        yield Finding("fewer_neighbours", "note", message)


def _about_blanks(lab: Lab, result: Resampled) -> Iterator[Finding]:
    outputs = [name for name in lab.dataset.table.columns if name in lab.dataset.model_outputs]
    if outputs and result.recipe.method == "smote" and len(result.parents):
        message = (
            f"A made-up row has no prediction, so it is blank in {numbers.listing(map(quote, outputs))}. Those blanks "
            "give the outcome away: leave such a column out of training or, if no model made it, say that there is no "
            "score."
        )
        yield Finding("blank_in_made_up_rows", "warning", message)


def _about_the_split(lab: Lab) -> Iterator[Finding]:
    if shared := lab.shared_ids:
        message = (
            f"The id of {Noun('test row', 'test rows').n(shared)} is also on a training row, which flatters any model. "
            "Add a split column that keeps each id on one side."
        )
        yield Finding("ids_on_both_sides", "warning", message)
    if unknown := len(lab.untouched) - len(lab.test.positions):
        message = f"Rows with no outcome ({unknown:,}) cannot be resampled, so they are saved with the untouched rows."
        yield Finding("rows_without_outcome", "note", message)


def changed_most(lab: Lab, shift: Shift, naming: Naming) -> str:
    return _change(lab, shift, [shift.most_changed], naming)


def _change(lab: Lab, shift: Shift, groups: list[int], naming: Naming) -> str:
    """`groups` is one group, or the bands from the lowest up."""
    feature, noun = lab.features[shift.feature], naming.rare if shift.of_rare else naming.common
    before, after = (numbers.percent(min(float(shares[groups].sum()), 1.0)) for shares in shift.shares)
    if not shift.size:
        return f"Among {noun.many}, {quote(feature.name)} is exactly as it was"
    top = groups[-1]
    value = f"up to {spell(feature, shift.grouping.highs[top])}" if top != groups[0] else ""
    where = f"{quote(feature.name)} is {value or group_phrase(feature, shift.grouping, top)}"
    moves = f"stays at {after}" if before == after else f"goes from {before} to {after}"
    return f"Among {noun.many}, the share where {where} {moves}"


def recheck_verdict(shifts: list[Shift]) -> str:
    columns = Noun("column", "columns").n(len({shift.feature for shift in shifts}))
    if harmed := len({shift.feature for shift in shifts if shift.is_distorted or shift.vanished}):
        return f"This method distorted {harmed} of {columns}, so a model would learn from an untrue picture."
    return "No column was distorted, and no sizeable group vanished."


def recheck_findings(lab: Lab, shifts: list[Shift], naming: Naming) -> list[Finding]:
    def also(rest: list[Shift], lead: str) -> str:
        names = dict.fromkeys(quote(lab.features[shift.feature].name) for shift in rest)
        return f" {lead} {numbers.listing(names)}." if names else ""

    found = []
    if distorted := [shift for shift in shifts if shift.is_distorted]:
        change = _change(lab, distorted[0], distorted[0].most_changed_side, naming)
        message = f"{change}.{also(distorted[1:], 'It also distorted')}"
        found.append(Finding("distorted", "warning", message))
    # The largest group lost comes first, unless the finding above has already named it.
    lost = sorted(
        (shift for shift in shifts if shift.vanished),
        key=lambda shift: ([shift] == distorted[:1], -shift.shares[0][shift.vanished[0]]),
    )
    if lost:
        change = _change(lab, lost[0], lost[0].vanished[:1], naming)
        message = f"A group all but vanished. {change}.{also(lost[1:], 'Groups also vanished in')}"
        found.append(Finding("group_vanished", "warning", message))
    return found


def balance_after(result: Resampled) -> str:
    change = f"adding {len(result.parents):,}" if len(result.parents) else f"dropping {result.dropped:,}"
    sides = ratio(result.common, result.rare)
    return f"{sides}, by {change}" if result.dropped or len(result.parents) else f"{sides}, as it was"
