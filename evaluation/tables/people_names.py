"""Whether a column's name is that of a trait of people, such as sex or age, and what its labels mean."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from .cells import PLACEHOLDERS
from .names import plain
from .people_words import NOT_A_PERSONS, PEOPLE_WORDS

Trait = Literal[
    "sex", "age", "birth", "ethnicity", "disability", "religion", "nationality", "marital_status", "other_trait"
]
Sex = Literal["female", "male"]

TRAITS: tuple[Trait, ...] = get_args(Trait)
_OF_THINGS_TOO = ("age", "birth")
_LONGEST_NAME = 80
_REAL_ANSWERS = frozenset({"none", "nil"})  # to a question on religion or disability


class NamedTrait(NamedTuple):
    trait: Trait
    is_doubtful: bool  # the word has another common meaning
    names_a_person: bool


class _Word(NamedTuple):
    meaning: str  # a trait, "person" or "filler"
    is_doubtful: bool = False


def _plain_word(word: str) -> str:
    """Every report reads the whole list, and most of it is plain already."""
    return word.rstrip("?").replace("_", " ") if word.isascii() else plain(word)


@cache
def spellings(meaning: str) -> frozenset[str]:
    """Give one field of `PeopleWords`, in every language."""
    return frozenset(_plain_word(word) for each in PEOPLE_WORDS.values() for word in getattr(each, meaning).split())


@cache
def _vocabulary() -> dict[str, _Word]:
    return {
        _plain_word(word): _Word(meaning, word.endswith("?"))
        for meaning in ("filler", "person", *TRAITS)
        for language in PEOPLE_WORDS.values()
        for word in getattr(language, meaning).split()
    }


@lru_cache(maxsize=20_000)
def _known_words(text: str) -> tuple[_Word, ...] | None:
    """Read the whole text as known words, longest first. They may be run on, as in "agegroup" or "客户年龄"."""
    if not text:
        return ()
    for end in range(len(text), 0, -1):
        piece, rest = text[:end], text[end:]
        word = _Word("filler") if piece.isdecimal() else _vocabulary().get(piece)
        # Otherwise "bandage" would be a band of age.
        if word is None or (rest[:1].strip() and word.meaning == "filler" and piece.isascii()):
            continue
        if (after := _known_words(rest.lstrip())) is not None:
            return word, *after
    return None


@lru_cache(maxsize=20_000)
def trait_named(name: str) -> NamedTrait | None:
    """Accounts and cars have ages too, so such a word counts only in a name whose every other word is known."""
    text = plain(name)[:_LONGEST_NAME]
    known = _known_words(text)
    if known is None:
        parts = text.split()
        if set(parts) & set(NOT_A_PERSONS.split()):
            return None
        phrases = (" ".join(parts[start : start + size]) for size in (3, 2, 1) for start in range(len(parts)))
        found = filter(None, map(_vocabulary().get, phrases))
        known = tuple(word for word in found if not word.is_doubtful and word.meaning not in _OF_THINGS_TOO)
    traits = [(trait, word.is_doubtful) for word in known for trait in TRAITS if word.meaning == trait]
    if not traits:
        return None
    return NamedTrait(*min(traits, key=lambda each: each[1]), any(word.meaning == "person" for word in known))


def is_unknown(label: str) -> bool:
    return label.lower() in PLACEHOLDERS - _REAL_ANSWERS or plain(label) in spellings("unknown")


def sexes_of(labels: list[str]) -> list[Sex | None]:
    """Say which sex each label spells. A lone letter goes by the others: M is for mujer beside H, and else male."""
    keys = list(map(plain, labels))
    meanings: dict[str, Sex | None] = dict.fromkeys(spellings("female"), "female")
    meanings |= dict.fromkeys(spellings("male"), "male")
    if {"h", "hombre", "homem", "varon", "mujer", "mulher"} & set(keys):
        is_mixed = {"f", "masculino", "masculin", "male"} & set(keys)
        meanings |= {"v": "male", "m": "male" if is_mixed else "female"}
    elif "v" in keys and not {"vrouw", "man", "f"} & set(keys):
        meanings |= {"v": None, "m": None}  # vrouw and man, or varón and mujer
    return list(map(meanings.get, keys))
