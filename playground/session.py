"""The only owner of st.session_state."""

import streamlit as st

from .stage import KEY
from .visit import Visit


def is_new() -> bool:
    return "visit" not in st.session_state


def visit() -> Visit:
    if is_new():
        st.session_state["visit"] = Visit()
    current: Visit = st.session_state["visit"]
    return current


def request() -> str | None:
    """What the stage last sent."""
    sent: str | None = (st.session_state.get(KEY) or {}).get("request")
    return sent
