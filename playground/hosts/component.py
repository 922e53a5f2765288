"""Mounts the browser component. Its other half is assets/stage/hosts/streamlit.js."""

import re

import streamlit as st
from streamlit.components.v1 import declare_component

from ..assets import FILES
from . import direct
from .files import FOLDERS, PLOTLY, RUNTIME, STAGE

KEY = "stage"
FAILED = "wx + b could not start. Reload the page. 启动失败，请刷新页面。"
ICON = FILES["stage/icon.svg"].decode()
CACHE = re.sub(r"(?m)^export |^ *(//|/?\*).*\n", "", FILES["stage/hosts/cache.js"].decode())


def served(name: str) -> str:
    """With no routes of our own, a v1 component serves the folder.

    Streamlit's static route would not do: it serves only a folder in the checkout, as it is now.
    """
    if direct.routes:
        return name
    return "component/" + declare_component(name, path=FOLDERS[name]).name


# Inline code is sent again with every reply, so it does no more than load the real code.
_component = st.components.v2.component(
    "wxb_stage",
    js=f"""{CACHE}
const at = (path) => new URL(path, location.href).href;
const stageUrl = at("{served(STAGE)}/");
const load = async () => import(await cachedScript(`${{stageUrl}}stage.js`));
const loading = (window.wxbStage ??= load());
export default (component) => {{
  const fail = (error) => {{
    component.parentElement.textContent = `{FAILED} (${{error}})`;
    clearCache();
  }};
  loading.then((stage) => stage.default.mount(component, {{
    stageUrl,
    plotlyUrl: at("{served(PLOTLY)}/plotly.min.js"),
    directUrl: {f'at("{direct.PATH}")' if direct.routes else "null"},
    runtimeUrl: {f'at("{served(RUNTIME)}/")' if RUNTIME in FOLDERS else "null"},
    fail,
  }})).catch(fail);
}};""",
    isolate_styles=False,
)


def mount(reply: bytes) -> None:
    _component(key=KEY, data=reply, on_request_change=lambda: None)
