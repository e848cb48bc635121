"""Labels: when two spellings are the same label, and which labels mean yes or no."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import PLACEHOLDERS, SPREADSHEET_ERRORS, Cells, among, blanked, encoded, matches, trimmed

# Each pair is a yes and its no.
_ANSWERS = (
    "1/0 yes/no true/false y/n t/f positive/negative pos/neg p/n oui/non vrai/faux ja/nein wahr/falsch j/n ja/nee "
    "waar/onwaar ja/nej ja/nei sant/falskt sann/usann sand/falsk sí/no si/no sì/no verdadero/falso vero/falso sim/não "
    "sim/nao verdadeiro/falso tak/nie prawda/fałsz ano/ne áno/nie pravda/nepravda igen/nem igaz/hamis da/nu "
    "kyllä/ei tosi/epätosi evet/hayır doğru/yanlış ναι/όχι да/нет так/ні истина/ложь はい/いいえ 是/否 예/아니요 "  # noqa: RUF001
    "نعم/لا כן/לא ya/tidak"
)
_PAIRS = [pair.split("/") for pair in _ANSWERS.split()]
_MEANING = {no: False for _, no in _PAIRS} | {yes: True for yes, _ in _PAIRS}
_OPPOSITE = {word: other for pair in reversed(_PAIRS) for word, other in (pair, pair[::-1])} | {"-1": "1"}
NOT_KNOWN = PLACEHOLDERS | {"unknown", "pending", "tbd", "tbc", "not known", "unbekannt", "inconnu", "desconocido"}


@lru_cache(maxsize=20_000)
def label_key(label: str) -> str:
    """Reduce a label to a key that is equal for all its spellings."""
    return str(_keys(_tidied(trimmed(pa.array([label], pa.string()))))[0].as_py() or "")


def means_yes(label: str) -> bool | None:
    """True for 1, yes or true in any language, False for their opposites, and otherwise None."""
    return _MEANING.get(unnumbered(label).rstrip(".!"))


def meaning_of(label: str) -> str | bool:
    """A key that is equal for all spellings of one label, and for all ways to say yes, or no."""
    return label_key(label) if (answer := means_yes(label)) is None else answer


def unnumbered(label: str) -> str:
    """The label's key, without the number that Weka puts before each class, as in "1:yes"."""
    return re.sub(r"^\d+:", "", label_key(label))


def opposite(label: str) -> str | None:
    other = _OPPOSITE.get(label_key(label))
    if other is None or label.islower():
        return other
    return other.upper() if label.isupper() else other.capitalize()


def merged_labels(cells: Cells, *, exact: bool = False, numeric: bool = False) -> pd.Series:
    """A categorical of text, in which each label has its commonest spelling.

    With `exact`, only padding is ignored. With `numeric`, placeholders such as NA are blank.
    """
    distinct, codes = encoded(cells)
    spellings = trimmed(distinct)
    if not exact:
        spellings = _tidied(blanked(spellings, among(spellings, PLACEHOLDERS if numeric else SPREADSHEET_ERRORS)))
    keys = spellings if exact else _keys(spellings)
    key_of = encoded(keys)[1]
    rows = np.zeros(len(distinct), np.int64)
    if len(keys.unique()) < len(keys):  # the rows need counting only to choose between spellings
        spelling_of = encoded(spellings)[1] + 1
        rows = np.bincount(spelling_of, np.bincount(codes + 1, minlength=len(distinct) + 1)[1:])[spelling_of]
    candidates = pa.table({"key": keys, "rarity": -rows, "spelling": spellings})
    order = np.asarray(pc.sort_indices(candidates, [(name, "ascending") for name in candidates.column_names]))
    order = order[key_of[order] >= 0]
    chosen = order[np.diff(key_of[order], prepend=-1) != 0]  # the first of each key
    places = np.full(len(keys) + 1, -1, np.min_scalar_type(-len(keys) - 1))  # the last is for blanks
    places[key_of[chosen]] = np.arange(len(chosen))
    names = pd.Index(spellings.take(chosen).to_pandas().array, dtype="str")
    return pd.Series(pd.Categorical.from_codes(places[np.append(key_of, -1)][codes], names, validate=False))


def by_label(labels: pd.Series, values: Sequence[float], otherwise: float) -> np.ndarray:
    """Give each row the value of its label: `otherwise` for a blank, or a label beyond the end of `values`."""
    rest = [otherwise] * (len(labels.cat.categories) - len(values) + 1)
    return np.asarray(np.array([*values, *rest])[labels.cat.codes.to_numpy()])


def _tidied(text: Cells) -> Cells:
    text = pc.replace_substring_regex(pc.utf8_normalize(text, "NFKC"), r"\s\s+|[^\S ]", " ")
    text = pc.replace_substring_regex(text, r"^−(\d)", r"-\1")
    # Three zeros may be thousands, unless every label is one digit and those zeros.
    zeros = "0+" if matches(text.drop_null(), r"-?\d[.,]000").all() else "00?|0{4,}"
    return pc.replace_substring_regex(text, rf"^\+?(-?\d+)(?:[.,](?:{zeros})(?:[eE]\+?0+)?|[eE]\+0+)?$", r"\1")


def _keys(text: Cells) -> Cells:
    return pc.utf8_normalize(pc.utf8_lower(text), "NFC")
