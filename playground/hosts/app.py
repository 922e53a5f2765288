"""One run of the script: answer the stage's latest request."""

import streamlit as st

from . import component, session
from .privacy import ask_nobody

ask_nobody()


def main() -> None:
    if session.is_new():
        st.set_page_config(page_title="wx + b", page_icon=component.ICON, layout="wide")
    component.mount(session.visit().answer(session.request()))
