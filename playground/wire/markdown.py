"""A caption's Markdown, as blocks of styled text, so that no HTML reaches the page."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from .maths import is_plain_latex, line_of
from .parts.common import Block, Run, Style

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

PLACEHOLDER = re.compile(r"\{([a-z]\w*\.[\w.]+)\}")
# Our additions to CommonMark, whose own ** fails between a Chinese full stop and the next word.
SPANS = re.compile(
    r"\$\$(?P<display>[^$]+)\$\$\n?|\$(?P<math>[^$\s](?:[^$\n]*[^$\s])?)\$(?!\d)"
    r"|\*\*(?!\*)(?P<strong>.+?)\*\*(?!\*)|_\{(?P<sub>.+?)\}|\^\{(?P<sup>.+?)\}"
    r"|(?P<number>\{[a-z]\w*\.[\w.]+\})"
)
STYLES: dict[str, Style] = {name: name for name in ("strong", "em", "sub", "sup")}
Fill = Callable[[str, bool], str]  # puts the live numbers into a text, or into LaTeX


def span(state: "StateInline", silent: bool) -> bool:
    found = SPANS.match(state.src, state.pos, state.posMax)
    if not (found and (kind := found.lastgroup)):
        return False
    if not silent and kind in STYLES:
        end = state.posMax
        state.push(f"{kind}_open", kind, 1)
        state.pos, state.posMax = found.span(kind)
        state.md.inline.tokenize(state)
        state.push(f"{kind}_close", kind, -1)
        state.posMax = end
    elif not silent:
        state.push(kind, "", 0).content = found[kind].strip()
    state.pos = found.end()
    return True


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).disable(
        ["image", "code", "hr", "lheading"]
    )
    markdown.inline.ruler.before("emphasis", "span", span)
    return markdown


@lru_cache(maxsize=256)
def parsed(text: str) -> list["Token"]:
    return parser().parse(text) if text else []


def runs_of(tokens: list["Token"], fill: Fill) -> Iterator[Run]:
    styles: list[Style] = []
    address = ""
    for token in tokens:
        if token.tag in STYLES:
            styles = [*styles, STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
            continue
        if token.tag == "a":
            address = str(token.attrs.get("href", ""))
            continue
        run = Run(text=token.content, styles=styles)
        if token.type in ("math", "display"):
            latex = fill(token.content, True).replace("\n", " ")
            if is_plain_latex(latex):
                run = Run(text="", styles=styles, math=line_of(latex), apart=token.type != "math")
            else:  # it is shown as it was typed, so that the preview tells what is wrong
                run = Run(text=f"${token.content}$", styles=[*styles, "code"])
        elif token.type == "number":
            run["text"] = fill(token.content, False)
        elif token.type == "code_inline":
            run["styles"] = [*styles, "code"]
        elif token.tag == "br":
            run["text"] = "\n"
        if address.startswith(("https://", "http://")):
            run["address"] = address
        if run["text"] or "math" in run:
            yield run


def blocks_of(text: str, fill: Fill = lambda text, _: text) -> list[Block]:
    blocks: list[Block] = []
    depth, marker, heading = 0, "", False
    for token in parsed(text):
        if token.tag in ("li", "blockquote"):
            depth += token.nesting
        if token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        if token.type.startswith("heading"):
            heading = token.nesting > 0
        if token.type in ("inline", "fence"):
            code = [Run(text=token.content.rstrip("\n"), styles=["code"])]
            runs = list(runs_of(token.children or [], fill)) if token.type == "inline" else code
            blocks.append({"runs": runs, "depth": depth, "marker": marker, "heading": heading})
            marker = ""
    return blocks


def plain_text(text: str) -> str:
    """The text without its markup, for a list or a table. A formula stays as it was typed."""
    inline = (token.children or [] for token in parsed(text))
    return " ".join(
        filter(None, ("".join(t.content or " " * (t.tag == "br") for t in each) for each in inline))
    )
