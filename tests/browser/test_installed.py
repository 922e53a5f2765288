"""The app away from this checkout and its environment."""

import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import psutil
import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from benchmarks.harness import ROOT, Relay, Server
from tests.samples import DATA

# As Community Cloud does it: the app in a frame under a prefix, and the address kept outside.
HOST_PAGE = """<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<iframe style="width: 100vw; height: 100vh; border: 0" allow="clipboard-write"
  sandbox="allow-scripts allow-same-origin allow-downloads allow-forms allow-modals"></iframe>
<script>
document.querySelector("iframe").src = "/~/+/" + location.search;
addEventListener("message", ({ data }) => {
  if (data.type === "SET_QUERY_PARAM") history.replaceState(null, "", "/" + data.queryParams);
});
</script>"""
IMPORTING = """
import sys
path = list(sys.path)
import wxb, wxb.core.influence
heavy = [name for name in ("streamlit", "plotly") if name in sys.modules]
import wxb.playground.cli.command
print(heavy, [name for name in ("core", "playground") if name in sys.modules], sys.path == path)
"""
AUTHOR = os.environ | {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "test"), ("EMAIL", "test@example.org"))
}


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=AUTHOR, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files as they are now."""
    folder = tmp_path_factory.mktemp("clone")
    for name in call(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        call("git", *arguments, cwd=folder)
    return folder


def installed_for(lines, extras=()):
    """The distributions that these requirements bring in, at any remove."""
    for wanted in map(Requirement, lines):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield (found := distribution(wanted.name))
            yield from installed_for(found.requires or [], wanted.extras)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Of a clean environment, with pip and what requirements.txt asks for, and nothing else.

    Make has installed all that here already, so it is linked.
    """
    folder = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", "--without-pip", folder)
    [packages] = folder.glob("lib/*/site-packages")
    lines = ["pip", *(ROOT / "requirements.txt").read_text("utf-8").splitlines()]
    for each in {each.name: each for each in installed_for(lines)}.values():
        for name in {file.parts[0] for file in each.files} - {"..", "__pycache__"}:
            (packages / name).symlink_to(each.locate_file(name))
    call(folder / "bin" / "python", "-m", "pip", "install", "--no-index", *lines)  # all are met
    return folder / "bin"


def as_on_cloud(context, server):
    context.route(
        lambda url: url.split("?")[0] == server.url,
        lambda route: route.fulfill(body=HOST_PAGE, content_type="text/html"),
    )


@pytest.mark.parametrize("main", ["export default ;", "export default { mount: () => null.x };"])
def test_a_failure_to_start_is_said(browser, server, main):
    with browser.new_context() as context:
        context.route(
            "**/stage.js", lambda to: to.fulfill(body=main, content_type="text/javascript")
        )
        page = context.new_page()
        page.goto(server.url)
        expect(page.get_by_text("could not start")).to_be_visible()


def test_make_refuses_an_old_python_before_it_makes_anything(tmp_path):
    for name in ("Makefile", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (old := tmp_path / "python").write_text(
        f"#!{sys.executable}\nimport sys; sys.version_info = (3, 9); exec(sys.argv[2])"
    )
    old.chmod(0o755)
    done = subprocess.run(
        ["make", "run", f"PYTHON={old}"], cwd=tmp_path, capture_output=True, check=False
    )
    assert b"needs Python 3.11" in done.stdout
    assert not (tmp_path / ".venv").exists()


def test_the_repository_runs_as_it_is_in_a_frame_under_a_prefix(browser, clone, programs, tmp_path):
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    [commands] = re.findall(r"```sh\n(git switch.*?)```", manual, re.S)
    # The machine's own Node.js is out of reach, so one is borrowed.
    (tmp_path / "git").symlink_to(shutil.which("git"))
    call("git", "clone", clone, clone := tmp_path / "work")
    subprocess.run(
        ["/bin/sh", "-ec", commands],
        cwd=clone,
        env=AUTHOR | {"PATH": f"{programs}:{tmp_path}"},
        check=True,
    )
    call("git", "clone", "--branch", "deploy", clone, clone := tmp_path / "deployed")

    command = [programs / "python", "-P", "-m", "streamlit", "run", "streamlit_app.py"]
    with (
        Server(
            command,
            "--server.baseUrlPath=~/+",
            "--runner.fastReruns=true",
            cwd=clone,
            runtime=clone / "runtime",
        ) as near,
        Relay(near, round_trip=0.3) as server,
        browser.new_context() as context,
    ):
        as_on_cloud(context, server)
        page = context.new_page()
        page.goto(server.url)
        app = page.frame_locator("iframe")
        app.get_by_test_id("tool-add-positive").click(timeout=90_000)
        app.get_by_test_id("panel").first.click()
        expect(app.get_by_test_id("stage")).to_have_attribute("data-count", "71")
        stage = app.get_by_test_id("stage")
        expect(stage).to_have_attribute("data-engine", "ready", timeout=90_000)
        app.get_by_test_id("tool-move").click()
        app.get_by_test_id("panel").first.hover()
        page.mouse.down()
        app.get_by_test_id("panel").first.hover(position={"x": 100, "y": 100})
        expect(stage).to_have_attribute("data-engine", "answering")
        page.mouse.up()
        expect(stage).to_have_attribute("data-engine", "ready")
        app.locator("[data-key=drawer-views]").click()
        app.locator("[data-group=loss]").click()
        expect(app.locator(".chart .main-svg").first).to_be_visible()
        app.locator("[data-key=share]").click()
        expect(app.get_by_test_id("link")).to_have_value(page.evaluate("location.href"))

        pushed = [clone / "assets" / path for path in ("stage/main.js", "text/zh/page.toml")]
        for file in pushed:
            file.write_text("Of a later version, which this process cannot use.")
        context = browser.new_context(locale="zh-CN")  # with nothing cached
        as_on_cloud(context, server)
        friend = context.new_page()
        friend.goto(app.get_by_test_id("link").input_value())
        expect(friend.frame_locator("iframe").get_by_test_id("stage")).to_have_attribute(
            "data-count", "71"
        )
        context.close()
    assert call("git", "status", "--porcelain", cwd=clone).count("\n") == len(pushed), (
        "the server writes nothing"
    )


def test_installed_wxb_starts_the_app_on_loopback(arrive, clone, programs, tmp_path):
    package = f"git+{clone.as_uri()}"  # pip builds the wheel
    call(programs / "python", "-m", "pip", "install", "--force-reinstall", "--no-deps", package)
    call(programs / "python", "-m", "pip", "check")
    assert "margin     2.23607" in call(
        programs / "wxb", "fit", DATA / "fits" / "slanted.csv", "--set", "C=inf", cwd=tmp_path
    )
    (tmp_path / "core.py").write_text("raise SystemExit('this core.py was run')")
    assert call(programs / "python", "-c", IMPORTING, cwd=tmp_path) == "[] [] True\n"

    asking = "import wxb\ntry: wxb.explore()\nexcept ImportError as error: print(error)"
    assert "pip install '.[notebook]'" in call(programs / "python", "-c", asking, cwd=tmp_path)

    for name in ("random.py", "streamlit_app.py"):
        (tmp_path / name).write_text("raise SystemExit('a file of the current folder was run')")
    with Server([programs / "wxb"], "--server.baseUrlPath=ml/wxb", cwd=tmp_path) as server:
        user = arrive(url=server.url + "ml/wxb/")
        assert any(url.endswith("/ml/wxb/direct") for url in user.sockets)
        expect(user["story"]).to_contain_text("the SVM did not move")
        user.press("[data-key=lessons]")
        user.press("[data-key=resume]")
        user.press("[data-key=share]")
        assert b"Ridge" in user.download("script0")
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        user.page.close()
