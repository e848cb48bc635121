"""The audience's words, in the forms that sentences need."""

import re
from dataclasses import dataclass, fields
from functools import cached_property

from . import grammar, numbers, verbs
from .display_names import DisplayNames

LONGEST_WORD = 40
# The forms that are derived from each word, by the names of the options that correct them.
FORMS = {
    "rows": ("rows_singular", "rows_plural"),
    "cases": ("cases_singular", "cases_plural"),
    "outcome": ("outcome_opposite", "outcome_opposite_singular", "outcome_singular", "outcome_plural"),
    "action": ("rest_action",),
    "unit": ("unit_singular",),
}
LIST_KINDS = ("turned-away", "picked")
# Each way to turn a row away, with what is then done to the rest.
_TURNING_AWAY = {
    **dict.fromkeys(("decline", "deny", "turn down", "disapprove"), "approve"),
    **dict.fromkeys(("reject", "refuse", "turn away", "screen out", "rule out", "disqualify"), "accept"),
    **dict.fromkeys(("block", "ban", "bar", "filter out"), "allow"),
    "exclude": "include",
}
_SAY_DECLINED = {"decline", "declined", "declines", "reject", "rejected", "refuse", "refused", "deny", "denied"}
_SAY_DECLINED |= {"block", "blocked"}
_SAY_APPROVED = {"approve", "approved", "accept", "accepted", "allow", "allowed", "booked", "funded", "granted"}
_PARTICIPLES = {
    verb.replace("_", " "): participle.replace("_", " ")
    for verb, participle in grammar.pairs(
        """decline/declined deny/denied turn_down/turned_down reject/rejected refuse/refused screen_out/screened_out
        rule_out/ruled_out disqualify/disqualified block/blocked ban/banned bar/barred filter_out/filtered_out
        exclude/excluded approve/approved accept/accepted allow/allowed include/included admit/admitted pass/passed
        fund/funded book/booked grant/granted insure/insured keep/kept ship/shipped pay/paid hire/hired"""
    ).items()
}


def _gerund(participle: str) -> str:
    verb, space, rest = participle.partition(" ")
    stem = {"let": "lett", "kept": "keep", "paid": "pay"}.get(verb) or re.sub("ied$", "y", verb).removesuffix("ed")
    return f"{stem}ing{space}{rest}"


def says_declined(text: str) -> bool | None:
    """Whether a name or a label says that a row was turned away, or that it was let through. None for neither."""
    said = grammar.words_of(text)
    declined, approved = bool(said & _SAY_DECLINED), bool(said & _SAY_APPROVED)
    return None if declined == approved else declined != bool(said & {"not", "non"})


@dataclass(frozen=True)
class Vocabulary:
    """The audience's words. Any of them may be blank.

    rows: what a row is (customers). outcome: what the cases did, in the past tense (bought, were faulty).
    action: what we do to a row (call). cases: a name for the rows with the outcome (buyers).
    period: the time in which the real volume arrives (week). unit: of a predicted number (kg).
    list_is: one of LIST_KINDS, where the action does not tell. rest_action: what we then do to the rest (approve).
    names: for the file's columns and their groups.
    The rest correct the forms that are derived from those.
    """

    rows: str = ""
    outcome: str = ""
    action: str = ""
    cases: str = ""
    currency: str = ""
    period: str = ""
    unit: str = ""
    rows_singular: str = ""
    rows_plural: str = ""
    cases_singular: str = ""
    cases_plural: str = ""
    outcome_singular: str = ""
    outcome_plural: str = ""
    outcome_opposite: str = ""
    outcome_opposite_singular: str = ""
    unit_singular: str = ""
    list_is: str = ""
    rest_action: str = ""
    names: DisplayNames = DisplayNames()  # noqa: RUF009

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(word := getattr(self, field.name), str):
                object.__setattr__(self, field.name, " ".join(word.split())[:LONGEST_WORD])

    @cached_property
    def forms(self) -> dict[str, str]:
        """Each derived form as sentences use it: the user's correction, or else our own."""
        rows = self.rows or self.rows_plural or self.rows_singular or "rows"
        kind = "bad" if self.turns_away else "real"
        cases = self.cases or self.cases_plural or self.cases_singular or f"{kind} cases"
        outcome = self.outcome or f"were {kind} cases"
        opposite = self.outcome_opposite or grammar.opposite(outcome)
        derived = {
            "rows_singular": grammar.singular(rows),
            "rows_plural": grammar.plural(rows),
            "cases_singular": grammar.singular(cases),
            "cases_plural": grammar.plural(cases),
            "outcome_singular": grammar.said_of_one(outcome) if self.outcome else f"was a {kind} case",
            "outcome_plural": grammar.said_of_several(outcome),
            "outcome_opposite": opposite,
            "outcome_opposite_singular": grammar.said_of_one(opposite),
            "rest_action": _TURNING_AWAY.get(self._refusal, "approve"),
            "unit_singular": grammar.singular(self.unit or "units"),
        }
        return {name: getattr(self, name) or form for name, form in derived.items()}

    @property
    def row(self) -> str:
        return self.forms["rows_singular"]

    @property
    def case(self) -> str:
        return self.forms["cases_singular"]

    @property
    def all_rows(self) -> str:
        return self.forms["rows_plural"]

    @property
    def all_cases(self) -> str:
        return self.forms["cases_plural"]

    @property
    def one_unit(self) -> str:
        return self.forms["unit_singular"]

    @property
    def act(self) -> str:
        return self.action.removeprefix("to ") or ("decline" if self.turns_away else "act on")

    def acting_on(self, whom: str) -> str:
        """Say "nobody" or "everybody" with the audience's verb, where that can be bent: "calling no customers"."""
        doing = verbs.doing(self.act)
        return (
            f"acting on {whom}"
            if doing == "acting"
            else f"{doing} {'no' if whom == 'nobody' else 'all'} {self.all_rows}"
        )

    @property
    def _refusal(self) -> str:
        """The verb of turning away that the action is, if it is one: "decline" in "auto-decline"."""
        action = self.action.lower().replace("-", " ")
        return next((verb for verb in _TURNING_AWAY if verb in (action, action.partition(" ")[2])), "")

    @cached_property
    def turns_away(self) -> bool:
        """Whether the list is of those turned away, so that being on it harms, and the audience counts the rest."""
        if self.list_is:
            return self.list_is == "turned-away"
        return bool(self._refusal) and not self.action.lower().startswith(("not ", "never ", "don"))

    @property
    def approve(self) -> str:
        """What we do to the rest, when the list is of those turned away."""
        return self.forms["rest_action"].removeprefix("to ")

    @property
    def approved(self) -> str:
        return _PARTICIPLES.get(self.approve.lower(), "let through")

    @property
    def declined(self) -> str:
        return _PARTICIPLES.get(self._refusal, "turned away") if self.action else "declined"

    @property
    def approving(self) -> str:
        return _gerund(self.approved)

    @property
    def declining(self) -> str:
        return _gerund(self.declined)

    @property
    def listed(self) -> str:
        """Describe the rows on the list. A lender would take "the list" for those approved."""
        return self.declined if self.turns_away else "on the list"

    @property
    def found(self) -> str:
        return "kept out" if self.turns_away else "found"

    @property
    def finds(self) -> str:
        return "keeps out" if self.turns_away else "finds"

    @property
    def random_line(self) -> str:
        return "At random" if self.turns_away else "Random list"

    def n_good(self, number: float) -> str:
        """Count those without the outcome, where that is a bad one."""
        return self.n_rows(number).replace(" ", " good ", 1)

    def n_rows(self, number: float) -> str:
        return f"{numbers.count(number)} {self.row if numbers.is_one(number) else self.all_rows}"

    def n_cases(self, number: float, more: bool = False) -> str:
        noun = self.case if numbers.is_one(number) else self.all_cases
        return f"{numbers.count(number)} {'more ' if more else ''}{noun}"

    def about_cases(self, number: float) -> str:
        if not number:
            return f"no {self.all_cases}"
        return f"{numbers.about(number)} {self.case if number < 1.5 else self.all_cases}"

    def happened(self, number: float = 2) -> str:
        """The outcome, agreeing with its subject."""
        return self.forms["outcome_singular" if numbers.is_one(number) else "outcome_plural"]

    def did_not(self, number: float = 2) -> str:
        """A label for the rows without the outcome."""
        return self.forms["outcome_opposite_singular" if numbers.is_one(number) else "outcome_opposite"]

    def top(self, listed: float, total: float) -> str:
        if not listed:
            return f"no {self.all_rows}"
        # "The top staff" would read as several, so a noun with no singular keeps its figure.
        is_one = listed == 1 and self.row != self.all_rows
        if listed == total:
            return f"the only {self.row}" if is_one else f"{'the' if total == 1 else 'all'} {self.n_rows(total)}"
        return f"the {self.first} {self.row if is_one else self.n_rows(listed)}"

    @property
    def first(self) -> str:
        """Describe the start of the list. To a lender, the top applicants are the best."""
        return "riskiest" if self.turns_away else "top"

    @cached_property
    def amount(self) -> numbers.NumberFormat:
        """The format of an amount worked out from the file."""
        return numbers.NumberFormat(numbers.amount, self.currency)

    @cached_property
    def price(self) -> numbers.NumberFormat:
        """The format of an amount for one row."""
        return numbers.NumberFormat(numbers.price, self.currency)

    def rough_amount(self, value: float) -> str:
        digits = numbers.estimate(value)
        return numbers.with_currency(digits + "0" * (digits[-2:-1] == "."), self.currency)

    def rough_size(self, value: float) -> str:
        """The same without its sign, for a sentence that says whether it is gained or lost."""
        return self.rough_amount(abs(value))

    def plausible_gain(self, low: float, high: float) -> str:
        """Spell the range of a gain or a loss, to follow its size and a comma."""
        if low >= 0 or high <= 0:
            return numbers.plausibly(*map(self.rough_size, sorted((low, high), key=abs)))
        return f"plausibly from a loss of {self.rough_size(low)} to a gain of {self.rough_size(high)}"


PRESETS = {
    "Sales leads": Vocabulary("customers", "bought", "call", "buyers"),
    "Churn": Vocabulary("customers", "left", "contact", "leavers"),
    "Fraud": Vocabulary("transactions", "were fraudulent", "review", "frauds"),
    "Credit": Vocabulary("applicants", "defaulted", "decline", "defaulters"),
    "Quality control": Vocabulary("parts", "were faulty", "inspect", "faulty parts"),
}
