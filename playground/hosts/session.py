"""The only owner of st.session_state."""

import streamlit as st

from ..library.sources import served_menu
from ..page.visit import Visit
from ..state.room.rooms import ROOMS, Door
from .component import KEY
from .threads import server_scheduler


def is_new() -> bool:
    return "visit" not in st.session_state


def visit() -> Visit:
    if is_new():
        st.session_state["visit"] = Visit(server_scheduler(), served_menu(), door=Door(ROOMS))
    current: Visit = st.session_state["visit"]
    return current


def request() -> str | None:
    """What the stage last sent."""
    sent: str | None = (st.session_state.get(KEY) or {}).get("request")
    return sent
