"""Sentences about several classes."""

from ...stats.confusion import part_of
from ...stats.decision import Against
from ...stats.ranges import as_if_independent, share_range
from ...text import numbers
from ...text.numbers import between, count, in_hundred, percent
from .view import MulticlassView


def name(view: MulticlassView, code: int) -> str:
    return f"“{view.class_names[code]}”"


def told_apart(one: float, other: float) -> tuple[str, str]:
    spell = numbers.fine_percent if percent(one) == percent(other) else percent
    return spell(one), spell(other)


def set_against(view: MulticlassView) -> tuple[str, str, str]:
    """The share right with the model and without it, and the name of the latter."""
    against: Against = view.decision.against if view.decision.against == "today" else "commonest"
    shares = (each.right / each.total for each in (view.card.matrix, view.matrix_of(against)))
    return *told_apart(*shares), view.TODAY if against == "today" else f"always saying {name(view, view.guessed_class)}"


def accuracy(view: MulticlassView) -> str:
    right, baseline, other = set_against(view)
    return f"It is right for {right} of {view.words.all_rows}, against {baseline} for {other}."


def in_a_nutshell(view: MulticlassView) -> str:
    if view.today_column:
        return "it is right for {} of {rows}, against {}".format(*set_against(view), rows=view.words.all_rows)
    return own_result(view)


def own_result(view: MulticlassView) -> str:
    return f"it is right for {percent(view.card.matrix.right / view.card.matrix.total)} of {view.words.all_rows}"


def behind_the_verdict(view: MulticlassView) -> list[str]:
    """Give the figures that the opening sentence has not just given, for the share that the advice is about."""
    if view.prices_reviews:
        return [automation(view)]
    if not view.decision.is_use or view.has_costs:
        return [accuracy(view), how_sure(view)]
    matrix = view.card.matrix
    right = percent(view.card.baseline.right / matrix.total)
    return [f"Always saying {name(view, matrix.commonest)} would be right for {right}.", how_sure(view)]


def how_sure(view: MulticlassView) -> str:
    bounds = view.card.accuracy_range
    assert bounds is not None
    edges, whole = numbers.out_of(*bounds)
    return f"With new {view.words.all_rows} like these, expect the model to get {between(*edges)} right in {whole}."


def ranked_classes(view: MulticlassView) -> list[tuple[int, float]]:
    """Classes that occur, with the share of each that is right, best first."""
    known = [(code, share) for code, share in enumerate(view.card.matrix.recall) if share is not None]
    return sorted(known, key=lambda each: -each[1])


def shown_classes(view: MulticlassView) -> list[tuple[int, float]]:
    return [each for each in ranked_classes(view) if view.shown.classes[each[0]]]


def shown_mix_ups(view: MulticlassView) -> list[tuple[int, int, float]]:
    cells = view.shown.cells
    return [each for each in view.card.matrix.mix_ups if cells[each[:2]]]


def best_and_worst(view: MulticlassView) -> str:
    (best, most), (worst, least) = shown_classes(view)[0], shown_classes(view)[-1]
    model = "The model" if view.shown.classes.all() else "Among the classes shown, the model"
    if percent(most) == percent(least):
        return f"{model} is right for {percent(most)} of every class."
    worst_case = f"worst on {name(view, worst)}, with {percent(least)}"
    return f"{model} does best on {name(view, best)}, with {percent(most)} right, and {worst_case}."


def behind_the_shares(view: MulticlassView) -> list[str]:
    """The best and the worst class are often the smallest, which a share alone would hide."""
    matrix, ranked = view.card.matrix, shown_classes(view)
    ends = {code: part_of(matrix.cells[code, code], matrix.sizes[code]) for code, _ in (ranked[0], ranked[-1])}
    return [
        f"Of the {_really(view, code, size)}, it gets {count(right)} right." for code, (right, size) in ends.items()
    ]


def _really(view: MulticlassView, code: int, size: float) -> str:
    return f"{view.words.n_rows(size)} that {'is' if size == 1 else 'are'} {name(view, code)}"


def share_of_mistakes(view: MulticlassView, most: int) -> str:
    listed = shown_mix_ups(view)
    if len(listed) <= most:
        return ""
    wrong, shown = (sum(rows for *_, rows in kinds) for kinds in (view.card.matrix.mix_ups, listed[:most]))
    return f"These {most} kinds make {percent(shown / wrong)} of its {count(wrong)} mistakes."


def mix_up(view: MulticlassView, actual: int, predicted: int, rows: float) -> str:
    size = float(view.card.matrix.sizes[actual])
    taken, among = part_of(rows, size)
    real = _really(view, actual, among)
    return (
        f"Of the {real}, {count(taken)} {'was' if taken == 1 else 'were'} taken for {name(view, predicted)} "
        f"({percent(rows / size)})."
    )


def commonest_mix_up(view: MulticlassView) -> str:
    if not view.card.matrix.mix_ups:
        return "The model mixes nothing up in this file."
    found = shown_mix_ups(view)
    if not found:
        return "Its mix-ups cannot be listed without singling out a few rows."
    shown = "" if view.shown.cells.all() else " of those shown"
    actual, predicted, rows = found[0]
    times = "once" if numbers.is_one(rows) else f"{count(rows)} times"
    if len(found) > 1 and count(found[1][2]) == count(rows):
        return f"No one mix-up{shown} leads: none happens more than {times}."
    return (
        f"Its commonest mistake{shown} is to take {name(view, actual)} for {name(view, predicted)}: it does so {times}."
    )


def automation(view: MulticlassView) -> str:
    cells = view.cells
    if cells is None:
        return "The file does not say how sure the model is."
    if not cells.listed:
        return f"If the model decides nothing, every {view.words.row} goes to a person."
    # The share is the room's choice and not a recommendation, so this is never an instruction.
    right = percent(cells.found / cells.listed)
    if not cells.unlisted:
        return f"If the model decides every {view.words.row} alone, {right} are right."
    return f"If the model decides the surest {percent(cells.listed / cells.total)} alone, {right} of those are right."


def automation_detail(view: MulticlassView) -> list[str]:
    cells, counts = view.cells, view.card.by_confidence
    if cells is None or counts is None or not cells.listed:
        return []
    tally = cells.for_display()
    squares = as_if_independent(counts.squared_weights(int(view.position)), ["found"], ["false_alarms"])
    bounds = share_range(cells.found, cells.false_alarms, squares.found, squares.false_alarms)
    mistakes = f"{count(tally.false_alarms)} mistake{'' if tally.false_alarms == 1 else 's'}"
    assert bounds is not None
    rule = f"The rule: decide when the model's confidence is {numbers.score(view.threshold or 0)} or more."
    return [
        (
            f"The model decides {view.words.n_rows(tally.listed)}, with {mistakes}, "
            f"and people handle {count(tally.unlisted)}."
        ),
        (
            f"With new {view.words.all_rows}, "
            f"expect {between(*map(in_hundred, bounds))} of 100 automatic decisions to be right."
        ),
        rule if view.decision.is_use and cells.unlisted and view.has_costs == view.prices_reviews else "",
    ]


def cost(view: MulticlassView) -> str:
    assert view.bill is not None
    what = "Its mix-ups and the reviews cost" if view.reviewed else "Its mix-ups cost"
    other = f"with {view.TODAY}" if view.decision.against == "today" else "with no model"
    return f"{what} {view.words.amount(view.bill.cost)}, against {view.words.amount(view.bill.without)} {other}."


def assumptions(view: MulticlassView) -> str:
    prices, price = view.prices, view.words.price
    if not view.has_costs:
        return "No costs are counted." if view.missing_cost else "No costs were entered."
    special = len(prices.singled_out)
    each = "its own price for each kind of mix-up"
    if prices.usual is not None:
        own = "its" if special == 1 else "their"
        each = f"{price(prices.usual)} for a mix-up" + f", except {special} priced on {own} own" * bool(special)
    if prices.review is not None:
        return f"This assumes {each}, and {price(prices.review)} for a review that is always right."
    alone = f" Until a review has a price, the money is for the model deciding every {view.words.row}."
    return f"This assumes {each}.{alone if view.cells else ''}"
