"""From options to the objects that the layers below work with."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields, replace
from typing import Any, cast

from ..document.headlines import Placeholders
from ..document.presentation import ALL, APPENDIX, Presentation, logo_from
from ..errors import InputError
from ..roles import Roles
from ..tables import FileOptions
from ..tables.second_file import SecondOptions
from ..text.vocabulary import FORMS, PRESETS, Vocabulary
from .checking import checked
from .declared import ALTERNATIVES, OPTIONS, READING_OPTIONS, Options
from .headlines import edit_from
from .names import display_names


def overridden(saved: Options, given: Options) -> Options:
    """Check the given options, and lay them over the saved ones."""
    chosen = checked(given)
    set_aside = {
        name for ways in ALTERNATIVES for way in ways if way & chosen.keys() for name in set().union(*ways) - way
    }
    kept = {name: value for name, value in saved.items() if name not in set_aside} | dict(chosen)
    # A correction belongs to the word that it was made for.
    stale = {form for word, forms in FORMS.items() if kept.get(word) != saved.get(word) for form in forms}
    return cast(Options, {name: value for name, value in kept.items() if name in chosen or name not in stale})


def names(given: str | Sequence[str] | None) -> tuple[str, ...]:
    return tuple(filter(None, [given] if isinstance(given, str) else given or ()))


def _fields(kind: type, options: Options) -> dict[str, Any]:
    return {field.name: value for field in fields(kind) if (value := options.get(field.name)) is not None}


def file_options(options: Options) -> FileOptions:
    return FileOptions(**_fields(FileOptions, options))


def column_mentions(options: Options) -> list[str]:
    return [str(value) for name, value in options.items() if value and name in OPTIONS and OPTIONS[name].names_columns]


def second_options(options: Options) -> SecondOptions:
    keys: dict[str, Any] = {"key": names(options.get("key")), "truth_key": names(options.get("truth_key"))}
    return SecondOptions(**(_fields(SecondOptions, options) | keys))


def roles(options: Options) -> Roles:
    labels = {name: str(label) for name in ("positive", "control") if (label := options.get(name)) is not None}
    spelled: dict[str, Any] = {"score": names(options.get("score")), **labels}
    return Roles(**(_fields(Roles, options) | spelled))


def words(options: Options) -> Vocabulary:
    presets = {name.lower().replace(" ", "-"): preset for name, preset in PRESETS.items()}
    name = (options.get("words") or "").strip().lower().replace(" ", "-")
    if name and name not in presets:
        raise InputError(f"No preset is named “{name}”.", "Which one?", setting="words", choices=list(presets))
    return replace(presets.get(name, Vocabulary()), **_fields(Vocabulary, options), names=display_names(options))


def added_slides(options: Options) -> frozenset[str]:
    return frozenset(key for given in names(options.get("slides")) for key in given.replace(",", " ").split())


def presentation(
    options: Options, slides: Collection[str], placeholders: Placeholders[Any], passed_over: Collection[str] = ()
) -> Presentation:
    dropped, logo = [key for key in names(options.get("drop")) if key not in passed_over], options.get("logo")
    headlines = {key: entry for key, entry in (options.get("headlines") or {}).items() if key not in passed_over}
    if unknown := [key for key in (*dropped, *headlines) if key not in slides]:
        raise InputError(f"No slide is named “{unknown[0]}”.", "Which one?", setting="drop", choices=list(slides))
    added, groups = added_slides(options) - set(passed_over), [APPENDIX, ALL]
    if unknown := sorted(added - {*slides, *groups}):
        cause = f"No slide is named “{unknown[0]}”."
        raise InputError(cause, "Which one?", setting="slides", choices=[*groups, *slides])
    made: dict[str, Any] = {
        "added": added,
        "logo": logo_from(logo) if logo else None,
        "dropped": frozenset(dropped),
        "headlines": {key: edit_from(entry, placeholders) for key, entry in headlines.items()},
        "placeholders": placeholders,
    }
    return Presentation(**(_fields(Presentation, options) | made))


def as_answers(options: Options) -> Options:
    """Give saved options in the one spelling that the dashboard's boxes use, less those for reading the file."""
    given = {name: value for name, value in options.items() if value is not None and name not in READING_OPTIONS}
    if given.pop("words", None):
        given |= {name: word for name, word in asdict(words(options)).items() if word and name in OPTIONS}
    return cast(Options, {name: OPTIONS[name].read(value, name) for name, value in given.items()})
