"""More classes, trees and clusters, by hand."""

from playwright.sync_api import expect

from wxb.core.params import Places


def test_classes_are_added_flipped_and_kept_without_moving_the_plots(arrive):
    user = arrive()
    place = user["panel"].first.bounding_box()
    expect(user["another-class"]).to_be_hidden()
    user.press("tool-add-positive")
    for x in (-5, 5):
        user.press("another-class")
        user.click_at(x, -4)
        assert user["panel"].first.bounding_box() == place
    assert user.scene.points.labels[-2:].tolist() == [2, 3]
    expect(user["another-class"]).to_be_hidden()
    red, green, blue = user.colour_at(-5, -4, 1)[:3]
    assert green > max(red, blue) + 40
    user.press("tool-flip")
    user.click_at(5, -4)
    user.reload()
    assert user.scene.points.labels[-2:].tolist() == [2, -1]
    user.choose(1, "model", "tree")
    expect(user.page.locator("[data-group=features]")).to_have_attribute("aria-expanded", "true")
    expect(user["equation"].last).to_contain_text("leaves")


def test_a_starting_centre_is_dragged_into_a_local_optimum_and_back(arrive):
    user = arrive("?lesson=clusters&step=2&guess=1")
    expect(user.readout("errors", 1)).to_have_text("262")
    user.drag((4.5, -2.5), (-3, -4), side=1)
    expect(user.readout("errors", 1)).to_have_text("56.5")
    assert abs(Places.of(user.scene.panels[1].settings["start"])[1] - [-3, -4]).max() < 0.1
    user.page.keyboard.press("Control+z")
    user.settle()
    expect(user.readout("errors", 1)).to_have_text("262")
