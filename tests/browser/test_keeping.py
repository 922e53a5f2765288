"""Files, links and exports, and that nothing is lost."""

import json
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.harness import APP, STREAMLIT, Relay, Server
from tests.samples import DATA, read_scene, scene_of
from wxb.core.formats import link
from wxb.core.models import fit
from wxb.playground.cli.command import run

NASTY = ["<img src=x onerror=alert(1)>", "**b** $x$ &amp;", "<b>no</b>", '=HYPERLINK("x")']


@pytest.fixture(params=["server", "plain_server"])
def either_server(request):
    return request.getfixturevalue(request.param)


def draw(user, places):
    user["tool-add-positive"].click()
    for place in places:
        user.click_at(*place)


def as_file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


def test_a_file_gives_the_same_fit_as_the_command_and_survives_a_reload(user, capsys):
    file = DATA / "tables" / "missing-cells.csv"
    user.open_file(file)
    expect(user.page.locator("dialog")).to_contain_text("Row 4 is left out because “x” is empty.")
    user.press("[data-key=confirm]")
    user.reload()
    user.expect_count(12)
    assert "s=" not in user.page.url
    user.press("[data-key=share]")
    user.press("[data-key=public]")
    run(["fit", str(file), "--json"])
    printed, scene = json.loads(capsys.readouterr().out), user.scene
    assert fit(scene.panels[1], scene.training).answer.scores.tolist() == printed["scores"]
    expect(user["readout-margin"]).to_have_text(f"{printed['margin']:.2f}")


def test_a_bad_file_names_its_fault_and_leaves_the_scene(user):
    user.open_file(DATA / "tables" / "typo.csv")
    expect(user.page.locator(".problem")).to_have_text(
        "Row 8, column “y”: “2.4o” is not a finite number."
    )
    expect(user.page.locator("[data-key=confirm]")).to_be_disabled()
    user["file"].set_input_files(as_file("big.csv", b"1" * (10 * 2**20 + 1)))
    expect(user.page.locator(".problem")).to_contain_text("larger than 10 MB")
    expect(user.page.locator("dialog table")).to_be_hidden()
    user.press("[data-key=close]")
    user.expect_count(70)


def test_pasted_cells_open(user):
    user.press("[data-key=open]")
    user.page.locator("dialog textarea").evaluate(
        """box => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "a\\tb\\tc\\n1\\t2\\tx\\n3\\t4\\ty\\n5\\t1\\ty\\n");
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }"""
    )
    user.press("[data-key=confirm]")
    user.expect_count(3)


def test_a_file_at_both_limits_opens_and_survives_a_reload(user):
    rows = (
        f"{i % 2 * 3 + i % 997 / 331},{i % 991 / 313},{'note ' * 94},{i % 2}\n"
        for i in range(20_000)
    )
    content = ("a,b,note,label\n" + "".join(rows)).encode()
    assert 9.5 * 2**20 < len(content) < 10 * 2**20
    user.open_file(as_file("big.csv", content))
    user.press("[data-key=confirm]")
    user.reload()
    user.expect_count(20_000)
    expect(user["readout-margin"]).to_be_visible()


def test_names_stay_text_on_the_page_in_charts_and_in_pictures(user):
    x, y, negative, positive = ('"' + name.replace('"', '""') + '"' for name in NASTY)
    rows = "".join(f"{i},{i * i % 7},{positive if i > 3 else negative}\n" for i in range(8))
    user.open_file(as_file("<i>.csv", f"{x},{y},label\n{rows}".encode()))
    user.press("[data-key=confirm]")
    expect(user["legend"]).to_contain_text("<b>no</b>")
    user.open_view("lift")
    expect(user["report"].locator(".xtitle")).to_have_text(NASTY[0])
    expect(user["report"].locator(".ytitle")).to_have_text(NASTY[1])
    user.open_view("scores")
    expect(user["report"].locator(".xtick text").nth(1)).to_have_text("<b>no</b>")
    assert user["stage"].locator("img").count() == 0
    user.press("[data-key=share]")
    written = " ".join(ElementTree.fromstring(user.download("svg")).itertext())
    assert all(name in written for name in NASTY)


def test_the_address_restores_the_scene_for_another_and_does_not_fill_the_history(arrive):
    user, stranger = arrive(), arrive()
    entries = user.page.evaluate("history.length")
    draw(user, [(0, 0), (1, 1), (2, -2)])
    user.choose(1, "kernel", "rbf")
    user.press("[data-key=drawer-models]")
    user.press("[data-key=share]")
    assert user["link"].input_value() == user.page.evaluate("location.href")
    assert user.page.evaluate("history.length") == entries
    friend = arrive(url=user["link"].input_value())
    assert (friend.scene, friend.picture(1)) == (user.scene, user.picture(1))
    stranger.reload()
    stranger.expect_count(70)


def test_a_cut_off_link_gets_a_message_and_a_working_page(arrive):
    user = arrive("?s=1.eLuqRiq")
    expect(user["notice"]).to_contain_text("cut off")
    draw(user, [(0, 0)])
    user.expect_count(71)


def test_everything_can_be_taken_away(arrive):
    user = arrive(permissions=["clipboard-read", "clipboard-write"])
    draw(user, [(0, 0)])
    user.press("[data-key=share]")
    user.press("[data-key=copy-link]")
    assert user.page.evaluate("navigator.clipboard.readText()") == user["link"].input_value()
    png = user.download("png")
    assert png[:8] + png[16:24] == b"\x89PNG\r\n\x1a\n" + (3200).to_bytes(4) + (1800).to_bytes(4)
    assert user.download("csv").count(b"\n") == 72
    assert read_scene(user.download("scene")) == user.scene
    exec(user.download("script1"), ran := {})
    assert len(ran["scores"]) == 71


def test_a_drawing_survives_a_lesson_and_a_reload_inside_it(user):
    draw(user, [(0, 0)])
    scene = user.scene
    user.press("[data-key=lessons]")
    user.press("[data-key=resume]")
    user.reload()
    expect(user["lesson"]).to_be_visible()
    user.press("[data-key=playground]")
    assert user.scene == scene


@pytest.mark.parametrize(
    "command", [APP, [*STREAMLIT, "streamlit_app.py"]], ids=["direct", "component"]
)
def test_a_restart_in_the_middle_of_a_drag_loses_nothing(arrive, command):
    with Server(command) as server:
        user = arrive(url=server.url)
        draw(user, [(0, 5), (1, 5)])
        user.expect_count(72)
        user.grab(2, 5)
        user.move_to(3, 5)
        user.expect_count(73)
        server.stop()
        user.move_to(4, 5)
        user.page.mouse.up()
        user.click_at(5, 4)
        expect(user["offline"]).to_contain_text("No connection")
        server.start()
        user.expect_count(74)
        assert user.scene.points.xy[70:].ravel() == pytest.approx(
            [0, 5, 1, 5, 4, 5, 5, 4], abs=0.05
        )
        expect(user["offline"]).to_be_empty()
        user.open_view("loss")  # its library is fetched only now
        user.page.close()
        user.errors.clear()  # of the lost connection


def test_edits_made_offline_arrive_once(arrive, either_server):
    with Relay(either_server) as line:
        user = arrive(url=line.url)
        draw(user, [(0, 5)])
        line.cut()
        draw(user, [(1, 5), (2, 5)])
        expect(user["offline"]).to_contain_text("No connection")
        expect(user.page.locator("[role=dialog]")).to_be_attached()  # Streamlit's own, hidden
        user.click_at(3, 5)
        user["panel"].first.press("1")
        line.mend()
        user.expect_count(75)
        assert len(user.scene.points) == 75
        user.page.close()
        user.errors.clear()  # of the lost connection


def test_each_history_entry_brings_back_its_own_work(user, server):
    linked = f"{server.url}?s={link.encode(scene_of('moons'))}"
    counts = []
    for file in ("tables/clean.csv", "fits/overlap.csv"):  # both have an empty address
        user.open_file(DATA / file)
        user.press("[data-key=confirm]")
        counts.append(user["stage"].get_attribute("data-count"))
        user.visit(linked)
        user.expect_count(100)
    draw(user, [(0, 5), (1, 5), (2, 5), (3, 5)])
    for count in counts[::-1]:
        user.page.go_back()
        user.expect_count(count)
    for count in (counts[1], 104):
        user.page.go_forward()
        user.expect_count(count)


@pytest.mark.parametrize("state", ["history.state", "null"])
def test_a_reload_from_an_address_that_lags_behind_loses_nothing(user, state):
    draw(user, [(0, 0)])
    user.settle()
    lagging = user.page.evaluate("location.href")
    draw(user, [(1, 0)])
    user.settle()
    user.page.evaluate(f"url => history.replaceState({state}, '', url)", lagging)
    user.reload()
    assert len(user.scene.points) == 72


def test_both_tasks_survive_a_reload(user):
    draw(user, [(0, 0)])
    user.press("[data-key=regression]")
    draw(user, [(0, 5), (1, 5), (2, 5), (3, 5)])
    user.reload()
    user.expect_count(34)
    user.press("[data-key=classification]")
    user.expect_count(71)


def test_with_the_storage_nearly_full_undo_goes_first_and_then_the_page_says_so(user):
    fill = """room => {
        sessionStorage.removeItem("ballast");
        let size = 0;
        for (let step = 2 ** 23; step >= 1; step /= 2)
            try { sessionStorage.ballast = "x".repeat(size + step); size += step; } catch {}
        sessionStorage.ballast = "x".repeat(size - room);
    }"""
    user.page.evaluate(fill, 1500)
    for x in range(10):
        draw(user, [(x - 5, 5)])
        user.settle()
    expect(user["offline"]).to_be_empty()
    user.reload()
    user.expect_count(80)
    expect(user["undo"]).to_be_disabled()
    user.page.evaluate(fill, 0)
    user.page.locator("[data-key=perturbation] select").select_option("jitter")
    expect(user["offline"]).to_contain_text("no room")


def test_a_cut_loses_neither_a_file_being_opened_nor_an_undo(arrive, either_server):
    with Relay(either_server) as line:
        user = arrive(url=line.url)
        user.open_file(DATA / "fits" / "overlap.csv")
        line.cut()
        user.page.locator("[data-key=confirm]").click()
        line.mend()
        user.expect_count(30)
        for x in range(7):
            draw(user, [(x - 3, 5)])
            user.settle()
        line.cut()
        for _ in range(6):  # only the first can have reached the server, and so only it counts
            user["undo"].click()
        expect(user["undo"]).to_be_disabled()
        user.page.keyboard.press("Control+z")
        before = user.picture(0)
        draw(user, [(0, -5)])
        expect(user["undo"]).to_be_enabled()
        user["undo"].click()
        user.let_frames_pass()
        assert user.picture(0) == before
        with user.page.expect_download() as arrival:
            user.page.locator("[data-key=save-work]").click()
        line.mend()
        user.expect_count(36)

        other = arrive(url=either_server.url)
        other.press("[data-key=open]")
        other["file"].set_input_files(arrival.value.path())
        other.expect_count(36)
        for each in (user, other):
            each.page.close()
        user.errors.clear()  # of the lost connection


def test_the_dialog_keeps_pasted_text_and_the_focus_and_can_be_overruled(user):
    user.press("[data-key=open]")
    box, problem = user.page.locator("dialog textarea"), user.page.locator(".problem")
    box.fill("a\tb\tc\n950\t2\tx\n1.234\t4\ty\n")
    expect(problem).to_contain_text("Say which the decimal mark is")
    expect(box).to_be_focused()
    decimal = user.page.locator("[data-key=decimal] select")
    decimal.focus()
    decimal.select_option(",")
    expect(problem).to_be_empty()
    expect(decimal).to_be_focused()
    box.fill(box.input_value().replace("\t", "?"))
    expect(problem).to_contain_text("Two columns of numbers")
    expect(user.page.locator("dialog table")).to_be_hidden()
    user["file"].set_input_files(DATA / "wild" / "second-sheet.xlsx")
    user.page.locator("[data-key=sheet] select").select_option("Data")
    user.settle()
    user.press("[data-key=confirm]")
    user.expect_count(12)
