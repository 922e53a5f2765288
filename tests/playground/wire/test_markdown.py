from xml.etree import ElementTree

import pytest

from tests.driving import Browser, text_of_line
from tests.teaching import editing, steps_of, text_of
from wxb.playground.wire.markdown import blocks_of


def runs(text):
    return [run for block in blocks_of(text) for run in block["runs"]]


@pytest.mark.parametrize(
    "text",
    ["<script>alert(1)</script>", "a <img src=x> b", "[a](javascript:alert(1))", "from $5 to $6"],
)
def test_what_is_no_markdown_stays_text(text):
    assert runs(text) == [{"text": text, "styles": []}]


def test_lists_headings_emphasis_and_links():
    blocks = blocks_of("# Today\n1. *one*\n   - **两点。**之间\n\n[book](https://a.example/)")
    assert [(text_of([b]), b["depth"], b["marker"], b["heading"]) for b in blocks] == [
        ("Today", 0, "", True),
        ("one", 1, "1.", False),
        ("两点。之间", 2, "•", False),
        ("book", 0, "", False),
    ]
    assert [b["runs"][0]["styles"] for b in blocks[1:3]] == [["em"], ["strong"]]
    assert blocks[3]["runs"][0]["address"] == "https://a.example/"


@pytest.mark.parametrize("words", ["<frameset>", "if x<y then", "a<b>c"])
def test_text_in_a_formula_stays_text(words):
    [run] = runs(rf"$x + \text{{{words}}}$")
    assert text_of_line(run["math"]).replace("\xa0", " ") == f"x+{words}"
    tags = {e.tag for t in run["math"]["terms"] for e in ElementTree.fromstring(t["mathml"]).iter()}
    assert all(tag.rpartition("}")[2].startswith("m") for tag in tags)


def test_a_caption_and_its_preview_quote_the_live_fit():
    teacher = Browser()
    teacher.do("deck_add")
    editing(teacher, "deck_write", 1, field="text", value="It turns by {left.turn}")
    turn = next(r["value"] for r in teacher.parts["status0"]["readouts"] if r["key"] == "turn")
    teacher.do("dialog", value="deck")
    preview = text_of(teacher.parts["dialog"]["sections"][0]["preview"])
    teacher.do("deck_run", step=steps_of(teacher)[0].id, how="open")
    assert preview == text_of(teacher.parts["lesson"]["text"]) == f"It turns by {turn}"
    teacher.do("strength", value=0)
    assert text_of(teacher.parts["lesson"]["text"]) != preview
