"""Mounts the browser component. Its other half is assets/stage/streamlit.js."""

from hashlib import blake2b
from pathlib import Path

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from . import ASSETS, direct

KEY = "stage"
FOLDER = ASSETS / "stage"
ICON = (FOLDER / "icon.svg").read_text("utf-8")


def serve(name: str, folder: Path, version: bytes) -> str:
    """A v1 component serves a folder as it is. The version in its name defeats stale caches."""
    digest = blake2b(version, digest_size=4).hexdigest()
    return "component/" + declare_component(f"{name}-{digest}", path=folder).name


_files = serve("files", FOLDER, b"".join(p.read_bytes() for p in sorted(FOLDER.rglob("*.*"))))
_plotly = serve(
    "plotly", Path(plotly.__file__).parent / "package_data", plotly.__version__.encode()
)

# Inline code is sent again with every reply, so it does no more than load the real modules.
_component = st.components.v2.component(
    "wxb_stage",
    js=f"""const at = (path) => new URL(path, location.href).href;
const {{ mount }} = await import(at("{_files}/streamlit.js"));
export default (component) => mount(component, {{
  plotlyUrl: at("{_plotly}/plotly.min.js"),
  directUrl: {f'at("{direct.PATH}")' if direct.routes else "null"},
}});""",
    isolate_styles=False,
)


def mount(reply: bytes) -> None:
    _component(key=KEY, data=reply, on_request_change=lambda: None)
