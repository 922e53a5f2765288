"""What `wxb` serves: streamlit_app.py, and beside it a direct line that makes drags quicker."""

import streamlit as st

from playground import ROOT
from playground.hosts import direct

routes = direct.make_routes(st.get_option("server.baseUrlPath"))
app = st.App(ROOT / "streamlit_app.py", routes=routes)
