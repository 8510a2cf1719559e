"""Rewrites LaTeX, NumPy and Unicode into one notation, remembering where each character was."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Self

Replacement = str | Callable[[re.Match[str]], str]


@dataclass(frozen=True)
class TypedText:
    """Text that can be rewritten while an error can still point into what the learner typed."""

    text: str
    origins: list[int]
    """For each character and for the end, its position in what was typed."""

    def rewrite(self, pattern: re.Pattern[str], replacement: Replacement) -> Self:
        if not pattern.search(self.text):
            return self
        text, origins, done = "", [], 0
        for match in pattern.finditer(self.text):
            new = (
                replacement(match) if callable(replacement) else replacement.format(*match.groups())
            )
            text += self.text[done : match.start()] + new
            origins += self.origins[done : match.start()] + [self.origins[match.start()]] * len(new)
            done = match.end()
        return type(self)(text + self.text[done:], origins + self.origins[done:])

    def cut(self, start: int, end: int) -> Self:
        return type(self)(self.text[start:end], self.origins[start : end + 1])


_GREEK = dict(
    zip(
        re.findall(
            r"\w+",
            "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau "
            "phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega",
        ),
        "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ",
        strict=True,
    )
)
# Without a backslash, `pi` and `xi` are more often p and x with an index.
_GREEK_WORDS = "|".join(name for name in _GREEK if name not in {"pi", "xi"})
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "overline": "\u0304", "tilde": "\u0303"}
_ACCENT = rf"(?:wide)?({'|'.join(_ACCENTS)})"
_COMMANDS = {
    "sum": "∑",
    "prod": "∏",
    "cdot": "*",
    "times": "*",
    "ast": "*",
    "odot": "*",
    "div": "/",
    "top": "⊤",
    "intercal": "⊤",
    "in": "∈",
    "forall": " for ",
    "le": "≤",
    "leq": "≤",
    "dots": "...",
    "ldots": "...",
    "equiv": "=",
    "coloneqq": "=",
    "triangleq": "=",
    "lbrack": "[",
    "rbrack": "]",
    "lbrace": "(",
    "rbrace": ")",
    "vert": "|",
    "lvert": "|",
    "rvert": "|",
    "Vert": "‖",
    "lVert": "‖",
    "rVert": "‖",
}
_CHARACTERS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("·⋅∙•×∗⊙", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\u2062\ufeff$`~&", " ")
    | {"≡": "=", "≔": "=", "\u0305": "\u0304"}
)
_LETTER = "[A-Za-zα-ω]"
_BOLD = r"mathbf|boldsymbol|bm|vec"
_FONT = (
    rf"{_BOLD}|math(?:rm|it|sf|tt|cal)|text(?:rm|it|bf|tt|sf|normal)?|operatorname\*?|mbox|mathop"
)
_LAYOUT = (
    r"(?:left|right)(?:\s*\.)?|[bB]igg?[lrm]?|(?:display|text|script)style|(?:no)?limits|q?quad"
    r"|nonumber|notag|boxed|enspace|thinspace|rm|bf|it"
)
_ENVIRONMENT = r"equation|align|aligned|gather|gathered|split|multline|eqnarray|displaymath|math"
_END = "(?![A-Za-z])"


def _accented(letter: str, accent: str) -> str:
    return letter + _ACCENTS[accent.lower()]


_RULES: list[tuple[str, Replacement]] = [
    # Code.
    (r"#.*|(?m:^) *(?:python|latex)(?m:$)", " "),
    (r"\breturn\b", " = "),
    (r"\b(?:np|numpy|math|torch|scipy\.special)\.(?:linalg\.)?(?=[A-Za-z])", ""),
    (r", *(?:axis *= *(?:0|-1|None)|dtype *= *float(?:64)?)|\.T\b|\.(?=[*/^])", ""),
    # Layout. A pasted string may have its backslashes doubled.
    (r"\\\\(?=[A-Za-z]{2})", "\\"),
    (r"(?:\\q?quad|  ) ?\(\d+(?:\.\d+)?\)(?=\s*(?:\\\]\s*)?$)", " "),
    (r"\\\\(?:\[\d+\w\w\])?|\\[\s,;:!()\[\]]", " "),
    (
        rf"\\(?:begin|end)\{{(?:{_ENVIRONMENT})\*?\}}|\\(?:label|tag|hspace|(?:text)?color)\*?\{{[^{{}}]*\}}",
        " ",
    ),
    (r"\{ *\\[bB]igg?[lrm]? *([()\[\]|]|\\[{}]) *\}", "{0}"),  # Wikipedia writes `{\big (}`.
    (rf"\\(?:{_LAYOUT}){_END}|\\(?:left|right)\.", " "),
    (r"\\([{}_|])", lambda match: {"{": "(", "}": ")", "_": "_", "|": "‖"}[match[1]]),
    (r"\s\s+|[^\S ]", " "),
    # Letters. A dot after a bold letter is a dot product.
    (rf"(\\(?:{_BOLD}) ?\{{\w\}}[ )]*)\\cdot{_END}", "{0}@"),
    (rf"\\(?:var)?({'|'.join(_GREEK)}){_END}", lambda match: _GREEK[match[1]]),
    (rf"(?<![A-Za-z])({_GREEK_WORDS}){_END}", lambda match: _GREEK[match[1]]),
    (rf"\\({'|'.join(_COMMANDS)}){_END}", lambda match: _COMMANDS[match[1]]),
    (rf"\\(?:{_FONT}) ?\{{([^{{}}]*)\}}", " {0} "),
    (rf"\\(?:{_FONT}){_END}", " "),
    (
        rf"(?:\\|\b){_ACCENT}(?: ?[{{(] *({_LETTER}) *[}})]|[ _]+({_LETTER})|([α-ω]))",
        lambda match: " " + _accented(match[2] or match[3] or match[4], match[1]),
    ),
    (
        rf"(?:\\|\b){_ACCENT} ?([{{(]) *({_LETTER})(?= *[_^\[])",
        lambda match: match[2] + _accented(match[3], match[1]),
    ),
    (
        rf"({_LETTER})(_?[ijk])?(?:_\{{ *(hat|bar) *\}}|[_-]?([hH]at|bar|tilde))",
        lambda match: _accented(match[1], match[3] or match[4]) + (match[2] or ""),
    ),
    # Subscripts, and LaTeX's arguments of one digit.
    (r" ?_ *\{ *(\w{2,}) *, *(\w) *\}", "_{0}_{1} "),
    (r" ?_ *\{ *(\w+) *\}", "_{0} "),
    (r" _ ?|_ ", "_"),
    (r"\^\{ ?\(([ijk])\)(?! *\}) ?\^?", "_{0} ^{{"),  # The index and the power of `p^{(i) y}`.
    (r"‖_2", "‖"),
    (r"\\[dtc]?frac ?(\d) ?(\d)", "\\frac{{{0}}}{{{1}}}"),
    (r"  +", " "),
    (r"[ .,;]+(?=\}? ?$)", ""),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _RULES]


def normalise(typed: str) -> TypedText:
    source = _decompose(typed)
    for pattern, replacement in _COMPILED:
        source = source.rewrite(pattern, replacement)
    return source


def _decompose(typed: str) -> TypedText:
    """Styled letters become plain, accents become marks, and `ᵢ₌₁` becomes `_{i=1}`."""
    if typed.isascii():
        return TypedText(typed.translate(_CHARACTERS), list(range(len(typed) + 1)))
    text, origins = "", []
    for script, group in groupby(enumerate(typed), key=lambda item: _script(item[1])):
        pieces = [(at, unicodedata.normalize("NFKD", character)) for at, character in group]
        if script:
            pieces = [(pieces[0][0], script + "{"), *pieces, (pieces[-1][0], "}")]
        for at, piece in pieces:
            text += piece
            origins += [at] * len(piece)
    return TypedText(text.translate(_CHARACTERS), [*origins, len(typed)])


def _script(character: str) -> str:
    kind = unicodedata.decomposition(character).partition(" ")[0]
    return {"<sub>": "_", "<super>": "^"}.get(kind, "")
