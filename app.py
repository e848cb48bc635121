"""Builds the Streamlit app. Start it with `python -m evaluation`, or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from evaluation.dashboard import downloads, navigation
from evaluation.dashboard.guard import Guard
from evaluation.dashboard.handover import Handover
from evaluation.dashboard.visitors import VisitorCookie


def main() -> None:
    with downloads.served():
        navigation.run()


middleware = [Middleware(Guard), Middleware(VisitorCookie), Middleware(Handover)]
# Given a function, Streamlit ignores the pages/ folder, so that a deep link cannot skip the navigation.
app = st.App(main, middleware=middleware, on_script_error=navigation.on_error)
