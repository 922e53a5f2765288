import pytest
from playwright.sync_api import expect

from tests.teaching import LESSONS
from tests.user import PHONE
from wxb.playground import ROOT

AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")


def test_a_step_shows_only_its_controls_and_a_challenge_is_met_by_hand(arrive):
    user = arrive("?lesson=soft-margin&step=4")
    assert user.page.locator(".page :is(select, input):visible").count() == 0
    user.click_at(0, 5)
    user.click_at(3, -0.3, side=1)
    expect(user["verdict"]).to_contain_text("more than one point")
    user.press("undo")
    user.press("undo")
    user.click_at(3, -0.3, side=1)
    expect(user["verdict"]).to_contain_text("✓ The SVM turned")
    user.page.keyboard.press("ArrowLeft")
    expect(user["lesson"]).to_have_attribute("data-step", "soft-margin/3")
    user.press("[data-key=carry]")
    assert user.scene.source.name == "overlap"
    expect(user["report"]).to_be_visible()


def test_lessons_opens_on_its_contents_with_pictures_and_progress(user):
    user.press("[data-key=lessons]")
    pictures = user["contents"].locator("canvas").evaluate_all("all => all.map(c => c.toDataURL())")
    assert len(set(pictures)) == len(LESSONS)
    user.press("[data-lesson=margin]")
    user.press("[data-key=next]")
    user.press("[data-key=playground]")
    user.reload()
    user.press("[data-key=lessons]")
    expect(user.page.locator("[data-lesson=margin]")).to_contain_text("2 of 4 steps seen")
    user.press("[data-key=resume]")
    expect(user["lesson"]).to_have_attribute("data-step", "margin/2")
    expect(user["contents"]).to_be_hidden()


def test_the_embedded_form_fits_its_frame(arrive):
    user = arrive("?lesson=tug&embed=true", viewport={"width": 900, "height": 720})
    expect(user.page.locator("nav")).to_be_hidden()
    assert user.faults() == []


TOURS = {
    "desk": "key=more key=drawer-models group=why group=training view=sigmoid key=share key=close "
    "key=open key=close key=deck key=deck-add key=deck-share key=close key=deck key=step-goal "
    "key=check key=close key=lessons key=forget key=close key=lessons lesson=tug key=next "
    "key=hand_in key=close key=glossary key=close key=present key=drawer-notes key=drawer-views "
    "view=numbers",
    "phone": "key=drawer-tools key=drawer-data key=drawer-perturb key=drawer-models "
    "key=drawer-views view=loss key=lessons lesson=tug key=next",
}


@pytest.mark.parametrize(
    ("tour", "scheme"), [("desk", "light"), ("desk", "dark"), ("phone", "dark")]
)
def test_axe_finds_nothing_serious(arrive, tour, scheme):
    user = arrive(color_scheme=scheme, **(PHONE if tour == "phone" else {}))
    user.page.evaluate(AXE)
    for control in ["", *TOURS[tour].split()]:
        if control:
            user.press(f"[data-{control}]")
        if control == "key=close":
            continue  # the page behind a dialog was checked before it opened
        found = user.page.evaluate("axe.run('.wxb', {resultTypes: ['violations']})")["violations"]
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], control
