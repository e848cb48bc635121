"""Settle every role: what the user chose, then what names and contents show."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..arrays import Bools
from ..errors import InputError
from . import signals
from .actual import JOINED_SUFFIX, chosen_actual, find_actual, is_old_pycaret, yes_no_columns
from .classes import Classes, check_yes_no, choose_positive, read_classes
from .conventions import follows
from .declared import Reason, Roles
from .finder import existing_roles, find_groups
from .group_values import read_split, read_weights
from .groups import id_columns
from .outputs import Output
from .predictions import Outcome
from .scores import chosen_outputs, find_predicted, guessed_outputs, outputs_behind_labels, recognised_outputs
from .table import Table


class BinaryColumns:
    """Roles in the order in which they can be settled. `outcomes_in` limits where the outcome is looked for."""

    def __init__(self, table: Table, roles: Roles, outcomes_in: Sequence[str] | None = None) -> None:
        self.table = table
        self.roles = roles
        self.groups = find_groups(table, roles)
        self.chosen_scores = list(dict.fromkeys(table.find(name, "score") for name in roles.score))
        self.chosen_predicted = table.find(roles.predicted, "predicted") if roles.predicted else None
        self.ids = id_columns(table)
        taken = {*self.chosen_scores, self.chosen_predicted, *self.ids, *(r.value for r in self.groups.values())}
        free = [name for name in table.columns if name not in taken]
        self._could_be_actual = [name for name in free if outcomes_in is None or name in outcomes_in]
        self.actual = self._find_actual()
        self.classes: Classes = read_classes(table.column(self.actual.value), roles.positive)
        check_yes_no(
            table.column(self.actual.value),
            self.classes,
            roles.positive,
            lambda: list(yes_no_columns(table, self._could_be_actual)),
        )
        self.free = [name for name in free if name != self.actual.value and name not in (outcomes_in or ())]
        self.predicted = self._find_predicted()

    def named_outputs(self) -> list[Output]:
        """The scores that were chosen, or are plainly named. Never a guess."""
        if self.chosen_scores:
            return chosen_outputs(self.table, self.chosen_scores, self._outcome_name, self.classes)
        return self.recognised_outputs()

    def recognised_outputs(self) -> list[Output]:
        free = [name for name in self.free if name not in self.predicted]
        return recognised_outputs(self.table, free, self._outcome_name, self.classes)

    def outputs(self) -> list[Output]:
        """The scores to judge. Empty if there are only predicted labels."""
        if self.chosen_predicted and not self.chosen_scores:
            return []
        outputs = self.named_outputs()
        if outputs or self.predicted:
            return outputs or outputs_behind_labels(self.table, self.free, self.predicted)
        if self._namesake is not None:
            why = "It has the name that the outcome has in the second file."
            return [Output(Reason("score", self._namesake, why))]
        return guessed_outputs(self.table, self.free, self.actual.value)

    def positive(self, outputs: Sequence[Output]) -> Reason:
        lone = {label: name for o in outputs if len(o.by_class) == 1 for label, name in o.by_class.items()}
        named = next(((name, label) for label, name in lone.items()), None) if len(lone) == 1 else None
        weights = read_weights(self.table, self.groups["weight"].value) if "weight" in self.groups else None
        return choose_positive(self.actual.value, self.classes, self.roles.positive, named, weights)

    def class_choices(self, positive: str) -> tuple[str, ...]:
        return self.classes.names if positive in self.classes.names else (*self.classes.names, positive)

    def model_columns(self) -> set[str]:
        """Everything but the outcome that is not a feature, whether or not it is being judged."""
        found = {*self.ids, *self.chosen_scores, *self.predicted, *(reason.value for reason in self.groups.values())}
        found |= _named_as_predictions(self.table, self.free, self._outcome_name)
        with suppress(InputError):
            # The chosen scores too, as the other half of a pair is known only beside them.
            columns = [name for name in (*self.free, *self.chosen_scores) if name not in self.predicted]
            outputs = recognised_outputs(self.table, columns, self._outcome_name, self.classes)
            found |= {name for output in outputs for name in output.columns}
        if self.predicted or self.chosen_scores or any(map(signals.has_scoring_name, found)):
            found |= {name for name in self.free if follows(name, "other", self._outcome_name)}
        return found - {self.actual.value}

    @property
    def _outcome_name(self) -> str:
        return self.actual.value.removesuffix(JOINED_SUFFIX)

    @property
    def _namesake(self) -> str | None:
        """A competition entry gives its predictions the name of the outcome."""
        return self._outcome_name if self._outcome_name in self.free else None

    def _find_actual(self) -> Reason:
        if not self.roles.actual:
            return find_actual(self.table, self._could_be_actual, self.chosen_scores)
        return chosen_actual(self.table, self.roles.actual, self.chosen_scores, self.chosen_predicted)

    def _find_predicted(self) -> list[str]:
        if self.roles.predicted is not None:
            return [self.chosen_predicted] if self.chosen_predicted else []
        if "Label" in self.free and is_old_pycaret(self.table, ["Label", self.actual.value]):
            return ["Label"]
        found = find_predicted(self.table, self.free, self._outcome_name, self.classes)
        if not found and self._namesake is not None:
            column = self.table.sample.column(self._namesake)
            if signals.has_few_labels(column) and all(map(self.classes.match_meaning, column.labels().cat.categories)):
                return [self._namesake]
        return found


def find_outcome(table: Table, roles: Roles = Roles()) -> Outcome:  # noqa: B008
    """The yes/no outcome alone, for a table that need not have scores."""
    recognition = BinaryColumns(table, roles)
    outputs: list[Output] = []
    with suppress(InputError):
        outputs = recognition.named_outputs()
    positive = recognition.positive(outputs)
    classes = recognition.classes
    return Outcome(
        actual=recognition.actual.value,
        positive=positive.value,
        classes=recognition.class_choices(positive.value),
        reasons=(recognition.actual, positive),
        is_case=classes.rows_of(positive.value),
        is_known=classes.codes >= 0,
    )


def yes_no_role_columns(table: Table, roles: Roles = Roles()) -> frozenset[str]:  # noqa: B008
    """Ids, scores, predicted labels, weights, split and model names: never features. Does not raise."""
    roles = existing_roles(table, roles)
    try:
        return frozenset(BinaryColumns(table, roles).model_columns())
    except InputError:
        found = {*id_columns(table), *roles.score, *(reason.value for reason in find_groups(table, roles).values())}
        found |= _named_as_predictions(table, table.columns, None) | {roles.predicted or ""}
        return frozenset(found - {roles.actual, ""})


def training_mask(table: Table, roles: Roles = Roles()) -> Bools | None:  # noqa: B008
    """True for rows that the split column marks as training. None if there is no such column."""
    split = find_groups(table, replace(existing_roles(table, roles), split=roles.split)).get("split")
    return None if split is None else read_split(table, split.value)[0]


def _named_as_predictions(table: Table, columns: Sequence[str], outcome: str | None) -> set[str]:
    found = set()
    for column in map(table.sample.column, columns):
        is_class_probability = follows(column.name, "class_probability", outcome, "0") or follows(
            column.name, "class_probability", outcome, "1"
        )
        if (
            signals.has_predicted_name(column.name, outcome)
            or signals.is_plainly_a_score(column, outcome)
            or (is_class_probability and signals.like_probabilities(column))
        ):
            found.add(column.name)
    return found
