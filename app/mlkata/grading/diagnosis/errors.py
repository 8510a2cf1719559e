"""Beginners' Python errors, in plain words."""

import ast
import difflib
import re

from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.syntax import Source
from mlkata_sandbox.protocol import MISSING, Failure

SHAPE_ERRORS = {"shape-broadcast", "shape-mismatch"}

_IMPORTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "math": "import math",
    "torch": "import torch",
    "nn": "from torch import nn",
    "F": "import torch.nn.functional as F",
    "pd": "import pandas as pd",
}
_ARRAY_AS_NUMBER = r"only (length-1|size-1|0-dimensional) arrays|must be real number, not list"

# The first row whose patterns are found in "Type: message", and in the failing line, wins.
_READINGS = [
    (r"^(Indentation|Tab)Error|'return' outside", "", "syntax-error", "indentation"),
    (r"^SyntaxError.*(never closed|unmatched|does not match)", "", "syntax-error", "bracket"),
    (r"^SyntaxError: invalid (non-printable )?character", "", "syntax-error", "character"),
    (r"^SyntaxError", "", "syntax-error", "message"),
    (r"^ForbiddenImportError: (?P<name>\w+)", "", "forbidden-import", "message"),
    (r"^Timeout", "", "out-of-time", "message"),
    (r"^UnboundLocalError: .*?'(?P<name>\w+)'", "", "undefined-name", "unset"),
    (
        r"^(Type|Axis)Error",
        r"np\.a?(max|min)\(\s*-?[\d.]+\s*,",
        "reduction-for-elementwise",
        "message",
    ),
    (r"^NameError: name '(?P<name>np|numpy|math|torch|pd)'", "", "undefined-name", "module"),
    (r"^NameError: name '(?P<name>nn|F)'", r"\b(nn|F)\.[A-Za-z_]{2}", "undefined-name", "module"),
    (r"^NameError: .*?'(?P<name>\w+)'", "", "undefined-name", "message"),
    (
        r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'",
        "",
        "undefined-name",
        "attribute",
    ),
    (r"for \^|ufunc 'bitwise_xor'", "", "caret-for-power", "message"),
    (r"not supported between.*'list'", r"(?<![\w.])(min|max)\(", "scalar-only", "message"),
    (
        r"^TypeError: .*(operand|not supported between|concatenate).*list",
        "",
        "list-arithmetic",
        "message",
    ),
    (r"can't multiply sequence|^AttributeError: 'list' object", "", "list-arithmetic", "message"),
    (_ARRAY_AS_NUMBER, r"math\.|(?<![\w.])(log|exp|sqrt|log1p)\(", "scalar-only", "message"),
    (_ARRAY_AS_NUMBER, r"return.*float\(", "not-reduced", "message"),
    (r"ndarray doesn't define __round__|must return a scalar value", "", "not-reduced", "message"),
    (
        r"truth value of an array|Boolean value of Tensor with more",
        r"\b(if|while|and|or)\b|(?<![\w.])(min|max)\(",
        "scalar-only",
        "message",
    ),
    (r"could not be broadcast|non-broadcastable", "", "shape-broadcast", "error"),
    (r"size of tensor a .* must match", "", "shape-broadcast", "error"),
    (r"matmul: Input operand|shapes .* not aligned", "", "shape-mismatch", "message"),
    (r"shapes cannot be multiplied|size mismatch, got", "", "shape-mismatch", "message"),
    (r"inconsistent tensor size", "", "shape-mismatch", "message"),
    (r"in-?place operation", "", "broken-graph", "in-place"),
    (r"does not require grad|not have been used in the graph", "", "broken-graph", "message"),
    (
        r"before Module.__init__\(\) call|no attribute '_modules'",
        "",
        "module-not-set-up",
        "message",
    ),
    (
        r"required positional argument|positional arguments? but",
        r"^$",
        "wrong-signature",
        "message",
    ),
    (
        r"'(int|float|numpy\.\w+)' object is not callable",
        r"(\d|\))\s*\(",
        "missing-operator",
        "message",
    ),
]


def read_error(failure: Failure, source: Source) -> list[Finding]:
    """One finding, or none when the error's own message says it best."""
    if failure.type == MISSING:
        return [_missing_function(failure.message, source)]
    if failure.type == "NotImplementedError":
        return _placeholder(failure, source)
    if failure.kind == "timeout" and not failure.is_this_calls_own:
        return [Finding("out-of-time", "slow")]
    where = f"on {source.locate(failure.line, failure.file)}" if failure.line else "in your code"
    for in_error, in_line, name, wording in _READINGS:
        found = re.search(in_error, f"{failure.type}: {failure.message}")
        if found and re.search(in_line, source.line(failure.line, failure.file)[:500]):
            details = found.groupdict()
            statement = _IMPORTS.get(details.get("name", ""))
            return [Finding(name, wording, {**details, "where": where, "statement": statement})]
    return []


def _placeholder(failure: Failure, source: Source) -> list[Finding]:
    """Names the function that raised, which may be a helper or one of several."""
    for function in reversed(source.nodes):
        if not isinstance(function, ast.FunctionDef) or source.path_of(function) != failure.file:
            continue
        for statement in function.body:
            if isinstance(statement, ast.Raise) and statement.lineno == failure.line:
                is_last = statement is function.body[-1]
                details = {"function": function.name, "where": source.place(statement)}
                return [Finding("not-implemented", "message" if is_last else "leftover", details)]
    return []


def _missing_function(name: str, source: Source) -> Finding:
    name = name if name in source.functions else source.functions[0]
    defined = [
        node.name
        for node in source.tree.body
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name not in source.functions
    ]
    close = difflib.get_close_matches(name, defined[:100], n=1, cutoff=0.4 * (len(defined) > 1))
    if close:
        return Finding("function-missing", "misnamed", {"name": name, "found": close[0][:80]})
    return Finding("function-missing", details={"name": name})
