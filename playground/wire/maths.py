"""Lines of mathematics, from LaTeX. Only our own text may pass through here."""

import re
from functools import lru_cache

from .parts.common import MathLine, Term


@lru_cache(maxsize=1024)
def mathml(latex: str) -> str:
    from latex2mathml.converter import convert

    return convert(latex)


def term(latex: str, label: int = 0) -> Term:
    # After an empty group, a leading + or = is spaced as an operator.
    spaced = f"{{}}{latex}" if re.match(r"[-+=]|\\(approx|leftarrow)", latex) else latex
    # At the start of a group, a minus is spaced as a sign.
    spaced = re.sub(r"([(,=] ?)(-\d[\d.]*)", r"\1{\2}", spaced)
    return {"mathml": mathml(spaced), "label": label}


def line_of(latex: str) -> MathLine:
    """It may break at a \\quad, and before an = that is inside no bracket."""
    terms, depth = [""], 0
    for piece in re.split(r"(\\quad|[{}()]| = )", latex):
        depth += (piece in ("{", "(")) - (piece in ("}", ")"))
        if depth == 0 and piece == " = ":
            terms.append("")
        terms[-1] += piece
        if depth == 0 and piece == r"\quad":
            terms.append("")
    return {"terms": [term(each.strip()) for each in terms if each.strip()]}


def digits(value: float, count: int) -> str:
    """`count` significant digits as LaTeX, with no trailing zeros. Whole digits are all kept."""
    size = abs(value)
    if size >= 1e9 or 0 < size < 1e-4:
        mantissa, _, exponent = f"{value:.{count - 1}e}".partition("e")
        return rf"{float(mantissa):.{count}g}{{\times}}10^{{{int(exponent)}}}"
    return f"{value + 0.0:.{max(count, len(f'{size:.0f}'))}g}"
