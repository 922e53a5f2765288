"""Streamlit's own code, in a process where any look-up is recorded instead of made."""

import subprocess
import sys

import pytest

from wxb.playground import ROOT

SCRIPT = """
from streamlit import config, net_util
from streamlit.web import bootstrap
from streamlit.web.server import server_util

net_util._make_blocking_http_get = lambda *_, **__: print("ASKED")
net_util.get_internal_ip = lambda: None
config.set_option("server.address", "0.0.0.0")
config.set_option("server.headless", True)
bootstrap._print_url(False)
{start}
assert not server_util.is_url_from_allowed_origins("http://elsewhere.test")
"""


@pytest.mark.parametrize(
    ("start", "asks"),
    [("import wxb.playground.hosts.app", False), ("import direct_app", False), ("", True)],
)
def test_no_outside_host_is_asked_for_our_address(start, asks):
    command = [sys.executable, "-c", SCRIPT.format(start=start)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert ("ASKED" in done.stdout) == asks
