"""Reads a problem's prose: its maths must be balanced, and its hints must leave work to do."""

import ast
import re
from collections.abc import Iterator
from itertools import chain

from markdown_it.token import Token

from mlkata.catalog.defects import Defect, KeyPath
from mlkata.catalog.fields import MARKDOWN_KEYS
from mlkata.catalog.markdown import MARKDOWN
from mlkata.catalog.parts import parts_of
from mlkata.catalog.problem import Problem
from mlkata.grading.syntax import Source, last_name

_LATEX_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\[a-zA-Z]+|\\.|[{}]")
_CLOSERS = {"{": "}", r"\left": r"\right"}
_OTHER_DELIMITERS = re.compile(r"\\[(\[]")
_CONVERSIONS = {"float", "int", "round", "array", "asarray"}
_SHORTEST_GIVEAWAY = 12


def prose_defects(problem: Problem) -> Iterator[Defect]:
    owners = [part.problem or problem for part in parts_of(problem)]
    formulas = [_formulas(each) for each in owners]
    for key, text in _markdown_in(problem.model_dump(), ()):
        yield from _maths_defects(key, text)
        own = formulas[int(key[1])] if key[0] == "parts" else list(chain(*formulas))
        if "hints" in key and _gives_away(text, _secrets(problem, key) or own):
            yield Defect(key, "this hint holds the solution; describe the step in words")


def _markdown_in(value: object, key: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, dict | tuple):
        for name, item in value.items() if isinstance(value, dict) else enumerate(value):
            if name != "replace":
                yield from _markdown_in(item, (*key, name))
    elif isinstance(value, str) and MARKDOWN_KEYS.intersection(key):
        yield key, value


def _maths_defects(key: KeyPath, text: str) -> Iterator[Defect]:
    # Markdown would take the backslash off these, and leave no way to tell what was written.
    kept = re.sub(r"(?<!\\)\\([(\[])", r"\\\\\1", text.replace(r"\$", ""))
    for block in MARKDOWN.parse(kept):
        line = block.map[0] + 1 if block.map else 0
        for token in block.children or [block]:
            if message := _trouble(token):
                yield Defect(key, message, line)
                break
            line += token.type.endswith("break") + token.content.count("\n")


def _trouble(token: Token) -> str | None:
    if token.type.startswith("math"):
        return _imbalance(token.content)
    if token.type == "text" and "$" in token.content:
        advice = r"close the maths, or write `\$` for a dollar and `\vert` for a bar in a table"
        return f"a `$` near here has no partner; {advice}"
    if token.type == "text" and _OTHER_DELIMITERS.search(token.content):
        return r"`\(` and `\[` do not start maths here; put it between `$` or `$$`"
    return None


def _imbalance(latex: str) -> str | None:
    awaited: list[str] = []
    quoted = " ".join(latex.split())
    for token in _LATEX_TOKEN.findall(latex):
        if token in _CLOSERS or token.startswith(r"\begin{"):
            awaited.append(_CLOSERS.get(token) or token.replace("begin", "end", 1))
        elif token in _CLOSERS.values() or token.startswith(r"\end{"):
            if not awaited:
                return f"`{token}` closes nothing in `{quoted}`; open it or remove it"
            if awaited[-1] != token:
                break
            awaited.pop()
    return f"`{awaited[-1]}` is missing from `{quoted}`; add it" if awaited else None


def _formulas(problem: Problem) -> list[str]:
    """What each statement of the solution computes, unless the starter already shows it."""
    formulas = []
    for node in Source(problem.solution, problem.function).nodes:
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and (value := node.value):
            while (
                isinstance(value, ast.Call) and last_name(value.func) in _CONVERSIONS and value.args
            ):
                value = value.args[0]
            formulas.append(_squeezed(ast.get_source_segment(problem.solution, value) or ""))
    return [each for each in formulas if each not in _squeezed(problem.starter_code)]


def _secrets(problem: Problem, key: KeyPath) -> list[str]:
    match key:
        case ("steps", int(index), *_):
            return [_squeezed(problem.steps[index].answer)]
        case ("parts", int(part), "steps", int(index), *_):
            return [_squeezed(problem.parts[part].steps[index].answer)]
    return []


def _gives_away(hint: str, formulas: list[str]) -> bool:
    """It quotes at least half of what there is to write."""
    quoted = sum(len(each) for each in formulas if each in _squeezed(hint))
    return quoted >= max(_SHORTEST_GIVEAWAY, sum(map(len, formulas)) / 2)


def _squeezed(text: str) -> str:
    return "".join(text.split())
