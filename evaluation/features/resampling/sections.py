"""What the "Rare outcomes" page and `plainscore resample` say."""

from dataclasses import dataclass
from functools import cached_property

from ...document import blocks
from ...document.blocks import Block, Content, block, paragraph, subheading, table
from ...document.charts import Cell, ReportTable
from ...document.dots import DotGrid
from ...document.section import Section, page_section
from ...findings import Finding
from ...stats.confusion import Confusion
from ...stats.resampling.contest import ResamplingContest, Standing
from ...stats.resampling.methods import Resampled
from ...stats.resampling.recheck import DISTORTED, Shift, recheck
from ...stats.resampling.rows import FeatureRows
from ...text.numbers import capital, count, listing, to_places
from ..dataset.naming import Naming
from ..dataset.view import DatasetView
from . import imbalance, rebalancing, would_it_help
from .lab import Balance, Lab

QUESTION = "How rare is it, and would rebalancing help?"


@dataclass(frozen=True, eq=False, kw_only=True)
class BalanceView(DatasetView):
    balance: Balance
    verdict: str  # of the trial, once it has run

    @property
    def naming(self) -> Naming:
        return super().naming.with_rare(self.balance.rare_is_case)


@dataclass(frozen=True, eq=False, kw_only=True)
class LabView(DatasetView):
    lab: Lab

    @property
    def naming(self) -> Naming:
        return super().naming.with_rare(self.lab.rare_is_case)


@dataclass(frozen=True, eq=False, kw_only=True)
class ResampledView(LabView):
    result: Resampled

    @property
    def findings(self) -> tuple[Finding, ...]:
        return rebalancing.findings(self.lab, self.result, self.naming)

    @property
    def shifts(self) -> list[Shift]:
        return self.memo.get("recheck", self.result, lambda: recheck(self.result))

    @property
    def distortions(self) -> list[Finding]:
        return rebalancing.recheck_findings(self.lab, self.shifts, self.naming)

    @property
    def shifts_by_feature(self) -> dict[str, list[Shift]]:
        """Each feature's shift among the common rows and among the rare ones. The most changed comes first."""
        found: dict[str, list[Shift]] = {}
        for shift in self.shifts:
            found.setdefault(self.lab.features[shift.feature].name, []).append(shift)
        return {name: sorted(both, key=lambda shift: shift.of_rare) for name, both in found.items()}


@dataclass(frozen=True, eq=False, kw_only=True)
class TrialView(LabView):
    contest: ResamplingContest
    length: int  # of every model's list

    @cached_property
    def standings(self) -> list[Standing]:
        return self.contest.standings(self.length)

    @property
    def verdict(self) -> str:
        return would_it_help.verdict(self.contest, self.standings, self.naming)


def _dots(view: BalanceView) -> Block:
    balance, naming, grid = view.balance, view.naming, DotGrid.of(view.balance.total)
    rare_dots = grid.share_out(Confusion(balance.rare, 0, 0, balance.common))["found"]
    each = f"is one {naming.rows.one}" if grid.rows_per_dot == 1 else f"stands for {naming.rows.n(grid.rows_per_dot)}"
    legend = {"rare": naming.rare.n(balance.rare), "common": naming.common.n(balance.common)}
    dots = block("balance_dots", grid=grid, are_rare=[dot < rare_dots for dot in range(grid.dots)], **legend)
    how = f"The large dots on the left are the {naming.rare.many}. A group too small for a whole dot still gets one."
    return blocks.titled(f"Each dot {each}", dots, how_to_read=how)


def _balance(view: BalanceView) -> list[Content]:
    if not view.balance.rare:
        return []
    advice = blocks.answers(
        ("Why not trust accuracy?", imbalance.accuracy_trap(view.balance, view.naming)),
        ("What do the counts advise?", imbalance.advice(view.balance, view.naming)),
        ("Would rebalancing help?", view.verdict) if view.verdict else None,
    )
    return [blocks.columns(_dots(view), advice, style="ps-wide-left")]


def _route(view: ResampledView) -> list[Content]:
    def tile(title: str, rows: FeatureRows | Resampled, style: str = "") -> Block:
        sides = {"rare": view.naming.rare.n(rows.rare), "common": view.naming.common.n(rows.common)}
        return block("rows_tile", title=title, total=count(rows.rare + rows.common), style=style, **sides)

    route = block(
        "route",
        before=tile("Training rows", view.lab.training),
        method=rebalancing.NAMES[view.result.recipe.method],
        after=tile("Resampled training rows", view.result),
        test=tile("Test rows, untouched", view.lab.test, "ps-sealed"),
    )
    return [route]


BALANCE: Section[BalanceView] = page_section(
    "balance",
    lambda view: imbalance.headline(view.balance, view.naming),
    _balance,
    lambda view: imbalance.how_counted(view.dataset, view.balance),
)
ON_THE_SAMPLE = subheading(
    "See what rebalancing does, on the sample",
    "Resampling needs the columns that a model learns from, such as age or spend, and this file has none. "
    "Your file stays loaded.",
)
REBALANCING = subheading(
    "What does rebalancing do?",
    "It drops common rows, or adds rare ones, before a model is trained. Nothing here alters the other pages.",
)
TEST_ROWS: Section[ResampledView] = page_section(
    "test_rows", "Are the test rows safe?", _route, lambda view: rebalancing.how_set_aside(view.lab)
)
RECHECK: Section[ResampledView] = page_section(
    "recheck",
    "Do the rows still look like the real ones?",
    lambda view: [blocks.finding_list(view.distortions)],
    lambda view: rebalancing.recheck_verdict(view.shifts),
)
TRIAL = subheading("Would it help?")


def every_shift(view: ResampledView) -> list[Content]:
    """Tabulate how far each feature moved, for analysts."""
    among = [f"Shift among {noun.many}" for noun in (view.naming.common, view.naming.rare)]
    rows: list[list[Cell]] = []
    for name, both in view.shifts_by_feature.items():
        flags = {"distorted": any(s.is_distorted for s in both), "a group vanished": any(s.vanished for s in both)}
        sizes = [to_places(3).cell(shift.size) for shift in both]
        rows.append([name, *sizes, capital(listing(filter(flags.get, flags)) or "none")])
    method = (
        "Shift is the Kolmogorov-Smirnov distance for numbers, and the total variation distance for categories. "
        f"From {DISTORTED} it is a finding."
    )
    return [table(ReportTable(["Feature", *among, "Finding"], rows), "ps-statistics"), paragraph(method, "ps-small")]


def how_it_went(view: TrialView) -> Block:
    """Say how the trial was judged. The page's opening has the verdict, so only analysts get it again."""
    how = would_it_help.how_it_was_judged(view.contest, view.naming)
    return blocks.stack(paragraph(view.verdict, "ps-lead") if view.is_analyst else None, paragraph(how, "ps-small"))


def caveats(view: TrialView) -> list[Content]:
    """Name the methods that were left out, and say why rebalancing can seem to help."""
    refused, illusion = view.contest.refused.items(), would_it_help.the_illusion(view.contest, view.naming)
    notes = [paragraph(f"{rebalancing.NAMES[way]} was left out. {error.cause}", "ps-quiet") for way, error in refused]
    return [*notes, subheading("Why can it seem to help?", illusion) if illusion else None]


def every_measure(view: TrialView) -> list[Content]:
    """Tabulate each way of training by the usual measures, for analysts."""
    method = (
        "The model is scikit-learn's histogram gradient boosting: 50 trees of depth 4, on one stratified split. "
        "Ranges are Wilson's. Verdicts rest on paired differences, with Bonferroni's correction for seven."
    )
    return [table(would_it_help.measures(view.contest), "ps-statistics"), paragraph(method, "ps-small")]
