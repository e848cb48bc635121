"""Other forms of the words that a user typed. Where English gives no safe answer, the words stay as they are."""

import re
from collections.abc import Callable

_OTHERS = "others"


def pairs(text: str) -> dict[str, str]:
    return dict(pair.split("/") for pair in text.split())


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Nouns that the rules for endings get wrong, in one direction or the other.
_PLURALS = pairs(
    """person/people child/children man/men woman/women salesman/salesmen salesperson/salespeople mouse/mice
    tooth/teeth foot/feet goose/geese life/lives wife/wives midwife/midwives knife/knives half/halves calf/calves
    shelf/shelves thief/thieves wolf/wolves loaf/loaves leaf/leaves analysis/analyses diagnosis/diagnoses crisis/crises
    thesis/theses hypothesis/hypotheses prosthesis/prostheses criterion/criteria index/indices matrix/matrices
    bus/buses status/statuses virus/viruses campus/campuses bonus/bonuses census/censuses fetus/fetuses gas/gases
    lens/lenses bias/biases alias/aliases quiz/quizzes potato/potatoes tomato/tomatoes hero/heroes cargo/cargoes
    movie/movies cookie/cookies calorie/calories selfie/selfies rookie/rookies cache/caches niche/niches
    tranche/tranches headache/headaches epoch/epochs menu/menus taxi/taxis citizen/citizens token/tokens
    specimen/specimens screen/screens kitchen/kitchens oven/ovens area/areas visa/visas camera/cameras idea/ideas
    booking/bookings building/buildings listing/listings meeting/meetings rating/ratings reading/readings
    filing/filings recording/recordings posting/postings bearing/bearings casting/castings"""
)
_SINGULARS = {many: one for one, many in _PLURALS.items()}
_WITHOUT_NUMBER = _words(
    """staff personnel crew police clergy cattle livestock stock poultry sheep deer fish salmon aircraft offspring
    youth folk public elderly poor sick homeless equipment machinery furniture software hardware inventory freight
    baggage luggage merchandise produce mail post spam content feedback information evidence research traffic footage
    music waste scrap business work money cash talent churn series species news goods premises headquarters
    means diabetes percent hertz celsius fahrenheit"""
)
# A capital may mark a name or another language, so only these are made plural when they have one.
_USUAL_ROWS = _words(
    """account applicant application buyer case claim client company customer employee image invoice item lead leaver
    loan member order part patient payment person product prospect query search student subscriber ticket transaction
    user visitor"""
)
_AFTER_THE_NOUN = re.compile(
    r" (?:at|of|in|on|for|with|without|from|to|by|per|under|over|up|off|out|who|that|which|not)\b| ?[(,]", re.IGNORECASE
)
_DESCRIBES = re.compile(r".{3,}ed|paid|sent|sold|made|won|lost|due|overdue|payable|receivable", re.IGNORECASE)
_BEFORE_A_NOUN = _words("sales savings claims sports operations systems benefits")

_SINGULAR_VERBS = pairs("were/was are/is have/has do/does weren't/wasn't aren't/isn't haven't/hasn't don't/doesn't")
_PLURAL_VERBS = {one: many for many, one in _SINGULAR_VERBS.items()}
_HELPING_VERBS = _words("were are have had did do could would should will can")
_CONTRACTIONS = {"won't": "will", "can't": "can", "cannot": "can"} | {
    f"{verb}n't": verb for verb in _HELPING_VERBS - {"will", "can"}
}
_PAST_TENSES = _words(
    """bought left paid sold won lost quit came went fell broke took gave got made had sent spent stole ran rose kept
    chose became began drove found held met read said saw spoke told withdrew wrote caught grew overdrew repaid"""
)
# With any of these, "did not" would be a double negative, or taking "not" away would not give the opposite.
_NEGATIVE = _words(
    """no not never none nothing nobody neither nor without hardly barely rarely seldom and but any anything anyone
    anymore ever yet either even"""
)
_NEGATIVE_VERBS = _words("failed refused declined neglected ceased stopped omitted missed skipped")
_ONLY_VERBS = _words("never already still earn owe belong prefer receive")
# These start a phrase only before one of the words that follow: "work in sales", but not "work phone".
_ALSO_NOUNS = _words("live own rent work use pay hold want need buy spend shop come drive borrow study travel get take")
_AFTER_A_VERB = _words(
    """a an the no yes not any some their our us it in on at by for from to with without within over under up more less
    fewer last this before after once twice online alone abroad late early often"""
)


def _looks_plural(word: str) -> bool:
    if (known := word.lower()) in _SINGULARS or known in _PLURALS or known in _WITHOUT_NUMBER:
        return known in _SINGULARS
    # An acronym with a small s, or a word with a vowel: not "SMS", "lbs" or "Mbps".
    return bool(re.fullmatch(r"[A-Z]{2,}s|(?=.*[aeiouyAEIOU])[A-Za-z][a-z]+(?<![sui])s", word))


def _with_noun(phrase: str, change: Callable[[str], str]) -> str:
    """Changes the word that carries the number: "patients" in "patients at risk", "leads" in "sales leads"."""
    after = _AFTER_THE_NOUN.search(phrase)
    words = list(re.finditer(r"[^ -]+", phrase[: after.start()] if after else phrase))
    while len(words) > 1 and _DESCRIBES.fullmatch(words[-1][0]):
        words.pop()
    if not words or words[-1][0].lower() == "the":
        return phrase
    plurals = [word for word in words if _looks_plural(word[0]) and word[0].lower() not in _BEFORE_A_NOUN]
    noun = (plurals or words)[-1]
    return phrase[: noun.start()] + change(noun[0]) + phrase[noun.end() :]


def _spelled_like(word: str, form: str) -> str:
    return form.capitalize() if word[0].isupper() else form


def _one(word: str) -> str:
    if word.isupper() or not _looks_plural(word):
        return word
    if word.lower() in _SINGULARS:
        return _spelled_like(word, _SINGULARS[word.lower()])
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "zzes")) else word[:-1]


def _many(word: str) -> str:
    known = word.lower()
    if word != known and not (word.istitle() and known in _USUAL_ROWS):
        return word
    if known in _PLURALS:
        return _spelled_like(word, _PLURALS[known])
    # These endings are as likely to be a plural already (data, alumni, kunden), or no noun at all (insured).
    unsure = re.search(r"(?<!s)s$|[ai]$|(ae|en|ed|ing)$", known) or not re.fullmatch(r"(?=.*[aeiouy])[a-z]{3,}", known)
    if unsure or known in _SINGULARS or known in _WITHOUT_NUMBER:
        return word
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def singular(nouns: str) -> str:
    """The form for one: "valves" gives "valve", and "staff" stays."""
    return _with_noun(nouns, _one)


def plural(noun: str) -> str:
    """The form for several: "company" gives "companies", and "patients at risk" stays."""
    return _with_noun(noun, _many)


def _with_verb(outcome: str, forms: dict[str, str]) -> str:
    verb, space, rest = outcome.partition(" ")
    form = forms.get(verb.replace("’", "'"))
    return form.replace("'", "’" if "’" in verb else "'") + space + rest if form else outcome


def said_of_one(outcome: str) -> str:
    """An outcome that agrees with one row: "were late" gives "was late"."""
    return "other" if outcome == _OTHERS else _with_verb(outcome, _SINGULAR_VERBS)


def said_of_several(outcome: str) -> str:
    """An outcome that agrees with several rows: "was late" gives "were late"."""
    return _with_verb(outcome, _PLURAL_VERBS)


def opposite(outcome: str) -> str:
    """What the other rows did: "bought" gives "did not", and "did not renew" gives "did renew"."""
    first, *rest = outcome.split()
    verb = said_of_several(first.lower().replace("’", "'"))
    if verb in _CONTRACTIONS:
        verb, rest = _CONTRACTIONS[verb], ["not", *rest]
    helps = verb in _HELPING_VERBS
    if helps and rest and rest[0].lower() in ("not", "never"):
        kept, other = rest[1:], " ".join([verb, *rest[1:]])
    elif verb == "never" and rest:
        kept, other = rest, " ".join(rest)
    elif verb in _NEGATIVE_VERBS and rest:
        return _OTHERS
    elif verb in _PAST_TENSES or re.fullmatch("[a-z-]{2,}ed", verb):
        kept, other = rest, "did not"
    else:
        kept, other = rest, f"{verb} not" if helps else _OTHERS
    return _OTHERS if any(word.lower() in _NEGATIVE or re.search("n['’]t$", word) for word in kept) else other


def as_predicate(name: str) -> str:
    """A name as what several rows do, if it reads so: "Have no loan" gives "have no loan", and "Used car" nothing.

    A leading "who" or "that" says that it does, whatever the verb.
    """
    first, _, rest = name.partition(" ")
    verb, after = said_of_several(first.lower()), rest.partition(" ")[0].lower()
    if verb in ("who", "that"):
        return said_of_several(rest)
    is_sure = verb.replace("’", "'") in _CONTRACTIONS or verb in _HELPING_VERBS | _ONLY_VERBS
    could_be = verb in _PAST_TENSES | _ALSO_NOUNS or re.fullmatch("[a-z-]{2,}ed", verb)
    is_followed = after in _AFTER_A_VERB or after[:1].isdigit() or after.endswith("ly")
    return f"{verb} {rest}" if rest and (is_sure or (could_be and is_followed)) else ""


def words_of(name: str) -> set[str]:
    """Split a column's name or a label, such as "isFraud" or "not_approved"."""
    return set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))
