"""Which column holds what really happened. How well the scores predict a column is never evidence for it."""

import re
from collections.abc import Sequence

import numpy as np

from ..errors import InputError
from ..tables import Column, Table, names
from ..tables.labels import means_yes
from ..tables.names import plain, words
from ..tables.phrases import listed, quoted
from . import signals
from .classes import ClassCodes, read_classes
from .conventions import follows, mentions_outcome
from .declared import Reason

JOINED_SUFFIX = " (outcomes)"  # added to a column of the second file whose name the first file also has
NAMED_AS_OUTCOME = "It has the name that the outcome has in the second file."


def outcome_name(column: str) -> str:
    """Give the outcome's name as the predictions know it, without the mark of a second file."""
    return column.removesuffix(JOINED_SUFFIX)


def yes_no_columns(table: Table, free: Sequence[str]) -> dict[str, ClassCodes]:
    """Find the columns that could be an outcome: one or two classes, and not named as a prediction."""
    found = {}
    for name in free:
        if not _is_prediction(table, name) and _could_hold_classes(table.sample.column(name)):
            # A rare outcome can be missing from a sample, so one class there is checked against every row.
            classes = read_classes(table.sample.column(name))
            if len(classes.names) < 2:
                classes = read_classes(table.column(name))
            has_fractions = any(re.fullmatch(r"-?\d*[.,]\d+", label) for label in classes.names)
            if 0 < len(classes.names) <= 2 and not has_fractions:
                found[name] = classes
    return found


def _could_hold_classes(column: Column) -> bool:
    # One fraction among 0s and 1s may be an average at the foot of the table.
    return len(np.unique(signals.finite(column))) <= 5 and column.labels().nunique() <= 20


def chosen_actual(table: Table, chosen: str, scores: Sequence[str], predicted: str | None) -> Reason:
    name = table.find(chosen, "actual")
    if name in (*scores, predicted):
        raise InputError(
            f"The column {quoted(name)} is both the outcome and the prediction, so it would be judged by itself.",
            "Choose a different column for one of them.",
            setting="predicted" if name == predicted else "score",
        )
    return Reason.chosen("actual", name)


def find_actual(table: Table, free: Sequence[str], chosen_scores: Sequence[str]) -> Reason:
    """Find the yes/no outcome among the `free` columns, which have no other role, or ask which it is."""
    free = [name for name in free if not _is_prediction(table, name)]
    outputs = [name for name in table.columns if name in chosen_scores or _is_output(table, name)]
    candidates = yes_no_columns(table, free)
    if is_old_pycaret(table, list(candidates)):
        free.remove("Label")
        outputs.append("Label")
        del candidates["Label"]
    stems = {name: outcome_name(name) for name in free}
    truths = [name for name in free if signals.names_the_truth(stems[name])]
    if truths:
        # One that is not yes or no is still the outcome, and is refused later for what it is.
        named = [name for name in truths if name in candidates] or [n for n in truths if len(words(stems[n])) == 1]
        if len(named) > 1:
            raise _question(named)
        if named:
            return Reason("actual", named[0], "Its name says that it is what really happened.")
    events = [name for name in free if words(name) & (names.EVENT_WORDS | names.TRUTH_WORDS)]
    usual = [name for name in free if plain(stems[name]) in names.OUTCOME_NAMES]
    doubtful = [name for name in usual if plain(stems[name]) in names.DOUBTFUL_OUTCOME_NAMES]
    if not any(name in candidates and name not in doubtful for name in events):
        doubtful = []
    predicted = [name for name in candidates if any(is_named_in(output, stems[name]) for output in outputs)]
    # A name as plain as "label" competes even with a column that the predictions name.
    outranked = names.DOUBTFUL_OUTCOME_NAMES if predicted else {plain(stems[name]) for name in doubtful}
    alternatives = [name for name in usual if name in candidates and plain(stems[name]) not in outranked]
    if named := list(dict.fromkeys(predicted + alternatives)):
        why = "A column of predictions names it." if predicted else "It has a usual name for an outcome."
        return _among_named(table, named, why, list(candidates), outputs)
    pool = [name for name in candidates if name in events or name in doubtful]
    undated = [name for name in events if table.sample.column(name).kind != "date"]
    labelled = [name for name in undated if words(name) <= names.EVENT_WORDS]
    if not pool and (named := usual or ([] if candidates else labelled)):
        return Reason("actual", named[0], "It has a usual name for an outcome.")
    return _from_contents(table, free, candidates, pool, outputs)


def _among_named(table: Table, named: list[str], why: str, candidates: list[str], outputs: list[str]) -> Reason:
    real = _not_cut_from_a_score(table, named, outputs)
    if len(real) == 1:
        return Reason("actual", real[0], why)
    if len(candidates) > 1:
        raise _question(real or candidates)
    why += " But it is exactly the scores cut at 0.5, as a predicted label would be."
    return Reason("actual", named[0], why, "guessed")


def is_old_pycaret(table: Table, others: Sequence[str]) -> bool:
    """Whether it ends as PyCaret 2's tables do: "Label", its prediction, and "Score", its confidence in that."""
    if table.columns[-2:] != ("Label", "Score") or "Label" not in others or len(others) < 2:
        return False
    score = table.sample.column("Score")
    return signals.like_probabilities(score) and bool(signals.finite(score).min() >= 0.5)


def _from_contents(
    table: Table, free: Sequence[str], candidates: dict[str, ClassCodes], events: list[str], outputs: list[str]
) -> Reason:
    varied = [name for name, classes in candidates.items() if len(classes.names) == 2]
    alike = [name for name in varied if _shares_classes(table, name, candidates[name], outputs)]
    yes_no = [name for name in varied if candidates[name].are_yes_no]
    unexplained = [
        name for name in free if name not in outputs and not signals.has_fractions(table.sample.column(name))
    ]
    alone = unexplained if len(unexplained) == 1 and unexplained[0] in candidates else []
    pool = [name for name in events if name in alike] or events or alike or yes_no or alone
    pool = pool if events else _not_cut_from_a_score(table, pool, outputs)
    if len(pool) == 1 and events:
        alternatives = {name: candidates[name] for name in (*pool, *(alike if pool[0] in alike else yes_no))}
        return _check_against_others(table, pool[0], alternatives, outputs)
    if len(pool) == 1 and alike:
        why = "No other column has the classes that the predictions have."
        return Reason("actual", pool[0], why, "guessed" if len(varied) > 1 else "recognised")
    if len(pool) == 1:
        return Reason("actual", pool[0], "It is the only column that looks like a yes or a no.", "guessed")
    if pool:
        return _by_place_and_rate(table, {name: candidates[name] for name in pool}, outputs, bool(events), varied)
    raise InputError(
        f"No column seems to say what really happened. The columns are {listed(table.columns, 20)}.",
        "Which column holds the outcome? If none does, add a second file that has the outcomes."
        if varied
        else "Add a column of outcomes, or a second file that has them.",
        setting="actual" if varied else "truth",
        choices=varied,
    )


def _check_against_others(table: Table, named: str, candidates: dict[str, ClassCodes], outputs: list[str]) -> Reason:
    """A feature can be called "default" while the outcome has a name that means nothing to us."""
    why = "It holds two classes, and its name is that of an outcome."
    if len(candidates) == 1:
        return _among_named(table, [named], why, [named], outputs)
    beside, near = _place_and_rate(table, candidates, outputs)
    support = {name: (name in beside) + (name in near) for name in candidates}
    ours = support.pop(named)
    if max(support.values()) > ours:
        raise _question(list(candidates))
    return Reason("actual", named, why, "recognised" if ours == 2 or ours > max(support.values()) else "guessed")


def _place_and_rate(table: Table, pool: dict[str, ClassCodes], outputs: list[str]) -> tuple[list[str], list[str]]:
    """Those beside the predictions, as exports put the outcome, and those whose rate is near the mean probability."""
    places = [table.columns.index(name) for name in outputs] or [len(table.columns)]
    beside = [name for name in pool if any(abs(table.columns.index(name) - place) == 1 for place in places)]
    scores = [table.sample.column(name) for name in outputs]
    means = [float(signals.finite(score).mean()) for score in scores if signals.like_probabilities(score)]
    rates = {name: _rate(classes) for name, classes in pool.items()}
    return beside, [name for name in pool if any(2 / 3 * mean <= rates[name] <= 1.5 * mean for mean in means)]


def _by_place_and_rate(
    table: Table, pool: dict[str, ClassCodes], outputs: list[str], named: bool, varied: list[str]
) -> Reason:
    beside, near = _place_and_rate(table, pool, outputs)
    both = [name for name in beside if name in near]
    place = "stands beside the predictions" if outputs else "is the last column"
    if len(both) == 1:
        why = f"It {place}, and happens about as often as the scores expect."
        return Reason("actual", both[0], why, "recognised" if named and len(near) == 1 else "guessed")
    if named and len(near) == 1 and not beside:
        return Reason("actual", near[0], "It happens about as often as the scores expect.", "guessed")
    if named and len(beside) == 1 and not near:
        return Reason("actual", beside[0], f"Its name is that of an outcome, and it {place}.", "guessed")
    raise _question([*pool, *(name for name in varied if name not in pool)])


def _rate(classes: ClassCodes) -> float:
    shares = np.bincount(classes.codes[classes.codes >= 0]) / np.count_nonzero(classes.codes >= 0)
    yes = [share for name, share in zip(classes.names, shares, strict=False) if means_yes(name)]
    return float(yes[0] if yes else min(shares.min(), 1 - shares.max()))


def _question(choices: Sequence[str]) -> InputError:
    cause = f"More than one column could be the outcome, such as {quoted(choices[0])} and {quoted(choices[1])}."
    return InputError(cause, "Which one says what really happened?", setting="actual", choices=choices)


def _is_prediction(table: Table, name: str) -> bool:
    if name.endswith(JOINED_SUFFIX) or signals.names_the_truth(name):
        return False
    if signals.has_predicted_name(name) or words(name) & (names.PROBABILITY_WORDS | {"score", "scores"}):
        return True
    if plain(name) in ("from", "error") and len(table.columns) > 2:
        return any(signals.has_predicted_name(other) for other in table.columns)
    stem = plain(name).partition(" ")[2]  # SAS: I_BAD, F_BAD and U_BAD beside BAD
    sources = [other for other in table.columns if plain(other) == stem] if stem and plain(name)[1] == " " else []
    return any(follows(name, "predicted", other) or follows(name, "other", other) for other in sources)


def _is_output(table: Table, name: str) -> bool:
    """Whether it seems to have been written by the model."""
    column = table.sample.column(name)
    if _is_prediction(table, name) or signals.is_plainly_a_score(column, None):
        return not name.endswith(JOINED_SUFFIX)
    short = len(words(name)) == 1 and (means_yes(name) is not None)
    return (short or plain(name).startswith(("p ", "ip ", "confidence "))) and signals.like_probabilities(column)


def is_named_in(output: str, name: str) -> bool:
    """Whether `output` is about `name`: "churn_probability" is about "churn", "score_without_age" not about "age"."""
    about = words(output) - names.SCORING_WORDS - {"p", "of", "is"}
    if output == name or not about or about in ({"class"}, {"label"}, {"labels"}):
        return False
    return about == words(name) - {"is"} or mentions_outcome(output, name)


def _shares_classes(table: Table, name: str, classes: ClassCodes, outputs: list[str]) -> bool:
    """Whether the predicted labels, or the names of the probability columns, are this column's classes."""
    columns = [table.sample.column(output) for output in outputs]
    if predicted := [column for column in columns if signals.has_few_labels(column)]:
        return any(all(map(classes.match, column.categories)) for column in predicted)
    scores = [other for other in table.columns if signals.like_probabilities(table.sample.column(other))]
    named = [any(follows(score, "class_probability", name, label) for score in scores) for label in classes.names]
    return all(named) or (any(named) and not classes.names[0].isdigit())


def _not_cut_from_a_score(table: Table, pool: list[str], outputs: list[str]) -> list[str]:
    return [name for name in pool if not _is_cut_from_a_score(table, name, outputs)]


def _is_cut_from_a_score(table: Table, name: str, outputs: list[str]) -> bool:
    """Whether it changes class exactly where a probability passes 0.5, on too many rows for that to be luck."""
    codes = read_classes(table.sample.column(name)).codes
    for score in filter(signals.like_probabilities, map(table.sample.column, outputs)):
        values = score.rough_numbers()
        known = (codes >= 0) & np.isfinite(values) & (values != 0.5)
        agrees = (values[known] > 0.5) == (codes[known] == 1)
        if len(agrees) >= 20 and len(set(codes[known])) == 2 and (agrees.all() or not agrees.any()):
            return True
    return False
