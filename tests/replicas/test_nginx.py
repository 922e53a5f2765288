"""The configuration in docs/hosting.md, with two real processes behind a real nginx."""

import re
import subprocess

import psutil

from benchmarks.harness import ROOT, Server, chromium, free_port, wait_for_port
from tests.user import User

AROUND = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{ access_log off; {temporary} {documented} }}"""


def has_visitor(server):
    return any(
        each.status == "ESTABLISHED"
        for each in psutil.Process(server.process.pid).net_connections()
    )


def test_stopping_a_replica_in_the_middle_of_a_drawing_loses_no_point(tmp_path):
    documented = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.S
    )[1]
    temporary = " ".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    port = free_port()
    with Server() as first, Server() as second, chromium() as browser:
        for old, new in (
            (":8501", f":{first.port}"),
            (":8502", f":{second.port}"),
            ("listen 80;", f"listen 127.0.0.1:{port};"),
        ):
            assert old in documented
            documented = documented.replace(old, new)
        (tmp_path / "nginx.conf").write_text(
            AROUND.format(temporary=temporary, documented=documented)
        )
        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
            try:
                wait_for_port(port, nginx)
                user = User(browser, f"http://127.0.0.1:{port}/")
                user.press("tool-add-positive")
                [serving] = filter(has_visitor, (first, second))
                for index in range(40):
                    user.click_at(index % 10 - 5, index // 10 - 5)
                    if index == 20:
                        serving.stop()
                user.expect_count(110)
                assert len({tuple(xy) for xy in user.scene.points.xy[70:]}) == 40
                user.open_view("loss")  # the other replica serves the files too
            finally:
                nginx.terminate()
