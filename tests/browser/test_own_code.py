"""The stage in a user's own Streamlit app, and their estimator under `wxb --model`."""

from playwright.sync_api import expect

from benchmarks.harness import APP, ROOT, STREAMLIT, Server
from tests import students
from tests.user import drag_in, frames_of

SCRIPT = f"""import sys
sys.path.append({str(ROOT)!r})
import streamlit as st, wxb
from sklearn.svm import SVC

st.session_state["runs"] = st.session_state.get("runs", 0) + 1
kernel = "linear" if st.checkbox("Straight") else "rbf"
X = [[-5, -5], [-5, 0], [5, 0], [5, 5]]
lab = wxb.explore(X, [0, 0, 1, 1], models=[SVC(kernel=kernel), "svm"])
st.text(f"Run {{st.session_state['runs']}}: {{lab.X[0].round()}} {{lab.fitted[0].kernel}}")
wxb.explore()
"""


def test_their_script_runs_again_when_a_gesture_ends_and_not_during_it(browser, tmp_path):
    (tmp_path / "app.py").write_text(SCRIPT)
    options = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    with (
        Server([*STREAMLIT, "app.py"], *options, cwd=tmp_path) as server,
        browser.new_context(viewport={"width": 1000, "height": 1500}) as context,
    ):
        page = context.new_page()
        page.goto(server.url)
        stage, blank = frames_of(page, 2)
        said = page.get_by_test_id("stText")
        drag_in(stage, (-5, -5), (-2, -3), release=False)
        expect(stage.get_by_test_id("story")).to_contain_text("one point moved")
        expect(said).to_have_text("Run 1: [-5. -5.] rbf")
        page.mouse.up()
        expect(said).to_have_text("Run 2: [-2. -3.] rbf")

        page.get_by_text("Straight").click()
        expect(said).to_have_text("Run 3: [-2. -3.] linear")
        expect(stage.get_by_test_id("equation").first).to_contain_text("x₁")
        stage.get_by_test_id("undo").click()
        expect(said).to_have_text("Run 4: [-5. -5.] linear")
        stage.locator("[data-key=drawer-views]").click()
        stage.locator("[data-view=scores]").click()
        expect(stage.locator(".chart .main-svg").first).to_be_visible()
        expect(blank.get_by_test_id("story")).to_contain_text("The plane is empty")
        assert (page.url, page.title()) == (server.url, "Streamlit")
        assert "Traceback" not in server.log


def test_the_command_adds_estimators_to_the_menu(arrive):
    models = [f"--model={students.__file__}:{name}" for name in ("Centroid", "Raises")]
    with Server([*APP, *models, "--model", "sklearn.ensemble:AdaBoostClassifier"]) as server:
        user = arrive(url=server.url)
        yours = user.page.locator(".panel").first.locator("optgroup[label=Yours] option")
        expect(yours).to_have_text(["Centroid", "Raises", "AdaBoostClassifier"])
        user.choose(1, "model", "Centroid")
        expect(user["legend"]).to_contain_text("the two disagree")
        between, agreed = (user.colour_at(5.5, y, 1) for y in (-1.2, -4.5))
        assert between[1] > between[0] + 30  # green
        assert agreed[0] > agreed[1]  # orange
        user.choose(1, "model", "Raises")
        user.reload()
        expect(user["remark"].nth(1)).to_contain_text("self.w = X @ y")
        assert (user.turn(0), user.faults()) == (16.2, [])
        user.page.close()
