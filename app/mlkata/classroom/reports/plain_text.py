"""Text for places that cannot typeset maths, and that a control character could take over."""

import re
import unicodedata

# Controls other than tab and newline, direction overrides, and what XML or UTF-8 cannot hold.
_UNSAFE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_MATHS_OUTSIDE_CODE = re.compile(r"(`+).*?\1|\$\$?(?P<maths>[^$]+)\$\$?", re.DOTALL)
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_SYMBOLS = {
    "approx": "≈", "cdot": "·", "dots": "…", "ge": "≥", "geq": "≥", "in": "∈", "infty": "∞",
    "lambda": "λ", "ldots": "…", "le": "≤", "leq": "≤", "mid": "|", "nabla": "∇", "ne": "≠",
    "neq": "≠", "odot": "⊙", "partial": "∂", "pm": "±", "prod": "∏", "sqrt": "√", "sum": "∑",
    "times": "×", "to": "→", "top": "T",
}  # fmt: skip


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def with_plain_maths(markdown: str) -> str:
    r"""Turns `$\hat{y}_i \le 1$` into `ŷ_i ≤ 1`, between backticks."""
    return _MATHS_OUTSIDE_CODE.sub(
        lambda found: f"`{_spelled(found['maths'])}`" if found["maths"] else found[0], markdown
    )


def _spelled(latex: str) -> str:
    text = re.sub(r"\\(?:left|right|math\w+|text\w*|operatorname)\b|\\[,;!]", "", latex)
    text = re.sub(r"\\hat\s*(?:\{(\w)\}|(\w))", "\\1\\2\u0302", text)
    text = re.sub(rf"\\[dt]?frac{_GROUP}{_GROUP}", r"{\1}/{\2}", text)
    text = re.sub(r"\\([a-zA-Z]+)", lambda command: _symbol(command[1]), text)
    text = re.sub(r"\{([\w\u0302]+)\}", r"\1", text).replace("{", "(").replace("}", ")")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _symbol(command: str) -> str:
    size = "capital" if command[0].isupper() else "small"
    try:
        return unicodedata.lookup(f"greek {size} letter {command.removeprefix('var')}")
    except KeyError:
        return _SYMBOLS.get(command, command)
