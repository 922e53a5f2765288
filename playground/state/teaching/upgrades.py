"""Converts the decks and hand-ins of format 2 to the current format."""

import re
from typing import Any

from .deck import NO_GUESS, Deck, Step

OLD_MARKUP = re.compile(r"(\*\*.+?\*\*|[_^]\{.+?\})")
# Whatever Markdown could take for markup: anywhere, and at the start of the text.
SPECIAL = re.compile(r"[\\`*_\[$^]|<(?=\S+>)|&(?=#?\w+;)|\{(?=[a-z]\w*\.)")
STARTS_A_BLOCK = re.compile(r"^(\d*)([#>~]|[-+.)](?= |$))", re.MULTILINE)


def as_markdown(text: Any) -> Any:
    """Escapes all Markdown but what format 2 had: **bold**, _{sub}, ^{super} and line breaks."""
    if isinstance(text, dict):
        return {language: as_markdown(each) for language, each in text.items()}
    if not isinstance(text, str):
        return text

    def escaped(at: int, piece: str) -> str:
        if at % 2 == 0:
            return SPECIAL.sub(r"\\\g<0>", piece)
        end = -2 if piece.startswith("*") else -1
        return piece[:2] + escaped(0, piece[2:end]) + piece[end:]

    pieces = (escaped(at, piece) for at, piece in enumerate(OLD_MARKUP.split(text)))
    return STARTS_A_BLOCK.sub(r"\1\\\2", re.sub(r"(?m)^[ \t]+", "", "".join(pieces)))


def deck_fields(fields: Any) -> Any:
    steps = fields.get("steps") if isinstance(fields, dict) else None
    for step in steps if isinstance(steps, list) else []:
        predict = step.get("predict") if isinstance(step, dict) else None
        if isinstance(predict, dict) and not predict.get("options"):
            predict.pop("answer", None)
        for owner, keys in (
            (step, {"text", "task", "headline"}),
            (predict, {"question", "explanation"}),
        ):
            if isinstance(owner, dict):
                for key in ("facts", "always", "tried"):
                    owner.pop(key, None)
                owner |= {key: as_markdown(owner[key]) for key in owner.keys() & keys}
    return fields


def with_goals_as_meant(deck: Deck) -> Deck:
    return deck.changed(steps=list(map(with_goal_as_meant, deck.steps)))


def with_goal_as_meant(step: Step) -> Step:
    """Format 2 gave the MSE in standardized units, and counted the step's own changed points."""
    scene = step.start(revealed=True).scene

    def meant(fact: str) -> str:
        found = re.fullmatch(r"(\w+\.(\w+) \S+) (-?\d+(\.\d+)?(e[-+]?\d+)?)", fact)
        if not found:
            return fact
        bound, given = float(found[3]), scene.changes.counts.get(found[2], 0)
        if "mse" in found[2]:
            bound *= scene.scaling.sd[1] ** 2
        return f"{found[1]} {bound - given if bound >= given else bound:.12g}"

    if step.challenge is None:
        return step
    return step.changed(
        challenge=step.challenge.changed(goal=list(map(meant, step.challenge.goal)))
    )


def option_id(guess: object) -> str | None:
    """Format 2 identified an option by its index, which is now its id."""
    if not isinstance(guess, int):
        return None
    return str(guess) if guess >= 0 else NO_GUESS


def hand_in_fields(fields: Any) -> Any:
    """Moves each guess out of its step. Having no time, the hand-in counts as the oldest."""
    if not (isinstance(fields, dict) and isinstance(fields.get("steps"), list)):
        return fields
    steps, guesses = [], []
    for given in fields["steps"]:
        work = dict(given) if isinstance(given, dict) else {}
        work["step"], option = str(work.get("step")), option_id(work.pop("guess", None))
        steps.append(work | {"revealed": option is not None})
        guesses += [{"step": work["step"], "option": option}] * (option is not None)
    return fields | {"steps": steps, "guesses": guesses}
