import streamlit as st

from evaluation.dashboard import downloads, navigation, next_list_form, sharing, slide_list, ui
from evaluation.dashboard.session import workspace
from evaluation.document.blocks import heading, subheading

space = workspace()
story = space.story
slides = sum(not section.appendix for section in story.sections)

answer, onward = st.columns([4, 1], vertical_alignment="center")
with answer:
    ready = f"{slides} slide{' is' if slides == 1 else 's are'} ready for the meeting."
    detail = "They follow the slider, your words and your costs. Reports hold totals only: no ids and no rows."
    ui.show(heading("What do I take to the meeting?", ready, detail))
if onward.button("Present now", type="primary", icon=":material/slideshow:", width="stretch"):
    navigation.go_to("presenter")

sharing.which_report(space)
sharing.which_deck(space, story)
sharing.reports(story)

ui.show(subheading("Make it yours", "Untick a slide to drop it, or rewrite its headline."))
sharing.dress(space, story)
slide_list.show(space, story)

detail = "Load the settings on the Start page with new predictions. Where those have outcomes, you see what changed."
ui.show(subheading("Next month", detail))
sharing.the_rule(space, story)
downloads.button("Save the settings", "plainscore-settings.json", space.settings_file, icon="save")
if space.may_add_scores:
    next_list_form.new_scores(space, "Or add new scores now, with no outcomes, and get the next list")
