"""Rewrites LaTeX, NumPy and Unicode into one notation, remembering where each character was."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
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

    def spliced(self, start: int, end: int, other: Self) -> Self:
        """The text with `other`, in brackets, in place of a stretch of it."""
        text = f"{self.text[:start]}({other.text}){self.text[end:]}"
        return type(self)(text, self.origins[: start + 1] + other.origins + self.origins[end:])

    def cut(self, start: int, end: int) -> Self:
        return type(self)(self.text[start:end], self.origins[start : end + 1])

    def between(self, before: str, after: str) -> Self:
        origins = self.origins[:1] * len(before) + self.origins + self.origins[-1:] * len(after)
        return type(self)(before + self.text + after, origins)

    def followed(self, joint: str, other: Self) -> Self:
        origins = self.origins[:-1] + self.origins[-1:] * len(joint) + other.origins
        return type(self)(self.text + joint + other.text, origins)

    @cached_property
    def outline(self) -> str:
        """The text with each bracketed part blanked out, as `□□□■`."""
        outline, depth = [], 0
        for character in self.text:
            was_inside = depth != 0
            depth += (character in "([{") - (character in ")]}")
            outline.append("□" if depth else "■" if was_inside else character)
        return "".join(outline)

    def split(self, divider: re.Pattern[str]) -> list[Self]:
        """Splits the text outside its brackets."""
        parts, start = [], 0
        for match in divider.finditer(self.outline):
            parts.append(self.cut(start, match.start()))
            start = match.end()
        return [*parts, self.cut(start, len(self.text))]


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
    "cdot": "·",
    "times": "·",
    "ast": "*",
    "odot": "⊙",
    "circ": "⊙",
    "oslash": "/",
    "otimes": "⊗",
    "dagger": "†",
    "prime": "'",
    "partial": "∂",
    "nabla": "∇",
    "infty": "∞",
    "mid": "|",
    "langle": "⟨",
    "rangle": "⟩",
    "lfloor": "⌊",
    "rfloor": "⌋",
    "lceil": "⌈",
    "rceil": "⌉",
    "div": "/",
    "top": "⊤",
    "intercal": "⊤",
    "in": "∈",
    "forall": " for ",
    "lt": "<",
    "gt": ">",
    **dict.fromkeys(["le", "leq", "leqslant"], "≤"),
    **dict.fromkeys(["ge", "geq", "geqslant"], "≥"),
    **dict.fromkeys(["ne", "neq"], "≠"),
    **dict.fromkeys(["dots", "ldots", "cdots"], "..."),
    **dict.fromkeys(["leftarrow", "gets"], "="),
    **dict.fromkeys(["Rightarrow", "Longrightarrow", "Leftrightarrow", "rightarrow"], "⇒"),
    **dict.fromkeys(["implies", "iff", "therefore"], "⇒"),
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
    | dict.fromkeys("⋅∙•×", "·")
    | dict.fromkeys("∘○◦", "⊙")
    | dict.fromkeys("⟹⇔⟺→∴", "⇒")
    | dict.fromkeys("’′", "'")
    | dict.fromkeys("÷⁄∕⊘", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\u2062\ufeff$`", " ")
    | dict.fromkeys("≡≔←", "=")
    | {"∗": "*", "⋯": "…", "∥": "‖", "⊺": "⊤", "\u0305": "\u0304"}
    # Cyrillic and Greek letters that look Latin, as typed with another keyboard layout.
    | dict(zip("аеорсухіјѕкАВЕКМНОРСТХУІЈЅ", "aeopcyxijskABEKMHOPCTXYIJS", strict=True))
    | dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "oABEZHIKMNOPTYX", strict=True))
)
_LETTER = "[A-Za-zα-ω]"
_BOLD = r"mathbf|boldsymbol|bm|vec"
_FONT = (
    rf"{_BOLD}|math(?:rm|it|sf|tt|cal|bb|ds|op)|text(?:rm|it|bf|tt|sf|normal)?|operatorname\*?|mbox"
)
_LAYOUT = (
    r"(?:left|right)(?:\s*\.)?|[bB]igg?[lrm]?|(?:display|text|script)style|(?:no)?limits|q?quad"
    r"|nonumber|notag|boxed|enspace|thinspace|rm|bf|it"
)
_ENVIRONMENT = r"equation|align|aligned|gather|gathered|split|multline|eqnarray|displaymath|math"
_WORDS = {"times": " · ", "dot": " • ", "plus": " + ", "minus": " - ", "divided by": " / "}
_MODULES = "np|numpy|jnp|math|torch|tf|scipy|sp|special|linalg|la|LA"
_END = "(?![A-Za-z])"


def _accented(letter: str, accent: str) -> str:
    return letter + _ACCENTS[accent.lower()]


def _norm_end(match: re.Match[str]) -> str:
    """The end of a Euclidean norm, with its power and without its subscript."""
    return "‖" + (match[1] or "") + " "


def _double_sum(match: re.Match[str]) -> str:
    return "".join(f" ∑_{letter} " for letter in match.groups()[1:] if letter)


def _left_division(match: re.Match[str]) -> str:
    """MATLAB's `A \\ b`, in text that shows no sign of being LaTeX."""
    is_latex = re.search(r"\\(?:[A-Za-z]{2}|[^\w (])|[{}]", match.string)
    return match[0] if is_latex else "^{-1} "


def _masked_assignment(match: re.Match[str]) -> str:
    """NumPy's `a[mask] = b`, as a new meaning for the whole of `a`.

    It differs from `E[X] = b` in that `a` was assigned before, or is zeroed by a comparison.
    """
    name, mask, operator, value = match.groups()
    is_assigned = re.search(rf"\b{name} *=(?!=)", match.string[: match.start()])
    if not (is_assigned or (_compares(mask) and re.fullmatch(r"0\.?0?", value.strip()))):
        return match[0]
    value = value.replace(f"[{mask}]", "")
    if operator:
        value = f"{name} {operator} ({value})"
    return f"{name} = np.where({mask}, {value}, {name})"


def _tilde(match: re.Match[str]) -> str:
    """In code it negates a condition, and in LaTeX it is a space."""
    operand = match[1]
    is_condition = _compares(operand) or is_code(match.string)
    return f"(1 - {operand})" if is_condition and "\\" not in match.string else f" {operand}"


def _compares(text: str) -> bool:
    return bool(re.search(r"[<>]|[=!]=", text))


def _cases(match: re.Match[str]) -> str:
    """LaTeX's `cases`, as `(a if c else b)`."""
    rows = []
    for row in filter(str.strip, re.split(r"\\\\(?:\[\d+\w\w\])?", match[1])):
        row = re.sub(r"\\(?:text|mathrm|mbox)\w* ?\{([^{}]*)\}|\\q?quad", r" \1 ", row)
        value, *conditions = re.split(r"&|\b(?:if|for|when)\b|(?=\b(?:otherwise|else)\b)", row)
        condition = " ".join(conditions).strip(" \n,.;")
        is_last = condition in {"", "otherwise", "else"}
        rows.append(value.strip(" \n,") + ("" if is_last else f" if {condition}"))
    return f"({' else '.join(rows)})"


# A mask is a comparison or a name, where an index is a letter or two.
_MASK = r"[^\[\]\n<>=]+[<>=][^\[\]\n]+|~\w+|[A-Za-z]\w{2,}|[A-Z]"
_BRACKETED = r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}"
_CONDITION = rf"(?:[({{\[] ?){{1,3}}(?:[^()\[\]{{}}]|{_BRACKETED})*?[<>=≤≥≠]"
_IF = r"\b(?:if|when|for)\b"
_NEXT_CASE = rf"[^,;\n=]+?(?:{_IF} [^ ]+ ?[=<>≤≥≠]|\b(?:otherwise|else)\b)"
_RULES: list[tuple[str, Replacement]] = [
    # Code.
    (r"#.*|(?m:^) *(?:python|latex)(?m:$)", " "),
    (r"(?m:^ *(?:import|from \w+ import|def) .*)", " "),
    (r"\breturn\b", "\n"),
    (rf"(?:(?m:^)|(?<=;)) *(\w+)\[({_MASK})\] *([-+*/]?)=(?!=)([^;\n]*)", _masked_assignment),
    (r"(?<![\w)}])~(\w+|\([^()~]*\))", _tilde),
    (r"~", " "),
    (r"\b(?:\w+\.)?zeros_like\((\w+)\)", "(0 * {0})"),
    (r"(?m:^) *(\w+) *([-+*/])=(.*)", "{0} = {0} {1} ({2})"),
    (rf"\b(?:(?:{_MODULES})\.)+(?=[A-Za-z])", ""),
    (r", *(?:axis *= *None|dtype *= *float(?:64)?|(?:ord *= *)?['\"]fro['\"])", ""),
    (r"\.astype\([\w.]+\)|\.(?:float|copy)\(\)", ""),
    (r"\[ *: *, *(?:None|newaxis) *\]|\.reshape\((\()?-?\w+, *1\)(?(1)\))", ".column()"),
    (r"\[ *(?:None|newaxis) *(?:, *: *)?\]|\.reshape\((\()?1, *-?\w+\)(?(1)\))", ".row()"),
    (r"\.unsqueeze\((-?[01])\)", lambda match: ".row()" if match[1] == "0" else ".column()"),
    (r"axes *= *[(\[]\[?([01])\]?, *\[?([01])\]?[)\]]", "{0}, {1}"),
    (r"(?<=[\w)']) ?\\ ?(?=[\w(])", _left_division),
    (r"\.t\(\)|\.mT\b", ".T"),
    (r"\.\*(?!\*)", "⊙"),
    (r"\.\^", "**"),
    (r"\.(?=[*/])", ""),
    (r"<=|>=|!=|=\u0338", lambda match: {"<": "≤", ">": "≥"}.get(match[0][0], "≠")),
    (r"≤>|==?>|->", "⇒"),
    (r"(?<=[\w ])<-(?= )", "="),
    # Layout. A pasted string may have its backslashes doubled.
    (r"\\\\(?=[A-Za-z]{2})", "\\"),
    (r"(?:\\q?quad|  ) ?\(\d+(?:\.\d+)?\)(?=\s*(?:\\\]\s*)?$)", " "),
    (r"(?s)\\begin\{d?cases\}((?:(?!\\begin).)*?)\\end\{d?cases\}", _cases),
    (r"(?s)\n\s*(?=(?:(?!\\begin|\\\[).)*?\\(?:end|\]))", " "),  # LaTeX's own lines end in `\\`.
    (r"\\\\(?:\[\d+\w\w\])?", "\n"),
    (r"\\[\s,;:!()\[\]]|&", " "),
    (
        rf"\\(?:begin|end)\{{(?:{_ENVIRONMENT})\*?\}}|\\(?:label|tag|hspace|(?:text)?color)\*?\{{[^{{}}]*\}}",
        " ",
    ),
    (r"\{ *\\[bB]igg?[lrm]? *([()\[\]|]|\\[{}]) *\}", "{0}"),  # Wikipedia writes `{\big (}`.
    (rf"\\(?:{_LAYOUT}){_END}|\\(?:left|right)\.", " "),
    (r"\\([{}_|])", lambda match: {"{": "(", "}": ")", "_": "_", "|": "‖"}[match[1]]),
    (r"\s\s+|[^\S ]", lambda match: "\n" if "\n" in match[0] else " "),
    # Letters. A dot after a bold letter is a dot product.
    (rf"(\\(?:{_BOLD}) ?\{{\w\}}[ )]*)\\cdot{_END}", "{0}•"),
    (rf"\\(?:{_BOLD}|mathbbm?|mathds) ?(?:\{{ ?1 ?\}}|1)", " 𝟙"),
    (rf"\\(?:var)?({'|'.join(_GREEK)}){_END}", lambda match: _GREEK[match[1]]),
    (rf"(?<![a-z])({_GREEK_WORDS})(?![a-z])", lambda match: _GREEK[match[1]]),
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
    # Operations in words.
    (r"(?<=[\w)]) transposed?\b(?! ?\()", "^⊤"),
    (r"(?<=[\w)]) inverse\b(?! ?\()", "^{{-1}}"),
    (rf"(?<=[\w)}}⊤]) ({'|'.join(_WORDS)}) ", lambda match: _WORDS[match[1]]),
    # Brackets that are functions.
    (r"\|\|(.+?)\|\|", "‖{0}‖"),
    (r"‖([^‖]*)‖ ?_(?:1|\{ ?1 ?\})", " sum(abs({0}))"),
    (r"‖ ?(\^ ?(?:\d|\{ ?\d ?\}))? ?_ ?(?:\{ *(?:2|F|[Ff]ro) *\}|[Ff]ro|[2F])", _norm_end),
    (rf"(?<![\w.^{{])[1I𝟙] ?_? ?(?={_CONDITION})", " "),  # The 1 of `1[z > 0]`.
    (r"<([^<>,=\n]+,[^<>,=\n]+)>", "⟨{0}⟩"),
    (r"[⟨⌊⌈]", lambda match: {"⟨": " vdot(", "⌊": " floor(", "⌈": " ceil("}[match[0]]),
    (r"[⟩⌋⌉](?:_F)?", ")"),
    # Superscripts of matrices.
    (r"\^ ?(?:\{ ?[+†] ?\}|†)|(?<=[A-Z])(?: ?\^\+|†)", ".pinv()"),
    (r"\^ ?\{ ?- ?⊤ ?\}|(?<=[A-Z)]) ?\^ ?\{ ?- ?T ?\}", ".inv()^⊤"),
    (r"\^ ?\{ ?⊙", "**{{"),
    # Subscripts, and LaTeX's arguments of one digit.
    (r" ?_ *\{ *(\w{2,}) *, *(\w) *\}", "_{0}_{1} "),
    (r" ?_ *\{ *(\w+) *\}", "_{0} "),
    (r" _ ?|_ ", "_"),
    (r"(∑|\bsum)_(?:\{ ?([i-l]) ?, ?([i-l]) ?\}|([i-l])([i-l])\b)", _double_sum),
    (r"\^\{ ?\(([ijk])\)(?! *\}) ?\^?", "_{0} ^{{"),  # The index and the power of `p^{(i) y}`.
    (r"\\[dtc]?frac ?(\d) ?(\d)", "\\frac{{{0}}}{{{1}}}"),
    (r"…|· ?· ?·", "..."),
    (r"  +", " "),
    (r" \n ?|\n ", "\n"),
    # Cases in words become Python's `a if c else b`.
    (
        rf"{_IF}([^,;\n=<>≤≥≠]+[=<>≤≥≠][^,;\n]+?)(?:[,;\n]| and )+(?: ?and )?(?={_NEXT_CASE})",
        "if{0} else ",
    ),
    (r"(\belse\b[^,;\n]+?)(?:,? ?\b(?:otherwise|else)\b(?= ?(?:[)}.]|$)))", "{0}"),
    (r"(\belse\b[^,;\n]+?)\b(?:when|for)\b(?= [^ ]+ ?[=<>≤≥≠])", "{0}if"),
    (r" ?[,;\n]? ?\b(?:else +)?else\b", " else"),
    (r"(\bif\b[^=<>≤≥≠\n]+)=(?!=)", "{0}=="),
    (r"[ .,;\n]+(?=\}? ?$)", ""),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _RULES]


_CODE = re.compile(r"\b(?:np|numpy|jnp|torch)\.|\.T\b|@|\*\*|\.[a-z]+\(|\baxis\b|\bNone\b")


def is_code(typed: str) -> bool:
    """Whether it is written as NumPy, where `*` is never a matrix product."""
    return bool(_CODE.search(typed))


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
