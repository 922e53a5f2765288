"""The static site, under a path on a plain file server."""

import json
import re
import shutil
from io import BytesIO

import openpyxl
import pytest
from playwright.sync_api import expect

from benchmarks import built
from benchmarks.harness import Relay
from tests.user import User
from wxb.core.edits import opening
from wxb.playground.runtime import unzipped


@pytest.fixture(scope="module")
def root():
    return built.site()


class EarlyUser(User):
    def visit(self, url):
        """Does not wait for Python."""
        self.page.goto(url)


def workbook():
    book = openpyxl.Workbook()
    for row in [["宽", "高", "类"], *([at, at % 3, "甲乙"[at > 4]] for at in range(9))]:
        book.active.append(row)
    book.save(content := BytesIO())
    return {"name": "a.xlsx", "mimeType": "", "buffer": content.getvalue()}


def test_what_python_needs_is_under_15_mb_and_no_solution_is_published(root):
    page = (root / built.PREFIX / "index.html").read_text()
    facts = json.loads(re.search('id="site">(.*)</script>', page)[1])
    stage = root / built.PREFIX / facts["stage"]
    assert facts["size"] + (stage / "site.js").stat().st_size < 15e6
    assert b"solution" in (built.DECKS / "week6.toml").read_bytes()
    assert b"solution" not in unzipped((stage / "engine.zip").read_bytes())["decks/week6.toml"]


def test_an_edit_before_python_is_kept_and_then_everything_works_offline(browser, root, tmp_path):
    shutil.copytree(root, root := tmp_path / "root")
    with built.serving(root) as server, Relay(server) as line:
        [script] = root.rglob("worker.js")
        late = "new Promise((go) => setTimeout(go, 1500)).then(() => boot(data))"
        script.write_text(script.read_text().replace("boot(data)", late))
        user = EarlyUser(browser, f"{line.url}{built.PREFIX}/")
        expect(user["story"]).to_contain_text("the SVM did not move")
        user.grab(*opening().points.xy[0])
        user.move_to(3, -1)
        user.page.mouse.up()
        expect(user["starting"]).to_be_visible()
        expect(user["stage"]).to_have_class(re.compile("unanswered"))
        user.settle()
        expect(user["story"]).to_contain_text("one point moved")
        expect(user["starting"]).to_be_hidden()
        user.page.wait_for_function("navigator.serviceWorker.controller")

        line.cut()
        User.visit(user, f"{line.url}{built.PREFIX}/?lesson=week6")
        expect(user["lesson"]).to_contain_text("Turn the left line")
        user.press("tool-add-positive")
        user.click_at(5, -4)
        expect(user["verdict"]).to_have_attribute("data-met", "true")
        user.press("[data-key=carry]")
        user.choose(1, "model", "knn")
        user.open_view("scores")
        expect(user.page.locator(".chart .main-svg").first).to_be_visible()
        user.open_file(workbook())
        user.press("[data-key=confirm]")
        user.expect_count(9)
        user.press("[data-key=share]")
        assert b"KNeighborsClassifier" in user.download("script1")
        assert [error for error in user.errors if "ERR_" not in error] == []
        assert user.hosts - {None} == {"127.0.0.1"}

        # A new build takes the old one's place, in the browser's cache too.
        site, old = root / built.PREFIX, script.parent.parent
        old.rename(site / "stage-00000000")
        for file in (site / "index.html", site / "offline.js"):
            file.write_text(file.read_text().replace(old.name, "stage-00000000"))
        line.mend()
        user.page.goto(f"{line.url}{built.PREFIX}/?lesson=tug&step=2&lang=zh")
        expect(user["lesson"]).to_have_attribute("data-step", "tug/2")
        kept = "caches.open('wxb').then((all) => all.keys()).then((all) => all.map((r) => r.url))"
        for _ in range(300):
            if old.name not in (listed := " ".join(user.page.evaluate(kept))):
                break
            user.page.wait_for_timeout(100)
        assert old.name not in listed
        assert "stage-00000000/site.js" in listed
        user.page.context.close()
