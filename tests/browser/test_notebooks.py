"""`wxb.explore` in JupyterLab and marimo, from an installed wheel."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import Distribution

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from benchmarks.notebooks import command, jupyter, marimo, open_notebook, write_notebook
from tests.user import drag_in, frames_of

POINTS = "[[-5, -5], [-5, 0], [5, 0], [5, 5]], [0, 0, 1, 1]"  # so the window is ±6
CELLS = [
    f"""import time, wxb
from sklearn.svm import SVC
one, seen = wxb.explore({POINTS}, models=[SVC(), "svm"]), []
one.observe(lambda lab: seen.append(lab.X[0].round().tolist()))
one""",
    f"two = wxb.explore({POINTS}, language='zh'); two",
    "print(seen, two.X[0], wxb.__file__)",
]
MARIMO = f"""import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo, wxb
    from sklearn.svm import SVC

    lab = wxb.explore({POINTS}, models=[SVC(), "svm"])
    stage = mo.ui.anywidget(lab.widget)
    stage
    return lab, stage, wxb


@app.cell
def _(lab, stage):
    stage.value, f"First point: {{lab.X[0].round()}}"
    return


@app.cell
def _(wxb):
    wxb.explore()
    return
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """A folder into which pip has built and installed the wheel."""
    source, folder = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("library")
    for name in ("wxb", "core", "playground", "assets", ".streamlit"):
        shutil.copytree(ROOT / name, source / name)
    for file in (*ROOT.glob("*.py"), *ROOT.glob("*.t*"), ROOT / "README.md"):
        shutil.copy(file, source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", folder, source], check=True)
    [found] = Distribution.discover(path=[str(folder)])
    assert any("anywidget" in line and "notebook" in line for line in found.requires)
    return folder


@pytest.fixture(scope="module")
def lab(library, tmp_path_factory):
    with jupyter(folder := tmp_path_factory.mktemp("notebooks"), library) as url:
        yield folder, url


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 2600}) as context:
        context.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
        yield context.new_page()


def test_two_widgets_share_nothing_and_python_sees_each_change(page, lab, library):
    folder, url = lab
    write_notebook(folder / "two.ipynb", CELLS)
    open_notebook(page, url, "two.ipynb")
    command(page, "notebook:run-all-cells")
    one, two = frames_of(page, 2)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(0)
    drag_in(one, (-5, -5), (-2, -3))
    expect(one.get_by_test_id("story")).to_contain_text("one point moved")
    frames_of(page, 2)  # at rest, or the undo could reach Python together with the move
    for key in ("a", "b", "d", "d", "Control+z"):
        page.keyboard.press(key)
    expect(one.get_by_test_id("story")).to_contain_text("On these 4 points")
    expect(two.get_by_test_id("story")).to_contain_text("在这 4 个点上")
    expect(page.locator(".jp-Cell")).to_have_count(len(CELLS))

    page.locator(".jp-Cell .cm-content").nth(2).click()
    command(page, "notebook:run-cell")
    said = f"[[-2.0, -3.0], [-5.0, -5.0]] [-5. -5.] {library}"
    expect(page.locator(".jp-Cell").nth(2)).to_contain_text(said)

    drag_in(two, (-5, -5), (-2, -3))
    expect(two.get_by_test_id("story")).to_contain_text("移动")
    page.locator(".jp-Cell .cm-content").nth(1).click()
    command(page, "notebook:move-cell-up")  # which reloads a frame
    for frame in frames_of(page, 2):
        expect(frame.get_by_test_id("stage")).to_have_attribute("data-count", "4")
    expect(frames_of(page, 2)[0].get_by_test_id("story")).to_contain_text("移动")


def test_the_example_lab_runs_and_its_saved_copy_shows_a_picture(page, lab):
    folder, url = lab
    shutil.copy(ROOT / "docs" / "lab.ipynb", folder)
    open_notebook(page, url, "lab.ipynb")
    command(page, "notebook:run-all-cells")
    expect(page.locator(".jp-OutputArea").last).to_contain_text("C = 100: accuracy 0.9")
    [stage] = frames_of(page, 1)
    expect(stage.get_by_test_id("story")).to_contain_text("They disagree on")
    stage.locator("[data-key=drawer-models]").first.click()
    stage.locator("[data-key=steps] [type=text]").fill("3000")
    page.keyboard.press("Enter")
    expect(stage.get_by_test_id("story")).to_contain_text("They agree everywhere")
    stage.locator("[data-key=axis-y] select").first.select_option(label="sepal width (cm)")
    expect(stage.get_by_test_id("equation").first).to_contain_text("sepal width")
    stage.locator("[data-key=drawer-views]").click()
    stage.locator("[data-view=scores]").click()
    expect(stage.locator(".chart .main-svg").first).to_be_visible()

    command(page, "docmanager:save")
    saved = (folder / "lab.ipynb").read_text("utf-8")
    assert len(saved) < 100_000
    # An edited copy is not trusted, like one that a student has sent.
    (folder / "sent.ipynb").write_text(json.dumps(json.loads(saved.replace("Lab: ", "Mine: "))))
    open_notebook(page, url, "sent.ipynb")
    page.wait_for_function("document.querySelector('.jp-OutputArea img')?.naturalWidth > 700")
    expect(page.locator(".jp-OutputArea img")).to_be_visible()


def test_in_marimo_a_change_runs_the_cells_that_depend_on_it(page, library, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO)
    with marimo(tmp_path, library, "app.py") as url:
        page.goto(url)
        stage, blank = frames_of(page, 2)
        drag_in(stage, (-5, -5), (-2, -3))
        expect(page.get_by_text("First point: [-2. -3.]")).to_be_visible()
        expect(blank.get_by_test_id("story")).to_contain_text("The plane is empty")
