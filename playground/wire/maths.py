"""LaTeX to lines of MathML. LaTeX from a deck must pass `is_plain_latex` first."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import tostring

from .parts.common import MathLine, Term

COMMANDS = """Delta Gamma Lambda Leftarrow Leftrightarrow Omega Phi Pi Rightarrow Sigma Theta alpha
approx arg ast bar begin beta big bigg binom boldsymbol cap cdot cdots chi circ cos cup delta det
dfrac dot dots ell end epsilon eta exists exp forall frac gamma ge geq hat iff implies in infty int
kappa lVert lambda langle ldots le left leftarrow leq lim ln log lvert mapsto mathbb mathbf mathcal
mathrm max mid min mu nabla ne neq notin nu odot omega operatorname overline partial perp phi pi pm
prod propto psi qquad quad rVert rangle rho right rightarrow rvert sigma sim sin sqrt subset sum
tanh tau text tfrac theta tilde times to top underbrace varepsilon varphi vdots vec xi zeta"""


@lru_cache(maxsize=1024)
def mathml(latex: str) -> str:
    from latex2mathml.converter import convert_to_element

    # The converter's string output is unescaped, so \text{<b>} would become an HTML tag.
    math = convert_to_element(latex)
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
    return tostring(math, encoding="unicode")


@lru_cache(maxsize=1024)
def is_plain_latex(latex: str) -> bool:
    """Whether it parses and uses only COMMANDS. A macro definition could loop for ever."""
    if not set(re.findall(r"\\([a-zA-Z]+)", latex)) <= set(COMMANDS.split()):
        return False
    try:
        line_of(latex)
    except Exception:  # the converter's errors have no class in common
        return False
    return True


def term(latex: str, label: int = 0) -> Term:
    # After an empty group, a leading + or = is spaced as an operator.
    spaced = f"{{}}{latex}" if re.match(r"[-+=]|\\(approx|leftarrow)", latex) else latex
    # At the start of a group, a minus is spaced as a sign.
    spaced = re.sub(r"([(,=] ?)(-\d[\d.]*)", r"\1{\2}", spaced)
    return {"mathml": mathml(spaced), "label": label}


def line_of(latex: str) -> MathLine:
    """Splits LaTeX into terms after each \\quad and before each = outside brackets."""
    terms, depth = [""], 0
    for piece in re.split(r"(\\(?:quad|left|right|begin|end)\b|[{}()]| = )", latex):
        depth += (piece in ("{", "(", r"\left", r"\begin")) - (
            piece in ("}", ")", r"\right", r"\end")
        )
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
