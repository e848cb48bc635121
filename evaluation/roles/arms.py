"""Which column holds the arms of a trial, and which of its labels is the control."""

import re
from collections.abc import Mapping, Sequence

from ..errors import InputError
from ..tables import Table, names
from ..tables.labels import NOT_KNOWN, label_key, means_yes
from ..tables.names import plain, words
from ..tables.phrases import listed, quoted

MOST_ARMS = 20

_CONTROLS = words("control controls ctrl ctl untreated placebo kontrolle kontrollgruppe temoin controle controllo")
_HELD_BACK = re.compile(r"(hold|held) ?(out|back)|left alone")
_ACTIONS = words(
    "treated treatment treatments treat trt test tested variant variation exposed experimental intervention target "
    "targeted campaign called call calls phone mailed mail mailing emailed email sms letter push contacted contact "
    "offer discount coupon voucher promo promotion incentive reminder ad ads behandelt testgruppe traite tratamiento"
)
_OUTSIDE = re.compile(r"not (on (the )?list|listed|selected|targeted|eligible|in (the )?(trial|test))|ineligible")
_UNREACHED = re.compile(
    r"(not|never) (reached|answered|delivered|opened|exposed|contacted|called|treated|mailed)"
    r"|no (answer|reply)|unreach(ed|able)|undeliver(ed|able)|unexposed|bounced|voicemail|wrong number"
)
_CASES = words("case cases patient patients disease diseased tumor tumour cancer affected infected")
_FILLER = words("is in was got received group flag ind indicator id name type label assignment assigned the a b ab")
_OF_A_TRIAL = words("arm treatment treated treat trt variant variation experiment exp trial control bucket")
_OF_ANY_GROUP = words("group groupe gruppe grupo cohort cell condition segment test campaign")
AMOUNT_WORDS = words(
    "spend spent spending revenue sales profit margin amount value turnover earnings donation donated purchases "
    "orders visits units umsatz"
)


def _is_control(label: str) -> bool:
    said = plain(label)
    is_absence = said.startswith(("no ", "not ", "non ", "without ")) and bool(words(label) & _ACTIONS)
    is_named = bool(words(label) & _CONTROLS) and all(
        word in _CONTROLS | _FILLER | _ACTIONS | {"global", "universal"} or word.isdigit() for word in words(label)
    )
    return is_absence or is_named or _HELD_BACK.fullmatch(said.removesuffix(" group")) is not None


def _is_action(label: str) -> bool:
    return bool(words(label) & _ACTIONS) and not _is_control(label)


def _flags_controls(name: str) -> bool | None:
    """Whether a yes in a column of this name marks a control, or a treated row. None if the name does not say."""
    said = " ".join(word for word in plain(name).split() if word not in _FILLER)
    if said in ("treatment", "treated", "treat", "trt"):
        return False
    return True if _is_control(said) else None


def arm_labels(labels: Sequence[str]) -> list[str]:
    """Leave out those that only say that a row was in no arm. "None" is as likely to be the control."""
    return [
        each for each in labels if label_key(each) not in NOT_KNOWN - {"none"} and not _OUTSIDE.fullmatch(plain(each))
    ]


def is_unreached(label: str) -> bool:
    """Whether an arm besides the control is of those whom the action missed. No lot decides that."""
    return _UNREACHED.fullmatch(plain(label)) is not None


def recognised_control(name: str, labels: Sequence[str]) -> str | None:
    """Find the one label that plainly marks the rows that were left alone."""
    named = list(filter(_is_control, labels))
    named = [label for label in named if words(label) & _CONTROLS] or named
    if len(named) == 1:
        return named[0]
    answers = {means_yes(label): label for label in labels}
    if len(labels) == 2 and answers.keys() == {True, False}:
        return answers[bool(_flags_controls(name))]
    nothing = [label for label in labels if plain(label) in ("none", "nothing", "0")]
    return nothing[0] if len(nothing) == 1 and all(map(_is_action, set(labels) - set(nothing))) else None


def _labels(table: Table, name: str) -> list[str]:
    """A column's labels if they are few. A small control can be missing from a sample."""
    seen = table.sample.column(name)
    if seen.kind not in ("category", "number") or (seen.kind == "number" and not is_named_as_arm(name)):
        return []
    if len(seen.text.unique()) > 3 * MOST_ARMS:
        return []
    labels = arm_labels(list(seen.categories))
    if any(map(_is_action, labels)) and is_named_as_arm(name) and not any(map(_is_control, labels)):
        labels = arm_labels(list(table.column(name).categories))
    return labels if 2 <= len(labels) <= MOST_ARMS else []


def is_named_as_arm(name: str, loosely: bool = True) -> bool:
    said = words(name) - _FILLER
    if _flags_controls(name) is not None or words(name) >= {"test", "group"} or words(name) & {"ab"}:
        return True
    if loosely:
        return bool(words(name) & (_OF_A_TRIAL | _OF_ANY_GROUP)) and said <= _OF_A_TRIAL | _OF_ANY_GROUP | _ACTIONS
    return bool(said) and said <= _OF_A_TRIAL - {"treatment", "bucket", "exp"} | {"test"} and said != {"test"}


def _is_about_outcomes(table: Table, name: str) -> bool:
    """Whether it is named as an outcome or a prediction, or a prediction is named after it."""
    if plain(name) in names.OUTCOME_NAMES or words(name) & (names.TRUTH_WORDS | names.SCORING_WORDS):
        return True
    written = (words(other) for other in table.columns if words(other) & names.SCORING_WORDS)
    return any(names.stems(" ".join(said - names.SCORING_WORDS)) == names.stems(name) for said in written)


def _has_named_outcome(table: Table, besides: str) -> bool:
    known = names.EVENT_WORDS | names.TRUTH_WORDS | AMOUNT_WORDS | {"buyers", "conversions", "responders"}
    others = (name for name in table.columns if name != besides and not words(name) & names.SCORING_WORDS)
    return any(words(name) & known or plain(name) in names.OUTCOME_NAMES for name in others)


def is_arm(table: Table, name: str, found: Mapping[str, str]) -> bool:
    labels = _labels(table, name)
    if (control := recognised_control(name, labels)) is None or _is_about_outcomes(table, name):
        return False
    if means_yes(control) is not None and len(labels) == 2:
        # A column of 0 and 1 named "holdout" marks a model's test rows as often as a trial's controls.
        return _flags_controls(name) is not None and not re.search("(hold|held) ?out", plain(name))
    others = [label for label in labels if label != control]
    if any(words(label) & _CASES or plain(label) in names.TRAINING_VALUES for label in others):
        return False
    if not _is_control(control):
        return is_named_as_arm(name, loosely=False)
    if all(_is_action(label) or _is_control(label) or is_unreached(label) for label in others):
        # "Not contacted" in a column that is not named as an arm is a customer's history.
        return is_named_as_arm(name) or not plain(control).startswith(("no ", "not ", "non ", "without "))
    if any(plain(label) in names.UNSEEN_VALUES - {"test"} for label in others):
        return False
    # In a study of a disease, "group" is the outcome itself, and its other label is the name of the disease.
    return is_named_as_arm(name, loosely=False) or (is_named_as_arm(name) and _has_named_outcome(table, name))


def possible_arms(table: Table, among: Sequence[str]) -> list[str]:
    """List the columns that are named as a trial's arms, although their labels do not say which is the control."""
    named = [name for name in among if is_named_as_arm(name, loosely=False) and _flags_controls(name) is None]
    lettered = [name for name in among if is_named_as_arm(name) and name not in named]
    lettered = [name for name in lettered if list(map(plain, _labels(table, name))) == ["a", "b"]]
    return [name for name in (*named, *lettered) if _labels(table, name)]


def column_with(table: Table, control: str) -> str:
    """Find the column of arms from its control's label alone."""
    holding = [name for name in table.columns if label_key(control) in map(label_key, _labels(table, name))]
    holding = list(filter(is_named_as_arm, holding)) or holding
    if len(holding) != 1:
        cause = f"{'More than one' if holding else 'No'} column of arms holds {quoted(control)}."
        choices = holding or table.columns
        raise InputError(cause, "Which column says who was acted on?", setting="treatment", choices=choices)
    return holding[0]


def question_about_arms(table: Table, name: str) -> InputError:
    return _which_control(name, _labels(table, name))


def _which_control(name: str, labels: Sequence[str]) -> InputError:
    cause = f"{quoted(name)} holds {listed(labels, 6)}, and nothing says which of them was left alone."
    return InputError(cause, "Which is the control?", setting="control", choices=labels)


def read_arm_names(name: str, labels: Sequence[str], chosen: str | None) -> tuple[str, ...]:
    """Put the control first, and then the treatments in their sorted order."""
    wanted = [label for label in labels if chosen and label_key(label) == label_key(chosen)]
    labels = [label for label in labels if label in wanted or arm_labels([label])]
    if not 2 <= len(labels) <= MOST_ARMS:
        held = f"{len(labels):,} different values" if len(labels) > 1 else f"only {listed(labels) or 'blanks'}"
        cause = f"{quoted(name)} holds {held}, and a trial has from 2 to {MOST_ARMS} arms, one of them a control."
        raise InputError(
            cause, "Mark the rows that were left alone, or use another column or none.", setting="treatment"
        )
    if chosen and not wanted and (meaning := means_yes(chosen)) is not None:
        wanted = [label for label in labels if means_yes(label) is meaning]
    if chosen and not wanted:
        cause = f"No row of {quoted(name)} is {quoted(chosen)}."
        raise InputError(cause, "Which is the control?", setting="control", choices=labels)
    if (control := wanted[0] if wanted else recognised_control(name, labels)) is None:
        raise _which_control(name, labels)
    return (control, *(label for label in labels if label != control))
