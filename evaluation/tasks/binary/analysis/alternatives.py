"""What a yes/no model must beat, and how each contest comes out."""

import math
from dataclasses import replace

from ....options.approval import Approval
from ....stats import advantage
from ....stats.advantage import Alternative
from ....stats.decision import Contest, verdict_of
from ....stats.pairs import Overlap
from ....stats.ranges import Z95, two_sided_p
from ....stats.value import Limits
from ..scorecard import Scorecard
from .expected_worth import by_worth_alone
from .todays_rule import TodaysRule
from .worth import Worth, gains_among

_FEWEST_AGAINST_TODAY = 10  # of each outcome
_FEWEST_EXPECTED = 5  # cases, for the normal approximation


def alternatives_to(worth: Worth, rule: TodaysRule | None, limits: Limits, is_a_list: bool) -> list[Alternative]:
    """List today's rule, if there is one, and the best that can be done with no model."""
    curve, no_model = worth.curve, Alternative.without_model(worth.curve)
    if worth.card.as_scored is not worth.card:  # what the amounts would gain by themselves is not the model's
        no_model = max(no_model, by_worth_alone(worth, limits), key=lambda each: each.gain)
    # A trial may leave it open whether to act at all. And in a file of the list alone, everybody is the model's pick.
    if is_a_list or (any(curve.share_margins) and worth.cross_fit.range.low <= 0):
        no_model = replace(no_model, against="nobody", share=0.0, hindsight=0.0)
    if rule is None:
        return [no_model]
    if rule.picked is None:
        return [Alternative.cut_at(curve, rule.position), no_model]
    cases, others = gains_among(worth.card, worth.money, rule.picked)
    return [Alternative.picking(curve, cases, others, rule.cells.listed), no_model]


def in_money(worth: Worth, other: Alternative, position: int, is_fixed: bool = False) -> Contest:
    """A fixed list was not chosen on these rows, so its gain here needs no allowance for hindsight."""
    card, curve = worth.card, worth.curve
    if not card.counts.has_both_classes:
        return card.skill
    if is_fixed:
        contest = advantage.of_a_fixed_list(curve, other, position)
    else:
        contest = advantage.contest(curve, worth.cross_fit, other, position, card.knows_base_rate)
    if not curve.last_allowed or position > curve.last_allowed:
        return replace(contest, verdict="unclear", reason="no_list_fits")
    if card.skill.reason:
        return replace(contest, verdict="unclear", reason=card.skill.reason)
    if is_fixed and not position and curve.best:
        return replace(contest, reason="rule_lists_nobody")
    return replace(contest, reason="no_list_pays") if not curve.best and other.against == "nobody" else contest


def against_the_approved_rate(card: Scorecard, approval: Approval) -> Contest:
    """Set a file of the list alone against a random pick, which only the approved file can speak for."""
    assert approval.bands is not None
    before, rate = approval.bands.totals.scaled(approval.factors), card.counts.base_rate
    usual = float(before.weight[0].sum() / before.total)
    sizes = sum(card.counts.effective_units), before.effective_rows
    pooled = (rate * sizes[0] + usual * sizes[1]) / sum(sizes)
    error = math.sqrt(pooled * (1 - pooled) * sum(1 / each for each in sizes))
    p_value = two_sided_p((rate - usual) / error) if error and min(sizes) * pooled >= _FEWEST_EXPECTED else 1.0
    return Contest("random", verdict_of(rate - usual, p_value), p_value, rate > usual)


def in_cases_found(card: Scorecard, rule: TodaysRule) -> Contest | None:
    """Compare with today's rule at its own workload, unless it is the model's own list, nobody or everybody."""
    gap = rule.against_model
    if gap is None or not rule.cells.listed or not rule.cells.unlisted:
        return None
    if card.counts.rarer_rows < _FEWEST_AGAINST_TODAY:
        return Contest("today", "unclear", 1.0, gap.extra_found > 0, reason=card.skill.reason or "too_few")
    if gap.extra_found < 0 and not card.has_scores:
        # A fixed list is at a loss when stretched to another length, so today's rule must win at the model's too.
        own_length = float(card.counts.listed[card.counts.position_of(1)])
        theirs = rule.card.rows.pair_with(card.rows).overlap(own_length, second_sets_length=True)
        if verdict_of(theirs.extra_found, _p_value(theirs)) != "better":
            return Contest("today", "unclear", 1.0, False)
    return Contest("today", verdict_of(gap.extra_found, _p_value(gap)), _p_value(gap), gap.extra_found > 0)


def _p_value(gap: Overlap) -> float:
    margin = gap.extra_range.high - gap.extra_found
    return two_sided_p(Z95 * gap.extra_found / margin) if margin > 0 else 1.0
