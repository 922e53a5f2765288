"""The equation under a plot, in the units and names of the points."""

import math
from functools import lru_cache
from itertools import groupby

import numpy as np

from wxb.core.learning.answers import Answer
from wxb.core.learning.capabilities import Formula, Intercept, PointWeights
from wxb.core.learning.features import Weights
from wxb.core.learning.fit import Fit
from wxb.core.learning.kernels import Kernel
from wxb.core.scene import Scene

from ..words import Words
from .parts.common import Token

MAX_NAME = 24
MAX_LENGTH = 48  # characters, of an equation that lists its terms


@lru_cache(maxsize=64)
def tokens(text: str) -> tuple[Token, ...]:
    """Splits a formula for typesetting. One or two lowercase letters are a variable."""
    runs = [(lower, "".join(run)) for lower, run in groupby(text, str.islower)]
    return tuple(
        Token(kind="variable" if lower and len(run) < 3 else "plain", text=run)
        for lower, run in runs
    )


def number(value: float, count: int = 3, signed: bool = True) -> list[Token]:
    size = abs(value)
    decimals = max(0, count - 1 - int(math.log10(size or 1)))
    text = f"{size:.{decimals}f}" if 1e-5 <= size < 1e9 or size == 0 else f"{size:.{count - 1}e}"
    sign = (" − " if value < 0 else " + ") if signed else ("−" if value < 0 else "")
    return [{"kind": "plain", "text": sign}, {"kind": "number", "text": text}]


def left_side(scene: Scene) -> tuple[Token, ...]:
    return tokens(
        "f(x) = " if scene.task.has_classes else "ŷ = " if scene.task.has_target else "z = "
    )


def sparse_equation(weights: Weights, scene: Scene) -> list[Token]:
    """The terms whose weights are not 0."""
    found = [*left_side(scene)]
    kept = [pair for pair in zip(weights.w.tolist(), weights.terms.names, strict=True) if pair[0]]
    for index, (weight, name) in enumerate(kept):
        found += [
            *number(weight, signed=index > 0),
            *tokens(("·" if "·" in name else "\u2009") + name),
        ]
    return found + number(float(weights.b), signed=bool(kept))


def line_equation(answer: Answer, scene: Scene, words: Words) -> list[Token]:
    """wx + b, with enough digits to give f to a hundredth of its range over the window."""
    if answer.user_line is None:
        return []
    weights, b = answer.coefficients(answer.user_line)
    window = scene.window
    spans = [abs(w) * reach for w, reach in zip(weights, (window.rx, window.ry), strict=False)]
    size = sum(abs(w * centre) for w, centre in zip(weights, (window.x, window.y), strict=False))
    span = window.ry if scene.task.has_target else sum(spans)
    count = 3 + math.ceil(min(math.log10(max(size / (span or 1) / 2, 1)), 12))
    # A term below 1e-9 of that range is rounding error, and is shown as 0.
    weights = [w if own > 1e-9 * span else 0.0 for w, own in zip(weights, spans, strict=True)]
    b = b if abs(b) > 1e-9 * span else 0.0

    names = words.names(scene)
    plain, found = ["x"] if scene.task.has_target else ["x₁", "x₂"], [*left_side(scene)]
    for index, (weight, name) in enumerate(zip(weights, (names.x, names.y), strict=False)):
        short = name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 1]}…"
        named: list[Token] = [{"kind": "plain", "text": "·"}, {"kind": "name", "text": short}]
        found += number(weight, count, signed=index > 0)
        found += named if name else tokens(f"\u2009{plain[index]}")
    return found + number(b, count)


def equation(fit: Fit, scene: Scene, words: Words) -> list[Token]:
    if fit.answer is None:
        return []
    if fit.f and fit.f.line:
        return line_equation(fit.f, scene, words)
    weights = fit.get(Weights)
    if weights and weights.sparse and fit.f and not scene.standardized:
        terms = sparse_equation(weights, scene)
        if sum(len(token["text"]) for token in terms) <= MAX_LENGTH:
            return terms
    formula, b = fit.get(Formula), []
    if formula is None and fit.get(Kernel):
        pulls, intercept = fit.get(PointWeights), fit.get(Intercept)
        count = np.count_nonzero(pulls.weights) if pulls else len(fit.answer.sample)
        formula = Formula("f(x) = Σ αᵢ yᵢ κ(xᵢ, x)", "terms", int(count))
        b = number(intercept.b) if intercept else []
    if formula is None:
        return []
    if not formula.unit:
        return [*tokens(formula.text)]
    said = words(f"equation.{formula.unit}", count=formula.number)
    remark: Token = {"kind": "name", "text": f"  ({said})" if formula.text else said}
    return [*tokens(formula.text), *b, remark]
