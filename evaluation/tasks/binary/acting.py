"""Whether acting on the list, and not a fault of the model, may be why its results fell after the approval."""

from ...options.approval import Approval
from ...stats.acted_on import has_fallen_on_the_list, is_the_rest_unchanged
from ...stats.score_bands import BandTotals
from ..base.changes import Acting
from ..base.trial.aim import aim_of
from ..base.trial.telling import trial_in
from .analysis.approved import unscaled
from .view import BinaryView
from .wording.trial import leaving_alone_harms

_HOLDS = 0.75  # of the approved hit rate: less is a fall that matters


def acting_behind(view: BinaryView, approval: Approval, has_fewer_cases: bool) -> Acting | None:
    card, bands = view.exact.card, approval.bands
    if bands is None or not bands.listed or card.knows_base_rate or view.words.turns_away:
        return None
    before, now = bands.totals.scaled(approval.factors), BandTotals.of(unscaled(card), bands.edges)
    has_fallen = has_fallen_on_the_list(before, now, bands.listed)
    if (trial := trial_in(view)) and trial.is_sound and bands.listed <= len(bands.edges) and not approval.order.worth:
        # The approved file was like one of the arms, and nothing says which.
        arms = [tally.in_bands(bands.edges)[: bands.listed].summed() for tally in trial.tallies]
        approved = before.weight[0, : bands.listed].sum() / before.rows[: bands.listed].sum()
        holds = any(arm.weight and arm.mean >= _HOLDS * approved for arm in arms)
        if not (holds and (has_fallen or has_fewer_cases)):
            return None
        if trial.leading.verdict != "unclear":
            return "explains"
    # To look into a fraud or a defect does not take it out of the file.
    prevents = aim_of(view.predictions, view.options) < 0 and not leaving_alone_harms(view)
    return "may_explain" if prevents and has_fallen and is_the_rest_unchanged(before, now, bands.listed) else None
