"""Small edits to a learner's code. If one makes the results right, it has found the mistake."""

import ast
import re
from collections.abc import Iterator

from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source, Unrounded, last_name
from mlkata_sandbox.statements import parse_python

_LOW_PRECISION = re.compile(r"\bfloat(32|16)\b|(?<=np\.)(single|half)\b")
_MAKES_COLUMNS = re.compile(r"reshape|newaxis|None\s*\]|expand_dims|keepdims|atleast_2d|vstack")
_CATCH_ALL = re.compile(r"\bexcept( +(Base)?Exception( +as +\w+)?)? *:")
_LARGEST_EPSILON = 0.011
_ELEMENTWISE = {"max": "maximum", "amax": "maximum", "min": "minimum", "amin": "minimum"}
_ALIGNED = """
def _aligned(a, b):
    shapes = getattr(a, "shape", ()), getattr(b, "shape", ())
    if sorted(map(len, shapes)) == [1, 2] and max(shapes, key=len) == (*min(shapes, key=len), 1):
        return a.ravel(), b.ravel()
    return a, b
"""
_GIVEN_ARRAYS = """
def {name}(*arguments, _original={name}):
    from numpy import array
    return _original(*(array(each) if type(each) is list else each for each in arguments))
"""


def in_full_precision(source: Source) -> str | None:
    code, edits = _LOW_PRECISION.subn("float64", source.text)
    return code if edits else None


def without_catching_all(source: Source) -> str | None:
    """The code with each catch-all `except` catching nothing. Its lines stay where they are."""
    code, edits = _CATCH_ALL.subn("except ():", source.text)
    return code if edits else None


def past(obstacle: Finding, source: Source) -> str | None:
    """The code with a beginner's error put right, so that what it would compute can be seen."""
    match obstacle.name:
        case "undefined-name" if obstacle.details["statement"]:
            return f"{obstacle.details['statement']}\n{source.text}"
        case "scalar-only" if "math." in source.text:
            return f"{source.text}\nimport numpy as math"
        case "list-arithmetic":
            return source.text + _GIVEN_ARRAYS.format(name=source.functions[0])
        case "no-return":
            return _edited(source, _Returning(source.functions[0]))
    return None


def early_return(source: Source) -> ast.stmt | None:
    """A `return` that ends a loop's first pass whatever the data."""

    def final_return(body: list[ast.stmt]) -> ast.stmt | None:
        match body:
            case [*_, ast.Return() as last]:
                return last
            case [*_, ast.If(body=then, orelse=otherwise)]:
                return final_return(otherwise) and final_return(then)
        return None

    for loop in source.loops():
        found = final_return(loop.body) if isinstance(loop, ast.For | ast.While) else None
        if found and not any(isinstance(each, ast.Continue | ast.Break) for each in ast.walk(loop)):
            return found
    return None


def aligned(source: Source) -> str | None:
    return _ALIGNED + _edited(source, _Aligned()) if _MAKES_COLUMNS.search(source.text) else None


def speculative(source: Source, suite: Suite) -> Iterator[tuple[Finding, str]]:
    """Repairs worth a try when the results match nothing known."""
    own = min(filter(None, map(_epsilon, suite.solution.nodes)), default=0.0)
    if any(source.calls("log", "log1p", "clip")) and set(map(_epsilon, source.nodes)) - {None, own}:
        yield Finding("wrong-epsilon"), _edited(source, _Epsilon(own))
    if suite.problem.decimals is None and any(source.calls("round", "around")):
        yield Finding("wrong-rounding"), _edited(source, Unrounded(None))
    if code := aligned(source):
        yield Finding("shape-broadcast"), code
    if any(len(call.args) == 2 for call in source.calls(*_ELEMENTWISE)):
        yield Finding("reduction-for-elementwise"), _edited(source, _Elementwise())
    if any(_is_total_in_arithmetic(node) for node in source.nodes):
        yield Finding("wrong-axis", "whole"), _edited(source, _ByRow())
    if any(source.calls("exp")) and _has_sigmoid(suite.solution) and not _has_sigmoid(source):
        yield Finding("missing-sigmoid", "exp"), _edited(source, _SigmoidForExp())
    if any(source.calls("eig", "eigh")):
        yield Finding("rows-for-columns"), _edited(source, _TransposedEigenvectors())
    if any(source.calls("minimize")):
        yield Finding("missing-negative", "objective"), _edited(source, _NegatedObjective())


def _edited(source: Source, editor: ast.NodeTransformer) -> str:
    tree = source.tree_to_edit()
    return ast.unparse(editor.visit(tree)) if tree else source.text


def _applied(function: str, argument: ast.expr) -> ast.Call:
    [statement] = parse_python(function).body
    assert isinstance(statement, ast.Expr)
    return ast.Call(statement.value, [argument], [])


def _epsilon(node: ast.AST) -> float | None:
    match node:
        case ast.Constant(float(value)) if 0 < value < _LARGEST_EPSILON:
            return value
        case ast.BinOp(
            ast.Constant(10), ast.Pow(), ast.UnaryOp(ast.USub(), ast.Constant(int(power)))
        ):
            return 10.0**-power if 1 < power < 400 else None
    return None


class _Epsilon(ast.NodeTransformer):
    """Puts the solution's epsilon, or 0, in place of each small constant and of 0.999."""

    def __init__(self, epsilon: float) -> None:
        self._epsilon = epsilon

    def visit(self, node: ast.AST) -> ast.AST:
        match node:
            case _ if _epsilon(node):
                return ast.Constant(self._epsilon)
            case ast.Constant(float(value)) if 0 < 1 - value < _LARGEST_EPSILON:
                return ast.Constant(1 - self._epsilon)
            case ast.Compare() | ast.Dict():  # Tolerances for stopping live here.
                return node
        return self.generic_visit(node)


class _Aligned(ast.NodeTransformer):
    """Flattens a column of shape (n, 1) wherever it meets a vector of shape (n,)."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.MatMult):
            return node
        operation = ast.unparse(ast.BinOp(ast.Name("a"), node.op, ast.Name("b")))
        aligned = ast.Call(ast.Name("_aligned"), [node.left, node.right], [])
        return _applied(f"lambda a, b: {operation}", ast.Starred(aligned))


class _Elementwise(ast.NodeTransformer):
    """Turns `np.max(a, b)`, where `b` is taken for an axis, into `np.maximum(a, b)`."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Attribute(ast.Name("np" | "numpy"), name) as function, [_, _]):
                function.attr = _ELEMENTWISE.get(name, name)
        return node


def _is_total_in_arithmetic(node: ast.AST) -> bool:
    """Whether it subtracts, or divides by, a sum or maximum that names no axis."""
    match node:
        case ast.BinOp(_, ast.Sub() | ast.Div(), ast.Call(ast.Attribute(owner, name), given, [])):
            wanted = 1 if last_name(owner) in {"np", "numpy"} else 0
            return name in {"sum", "max"} and len(given) == wanted
    return False


class _ByRow(ast.NodeTransformer):
    """Takes such a sum or maximum for each row."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if _is_total_in_arithmetic(node) and isinstance(node.right, ast.Call):
            options = {"axis": -1, "keepdims": True}
            node.right.keywords = [ast.keyword(k, ast.Constant(v)) for k, v in options.items()]
        return node


def _has_sigmoid(source: Source) -> bool:
    """Whether it adds something to an exponential, or calls a function that does."""
    sums = (it for it in source.nodes if isinstance(it, ast.BinOp) and isinstance(it.op, ast.Add))
    operands = (side for each in sums for side in (each.left, each.right))
    adds = any(isinstance(it, ast.Call) and last_name(it.func) == "exp" for it in operands)
    return adds or any(source.calls("expit", "logaddexp"))


class _SigmoidForExp(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        return _applied("lambda e: e / (1 + e)", node) if last_name(node.func) == "exp" else node


class _TransposedEigenvectors(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if last_name(node.func) in {"eig", "eigh"}:
            return _applied("lambda pair: (pair[0], pair[1].T)", node)
        return node


class _NegatedObjective(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if last_name(node.func) == "minimize" and node.args:
            node.args[0] = _applied("lambda f: lambda *a: -f(*a)", node.args[0])
        return node


class _Returning(ast.NodeTransformer):
    """Returns what a function's last statement prints, assigns or drops."""

    def __init__(self, name: str) -> None:
        self._name = name

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        match node.body[-1]:
            case (
                ast.Expr(ast.Call(ast.Name("print"), [*_, value]))
                | ast.Expr(value)
                | ast.Assign(value=value)
            ) if node.name == self._name:
                node.body[-1] = ast.Return(value)
        return node
