"""From nothing to a marked assignment, in separate browsers on a plain `streamlit run`."""

import json

from playwright.sync_api import expect

from benchmarks.harness import pixel
from tests.samples import DATA
from tests.user import PHONE
from wxb.playground.cli.command import run

MARKUP = "<img src=x onerror=alert(1)>"


def write(user, key, text):
    user.page.locator(f"dialog [data-key={key}] textarea").fill(text)


def records_in(page):
    return page.evaluate(
        """() => new Promise((done) => {
            indexedDB.open(`wxb:${location.pathname}:`).onsuccess = ({ target }) => {
                const all = target.result.transaction("texts").objectStore("texts").getAllKeys();
                all.onsuccess = () => done(all.result);
            };
        })"""
    )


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


def test_a_deck_is_built_presented_answered_and_checked(arrive, plain_server, tmp_path, capsys):
    teacher = arrive(url=plain_server.url)
    build_a_deck(teacher)
    present(teacher)
    teacher.press("[data-key=deck]")
    teacher.press("[data-key=deck-share]")
    address = teacher["link"].input_value()
    (tmp_path / "deck.toml").write_bytes(teacher.download("deck-file"))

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
    teacher.visit(plain_server.url)
    teacher.press("[data-key=deck]")
    teacher.press("[data-key=check]")
    teacher["answers"].fill(f"{handed[0][0]}\n{handed[1][0]}")
    teacher.press("[data-key=add-answers]")
    (tmp_path / "bo.json").write_bytes(handed[2][1])
    teacher["answer_files"].set_input_files(tmp_path / "bo.json")
    rows = teacher["marks"].locator("tbody tr")
    expect(rows.locator(".met:not(:empty)")).to_have_text(["✓ met", "✓ met", "✗ not met"])
    expect(rows.locator("th")).to_have_text(["Ann", "陈明", "Bo"])
    expect(rows.first).to_contain_text(MARKUP)
    expect(teacher.page.locator(".vote b")).to_have_text(["Margins, step 1", "1", "2"])
    assert "陈明" in teacher.download("grade-book").decode("utf-8-sig")
    rows.nth(1).locator("button").click()
    expect(teacher["lesson"]).to_contain_text("陈明 · Margins")
    expect(teacher["verdict"]).to_have_attribute("data-met", "true")
    teacher.page.close()

    answers = [handed[0][0], handed[1][0], str(tmp_path / "bo.json")]
    assert run(["check", *answers, "--deck", str(tmp_path / "deck.toml"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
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

    assert records_in(first)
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
        assert records_in(page) == []


def another_tab(user, url):
    user.page = user.page.context.new_page()
    user.visit(url)


def test_forgetting_holds_against_back_and_a_tab_that_was_elsewhere(arrive, server):
    user = arrive("?lesson=soft-margin&step=4")
    first = user.page
    user.click_at(3, -0.3)
    user.press("[data-key=hand_in]")
    write(user, "name", "Ann")
    user.press("[data-key=close]")
    first.goto(f"{server.url}_stcore/health")

    another_tab(user, f"{server.url}?lesson=soft-margin&step=4")
    expect(user["verdict"]).to_have_attribute("data-met", "true")
    user.visit(f"{server.url}?lesson=margin&embed=true")
    user.press("[data-key=forget]")
    user.press("[data-key=forget-now]")
    for page in (user.page, first):
        user.page = page
        page.go_back()
        user.settle()
        expect(user["lesson"]).to_be_hidden()
        assert records_in(page) == []
    user.visit(f"{server.url}?lesson=soft-margin&step=4")
    expect(user["verdict"]).to_have_attribute("data-met", "false")
    user.press("[data-key=hand_in]")
    expect(first.locator("[data-key=name] textarea")).to_have_value("")


def test_text_typed_as_the_tab_closes_is_in_the_next_one(user, server):
    user.press("[data-key=deck]")
    user.press("[data-key=deck-add]")
    write(user, "text", "Last words")
    user.page.close(run_before_unload=True)
    another_tab(user, server.url)
    user.press("[data-key=deck]")
    expect(user["slide"]).to_contain_text("Last words")


def test_a_full_storage_shows_in_a_dialog_and_all_is_saved_for_another_address(arrive, tmp_path):
    user = arrive()
    user.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error(); }; }")
    user.press("[data-key=deck]")
    user.press("[data-key=deck-words]")
    write(user, "text", r"Kept $\text{<frameset>}$")
    expect(user["preview"].first).to_have_text("Kept <frameset>")
    expect(user.page.locator("dialog .danger-note")).to_be_visible()
    (tmp_path / "all.json").write_bytes(user.download("save-all"))
    user = arrive()
    user.press("[data-key=deck]")
    user["bring_decks"].set_input_files(tmp_path / "all.json")
    user.press("[data-key=deck-present]")
    expect(user["words"]).to_have_text("Kept <frameset>")
    assert user.faults() == []


def test_what_format_2_kept_in_the_browser_is_taken_over(user, server):
    saved = json.loads((DATA / "saved" / "browsers-2.json").read_text("utf-8"))
    for name, text in saved["teacher"]["lasting"].items():
        user.page.evaluate(
            "([k, v]) => localStorage.setItem(`wxb:/:lasting:${k}`, `key ${v}`)", [name, text]
        )
    for _ in range(2):
        another_tab(user, server.url)
        user.press("[data-key=deck]")
        expect(user["slide"]).to_have_count(2)
    assert "lasting" not in user.page.evaluate("Object.keys(localStorage).join()")
