"""The classes of an outcome column: which labels are real, and which is the outcome of interest."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..tables import Column, Table
from ..tables.labels import NOT_KNOWN, label_key, means_yes, opposite, unnumbered
from ..tables.names import plain
from ..tables.phrases import counted, listed, quoted
from . import signals
from .declared import Reason

MOST_CLASSES = 100


@dataclass(frozen=True, eq=False)
class ClassCodes:
    names: tuple[str, ...]
    # For each row, an index into `names`; BLANK or STRAY if it has no class.
    codes: Ints = field(default_factory=lambda: np.arange(0))
    strays: tuple[str, ...] = ()  # labels too odd or too rare to be a class
    merged: tuple[tuple[str, str], ...] = ()  # such as "Y", read as "yes"

    BLANK = -1
    STRAY = -2

    def match(self, label: str) -> str | None:
        """The class that another column, or the user, means by `label`."""
        spellings = {label_key(name): name for name in self.names} | {label_key(a): b for a, b in self.merged}
        return spellings.get(label_key(label))

    def match_meaning(self, label: str) -> str | None:
        """The class that `label` spells or means, so that 1 and true also find yes."""
        meaning = means_yes(label)
        alike = [name for name in self.names if meaning is not None and means_yes(name) is meaning]
        if meaning is False and not alike and set(self.names) == {"-1", "1"}:
            alike = ["-1"]
        return self.match(label) or (alike[0] if len(alike) == 1 else None)

    def rows_of(self, label: str) -> Bools:
        return np.asarray(self.codes == (self.names.index(label) if label in self.names else len(self.names)))

    @property
    def rate(self) -> float:
        """The share of rows with a yes, or else with the rarer class."""
        shares = np.bincount(self.codes[self.codes >= 0]) / np.count_nonzero(self.codes >= 0)
        yes = [share for name, share in zip(self.names, shares, strict=False) if means_yes(name)]
        return float(yes[0] if yes else min(shares.min(), 1 - shares.max()))

    @property
    def are_yes_no(self) -> bool:
        return 0 < len(self.names) <= 2 and all(means_yes(name) is not None or name == "-1" for name in self.names)


def read_classes(column: Column, positive: str | None = None, repeats: Floats | None = None) -> ClassCodes:
    """Sort a column's labels into classes and strays. `repeats` says how many rows each cell stands for, if not one."""
    labels = column.labels()
    names = list(labels.cat.categories)
    codes: np.ndarray = labels.cat.codes.to_numpy()
    if not 2 < len(names) <= MOST_CLASSES:
        return _with_placeholder_for_one_answer(names, codes)
    rows = dict(zip(names, np.bincount(codes + 1, repeats, len(names) + 1)[1:].tolist(), strict=True))
    names_by_size = sorted(names, key=lambda name: -rows[name])
    commonest: dict[bool | None, str] = {}
    for name in names_by_size:
        commonest.setdefault(means_yes(name), name)
    is_yes_no = True in commonest and False in commonest
    same = {name: commonest[means_yes(name)] if is_yes_no and means_yes(name) is not None else name for name in names}
    real = [name for name in names_by_size if same[name] == name and unnumbered(name) not in NOT_KNOWN]
    pair = [commonest[True], commonest[False]] if is_yes_no else real[:2]
    odd = [name for name in real if name not in pair]
    wanted = label_key(positive or "")
    if len(real) < 2 and not any(means_yes(name) is not None for name in real):
        kept = names_by_size[:2]  # such as "None" and "Severe", with a few marked "n/a"
    elif _are_typos(odd, pair, rows, is_yes_no) and wanted not in map(label_key, odd):
        kept = pair
    else:
        # With many classes, "None" and "NA" are as likely to be real as any.
        kept = [name for name in names if label_key(name) not in NOT_KNOWN - {"none", "na", wanted}]
        same = {name: name for name in names}
    kept = [name for name in names if name in kept]
    renumbered = [kept.index(same[name]) if same[name] in kept else ClassCodes.STRAY for name in names]
    return ClassCodes(
        tuple(kept),
        np.array([*renumbered, ClassCodes.BLANK])[codes],
        strays=tuple(name for name in names if same[name] not in kept),
        merged=tuple((name, same[name]) for name in names if same[name] != name),
    )


def yes_no_classes(table: Table, name: str) -> ClassCodes | None:
    """Read a column's classes, if it could be a yes/no outcome: it has one or two."""
    seen = table.sample.column(name)
    # One fraction among 0s and 1s may be an average at the foot of the table.
    if len(seen.categories) > 20 or len(np.unique(signals.finite(seen))) > 5:
        return None
    classes = read_classes(seen)
    if len(classes.names) < 2:  # a rare outcome can be missing from a sample
        classes = read_classes(table.column(name))
    has_fractions = any(re.fullmatch(r"-?\d*[.,]\d+", label) for label in classes.names)
    return classes if 0 < len(classes.names) <= 2 and not has_fractions else None


def _with_placeholder_for_one_answer(names: list[str], codes: Ints) -> ClassCodes:
    """Beside "no" alone, "n/a" is a gap, not the outcome of interest."""
    answers = [name for name in names if means_yes(name) is not None] if len(names) == 2 else []
    gaps = [name for name in names if label_key(name) in NOT_KNOWN - {"none"}] if answers else []
    if not gaps:
        return ClassCodes(tuple(names), codes)
    renumbered = [ClassCodes.STRAY if name in gaps else 0 for name in names]
    return ClassCodes(tuple(answers), np.array([*renumbered, ClassCodes.BLANK])[codes], strays=tuple(gaps))


def _are_typos(odd: list[str], pair: list[str], rows: dict[str, int], is_yes_no: bool) -> bool:
    """Whether the labels besides the main two are few enough to be mistakes, not further classes."""
    count, total = sum(rows[name] for name in odd), sum(rows.values())
    if is_yes_no and not any(name.lstrip("-").isdigit() for name in odd):
        return count <= max(3, total // 20) and count * 3 < total
    return count == 0 or (count <= max(1, total // 100) and count < min(rows[name] for name in pair))


def no_outcomes(actual: str) -> InputError:
    fix = "Fill in what really happened, or add a second file that has the outcomes."
    return InputError(f"The outcome column {quoted(actual)} is blank on every row.", fix, setting="truth")


def check_yes_no(
    column: Column, classes: ClassCodes, positive: str | None, other_columns: Callable[[], list[str]]
) -> None:
    """Refuse an outcome that is not one of two things, unless one class was picked to stand against the rest."""
    name = quoted(column.name)
    if not classes.names:
        raise no_outcomes(column.name)
    measured = column.kind == "number" and not all(label.lstrip("-").isdigit() for label in classes.names[:200])
    if len(classes.names) <= 2 and not measured:
        return
    if measured or len(classes.names) > (20 if column.kind == "number" else MOST_CLASSES):
        others = [other for other in other_columns() if other != column.name]
        raise InputError(
            f"The outcome column {name} has {counted(len(classes.names), 'different value')}, such as "
            f"{listed(classes.names[:3])}. So it is not a yes or a no.",
            "Which column holds a yes/no outcome?"
            if others
            else 'If a column predicts these values, choose "regression" as the task, or "multiclass" for labels.',
            setting="actual" if others else "task",
            choices=others,
        )
    if positive is None:
        raise InputError(
            f"The outcome column {name} has {len(classes.names)} classes, not two: {listed(classes.names)}.",
            "Which one should be judged against all the rest?",
            setting="positive",
            choices=classes.names,
        )


def choose_positive(
    actual: str, classes: ClassCodes, chosen: str | None, named: tuple[str, str] | None, weights: Floats | None
) -> Reason:
    """Choose the outcome of interest, never by how well scores do. `named` is a score column and the class it names."""
    if chosen is not None:
        return Reason.chosen("positive", _chosen_class(actual, classes, chosen))
    if named is not None:
        return Reason("positive", named[1], f"The score column {quoted(named[0])} is its probability.")
    usual = "It is the usual way to mark that something happened."
    yes = [name for name in classes.names if means_yes(name)]
    if len(yes) == 1:
        if set(classes.names) == {"1", "2"}:
            return Reason("positive", "1", "The classes are 1 and 2, and 1 usually marks a case.", "guessed")
        return Reason("positive", yes[0], usual)
    if len(classes.names) == 1:
        if (other := opposite(classes.names[0])) is not None:
            return Reason("positive", other, f"{usual} No row has it.")
        cause = f"Every outcome in {quoted(actual)} is {quoted(classes.names[0])}."
        raise InputError(cause, "Name the outcome of interest, or load rows of both kinds.", setting="positive")
    for name, other in (classes.names, classes.names[::-1]):
        if re.fullmatch(rf"(no|not|non|did not) ?{re.escape(plain(name))}", plain(other)):
            return Reason("positive", name, f"The other class, {quoted(other)}, is its absence.")
    known = classes.codes >= 0
    sizes = np.bincount(classes.codes[known], None if weights is None else np.nan_to_num(weights[known]), minlength=2)
    if np.isclose(sizes[0], sizes[1], rtol=1e-9):
        why = "The classes are equally common, and it sorts first."
        return Reason("positive", classes.names[0], why, "guessed", "by_class_size")
    return Reason("positive", classes.names[int(sizes.argmin())], "It is the rarer class.", code="by_class_size")


def _chosen_class(actual: str, classes: ClassCodes, chosen: str) -> str:
    if (found := classes.match(chosen)) is not None:
        return found
    if len(classes.names) == 1 and chosen.strip():
        return classes.match_meaning(chosen) or chosen.strip()
    cause = f"No outcome in {quoted(actual)} is {quoted(chosen)}."
    raise InputError(cause, "Which is the outcome of interest?", setting="positive", choices=classes.names)
