"""The hand-over between a distant server and the engine in the browser."""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks import built
from benchmarks.harness import STREAMLIT, Relay, Server
from tests.samples import scene_of
from wxb.core import edits
from wxb.core.formats import link

SCENE = edits.choose_model(edits.add(scene_of("moons"), [[0, 4]]), 1, "svm", {"kernel": "rbf"})
MINUTE = 60_000


@pytest.fixture(scope="module")
def runtime():
    return built.runtime()


@pytest.fixture(scope="module")
def line(runtime):
    with Server(runtime=runtime) as server, Relay(server, round_trip=0.04) as relay:
        yield relay
        assert "Traceback" not in server.log, server.log


def stands(user, state):
    expect(user["stage"]).to_have_attribute("data-engine", state, timeout=MINUTE)


def moved(user, x, y):
    """Returns once an engine has answered."""
    painted = user["stage"].get_attribute("data-painted")
    user.move_to(x, y, steps=1)
    expect(user["stage"]).not_to_have_attribute("data-painted", painted, timeout=MINUTE)


def shown(user):
    return user["story"].inner_text(), user["equation"].all_inner_texts()


def test_it_takes_over_in_a_drag_agrees_with_the_server_and_outlasts_a_cut(arrive, line):
    user = arrive(f"?s={link.encode(SCENE)}", url=line.url)
    line.round_trip = 0.5  # now that the page has loaded
    user.grab(0, 4)
    for x in (0.5, 1, 1.5, 2):
        moved(user, x, 4)
    stands(user, re.compile("ready|answering"))
    moved(user, 2, -3)
    stands(user, "answering")
    said, pixels = shown(user), user.pixels(1)
    user.release()
    stands(user, "ready")
    assert shown(user) == said
    assert np.abs(user.pixels(1) - pixels).max() < 64, "no line has moved by a quarter of a pixel"

    line.cut()
    for start, end in (((2, -3), (-4, -4)), ((-4, -4), (-4.5, 4))):
        user.grab(*start)
        moved(user, *end)
        user.page.mouse.up()
        assert said != (said := shown(user))
    line.round_trip = 0.3
    line.mend()
    stands(user, "ready")
    assert shown(user) == said
    assert user.scene.points.xy[-1] == pytest.approx([-4.5, 4], abs=0.1)
    user.press("undo")
    assert user.scene.points.xy[-1] == pytest.approx([-4, -4], abs=0.1)

    # It follows neighbours too, under a view that waits. Once it has died, the server answers.
    user.choose(1, "model", "knn")
    user.open_view("loss")
    for alive, start, end in ((True, (-4, -4), (4, 4)), (False, (4, 4), (0, -4))):
        stands(user, "ready")
        if not alive:
            user.page.workers[0].evaluate("setTimeout(() => self.close())")
        user.grab(*start)
        moved(user, *end)
        assert (user["stage"].get_attribute("data-engine") == "answering") == alive
        expect(user["report"]).to_have_class(re.compile("stale"))
        expect(user.page.locator(".chart .main-svg").first).to_be_visible()
        user.release()
        expect(user["report"]).not_to_have_class(re.compile("stale"))
        assert user.scene.points.xy[-1] == pytest.approx(end, abs=0.1)
    expect(user["notice"]).to_be_empty()
    user.errors[:] = [
        error for error in user.errors if not re.search("WebSocket|ERR_|disconnected", error)
    ]


def test_a_second_visit_fetches_next_to_nothing_and_cleared_files_come_back(
    arrive, runtime, tmp_path, monkeypatch
):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [*STREAMLIT, "streamlit_app.py"]
    with Server(command, runtime=runtime) as server, Relay(server, round_trip=0.06) as relay:
        user, asked = arrive("?view=loss", url=relay.url), []
        user.page.context.on("request", lambda request: asked.append(request.url))
        stands(user, "ready")
        [folder] = tmp_path.glob("wxb-*")
        shutil.rmtree(folder)
        asked.clear()
        user.reload()
        stands(user, "ready")
        expect(user.page.locator(".chart .main-svg").first).to_be_visible()
        ours = {url.rpartition("/")[2] for url in asked if "/component/" in url}
        assert ours == {"worker.js", "cache.js"}
        user.page.close()


def test_a_runtime_that_is_broken_or_stale_leaves_all_to_the_server(arrive, runtime, tmp_path):
    assert 0 < sum(file.stat().st_size for file in runtime.glob("[lp]*")) < 11.8e6
    shutil.copytree(runtime, tmp_path, dirs_exist_ok=True)
    for name, state in (("pyodide.asm.mjs.gzip", "dead"), ("version.txt", "")):
        (tmp_path / name).write_text("Something else")
        with Server(runtime=tmp_path) as server, Relay(server, round_trip=0.06) as relay:
            user = arrive(f"?s={link.encode(SCENE)}", url=relay.url)
            user.drag((0, 4), (2, -3))
            assert user.scene.points.xy[-1] == pytest.approx([2, -3], abs=0.1)
            stands(user, state)
            expect(user["notice"]).to_be_empty()
            user.page.close()
