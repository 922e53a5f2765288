"""Mounts the browser component. Its other half is assets/stage/hosts/streamlit.js."""

import streamlit as st
from streamlit.components.v1 import declare_component

from . import direct
from .files import FOLDERS, PLOTLY, STAGE

KEY = "stage"
ICON = (FOLDERS[STAGE] / "icon.svg").read_text("utf-8")


def served(name: str) -> str:
    """With no routes of our own, a v1 component serves the folder as it is."""
    if direct.routes:
        return name
    return "component/" + declare_component(name, path=FOLDERS[name]).name


# Inline code is sent again with every reply, so it does no more than load the real modules.
_component = st.components.v2.component(
    "wxb_stage",
    js=f"""const at = (path) => new URL(path, location.href).href;
const loading = import(at("{served(STAGE)}/hosts/streamlit.js"));
export default (component) => void loading.then(({{ mount }}) => mount(component, {{
  plotlyUrl: at("{served(PLOTLY)}/plotly.min.js"),
  directUrl: {f'at("{direct.PATH}")' if direct.routes else "null"},
}}));""",
    isolate_styles=False,
)


def mount(reply: bytes) -> None:
    _component(key=KEY, data=reply, on_request_change=lambda: None)
