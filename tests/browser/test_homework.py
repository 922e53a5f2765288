"""From nothing to a marked assignment, in separate browsers on a plain `streamlit run`."""

import json
import subprocess

from playwright.sync_api import expect

from benchmarks.harness import APP, STREAMLIT, Server, pixel
from tests.user import PHONE

MARKUP = "<img src=x onerror=alert(1)>"


def write(user, key, text):
    user.page.locator(f"dialog [data-key={key}] textarea").fill(text)


def build_a_deck(teacher):
    teacher.page.locator("[data-key=strength] [type=range]").fill("0")
    teacher.press("[data-key=deck]")
    teacher.press("[data-key=deck-add]")
    write(teacher, "title", "Margins")
    write(teacher, "text", f"Two lines {MARKUP}")
    teacher.press("[data-key=ask] input")
    write(teacher, "question", "Which line moves?")
    write(teacher, "options", "Neither\nThe left one")
    teacher.page.locator("[data-key=right] select").select_option("1")
    teacher.press("[data-key=close]")
    teacher.page.locator("[data-key=strength] [type=range]").fill("100")
    teacher.press("[data-key=deck]")
    teacher.press("[data-key=step-reveal]")
    teacher.press("[data-key=close]")
    for control in ("group=why", "dataset=xor", "group=why", "dataset=moons", "dataset=blobs"):
        teacher.press(f"[data-{control}]")
        if control != "dataset=xor":
            teacher.press("[data-key=add_step]")

    teacher.press("[data-key=deck]")
    write(teacher, "text", "A long caption is paged. " * 12)
    teacher.press("[data-key=show-move] input")
    teacher.press("[data-key=step-goal]")
    teacher.page.locator("[data-key=measure] select").select_option("right.turn")
    teacher.press("[data-key=step-condition]")
    teacher.press("[data-key=step-solve]")
    teacher.click_at(3, -0.3)
    teacher.press("[data-key=keep-solution]")
    expect(teacher.page.locator("dialog")).to_contain_text("Your solution proves the goal")
    expect(teacher["slide"]).to_have_count(5)


def present(teacher):
    teacher.press("[data-key=deck-present]")
    expect(teacher["headline"]).to_have_text(f"Two lines {MARKUP}")
    seen = []
    for _ in range(12):
        seen.append(teacher["lesson"].get_attribute("data-step"))
        assert teacher.faults() == []
        assert min(teacher.plot_sizes()) >= 0.42 * 768
        teacher.page.keyboard.press("PageDown")
        teacher.settle()
    assert len(set(seen)) == 5
    expect(teacher["task"]).to_contain_text("the SVM turns by more than 20°")
    teacher.press("[data-key=present]")


def hand_in(student, name, guess, place):
    student["options"].locator("button").nth(guess).click()
    for _ in range(4):
        student.press("[data-key=next]")
    student.page.mouse.click(*pixel(student.page, *place))
    student.press("[data-key=next]")
    write(student, "name", name)
    write(student, "answer", f"Because {MARKUP}")
    file = student.download("hand-in-file")
    return student["link"].input_value(), file


def test_a_deck_is_built_presented_answered_and_checked(arrive, tmp_path):
    with Server([*STREAMLIT, "streamlit_app.py"]) as server:
        teacher = arrive(url=server.url)
        build_a_deck(teacher)
        present(teacher)
        teacher.press("[data-key=deck]")
        teacher.press("[data-key=deck-share]")
        address = teacher["link"].input_value()
        (tmp_path / "deck.json").write_bytes(teacher.download("deck-file"))

        handed = []
        for name, guess, place, screen in [
            ("Ann", 1, (3, -0.3), {}),
            ("陈明", 1, (3, -0.3), PHONE),
            ("Bo", 0, (0, 5), {}),
        ]:
            student = arrive(url=address, **screen)
            handed.append(hand_in(student, name, guess, place))
            student.page.close()

        # The teacher comes back another day.
        context = teacher.page.context
        teacher.page.close()
        teacher.page = context.new_page()
        teacher.visit(server.url)
        teacher.press("[data-key=deck]")
        teacher.press("[data-key=check]")
        teacher["answers"].fill(f"{handed[0][0]}\n{handed[1][0]}")
        teacher.press("[data-key=add-answers]")
        (tmp_path / "bo.json").write_bytes(handed[2][1])
        teacher["answer_files"].set_input_files(tmp_path / "bo.json")
        rows = teacher["marks"].locator("tbody tr")
        expect(rows.locator(".met")).to_have_text(["✓ met", "✓ met", "✗ not met"])
        expect(rows.locator("th")).to_have_text(["Ann", "陈明", "Bo"])
        expect(rows.first).to_contain_text(MARKUP)
        expect(teacher.page.locator(".vote b")).to_have_text(["Margins, step 1", "1", "2"])
        assert "陈明" in teacher.download("grade-book").decode("utf-8-sig")
        rows.nth(1).locator("button").click()
        expect(teacher["lesson"]).to_contain_text("陈明 · Margins")
        expect(teacher["verdict"]).to_have_attribute("data-met", "true")
        teacher.page.close()

    answers = [handed[0][0], handed[1][0], tmp_path / "bo.json"]
    command = [*APP, "check", *answers, "--deck", tmp_path / "deck.json", "--json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [(each["name"], each["met"]) for each in found] == [
        ("Ann", True),
        ("陈明", True),
        ("Bo", False),
    ]


def test_two_tabs_share_one_deck_and_forgetting_clears_both(user, server):
    first, second = user.page, user.page.context.new_page()
    user.page = second
    user.visit(f"{server.url}?lesson=margin&step=2")
    for count, page in enumerate((first, second, first)):
        user.page = page
        page.bring_to_front()
        user.press("[data-key=deck]")
        expect(user["slide"]).to_have_count(count)
        user.press("[data-key=deck-add]")
        user.press("[data-key=close]")

    user.press("[data-key=lessons]")
    expect(user.page.locator("[data-lesson=margin]")).to_contain_text("1 of 4")
    user.press("[data-key=forget]")
    user.press("[data-key=forget-now]")
    for page in (second, first):
        user.page = page
        page.bring_to_front()
        expect(page.locator("[data-key=add_step]")).to_be_hidden()
        user.reload()
        expect(user["lesson"]).to_be_hidden()
        assert [key for key in page.evaluate("Object.keys(localStorage)") if "lasting" in key] == []
