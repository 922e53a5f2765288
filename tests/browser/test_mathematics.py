"""The equation, the probabilities and the Numbers view, as they are used."""

import re

from playwright.sync_api import expect

PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_typing_the_three_points_gives_the_textbooks_answer(user):
    user.press("[data-key=clear]")
    user.press("[data-key=type]")
    for key in ("3", "Tab", "3", "Enter", *"4⇥3⇥1⇥1⇥1⇥-1", "Enter"):
        user.page.keyboard.press(key.replace("⇥", "Tab"))
    user.expect_count(3)
    user.press("[data-key=hard]")
    expect(user["equation"].nth(1)).to_have_text("f(x) = 0.50 x₁ + 0.50 x₂ − 2.00")
    expect(user["worked"]).to_contain_text("0.25·(3,3)−0.25·(1,1)=(0.5,0.5)")

    cell = user["points"].get_by_label("Point 3, x₁")
    cell.fill("one")
    cell.press("Enter")
    expect(user["notice"]).to_contain_text("one")
    expect(cell).to_have_value("1")
    cell.evaluate(PASTE, "0\t0\t-1\r\n9\t9\t1\r\n")
    user.expect_count(4)
    user.settle()
    assert "s=" not in user.page.evaluate("location.href")  # pasted rows are private

    user.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    user.press("[data-key=copy]")
    rows = user.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert [" ".join(row.split("\t")[:3]) for row in rows] == [
        "x₁ x₂ y",
        "3 3 +1",
        "4 3 +1",
        "0 0 -1",
        "9 9 +1",
    ]


def test_the_shading_the_reading_and_the_table_follow_the_plot(user):
    blues = [user.colour_at(-5.3, y, 0)[0] for y in (0.9, 1.4, 5.3)]
    assert blues[0] > blues[1] > blues[2], "the surer, the deeper"
    user.move_to(0, -1)
    expect(user["place-figure"]).to_have_text(
        [re.compile(r"f = −1\.7\d,\s+p = 0\.14\d"), re.compile(r"f = −2\.\d\d$")]
    )

    user.open_view("numbers")
    x, y = user.scene.points.xy[40]
    user.click_at(x, y)
    row = user["points"].locator("tr[aria-current=true]")
    expect(row.locator("th")).to_have_text("41")
    before = user["equation"].first.inner_text()
    user.drag((x, y), (4, 4))
    assert abs(float(row.locator("input").first.input_value()) - 4) < 0.1
    assert user["equation"].first.inner_text() != before
    assert user["points"].locator("input").count() < 60, "only the rows in sight"
