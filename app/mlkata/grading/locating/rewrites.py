"""Proposes the edits in rewrites.yaml, wherever a pattern fits the code and its values."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

import yaml

from mlkata.grading.locating.drafts import Edit, Span
from mlkata.grading.locating.places import Change
from mlkata.grading.locating.precedence import binding, needed_by
from mlkata.grading.locating.scopes import Proposal, Scope, variable_name, words
from mlkata.grading.locating.values import Value

_FITS: dict[str, Callable[[Value], bool]] = {
    **dict.fromkeys("abcd", lambda value: True),
    **dict.fromkeys("xy", lambda value: value.is_number or value.is_array),
    **dict.fromkeys("uv", lambda value: value.is_array),
    **dict.fromkeys("nm", lambda value: value.kind == "int"),
    "s": lambda value: value.is_number,
    "t": lambda value: value.kind == "bool",
    "M": lambda value: value.is_array and value.dimensions > 1,
    "L": lambda value: value.is_sequence,
    "K": lambda value: value.is_container,
    "D": lambda value: value.is_table,
    "T": lambda value: value.container == "tensor",
    "O": lambda value: value.is_object,
}
_ONLY_IF_SEEN = "DTO"
_LETTERS = {*_FITS, *"NCEPf"}
_HOLE = re.compile(r"\{(\w+)\}")
_TINY = 1e-3
_MOST_FILLINGS = 10
_EACH_LATER_FILLING = 0.08
_UNSEEN_VALUE = 0.7
_NOT_MEANT_FOR_A_TABLE = {"Series": 0.7, "DataFrame": 1.5}
_COPY_OF_A_CHANGED_INPUT = -2.0

Captures = dict[str, ast.expr]
Maker = Callable[..., Edit | None]


class Filling(NamedTuple):
    """Text for a hole in a replacement, and what choosing it adds to the edit's cost."""

    text: str
    cost: float = 0


class StepGroup(NamedTuple):
    """What the steps that are tried in one sequence have in common."""

    letter: str
    is_copy: bool
    """A copy changes no numbers, so an input or a tensor may need one although they are right."""


@dataclass(frozen=True, eq=False)
class Rewrite:
    """One rule: code that fits `pattern` may be replaced by `text`, at a cost."""

    pattern: ast.AST
    text: str
    change: Change
    cost: float

    @cached_property
    def replacement(self) -> ast.AST:
        return _parsed(self.text)

    @cached_property
    def holes(self) -> list[tuple[ast.Name, int]]:
        """The replacement's letters, last first, with how tightly what fills each must bind."""
        root = ast.Expr(self.replacement)  # type: ignore[arg-type]
        holes = [
            (child, needed_by(node, child))
            for node in ast.walk(root)
            for child in ast.iter_child_nodes(node)
            if isinstance(child, ast.Name) and child.id in {*_LETTERS, "np"}
        ]
        return sorted(holes, key=lambda hole: -hole[0].col_offset)

    @cached_property
    def free(self) -> list[str]:
        bound = {node.id for node in ast.walk(self.pattern) if isinstance(node, ast.Name)}
        return sorted({hole.id for hole, _ in self.holes} - bound - {"np"})

    @cached_property
    def words_changed(self) -> tuple[list[str], list[str]]:
        old, new = words(ast.walk(self.pattern)), words(ast.walk(self.replacement))
        return [word for word in new - old if word not in _LETTERS], list(old - new)


def propose(scope: Scope) -> Iterator[Proposal]:
    fillings = cache(partial(_fillings, scope))

    @cache
    def cost_of(rewrite: Rewrite) -> float:
        cost = rewrite.cost + scope.lean(*rewrite.words_changed)
        if rewrite.change == "copy" and scope.evidence.changes_its_input:
            cost += _COPY_OF_A_CHANGED_INPUT
        return cost

    def least_cost(rewrite: Rewrite) -> float:
        uses_a_variable = any(letter in _FITS or letter == "N" for letter in rewrite.free)
        return cost_of(rewrite) + (scope.least_cost_of_using if uses_a_variable else 0)

    def filled(
        how: Maker, rewrite: Rewrite, node: Any, bindings: Captures, cost: float
    ) -> Iterator[Proposal]:
        statement = scope.statement_of(node)
        for chosen in product(*(fillings(letter, statement) for letter in rewrite.free)):
            make = partial(
                how, scope, rewrite, node, bindings, dict(zip(rewrite.free, chosen, strict=True))
            )
            yield Proposal(cost + cost_of(rewrite) + sum(each.cost for each in chosen), make)

    def steps_from(how: Maker, group: StepGroup, node: ast.expr, cost: float, n: int) -> Proposal:
        """Any value could lack any step, so each brings up the next when it is reached."""

        def make() -> list[Proposal]:
            later = [steps_from(how, group, node, cost, n + 1)] if steps[group][n + 1 :] else []
            return [*filled(how, steps[group][n], node, {group.letter: node}, cost), *later]

        return Proposal(cost + least_cost(steps[group][n]), make)

    nodes: list[ast.expr | ast.stmt] = [it for it in scope.statements if it is not scope.root]
    nodes += [it for it in scope.expressions if isinstance(it, ast.Subscript) or scope.is_read(it)]
    for node in nodes:
        for rewrite in () if isinstance(node, ast.Name) else _rewrites().get(_form(node), ()):
            bindings: Captures = {}
            if _matches(scope, rewrite.pattern, node, bindings):
                yield from filled(_edit, rewrite, node, bindings, scope.suspicion(node))
    steps = {group: sorted(rewrites, key=least_cost) for group, rewrites in _steps().items()}
    for node, how, cost in _places_for_a_step(scope):
        for group in steps:
            if (for_value := _cost_of_fitting(group.letter, scope.value(node))) is None:
                continue
            if how is _new_line:
                suspicion = 0.0
            elif group.is_copy and (scope.evidence.changes_its_input or group.letter == "T"):
                suspicion = scope.suspicion_of_form(node)
            else:
                suspicion = scope.suspicion(node, keeps_it=True)
            yield steps_from(how, group, node, cost + for_value + suspicion, 0)


def _cost_of_fitting(letter: str, value: Value) -> float | None:
    """What a value's kind adds to a step for this letter, or None if it rules the step out.

    Steps made for arrays also run on tables, where they mostly pass by losing or turning labels.
    """
    if not value.kind:
        return None if letter in _ONLY_IF_SEEN else _UNSEEN_VALUE
    if not _FITS[letter](value):
        return None
    return 0 if letter == "D" else _NOT_MEANT_FOR_A_TABLE.get(value.kind, 0)


def _form(node: ast.AST) -> tuple[type[ast.AST], type]:
    """What a pattern and a node must have in common, before it is worth matching them."""
    return type(node), type(getattr(node, "op", None) or getattr(node, "ops", [None])[0])


def _places_for_a_step(
    scope: Scope,
) -> Iterator[tuple[ast.expr, Maker, float]]:
    """Any value may lack a step. A variable that is used twice may lack one before both uses."""
    uses: dict[str, list[ast.expr]] = {}
    for node in filter(scope.is_read, scope.expressions):
        parent = scope.parents[node]
        if isinstance(node, ast.Constant) or isinstance(parent, ast.Expr):
            continue
        if getattr(parent, "attr", None) in ("shape", "size", "ndim", "append"):
            continue
        # A step is more often left out after a whole value than in the middle of a formula.
        depth_cost = 0.2 if isinstance(parent, ast.Call | ast.Subscript) else 0.5
        depth_cost = 0 if isinstance(parent, ast.stmt) else depth_cost
        if isinstance(scope.statement_of(node), ast.For) and scope.value(node).is_array:
            depth_cost += 0.8
        if variable_name(getattr(parent, "func", parent)) in scope.helpers:
            depth_cost += 0.5  # The step more likely belongs inside the helper.
        yield node, _edit, depth_cost
        if isinstance(node, ast.Name):
            uses.setdefault(node.id, []).append(node)
    for name, nodes in uses.items():
        writes = [it for it in scope.statements if name in _targets(it)]
        # After a single plain assignment, a step around its value does the same.
        if len(writes) != 1 or not isinstance(writes[0], ast.Assign):
            later = [it for it in nodes if not writes or it.lineno > (writes[-1].end_lineno or 0)]
            if len(later) > 1:
                yield later[0], _new_line, 0.3


def _targets(statement: ast.AST) -> set[str | None]:
    """The variables that a statement assigns, apart from a loop's own."""
    match statement:
        case ast.Assign([target]) | ast.AugAssign(target):
            return {variable_name(target)}
    return set()


def _fillings(scope: Scope, letter: str, statement: ast.stmt) -> list[Filling]:
    evidence, variables = scope.evidence, scope.variables(statement)
    if letter in "CE":
        numbers = [n for n in evidence.solution_numbers if (0 < n < _TINY) == (letter == "E")]
        found = [Filling(repr(number)) for number in numbers if number not in (0, 1, 2)]
    elif letter == "P":
        found = [] if evidence.decimals is None else [Filling(str(evidence.decimals))]
    elif letter == "f":
        found = [Filling(name) for name, arguments in scope.helpers.items() if arguments == 1]
    elif letter == "N":
        found = [Filling(text, cost) for text, cost in sizes(scope, statement).items()]
    else:
        found = [
            Filling(name, scope.cost_of_using(name))
            for name, value in variables.items()
            if _FITS[letter](value)
        ]
    found.sort(key=lambda filling: filling.cost)
    return [
        filling._replace(cost=filling.cost + _EACH_LATER_FILLING * position)
        for position, filling in enumerate(found[:_MOST_FILLINGS])
    ]


def sizes(scope: Scope, at: ast.AST) -> dict[str, float]:
    """The ways to count something here, each with a cost. Arguments come first."""
    found: dict[str, float] = {}
    for name, value in reversed(scope.variables(at).items()):
        if value.kind == "int":
            found[name] = scope.cost_of_using(name)
        elif value.is_container:
            found[f"len({name})"] = 0.1 + len(found) / 10
            if value.is_array and value.dimensions > 1:
                found[f"{name}.shape[1]"] = 0.3 + len(found) / 10
    return found


def filled_in(scope: Scope, at: ast.AST, template: str) -> list[str]:
    """The ways to fill the holes in a template from vocabulary.yaml, each with a different name."""
    if "{" not in template:
        return [template]
    choices = {
        "size": list(sizes(scope, at)),
        "unused": scope.unused_parameters,
        "array": [name for name, value in scope.variables(at).items() if value.is_array],
    }
    holes = [choices[hole][:_MOST_FILLINGS] for hole in _HOLE.findall(template)]
    blank = _HOLE.sub("{}", template)
    return [blank.format(*each) for each in product(*holes) if len(set(each)) == len(each)]


def _matches(scope: Scope, pattern: object, node: object, bindings: Captures) -> bool:
    if isinstance(pattern, ast.Name) and isinstance(node, ast.expr):
        if pattern.id == "np":
            return scope.value(node).kind == "module"
        if pattern.id in bindings:
            return scope.file.source(bindings[pattern.id]) == scope.file.source(node)
        if pattern.id in _FITS:
            bindings[pattern.id] = node
            value = scope.value(node)
            return _cost_of_fitting(pattern.id, value) is not None
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list) and isinstance(node, list):
        return len(pattern) == len(node) and all(
            _matches(scope, *pair, bindings) for pair in zip(pattern, node, strict=True)
        )
    if not isinstance(pattern, ast.AST):
        return pattern == node
    return all(
        _matches(scope, getattr(pattern, name), getattr(node, name), bindings)
        for name in pattern._fields
        if name != "ctx"
    )


def _text(
    scope: Scope, rewrite: Rewrite, bindings: Captures, filled: Mapping[str, Filling]
) -> str | None:
    """The replacement with its letters filled in, or None if it needs a missing import."""
    text = rewrite.text
    for hole, strength in rewrite.holes:
        if hole.id in bindings:
            part: str | None = scope.operand(bindings[hole.id], strength)
        elif hole.id == "np":
            part = _library(scope, bindings)
        else:
            part = filled[hole.id].text
        if part is None:
            return None
        text = text[: hole.col_offset] + part + text[hole.end_col_offset :]
    return text


def _library(scope: Scope, bindings: Captures) -> str | None:
    has_tensor = any(scope.value(node).container == "tensor" for node in bindings.values())
    names = {module: name for name, module in scope.modules.items()}
    return names.get("torch") if has_tensor else names.get("numpy", names.get("math"))


def _edit(
    scope: Scope,
    rewrite: Rewrite,
    node: ast.expr | ast.stmt,
    bindings: Captures,
    filled: Mapping[str, Filling],
) -> Edit | None:
    new = rewrite.replacement
    if isinstance(new, ast.Name):
        new = bindings[new.id]
        if isinstance(new, ast.Constant):
            return None
    match scope.parents[node], list(bindings):
        case ast.Assign([ast.Name() as name]) as statement, [letter] if (
            bindings[letter] is node and [hole.id for hole, _ in rewrite.holes].count(letter) > 1
        ):  # A step that uses the value twice reads better on a line of its own.
            text = _text(scope, rewrite, {letter: name}, filled)
            text = text and f"{scope.file.source(statement)}\n{name.id} = {text}"
            edit = scope.replacing(statement, text, rewrite.change) if text else None
            return edit and edit._replace(blamed=scope.file.span(node))
    text = _text(scope, rewrite, bindings, filled)
    return None if text is None else scope.replacing(node, text, rewrite.change, binding(new))


def _new_line(
    scope: Scope, rewrite: Rewrite, use: ast.Name, bindings: Captures, filled: Mapping[str, Filling]
) -> Edit | None:
    """`name = step(name)`, before the outermost statement that uses it and does not bind it."""
    text = _text(scope, rewrite, bindings, filled)
    statement = scope.statement_of(use)
    for ancestor in scope.ancestors(statement):
        stored = (
            it for it in ast.walk(ancestor) if isinstance(getattr(it, "ctx", None), ast.Store)
        )
        if isinstance(ancestor, ast.FunctionDef) or use.id in map(variable_name, stored):
            break
        statement = scope.statement_of(ancestor)
    if text is None or not scope.file.has_own_lines(statement):
        return None
    start = scope.file.span(statement).start
    text = f"{use.id} = {text}\n{scope.file.indentation(statement)}"
    return Edit(scope.file.path, Span(start, start), text, rewrite.change, scope.file.span(use))


@cache
def _rewrites() -> dict[object, list[Rewrite]]:
    """By the form of node that each fits."""
    text = files(__package__).joinpath("rewrites.yaml").read_text(encoding="utf-8")
    rewrites: dict[object, list[Rewrite]] = {}
    for change, rules in yaml.load(text, yaml.CSafeLoader).items():
        for rule, cost in rules.items():
            old, arrow, new = re.split(" (<?->) ", rule)
            pairs = [(old, each) for each in new.split(" ;; ")]
            for pattern, replacement in [*pairs, (new, old)] if arrow == "<->" else pairs:
                rewrite = Rewrite(_parsed(pattern), replacement, change, cost)
                rewrites.setdefault(_form(rewrite.pattern), []).append(rewrite)
    return rewrites


@cache
def _steps() -> dict[StepGroup, list[Rewrite]]:
    """The rewrites that add something around a whole value, by the letter that they fit."""
    steps: dict[StepGroup, list[Rewrite]] = {}
    for rewrite in _rewrites()[_form(ast.Name("a"))]:
        group = StepGroup(ast.unparse(rewrite.pattern), rewrite.change == "copy")
        steps.setdefault(group, []).append(rewrite)
    return steps


def _parsed(text: str) -> ast.AST:
    [statement] = ast.parse(text).body
    return statement.value if isinstance(statement, ast.Expr) else statement
