"""The figures that an edited headline can quote about a yes/no model."""

from collections.abc import Callable

from ...document.headlines import Placeholder, Placeholders
from ...stats.confusion import Confusion
from ...text.numbers import count, estimate, percent
from .analysis.worth import Worth
from .view import BinaryView
from .wording import money


def _share(part: float, whole: float) -> str | None:
    return percent(part / whole) if whole else None


def _with_costs(meaning: str, spell: Callable[[BinaryView, Worth], str | None]) -> Placeholder[BinaryView]:
    return Placeholder(meaning, lambda view: spell(view, view.worth) if view.worth else None)


def _amount(meaning: str, of_gain_and_cost: Callable[[float, float], float]) -> Placeholder[BinaryView]:
    def spell(view: BinaryView, worth: Worth) -> str | None:
        cost = worth.spend(view.position)
        return None if cost is None else view.words.amount(of_gain_and_cost(worth.curve.gain(view.position), cost))

    return _with_costs(meaning, spell)


def _top_tenth(meaning: str, field: str, spell: Callable[[float], str]) -> Placeholder[BinaryView]:
    return Placeholder(
        meaning, lambda view: spell(getattr(view.card.deciles[0], field)) if view.card.can_rank else None
    )


def _workloads(meaning: str, of: Callable[[Confusion, Confusion], float]) -> Placeholder[BinaryView]:
    def value(view: BinaryView) -> str | None:
        tallies = [option.view.tally for option in money.workloads(view, view)] if view.card.can_rank else []
        return count(of(*tallies[-2:])) if len(tallies) > 1 else None

    return Placeholder(meaning, value)


def _expected_gain(view: BinaryView, _: Worth) -> str | None:
    gain = view.decision.contest.gain
    return view.words.rough_amount(gain) if gain is not None and view.shows_gain else None


PLACEHOLDERS: Placeholders[BinaryView] = Placeholders(
    {
        "listed": Placeholder("How many are on the list", lambda view: count(view.tally.listed)),
        "found": Placeholder("Cases on the list", lambda view: count(view.tally.found)),
        "missed": Placeholder("Cases left off the list", lambda view: count(view.tally.missed)),
        "false alarms": Placeholder("On the list, but not cases", lambda view: count(view.tally.false_alarms)),
        "share found": Placeholder(
            "Of the cases, the share listed", lambda view: _share(view.cells.found, view.cells.cases)
        ),
        "total": Placeholder("How many there are in all", lambda view: count(view.tally.total)),
        "cases": Placeholder("How many cases there are", lambda view: count(view.tally.cases)),
        "case rate": Placeholder("The share that are cases", lambda view: percent(view.counts.base_rate)),
        "top tenth share": _top_tenth("Of the cases, the share in the top tenth", "gain", percent),
        "top tenth lift": _top_tenth("The top tenth's cases, as a multiple of a random tenth's", "lift", estimate),
        "shorter list": _workloads("The second longest of the three workloads", lambda short, _: short.listed),
        "longer list": _workloads("The longest of the three workloads", lambda _, long: long.listed),
        "more found": _workloads("Cases that the longer list adds", lambda short, long: long.found - short.found),
        "more false alarms": _workloads(
            "False alarms that the longer list adds", lambda short, long: long.false_alarms - short.false_alarms
        ),
        "listed per find": Placeholder(
            "How many are listed for each case found",
            lambda view: estimate(view.cells.listed / view.cells.found) if view.cells.found else None,
        ),
        "cost": _amount("What the list costs", lambda _, cost: cost),
        "income": _amount("What the list brings in", lambda gain, cost: gain + cost),
        "gain": _with_costs(
            "What the list gains; negative if it loses",
            lambda view, worth: view.words.amount(worth.curve.gain(view.position)),
        ),
        "loss": _with_costs(
            "What the list loses; negative if it gains",
            lambda view, worth: view.words.amount(-worth.curve.gain(view.position)),
        ),
        "best list": _with_costs("How many are on the best list", lambda view, _: count(view.best.tally.listed)),
        "recommended list": Placeholder("How many we advise acting on", lambda view: count(view.proposed.tally.listed)),
        "recommended share": Placeholder(
            "Of the cases, the share on that list", lambda view: _share(view.proposed.cells.found, view.cells.cases)
        ),
        "expected gain": _with_costs("What that list should gain next time, over the alternative", _expected_gain),
    },
    quoted={
        "recommendation": [
            ("recommended list", "total", "expected gain"),
            ("recommended list", "expected gain"),
            ("listed", "total", "found", "cases"),
            ("listed", "found", "cases"),
            ("recommended list", "total", "recommended share"),
            ("recommended list", "total"),
        ],
        "rarity": [("total", "cases", "case rate")],
        "chance": [("top tenth share", "top tenth lift")],
        "hits": [("found", "cases", "missed", "false alarms")],
        "workloads": [("shorter list", "longer list", "more found", "more false alarms")],
        "value": [("cost", "income", "gain"), ("cost", "income", "loss"), ("gain",), ("loss",), ("listed per find",)],
        "decision": [("listed",), ("recommended list",)],
    },
)
