"""Tables that stand in for a picture, on a page or a slide."""

from collections.abc import Sequence

from ....document.charts import Grid
from ....stats.confusion import Confusion
from ....stats.counts import Counts
from ....stats.groups import Group
from ....text.numbers import capital, count, percent
from .. import measures
from ..view import Scene
from ..wording import money, trust
from ..wording.the_list import cell_names, over_the_limit

_MOST_GROUPS = 5


def outcomes(at: Scene, tallies: Sequence[Confusion]) -> list[list[str]]:
    names = cell_names(at)
    kinds = ("found", "missed", "false_alarms")
    return [[names[kind], *(count(getattr(tally, kind)) for tally in tallies)] for kind in kinds]


def _lengths(at: Scene, tallies: Sequence[Confusion]) -> list[str]:
    return [f"{capital(at.words.all_rows)} to {at.words.act}", *(count(tally.listed) for tally in tallies)]


def fact_box(at: Scene) -> Grid:
    tallies = [at.tally, at.random_tally, *([at.rule.cells.whole()] if at.rule else [])]
    rows = [_lengths(at, tallies), *outcomes(at, tallies)]
    if at.worth:
        rows.append([f"Gain {at.scope}", *map(at.words.amount, money.gains_side_by_side(at))])
    return Grid(
        ["Same effort", "The model's list", "A random list", "Today's rule"][: len(tallies) + 1], rows, stress=1
    )


def workloads(at: Scene, around: Scene | None = None) -> Grid:
    options = money.workloads(at, around)
    scenes = [option.scene for option in options]
    tallies = [scene.tally for scene in scenes]
    rows = [_lengths(at, tallies), *outcomes(at, tallies)]
    if worth := at.worth:
        if worth.spend(0) is not None:
            rows.append(["Cost", *(at.words.amount(worth.spend(s.position) or 0) for s in scenes)])
        rows.append([f"Gain {at.scope}", *(at.words.amount(worth.curve.gain(s.position)) for s in scenes)])
    if any(map(over_the_limit, scenes)):
        rows.append(["Within your limit", *("No" if over_the_limit(s) else "Yes" for s in scenes)])
    stress = next(place for place, option in enumerate(options, 1) if option.is_middle)
    return Grid(["Workload", *(option.name for option in options)], rows, stress=stress)


def alternatives(at: Scene) -> Grid:
    assert at.worth is not None
    gains = dict(
        zip(("This list", "A random list as long", "Today's rule"), money.gains_side_by_side(at), strict=False)
    )
    gains |= {"Everybody": at.worth.curve.gain(at.counts.levels), "Nobody": 0}
    return Grid([capital(at.scope), "Gain"], [[name, at.words.amount(gain)] for name, gain in gains.items()])


def plausible_rates(at: Scene) -> Grid:
    def row(name: str, measure: measures.BinaryMeasure) -> list[str]:
        value = measure.compute(at)
        return [name, "Undefined" if value is None else trust.roughly(measure, value), trust.rough_range(measure, at)]

    return Grid(
        ["Figure", capital(at.evidence), "Plausibly"], [row(*rate) for rate in trust.headline_rates(at)], stress=1
    )


def weaker_groups(at: Scene) -> Grid | None:
    def row(segment: Group[Counts]) -> list[str]:
        assert segment.value is not None
        assert segment.elsewhere is not None
        where = f"{capital(segment.column)} is “{segment.group}”"
        return [where, f"{percent(segment.value)} of the time", percent(segment.elsewhere)]

    weaker = trust.weaker_groups(at)[:_MOST_GROUPS]
    header = ["Weaker where", f"{capital(at.words.all_cases)} outrank the rest", "Elsewhere"]
    return Grid(header, list(map(row, weaker)), stress=1) if weaker else None


def matrix(at: Scene) -> Grid:
    found, false_alarms, missed, left_alone = map(count, at.tally.cells)
    return Grid(
        ["Confusion matrix", capital(at.words.happened()), capital(at.words.did_not()), "All"],
        [
            ["On the list", f"{found} found", f"{false_alarms} wrongly listed (Type I)", count(at.tally.listed)],
            ["Not on it", f"{missed} missed (Type II)", f"{left_alone} rightly left alone", count(at.tally.unlisted)],
            ["All", count(at.tally.cases), count(at.tally.others), count(at.tally.total)],
        ],
    )
