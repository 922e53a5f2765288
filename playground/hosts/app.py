"""One run of the script: answer the stage's latest request."""

import streamlit as st

from . import component, files, session
from .privacy import ask_nobody

ask_nobody()


def main() -> None:
    if session.is_new():
        files.write_stage()
        st.set_page_config(page_title="wx + b", page_icon=component.ICON, layout="wide")
    component.mount(session.visit().answer(session.request()))
