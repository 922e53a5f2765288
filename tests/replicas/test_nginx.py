"""The configuration in docs/hosting.md, with two real processes behind a real nginx."""

import re
import subprocess

from benchmarks.harness import ROOT, Server, chromium, free_port, wait_for_port
from tests.user import User

AROUND = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{ access_log off; {temporary}
  server {{ listen 127.0.0.1:{port} default_server; return 404; }}  # as Debian has one
  {documented} }}"""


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
            ("wxb.example.org", "127.0.0.1"),
            ("listen 80;", f"listen 127.0.0.1:{port};"),
        ):
            assert old in documented
            documented = documented.replace(old, new)
        (tmp_path / "nginx.conf").write_text(
            AROUND.format(temporary=temporary, documented=documented, port=port)
        )
        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
            try:
                wait_for_port(port, nginx)
                user = User(browser, f"http://127.0.0.1:{port}/")
                user.press("tool-add-positive")
                for row, replica in enumerate((first, second)):  # one of them has the visitor
                    for column in range(20):
                        user.click_at(column / 2 - 5, row - 5)
                        if column == 10:
                            replica.stop()
                    user.expect_count(70 + 20 * (row + 1))
                    if replica is first:
                        first.start()
                assert len({tuple(xy) for xy in user.scene.points.xy[70:]}) == 40
                user.open_view("loss")  # a process that has run no script serves the files too
            finally:
                nginx.terminate()
