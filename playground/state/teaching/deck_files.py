"""A deck as a link, and as a file of TOML. docs/lessons.md describes the file."""

import re
import tomllib
from typing import Any

from wxb.core.formats import link
from wxb.core.formats.document import VERSION, check_version, is_scene_file, read_json
from wxb.core.formats.shape import check_toml
from wxb.core.refusal import Refusal

from . import setups, upgrades
from .deck import MAX_EARLIER, Deck, Step, check_counts, checked, digest
from .entries import Shot

FORMAT = "wx+b deck"
MARK = re.compile(rb'^(\xef\xbb\xbf)?[ \t]*+(\[\[steps\]\]|format = "wx\+b deck")', re.MULTILINE)
FOR_TESTS = ("facts", "always", "tried")  # a lesson's claims, which only the tests read


def from_fields(version: int, fields: object) -> Deck:
    check_counts(fields)
    deck = Deck.read(upgrades.deck_fields(fields) if version < 3 else fields)
    return checked(upgrades.with_goals_as_meant(deck) if version < 3 else deck).named()


def from_link(text: str) -> Deck:
    return from_fields(*link.unpacked(text))


def is_toml_deck(content: bytes) -> bool:
    return bool(MARK.search(content[:100_000]))


def read(content: bytes, name: str = "") -> tuple[Deck, bool]:
    """The deck, and whether it is the teacher's own copy. A missing id is made from `name`."""
    if is_scene_file(content):  # any JSON: format 2 wrote decks as JSON
        fields = read_json(content)
        if fields.pop("format", None) != FORMAT:
            raise Refusal("deck_file")
        check_version(version := fields.pop("version", None))
        own = fields.pop("own", False) is True
        return from_fields(version, fields), own
    try:
        check_toml(text := content.decode("utf-8-sig"))
        fields = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal("deck_text", reason=error) from error
    if fields.pop("format", FORMAT) != FORMAT or "steps" not in fields:
        raise Refusal("deck_file")
    check_version(fields.pop("version", VERSION))
    check_counts(fields)
    own = fields.pop("own", True) is True
    for key in fields.keys() & {"steps", "earlier"}:
        if not isinstance(fields[key], list):
            raise Refusal("deck_field", field=key)
        fields[key] = [read_step(each, number) for number, each in enumerate(fields[key], 1)]
    return from_fields(VERSION, {"id": digest(name, 6)} | fields), own


def read_step(given: object, number: int) -> Step:
    """Runs the step's lists of actions. `then` and `solution` start from the reveal, if any."""
    if not isinstance(given, dict):
        raise Refusal("deck_field", field="steps")
    fields = {key: value for key, value in given.items() if key not in FOR_TESTS}
    try:
        shot = fields["setup"] = setups.read(given.get("setup", []))
        if isinstance(predict := fields.get("predict"), dict):
            predict.pop("facts", None)
            shot = predict["reveal"] = setups.read(predict.get("reveal", []), shot)
        for owner, key in ((fields, "then"), (fields.get("challenge"), "solution")):
            if isinstance(owner, dict) and key in owner:
                owner[key] = setups.read(owner[key], shot)
        return Step.read({"id": str(number), "panels": 2 if "setup" in given else 0} | fields)
    except Refusal as problem:
        raise Refusal("in_step", number=number, problem=problem) from problem


def step_fields(step: Step) -> dict[str, Any]:
    fields, revealed = step.fields(), step.start(revealed=True)
    fields["setup"] = setups.written(step.setup)
    if step.panels == 0 and step.setup == setups.BLANK:
        del fields["setup"], fields["panels"]
    if step.predict:
        fields["predict"]["reveal"] = setups.written(revealed, step.setup)
    later: list[tuple[Any, str, Shot | None]] = [
        (fields, "then", step.then),
        (fields.get("challenge"), "solution", step.challenge.solution if step.challenge else None),
    ]
    for owner, key, shot in later:
        if shot:
            owner[key] = setups.written(shot, revealed)
    return fields


def write(deck: Deck, own: bool) -> str:
    """Only the teacher's own copy has the solutions and the earlier steps."""
    import tomli_w

    deck = deck.changed(earlier=deck.earlier[-MAX_EARLIER:]) if own else deck.for_class()
    fields = {"format": FORMAT, "version": VERSION, "own": own, **deck.fields()}
    for key in fields.keys() & {"steps", "earlier"}:
        fields[key] = list(map(step_fields, getattr(deck, key)))
    return tomli_w.dumps(fields, multiline_strings=True, indent=2)
