"""One file under one set of settings."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ....data import Predictions
from ....data.screening import columns_to_check
from ....errors import InputError
from ....memo import Memo
from ....stats.advantage import Alternative
from ....stats.comparison import compare_all, hubs_among
from ....stats.counts import Counts
from ....stats.decision import Contest
from ....stats.groups import Groups
from ....stats.value import Costs, is_within
from ....threads import both
from ..scorecard import Scorecard, scorecard_of
from . import expected_worth
from .alternatives import against_the_approved_rate, alternatives_to, in_cases_found, in_money
from .approved import ApprovedList, approved_list, approved_odds, scores_in, with_odds
from .comparison import AucComparison, compare_by_auc
from .expected_worth import Addition
from .groups import along, groups_of
from .people import PeopleCounts, people_of
from .settings import Settings
from .todays_rule import TodaysRule, own_cut_off, rule_of
from .worth import Worth, worth_of


@dataclass(frozen=True, eq=False)
class Analysis:
    predictions: Predictions
    settings: Settings
    memo: Memo

    def validate(self) -> None:
        """Raise now any InputError that the settings would raise later."""
        self.settings.limits.longest_list(self.settings.money)
        if self.settings.by_worth:
            inputs = card, money, checked = self._scored(None), self.settings.money, self.settings.leak_checked
            self.memo.get("rankable", inputs, lambda: expected_worth.require_rankable(card, money, checked))
        for card in self.cards:
            self.worth(card)
        card, worth = self.card(), self.worth(self.card())
        self.rule(card)
        if self.settings.protected:
            self.people(card)

        def measure() -> object:
            """What every page goes on to need. It reads no rows, so it can run while the groups are counted."""
            return card.skill, card.calibration, card.log_loss, card.brier, card.largest_tie, worth and worth.cross_fit

        both(partial(self.segments, card), measure)

    def card(self, name: str | None = None) -> Scorecard:
        card = self._scored(name)
        return self._by_worth(card) if self.settings.by_worth and card.chances is not None else card

    def _by_worth(self, card: Scorecard) -> Scorecard:
        money, typed = self.settings.money, () if card.rows.IS_FREE_TO_SCAN else self._typed_scores
        assert money is not None
        inputs = card, money.case_value if isinstance(money, Costs) else money, typed
        return self.memo.get(
            ("by worth", card.name), inputs, lambda: expected_worth.ranked_by_worth(card, money, typed)
        )

    def worth_addition(self, card: Scorecard) -> Addition | None:
        """What ranking by expected worth adds. Unless it is in force, only where that can be offered."""
        money, scored = self.settings.money, card.as_scored
        if money is None or not expected_worth.amounts_in(money) or not card.can_rank or scored.chances is None:
            return None

        def worth_of_card(of: Scorecard) -> Worth:
            worth = self.worth(of)
            assert worth is not None
            return worth

        def measure() -> Addition:
            return expected_worth.addition(worth_of_card(self._by_worth(scored)), worth_of_card(scored))

        def without_the_model() -> float | None:
            if expected_worth.leaks_in(scored, money):
                return None
            return expected_worth.estimate_of(expected_worth.alone(scored, money, self.settings.limits))

        def offer() -> Addition | None:
            if scored.skill.verdict != "better" or not scored.calibration or scored.calibration.status != "holds":
                return None
            with suppress(InputError):  # some rows have no amount, such as all that are not cases
                found, alone = both(measure, without_the_model, at_once=scored.rows.IS_FREE_TO_SCAN)
                if found.contest.verdict == "better" and alone is not None:
                    return replace(found, alone=alone)
            return None

        inputs = card, money, self.settings.limits
        return self.memo.get(("addition", card.name), inputs, offer if scored is card else measure)

    def _scored(self, name: str | None) -> Scorecard:
        model = self.predictions.model(name or self.settings.model)
        lower_is_likelier = model.name in self.settings.lower_is_likelier and not model.labels_only
        inputs = lower_is_likelier, self.settings.population, self._typed_scores if model.is_pooled else ()
        odds = approved_odds(model.name, self.settings)

        def count() -> Scorecard:
            return with_odds(scorecard_of(self.predictions.table, model, *inputs), odds)

        return self.memo.get(("card", model.name), (inputs, odds), count)

    def approved(self, card: Scorecard) -> ApprovedList | None:
        if self.settings.approval is None:
            return None
        made_from = card, self.settings.approval, self.settings.money, self.settings.limits
        slot = "approved", card.name, card.as_scored is card
        return self.memo.get(slot, made_from, lambda: approved_list(card, self.predictions, self.settings))

    def list_alone(self, card: Scorecard) -> ApprovedList | None:
        """The approved list, if the file holds nothing else."""
        approved = self.approved(card)
        return approved if approved and approved.is_alone else None

    def fixed_position(self, card: Scorecard) -> int | None:
        """The approved list, as far as the limits allow, unless it was chosen on these very rows."""
        approved = self.approved(card)
        if approved is None or approved.is_same_file:
            return None
        fits = card.counts.position_within(self.longest_list) if card.has_scores else approved.position
        return min(approved.position, fits)

    @property
    def _typed_scores(self) -> tuple[float, ...]:
        cut_off = self.settings.cut_off
        typed = cut_off.value if cut_off and cut_off.kind == "score" else None, self.settings.today
        scores = (score for score in typed if score is not None and not isinstance(score, str))
        return *scores, *scores_in(self.settings.approval)

    @property
    def cards(self) -> tuple[Scorecard, ...]:
        return tuple(map(self.card, self.predictions.model_names))

    def worth(self, card: Scorecard) -> Worth | None:
        money, limits = self.settings.money, self.settings.limits
        if money is None:
            return None
        # A model's card on all its rows, and on those it shares with a rival, each keep their own slot.
        slot = "worth", card.name, card.counts.row_count, card.as_scored is card
        return self.memo.get(slot, (card, money, limits), lambda: worth_of(card, money, limits))

    def rule(self, card: Scorecard) -> TodaysRule | None:
        today = self.settings.today
        if today is None:
            return None
        inputs = card, self.predictions, today, self.settings.turns_away
        return self.memo.get(("rule", card.name), (card, *inputs[2:]), lambda: rule_of(*inputs))

    def own_cut_off(self, card: Scorecard) -> int | None:
        return self.memo.get(("own cut-off", card.name), card, lambda: own_cut_off(card, self.predictions))

    def rule_to_beat(self, card: Scorecard) -> TodaysRule | None:
        """A cut-off says nothing about the scores of any model but the chosen one."""
        is_chosen = card.name == self.predictions.model(self.settings.model).name
        return self.rule(card) if is_chosen or isinstance(self.settings.today, str) else None

    def alternatives(self, card: Scorecard) -> list[Alternative]:
        """List what the model must beat in money."""
        worth, rule, is_a_list = self.worth(card), self.rule_to_beat(card), self.list_alone(card) is not None
        return (
            self.memo.get(
                ("alternatives", card.name),
                (worth, rule, is_a_list),
                lambda: alternatives_to(worth, rule, self.settings.limits, is_a_list),
            )
            if worth
            else []
        )

    def found_against_today(self, card: Scorecard) -> Contest | None:
        rule = self.rule(card)
        if rule is None:
            return None
        return self.memo.get(("found against today", card.name), rule, lambda: in_cases_found(card, rule))

    def contests(self, card: Scorecard) -> list[Contest]:
        worth, others = self.worth(card), self.alternatives(card)
        position, is_fixed = self.suggested_position(card), self.fixed_position(card) is not None
        if worth:
            return self.memo.get(
                ("contests", card.name),
                (others, position, is_fixed),
                lambda: [in_money(worth, each, position, is_fixed) for each in others],
            )
        if alone := self.list_alone(card):
            return [against_the_approved_rate(card, alone.approval)]
        contests = list(filter(None, [self.found_against_today(card), card.skill]))
        listed = card.counts.listed_at(position)
        if (listed > 0 and is_within(listed, self.longest_list)) or card.skill.verdict != "better":
            return contests
        is_empty = is_fixed and not position and card.counts.position_within(self.longest_list)
        return [replace(card.skill, verdict="unclear", reason="rule_lists_nobody" if is_empty else "no_list_fits")]

    def segments(self, card: Scorecard) -> Groups[Counts]:
        named = self.settings.segments
        columns = columns_to_check(self.predictions, named, self.memo)
        columns = tuple(name for name in columns if named is not None or name != self.settings.today)

        def check() -> Groups[Counts]:
            found = groups_of(
                card.as_scored, columns, named is not None, lambda: (each.as_scored for each in self.cards)
            )
            return found if card.as_scored is card else along(card, found)

        return self.memo.get(("segments", card.name), (card, named, columns), check)

    def people(self, card: Scorecard) -> PeopleCounts:
        return people_of(card, self.predictions, self.settings.protected, self.memo)

    @property
    def comparisons(self) -> tuple[AucComparison, ...]:
        cards = self.cards
        hubs = hubs_among(cards, self.card(), lambda card: card.separation.value if card.separation else 0.0)
        return self.memo.get("comparisons", (cards, hubs), lambda: compare_all(cards, compare_by_auc, hubs))

    @property
    def longest_list(self) -> float:
        return self.settings.limits.longest_list(self.settings.money)

    def suggested_position(self, card: Scorecard) -> int:
        """The most valuable list; without money, one about as long as today's, or else as the number of cases."""
        if not card.has_scores:
            return card.counts.position_of(1)
        if (fixed := self.fixed_position(card)) is not None:
            return fixed
        if worth := self.worth(card):
            return worth.curve.best
        counts, rule = card.counts, self.rule_to_beat(card)
        length = rule.cells.listed if rule and rule.cells.listed and rule.cells.unlisted else counts.cases.total
        return min(counts.position_nearest(length), counts.position_within(self.longest_list))

    def position(self, card: Scorecard) -> int:
        cut_off, approved = self.settings.cut_off, self.approved(card)
        if cut_off and card.has_scores:
            return cut_off.position(card.counts)
        return approved.position if approved else self.suggested_position(card)
