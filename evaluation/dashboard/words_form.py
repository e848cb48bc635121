"""The audience's vocabulary, with a sentence to try it on."""

import streamlit as st

from ..document.blocks import paragraph, subheading
from ..tasks.base.report_view import ReportView
from ..text.fitting_preset import fitting_preset
from ..text.vocabulary import FORMS, LONGEST_WORD, PRESETS, Vocabulary
from . import ui
from .workspace import Workspace

_ROWS = "Each row is one of our…"
_QUESTIONS = {
    "binary": {
        "rows": (_ROWS, "customers"),
        "outcome": ("We look for those that…", "bought"),
        "cases": ("We call those…", "buyers"),
        "action": ("What we do is…", "call"),
    },
    "multiclass": {"rows": (_ROWS, "tickets")},
    "regression": {"rows": (_ROWS, "orders"), "unit": ("The outcome is measured in…", "kg or €")},
    "ranking": {"rows": ("Each list answers one of our…", "searches"), "cases": ("The lists are made of…", "products")},
}
_FORM_LABELS = {
    "rows_singular": "One row is one…",
    "rows_plural": "Several rows are…",
    "cases_singular": "One of those is one…",
    "cases_plural": "Several of those are…",
    "outcome_opposite": "The label for the rest is…",
    "outcome_opposite_singular": "For just one of the rest, it is…",
    "outcome_singular": "Just one of them…",
    "outcome_plural": "Several of them…",
    "rest_action": "What we do to the rest is…",
    "unit_singular": "One unit is one…",
}
# Each of these is nearly always the same as another box, and is shown only when it is not.
_USUALLY_REPEATS = ("rows_plural", "cases_plural", "outcome_singular", "outcome_plural", "outcome_opposite_singular")


def words_form(space: Workspace, view: ReportView) -> None:
    questions = _QUESTIONS[view.task]
    if view.predictions.arms:  # a trial acts, whatever its outcome
        questions = questions | {"action": _QUESTIONS["binary"]["action"]}

    def spoken(words: Vocabulary) -> dict[str, str]:
        return {field: getattr(words, field) for field in questions}

    def pick(name: str) -> None:
        _set_words(space, spoken(PRESETS.get(name, Vocabulary())))

    def turn_away(on: bool) -> None:
        space.set(list_is="turned-away" if on else "picked")

    ui.show(subheading("Use your audience's words", "Optional. Every sentence and slide follows them."))
    if "cases" in questions and "action" in questions:
        current = next((name for name, preset in PRESETS.items() if spoken(preset) == spoken(view.words)), None)
        ui.bound(st.pills, "Ready-made", "preset", current, pick, options=list(PRESETS), label_visibility="collapsed")
    for column, (field, (question, example)) in zip(st.columns(4), questions.items(), strict=False):
        with column:
            _word_and_forms(space, view.words, field, question, example)
            if field == "action" and view.task == "binary":
                hint = "Headlines then count the rest, as lenders do."
                ui.bound(st.checkbox, "Those are turned away", "list_is", view.words.turns_away, turn_away, help=hint)
    ui.show(paragraph(f"“{view.title} {view.stop.spoken}”", "ps-text ps-sample"))


def offer_fitting_words(space: Workspace, view: ReportView) -> None:
    """Offer the ready-made words that the outcome's name suggests, until it has words of its own."""
    predictions, words = view.predictions, view.words
    if view.task != "binary" or words.outcome or words.cases:
        return
    if name := fitting_preset(predictions.actual, predictions.positive):
        fitting = {field: getattr(words, field) or getattr(PRESETS[name], field) for field in _QUESTIONS["binary"]}
        label = ui.plain(f"Say “{fitting['rows']}” and “{fitting['cases']}”")
        st.button(label, icon=":material/translate:", key="fitting-words", on_click=_set_words, args=(space, fitting))


def _set_words(space: Workspace, words: dict[str, str]) -> None:
    """A correction goes with the word that it was made for."""
    changed = [field for field, word in words.items() if word != space.answers.get(field, "")]
    stale = [form for field in changed for form in FORMS.get(field, ())] + ["list_is"] * ("action" in changed)
    space.set(**words, **dict.fromkeys(stale))


def _word_and_forms(space: Workspace, words: Vocabulary, field: str, question: str, example: str) -> None:
    def box(label: str, name: str, value: object, **options: str) -> None:
        def apply(word: str) -> None:
            _set_words(space, {name: word})

        ui.bound(st.text_input, label, f"word-{name}", value, apply, max_chars=LONGEST_WORD, **options)

    box(question, field, space.answers.get(field, ""), placeholder=f"such as {example}")
    typed = getattr(words, field)
    shown = {typed}
    for name in FORMS.get(field, ()) if field != "action" or words.turns_away else ():
        form = words.forms[name]
        if getattr(words, name) or (typed and (form not in shown or name not in _USUALLY_REPEATS)):
            shown.add(form)
            box(_FORM_LABELS[name], name, form, help="Worked out from the word above. Correct it if it is wrong.")
