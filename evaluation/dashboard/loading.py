"""The Start page's ways in, and its one question when a file is unclear."""

from collections import Counter
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, Literal

import streamlit as st

from ..document.blocks import block, refusal
from ..errors import InputError
from ..roles import Roles
from ..tables import FileOptions
from ..tables.second_file import PREFIX, SECOND_OPTIONS, SecondOptions
from ..tasks import TASKS
from . import following_up, streamlit_internals, ui
from .attempt import Attempt, Request
from .navigation import go_to, load_sample
from .samples import AIMS, OTHER_KINDS, Offer, Source
from .session import workspace
from .workspace import Workspace


def _load(request: Request) -> None:
    with st.spinner("Reading the file…"):
        workspace().load(request)


def revise(attempt: Attempt, **settings: Any) -> None:
    """Read the same file again, with some roles or file options chosen by the user."""
    request = attempt.request
    options = {name: settings.pop(name) for name in [each.name for each in fields(FileOptions)] if name in settings}
    file_options = replace(FileOptions() if "sheet" in options else request.options, **options)
    of_second = {name: settings.pop(name) for name in SECOND_OPTIONS if name in settings}
    second = replace(SecondOptions(request.second.key) if "truth_sheet" in of_second else request.second, **of_second)
    request = replace(request.with_roles(**settings), options=file_options, second=second)
    changed = {name.removeprefix(PREFIX) for name in (*options, *of_second)}
    if changed & {"sheet", "header_row", "separator", "encoding"}:  # these can change the columns
        with st.spinner("Reading the file…"):
            workspace().reread(request)
    else:
        _load(request)


def uploader(label: str, purpose: str, take: Callable[[str, bytes], object], **options: Any) -> None:
    """Show a box that hands each upload to `take` once. It then empties, so it never shows an unused file."""
    turns = st.session_state.setdefault("uploads-taken", Counter())
    upload = st.file_uploader(label, key=f"{purpose}-{turns[purpose]}", **options)
    if upload is None:
        return
    space = workspace()
    with st.spinner("Reading the file…"):  # nothing in here calls Streamlit, so a click cannot stop it halfway
        turns[purpose] += 1
        streamlit_internals.drop_upload(upload.file_id)  # where "Forget my data" could not reach it
        try:
            take(upload.name, upload.getvalue())
        except InputError as error:
            space.problem = error
    st.rerun()


def ways_in(space: Workspace) -> None:
    left, right = st.columns([1, 1.05], vertical_alignment="bottom")
    with left:
        label = "Load another file" if space.loaded else "Drop a file of predictions: CSV, Excel, Parquet or JSON"
        uploader(label, "upload", lambda name, content: following_up.take_upload(space, Source(name, content)))
    with right, st.container(horizontal=True, vertical_alignment="center", key="other-ways-in"):
        with (
            st.popover("Paste a table", key=f"paste-{id(space.editing)}"),
            st.form("paste", clear_on_submit=True, border=False),
        ):
            pasted = st.text_area("Copy the cells from a spreadsheet, with their headings", height=200, width=460)
            if st.form_submit_button("Read it") and pasted.strip():
                space.paste(pasted)
                st.rerun()
        with st.popover("Saved settings", icon=None if space.saved is None else ":material/check:"):
            _saved_settings(space)
        if space.editing:
            with st.popover("Samples"), st.container(gap=None):
                for aim, _, offer in AIMS:
                    _offer(replace(offer, button=aim), "tertiary")
                _other_kinds()


def samples() -> None:
    """Offer the samples by what one wants to do, until there is a file to talk about."""
    ui.show(block("chart_title", title="Or start from a sample"))
    with st.container(horizontal=True, key="samples"):
        for place, (aim, question, offer) in enumerate(AIMS):
            with st.container(border=True, height="stretch", vertical_alignment="distribute", gap="xsmall"):
                ui.show(block("aim", aim=aim, question=question))
                _offer(offer, "secondary" if place else "primary")
    _other_kinds()


def _other_kinds() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.caption("Other kinds of prediction:", width="content")
        for offer in OTHER_KINDS:
            _offer(offer, "tertiary")


def _offer(offer: Offer, look: Literal["primary", "secondary", "tertiary"]) -> None:
    if st.button(offer.button, type=look, icon=":material/arrow_right_alt:" if look == "tertiary" else None):
        load_sample(offer.sample)
        go_to(offer.page)


def refusals(space: Workspace) -> None:
    """Why the last file or settings were not used. It goes first on the page, and is scrolled to."""
    attempt = space.editing
    if attempt and attempt.error:
        question(space, attempt)
    if space.misfit:
        ui.show(refusal("The saved settings were not applied", space.misfit))
    if error := space.misfit or (space.refused and space.refused.error):
        # The comment makes each refusal a new script, which runs once.
        scroll = 'document.querySelector(".ps-refusal")?.scrollIntoView({block: "center"})'
        st.html(f"<script>{scroll} // {id(error)}</script>", unsafe_allow_javascript=True)


def way_back(space: Workspace) -> None:
    """A button that undoes the loading of a file over another."""
    if space.replaced is None or space.loaded is None or space.refused:
        return
    before, now = space.replaced[0].request, space.loaded.request
    source = before.truth if before.source is now.source and before.truth else before.source
    in_use = [each.name for each in (now.source, now.truth) if each]
    name = f"the earlier {source.name}" if source.name in in_use else source.name
    with st.container(horizontal=True, vertical_alignment="center"):
        if space.loaded.guesses:
            st.markdown("**This file was read on a guess.** Is it the right one?", width="content")
        kind: Literal["secondary", "tertiary"] = "secondary" if space.loaded.guesses else "tertiary"
        st.button(ui.plain(f"Go back to {name}"), type=kind, icon=":material/undo:", on_click=space.go_back)
        if earlier := following_up.earlier_file(space):
            label = ui.plain(f"Judge it by the rule and costs of {earlier}")
            st.button(
                label, icon=":material/compare_arrows:", on_click=following_up.apply_the_earlier_file, args=(space,)
            )


def _saved_settings(space: Workspace) -> None:
    def stop_using() -> None:
        space.saved = space.misfit = None

    label = "A settings file, applied to the loaded file and to each one that you load next"
    uploader(label, "settings", lambda _, content: space.use_settings(content), max_upload_size=2)
    if space.saved is not None:
        st.button("Stop applying them", on_click=stop_using)


def second_file(space: Workspace, attempt: Attempt, purpose: str) -> None:
    request = attempt.request
    if request.truth and st.button(ui.plain(f"Remove {request.truth.name}"), key=f"remove-{purpose}"):
        _load(replace(request, truth=None, second=SecondOptions(), roles=Roles()))
        st.rerun()

    def join(name: str, content: bytes) -> None:
        second = request.second if request.truth and request.truth.name == name else SecondOptions()
        space.load_new(
            replace(request.with_roles(actual=None, positive=None), truth=Source(name, content), second=second)
        )

    uploader("Outcomes in a second file, matched by id", purpose, join)


def _title(attempt: Attempt, error: InputError, is_new: bool) -> str:
    request = attempt.request
    name, state = (
        request.source.name,
        "is open as plain data" if attempt.is_said_to_be_plain else "cannot be judged as it is",
    )
    if is_new:
        return f"{name} has the model's scores, but not its outcomes"
    if error.setting == "truth" and request.approved and request.truth is None:
        state = "is waiting for its outcomes"
    if request.truth and attempt.blames_second_file:
        name, state = request.truth.name, "cannot be joined as it is"
    return f"One question about {name}" if error.choices else f"{name} {state}"


def question(space: Workspace, attempt: Attempt) -> None:
    """What stopped the file, and the control that settles it."""
    error = attempt.error
    assert error is not None
    is_new = attempt is space.refused and attempt.request.truth is None and space.holds_new_scores(attempt)
    is_new &= error.setting != "truth"
    ui.show(refusal(_title(attempt, error, is_new), error))
    if is_new:
        _offer_the_next_list(space, attempt.request.source)
    if error.choices and error.setting in (*Roles.__annotations__, *FileOptions.__annotations__, *SECOND_OPTIONS):
        setting = str(error.setting)

        def settle(choice: str) -> None:
            typed = {"score": (choice,), "key": (choice,), "header_row": _whole(choice)}
            revise(attempt, **{setting: typed.get(setting.removeprefix(PREFIX), choice)})

        spell = (lambda name: TASKS[name].NAME) if setting == "task" else str
        ui.bound(
            st.selectbox, "Your answer", "answer", None, settle, options=error.choices, format_func=spell, width=420
        )
    if error.setting in ("truth", "actual", "id", *SECOND_OPTIONS) and attempt.table is not None:
        second_file(space, attempt, "asked-truth")
    if attempt is space.loaded and st.button("It has no predictions: just look at the data"):
        go_to("your-data")
    if attempt is space.refused:
        with st.container(horizontal=True, vertical_alignment="center"):
            if space.loaded:
                keep = ui.plain(f"Keep {space.loaded.request.source.name} as it was")
                st.button(keep, on_click=lambda: setattr(space, "refused", None))
            if attempt.table is not None:
                st.button("Open it without predictions", on_click=lambda: space.accept(attempt))


def _offer_the_next_list(space: Workspace, source: Source) -> None:
    if st.button("These are new scores: make the next list", type="primary"):
        try:
            space.add_scores(source)
        except InputError as error:
            ui.show(refusal("The next list cannot be made", error))
        else:
            go_to("next_list")


def _whole(choice: str) -> int | None:
    return int(choice) if choice.isdecimal() else None
