"""A trial's chart and tables."""

from ....document.blocks import Picture
from ....document.charts import BarChart, Cell, ReportTable
from ....document.checklist import Result
from ....document.cost_model import PricedAmount
from ....text.numbers import NumberFormat, capital, count, decimal, estimate, spelled_range
from .analysis import ArmEffect
from .checks import CHECKS
from .money import Earnings
from .telling import Telling
from .wording import in_brief

_VERDICTS = {"better": "Worked", "worse": "Did harm", "unclear": "Can't tell yet"}
ROUGH = NumberFormat(lambda amount: estimate(amount if abs(amount) < 10 else round(amount)))


def mean_title(say: Telling) -> str:
    return f"Share that {say.words.happened()}" if say.is_yes_no else f"Average {say.outcome}"


def badges(say: Telling) -> list[str]:
    return [*(in_brief(each)[1] for each in say.trial.effects), "not_applicable"]


def arms(say: Telling) -> ReportTable:
    trial = say.trial

    def row(effect: ArmEffect) -> list[Cell]:
        found, is_shown = effect.found, say.shows_difference(effect)
        span = [edge * found.weight for edge in found.interval] if is_shown and found.interval else None
        return [
            say.label(effect),
            "No verdict" if effect.doubt else _VERDICTS[effect.verdict],
            count.cell(effect.rows),
            say.spell_mean.cell(effect.mean if say.shows_means(effect) else None),
            ROUGH.cell(found.difference * found.weight if is_shown else None),
            spelled_range(span, ROUGH),
        ]

    control = trial.control.whole
    mean = control.mean if any(map(say.shows_means, trial.effects)) else None
    change = f"Change in {say.words.all_cases if say.is_yes_no else say.outcome}"
    change += ", among like scores" * any(each.strata and not each.doubt for each in trial.effects)
    header = ["Group", "Result", capital(say.words.all_rows), mean_title(say), change, "Plausibly"]
    last: list[Cell] = [say.label(None), "Control", count.cell(control.rows), say.spell_mean.cell(mean), "", ""]
    rows = [*map(row, trial.effects), last]
    if not any(map(say.shows_difference, trial.effects)):
        return ReportTable(header[:4], [each[:4] for each in rows])
    return ReportTable(header, rows, stress=4)


def bars(say: Telling) -> Picture:
    """Bars would make a gap look like an effect where none is claimed, and cannot go below zero."""
    trial, leading = say.trial, say.trial.leading
    shown = [leading] if any(each.strata for each in trial.effects) else [e for e in trial.effects if not e.doubt]
    means = [*(say.means(each)[0] for each in shown), say.means(leading)[1]]
    if leading.doubt or not all(map(say.shows_means, shown)) or min(means) < 0:
        return arms(say)
    sizes = [*(each.found.rows[0] for each in shown), leading.found.rows[1]]
    is_higher = leading.found.difference > 0
    if leading.verdict == "unclear":
        title = "The gaps could be luck" if len(shown) > 1 else "The gap could be luck"
    elif say.is_yes_no:
        title = f"With {say.doing(leading)}, {'more' if is_higher else 'fewer'} {say.words.happened()}"
    else:
        title = f"With {say.doing(leading)}, {say.outcome} was {'higher' if is_higher else 'lower'}"
    return BarChart(
        title=title,
        how_to_read="The dashed line is what happens when we do nothing. Only the gap from it comes from acting.",
        table=arms(say),
        x_title="Among like scores" if leading.strata else "",
        y_title=mean_title(say),
        categories=[*map(say.label, shown), say.label(None)],
        shares=means,
        notes=[say.words.n_rows(size) for size in sizes],
        baseline=means[-1],
        baseline_name="Without acting",
        spell=say.spell_mean,
    )


def money(say: Telling) -> ReportTable | None:
    found = [(effect, own) for effect in say.trial.effects if (own := say.earnings(effect))]
    header = ["Group", "It brought", "It cost", "Gain", "Plausibly from", "Plausibly to"]
    if len(found) == 1 and not say.has_several:
        lines = ("What it brought", "What it cost", "Gain after costs", "Plausibly as low as", "Plausibly as high as")
        amounts = _amounts(say, found[0][1])
        return ReportTable([capital(say.doing(found[0][0])), "About"], list(zip(lines, amounts, strict=True)), stress=1)
    rows: list[list[Cell]] = [[say.label(effect), *_amounts(say, own)] for effect, own in found]
    return ReportTable(header, rows, stress=3) if rows else None


def _amounts(say: Telling, found: Earnings) -> list[PricedAmount]:
    """Rounded so that they add up, each with the sum that lets a workbook redo it."""
    assert say.costs is not None
    assert found.units.interval is not None
    is_priced = not isinstance(say.costs.case_value, str)
    spending = {"action_cost": found.units.weight, "fixed_cost": 1.0}
    spending |= {"incentive": _rounded(found.takers, 3)} if say.is_yes_no else {}
    less = {key: -quantity for key, quantity in spending.items()}
    style = NumberFormat(lambda amount: count(amount) if abs(amount) >= 100 else decimal(amount, 2), say.words.currency)

    def cell(shown: float, difference: float, costs: dict[str, float]) -> PricedAmount:
        units = _rounded(difference * found.scale, 3)  # an estimate, whose last digits could only give rows away
        return PricedAmount(
            shown, style, costs | {"case_value": units} if is_priced else costs, units * (not is_priced)
        )

    gain, spent = _rounded(found.gain, 2), _rounded(found.spent, 2 if found.spent < 2 * abs(found.gain) else 3)
    edges = sorted(found.units.interval, key=lambda edge: edge * found.scale)
    return [
        cell(gain + spent, found.units.difference, {}),
        cell(spent, 0, spending),
        cell(gain, found.units.difference, less),
        *(cell(_rounded(shown, 2), edge, less) for shown, edge in zip(found.interval, edges, strict=True)),
    ]


def _rounded(number: float, figures: int) -> float:
    return float(f"{number:.{figures}g}")


def results(say: Telling) -> list[Result]:
    return [Result(check, *check.run(say.view)) for check in CHECKS]


def checks(say: Telling) -> ReportTable:
    answers = {"passed": "Passed", "failed": "Failed", "not_applicable": "Not checked"}
    rows = [[each.check.question, answers[each.status], each.seen] for each in results(say)]
    return ReportTable(["Check", "Result", "What was seen"], rows, prose=True)


def method(say: Telling) -> ReportTable:
    rows = [
        ("The range", "Newcombe's 95% interval" if say.is_yes_no else "Welch's 95% interval, wider where skewed"),
        ("The verdict", "That range leaves out zero, after Holm's correction for the number of treatments"),
        ("The total", "The difference for one row, times the rows that were acted on"),
        ("Weights and repeats", "Effective rows for weights; whole clusters are left out in turn (the jackknife)"),
        ("Balance", "Score tests by tenths of the score and by each column's groups, with Bonferroni's correction"),
        ("Rows still needed", "80% power at the 5% level"),
    ]
    return ReportTable(["Matter", "Method"], rows, prose=True)
