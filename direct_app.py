"""What `wxb` serves: streamlit_app.py, and beside it a direct line that makes drags quicker."""

import streamlit as st

from wxb.playground import APP, runtime
from wxb.playground.hosts import direct
from wxb.playground.hosts.privacy import ask_nobody
from wxb.playground.hosts.threads import share_freed_memory
from wxb.playground.library.sources import served_menu
from wxb.playground.words import Words

ask_nobody()
share_freed_memory()  # before the server starts its threads
if st.get_option("server.address") not in ("127.0.0.1", "localhost") and not runtime.is_fetched():
    print(Words()("cli.no_runtime"), flush=True)
served_menu()  # the user's estimators are loaded now, and not while a visitor waits
routes = direct.make_routes(st.get_option("server.baseUrlPath"))
app = st.App(APP / "streamlit_app.py", routes=routes)
