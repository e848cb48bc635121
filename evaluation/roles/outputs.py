"""Which columns a model wrote, as far as that can be told before the outcome is known."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..tables import Column, Table, names
from ..tables.labels import means_yes
from ..tables.names import plain, words
from ..tables.phrases import listed, quoted
from . import relations, signals
from .classes import MOST_CLASSES
from .conventions import follows, is_built_from
from .vectors import holds_lists


class Derivation(NamedTuple):
    how: str  # completes "It is …"
    is_likeliest: bool


class Outputs:
    """Among the `free` columns, with those that the user chose as predictions."""

    def __init__(self, table: Table, free: Sequence[str], chosen: Sequence[str], namesakes: Sequence[str]) -> None:
        self._sample, self._free, self._chosen, self._namesakes = table.sample, free, chosen, namesakes

    @cached_property
    def named(self) -> list[str]:
        """Those that were chosen, or whose names say that they are predictions or scores."""
        found = [name for name in self._free if name in self._namesakes or self._is_named(self._sample.column(name))]
        return [*self._chosen, *found, *(name for name in self.beside_a_confidence if name not in found)]

    @cached_property
    def scores(self) -> list[Column]:
        """The named scores, or else whatever looks like a probability."""
        named = [c for c in map(self._sample.column, self.named) if c.kind == "number" and len(c.categories) > 2]
        others = filter(signals.like_probabilities, map(self._sample.column, self._free))
        return named or relations.at_the_ends(list(others))

    @cached_property
    def possible_chances(self) -> list[str]:
        """Those that could be one class's probabilities, by their names or their values."""
        known = {*self.named, *(column.name for members in self.sets for column in members)}
        free = [*self._chosen, *self._free]
        if self.sets:  # a class that is never given a chance has only zeros
            known |= {name for name in free if signals.could_be_a_chance(self._sample.column(name))}
        return [name for name in free if name in known or signals.has_scoring_name(name)]

    @cached_property
    def sets(self) -> list[list[Column]]:
        return relations.probability_sets(map(self._sample.column, [*self._chosen, *self._free]))

    @cached_property
    def derived(self) -> dict[str, Derivation]:
        """The labels that follow exactly from the scores, each with how."""
        columns = [c for c in map(self._sample.column, self._free) if not signals.names_the_truth(c.name)]
        labels = [c for c in columns if not signals.has_fractions(c) and 1 < len(c.categories) <= MOST_CLASSES]
        return {column.name: how for column in labels if (how := self._derivation(column))}

    def is_likeliest(self, name: str) -> bool:
        """Whether these labels are the model's own call, and not a list that somebody cut from its scores."""
        return name in self.derived and self.derived[name].is_likeliest

    def cannot_be_outcome(self, name: str) -> bool:
        if signals.names_the_truth(name) or self.is_outcome_of_a_score(name):
            return False
        is_named = signals.has_predicted_name(name) or words(name) & names.PROBABILITY_WORDS
        is_written = is_named or self._is_a_tools(name) or name in self.beside_a_confidence
        return bool(is_written or holds_lists(self._sample.column(name)))

    def _derivation(self, column: Column) -> Derivation | None:
        for score in self.scores:
            if cut := relations.cut_through(column, score):
                is_half = cut[0] <= 0.5 <= cut[1]
                return Derivation(f"exactly {quoted(score.name)} cut {'at 0.5' if is_half else 'in two'}", is_half)
        for members in self.sets:
            if len(members) > 2 and relations.is_likeliest_of(column, members):
                return Derivation(f"always the likeliest of {listed([each.name for each in members], 4)}", True)
        return None

    def _is_named(self, column: Column) -> bool:
        name = column.name
        if self.is_outcome_of_a_score(name):
            return False
        if words(name) & names.TRUTH_WORDS and not signals.like_probabilities(column):
            return False
        if signals.is_named_as_estimate(name) or signals.is_plainly_a_score(column, None) or self._is_a_tools(name):
            return True
        is_of_a_class = means_yes(name) is not None or plain(name).startswith(("p ", "ip ", "confidence "))
        is_model = signals.is_named_as_model(name) and plain(name) not in names.MODEL_COLUMN_NAMES
        return is_model or (is_of_a_class and signals.like_probabilities(column))

    def is_outcome_of_a_score(self, name: str) -> bool:
        """As "prob_outcome" is of "prob"."""
        last = plain(name).rpartition(" ")[2]
        is_named = last in names.TRUTH_WORDS | {"outcome", "result"} and not words(name) & names.PREDICTED_WORDS
        return is_named and signals.has_few_labels(self._sample.column(name))

    def _is_a_tools(self, name: str) -> bool:
        """Whether a tool wrote it beside its predictions, or named it after another column."""
        if follows(name, "other", ""):
            return any(map(signals.has_predicted_name, self._sample.columns))
        parts = plain(name).split()
        within = (" ".join(parts[start:end]) for start in range(2) for end in range(start + 1, len(parts) + 1))
        return any(is_built_from(name, other) for other in within if other in self._plain_names - {plain(name)})

    @cached_property
    def _plain_names(self) -> frozenset[str]:
        return frozenset(map(plain, self._sample.columns))

    @cached_property
    def beside_a_confidence(self) -> list[str]:
        """PyCaret 2 and text classifiers add a "label" and their confidence in it, or for numbers just a "Label"."""
        columns = self._sample.columns
        found = []
        for name, after in zip(columns, [*columns[1:], ""], strict=True):
            if plain(name) != "label" or name not in self._free:
                continue
            label, others = self._sample.column(name), [self._sample.column(n) for n in self._free if n != name]
            if any(signals.has_predicted_name(other.name) for other in others):
                continue
            if plain(after) == "score" and signals.is_like_a_confidence(
                self._sample.column(after), len(label.categories)
            ):
                found += [name] if any(relations.share_labels(other, label) for other in others) else []
            elif name == "Label" and not after and signals.has_fractions(label):
                is_alone = not any(signals.has_scoring_name(other.name) for other in others)
                found += [name] if is_alone and any(relations.is_pair(other, label) for other in others) else []
        return found
