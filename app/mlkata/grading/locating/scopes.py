"""One function as the proposers of edits see it: its variables, and how suspect each part is."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mlkata.grading.locating.drafts import Draft, DraftFile, Edit, Span
from mlkata.grading.locating.places import Change
from mlkata.grading.locating.precedence import ATOM, binding, needed_by
from mlkata.grading.locating.values import Recording, Stream, Value, is_inexact
from mlkata.grading.locating.vocabulary import Vocabulary
from mlkata.grading.syntax import last_name
from mlkata_sandbox.protocol import site_of
from mlkata_sandbox.values import Table

# What the evidence adds to the cost of an edit, or takes from it.
_AT_THE_CRASH = -1.5
_INSIDE_A_RIGHT_VALUE = 2.5
_INSIDE_A_RIGHT_BEGINNING = 1.2
_FIRST_TO_DIFFER = -0.7
_TOWARDS_THE_SOLUTION = -0.7
_UNKNOWN_TO_THE_SOLUTION = 0.8
_USES_AN_UNUSED_NAME = -1.5

_NO_CHANGE = 1e-12
_SAME_WORDS = {"dim": "axis", "keepdim": "keepdims"}


class Proposal(NamedTuple):
    """An edit whose text is not made until its turn comes, which for most is never.

    It may also stand for several proposals, none of which costs less.
    """

    cost: float
    make: Callable[[], "Edit | list[Proposal] | None"]

    @classmethod
    def of(cls, edit: Edit, cost: float) -> "Proposal":
        return cls(cost, lambda: edit)


@dataclass(frozen=True)
class DraftEvidence:
    """What is known of a draft on one failing input, and of the solution."""

    recording: Recording
    solved: Recording
    crash: tuple[str, int | None] | None
    """The file and line at which the call raised."""
    own_words: Counter[str]
    solution_words: Counter[str]
    solution_numbers: list[float]
    decimals: int | None
    expected: object
    vocabulary: Vocabulary
    labels: list[str]
    """The columns and keys of the input and of its expected result."""
    changes_its_input: bool
    """Where the problem forbids that."""


def words(nodes: Iterable[ast.AST]) -> Counter[str]:
    """The operators, functions, keywords and strings in some code. They only order edits."""
    found: Counter[str] = Counter()
    for node in nodes:
        match node:
            case ast.operator() | ast.cmpop() | ast.unaryop() | ast.boolop():
                found[type(node).__name__] += 1
            case ast.Call(function):
                found[last_name(function) or ""] += 1
            case ast.keyword(str(name)) | ast.Attribute(attr="T" as name) | ast.Constant(str(name)):
                found[_SAME_WORDS.get(name, name)] += 1
    return found


class Scope:
    """A function, a method, or a constant at the top level."""

    def __init__(
        self, draft: Draft, file: DraftFile, root: ast.stmt, evidence: DraftEvidence
    ) -> None:
        self.draft, self.file, self.root, self.evidence = draft, file, root, evidence
        self.parents = {
            child: node for node in ast.walk(root) for child in ast.iter_child_nodes(node)
        }
        self.nodes = [root, *self.parents]
        path, line = evidence.crash or ("", 0)
        self.crash_line = (line or 0) if path == file.path else 0
        self._suspicion: dict[tuple[ast.AST, bool], float] = {}
        self._first_is_right: dict[ast.AST, bool] = {}
        self._variables: dict[ast.AST, dict[str, Value]] = {}
        self._is_right: dict[ast.AST, bool] = {}

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """Those that may have run on the failing input. No edit to another can mend that."""
        found = [
            node
            for node in self.nodes
            if isinstance(node, ast.stmt) and not is_docstring(node) and self._may_have_run(node)
        ]
        return sorted(found, key=lambda node: (node.lineno, node.col_offset))

    @cached_property
    def expressions(self) -> list[ast.expr]:
        return [node for each in self.statements for node in self.expressions_of(each)]

    def expressions_of(self, node: ast.AST) -> Iterator[ast.expr]:
        """A statement's own, outermost first, apart from those of the statements inside it."""
        if isinstance(node, ast.FunctionDef):
            return
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt | ast.JoinedStr | ast.pattern):
                continue
            if isinstance(child, ast.expr):
                yield child
            yield from self.expressions_of(child)

    def is_read(self, node: ast.expr) -> bool:
        """Whether it is a value: not a target, a slice, a module or a function being called."""
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            return False
        if isinstance(node, ast.Slice | ast.Starred) or self.value(node).kind == "module":
            return False
        return getattr(self.parents[node], "func", None) is not node

    def site(self, node: ast.expr) -> str:
        return site_of(self.file.path, node)

    def value(self, node: ast.AST) -> Value:
        if isinstance(node, ast.Constant):
            return Value(type(node.value).__name__)
        if not isinstance(node, ast.expr):
            return Value()
        if stream := self.evidence.recording.streams.get(self.site(node)):
            return stream.value
        name = variable_name(node) or ""
        return Value("module") if name in self.modules else self._final_values.get(name, Value())

    def is_empty(self, name: str) -> bool:
        """Whether a variable was seen to hold nothing, or nought."""
        for node in self.nodes:
            if isinstance(node, ast.Name) and node.id == name:
                stream = self.evidence.recording.streams.get(self.site(node))
                if stream and stream.numbers is not None and not stream.numbers.any():
                    return True
        return False

    def variables(self, at: ast.AST) -> dict[str, Value]:
        """The names that may hold something here, the latest bound first."""
        if at not in self._variables:
            self._variables[at] = self._variables_at(at)
        return self._variables[at]

    def _variables_at(self, at: ast.AST) -> dict[str, Value]:
        statement = self.statement_of(at)
        loops = [each for each in self.ancestors(at) if isinstance(each, ast.For | ast.While)]
        last_line = (loops[-1].end_lineno or 0) if loops else statement.lineno - 1
        names = [name for line, name in self._bindings if line <= last_line]
        for ancestor in self.ancestors(at):
            for loop in getattr(ancestor, "generators", ()):
                names += [each.id for each in ast.walk(loop.target) if isinstance(each, ast.Name)]
        return {name: self._final_values.get(name, Value()) for name in reversed(names)}

    @cached_property
    def helpers(self) -> dict[str, int]:
        """The functions that could be called from here, and how many arguments each takes."""
        return {
            node.name: len(node.args.args)
            for node in [*self.file.tree.body, *self.nodes]
            if isinstance(node, ast.FunctionDef) and node is not self.root
        }

    @cached_property
    def parameters(self) -> list[str]:
        """The function's own, apart from `self`."""
        if not isinstance(self.root, ast.FunctionDef):
            return []
        named = [*self.root.args.args, *self.root.args.kwonlyargs]
        return [each.arg for each in named if each.arg != "self"]

    @cached_property
    def unused_parameters(self) -> list[str]:
        return [name for name in self.parameters if name not in self._read_names]

    @cached_property
    def owner(self) -> ast.ClassDef | None:
        """The class, if this is one of its statements."""
        classes = (each for each in self.file.tree.body if isinstance(each, ast.ClassDef))
        return next((each for each in classes if self.root in each.body), None)

    @cached_property
    def imported(self) -> set[str]:
        """The names that `from ... import` brings in."""
        return {
            alias.asname or alias.name
            for node in [*self.file.tree.body, *self.nodes]
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }

    @cached_property
    def modules(self) -> dict[str, str]:
        """The module behind each imported name."""
        return {
            alias.asname or alias.name: alias.name
            for node in [*self.file.tree.body, *self.nodes]
            if isinstance(node, ast.Import)
            for alias in node.names
        }

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def statement_of(self, node: ast.AST) -> ast.stmt:
        while not isinstance(node, ast.stmt):
            node = self.parents[node]
        return node

    def is_right(self, node: ast.AST) -> bool:
        """Whether the solution works out the same numbers somewhere, and not just by chance."""
        if node not in self._is_right:
            stream = self._inexact_stream(node)
            self._is_right[node] = bool(stream and self.evidence.solved.has(stream.all_numbers))
        return self._is_right[node]

    def is_inside_right(self, node: ast.AST) -> bool:
        return any(map(self.is_right, self.ancestors(node)))

    def suspicion_of_form(self, node: ast.AST) -> float:
        """As `suspicion`, for an edit such as a copy, of which right numbers say nothing."""
        return _AT_THE_CRASH if self.has_crash(self.statement_of(node)) else 0

    def suspicion(self, node: ast.AST, *, keeps_it: bool = False) -> float:
        """What the place adds to an edit's cost. `keeps_it` is for a step added after the node."""
        if (node, keeps_it) not in self._suspicion:
            statement, cost = self.statement_of(node), 0.0
            is_unfinished = keeps_it and self.parents[node] in self._before_first_to_differ
            if self.has_crash(statement):
                cost += _AT_THE_CRASH
            elif statement is self._first_to_differ or is_unfinished:
                cost += _FIRST_TO_DIFFER
            changed = list(self.ancestors(node))
            if not (keeps_it or variable_name(node)):
                changed.append(node)
            if any(map(self.is_right, changed)):
                cost += _INSIDE_A_RIGHT_VALUE
            elif any(map(self._begins_right, changed)):
                cost += _INSIDE_A_RIGHT_BEGINNING
            self._suspicion[node, keeps_it] = cost
        return self._suspicion[node, keeps_it]

    def lean(self, added: Iterable[str] = (), removed: Iterable[str] = ()) -> float:
        """What an edit's words add to its cost: less if they bring the code nearer the solution."""
        wanted, cost = self.evidence.solution_words, 0.0
        for word in (_SAME_WORDS.get(each, each) for each in added):
            if wanted[word] > self.evidence.own_words[word]:
                cost += _TOWARDS_THE_SOLUTION
            elif not wanted[word]:
                cost += _UNKNOWN_TO_THE_SOLUTION
        cost += sum(
            _TOWARDS_THE_SOLUTION / 2 for word in removed if not wanted[_SAME_WORDS.get(word, word)]
        )
        return max(cost, 2 * _TOWARDS_THE_SOLUTION)

    def cost_of_using(self, name: str) -> float:
        return 0 if name in self._read_names else _USES_AN_UNUSED_NAME

    @cached_property
    def least_cost_of_using(self) -> float:
        return min((self.cost_of_using(name) for _, name in self._bindings), default=0)

    def everywhere(self, edit: Edit) -> Edit | None:
        """The same edit at each copy of its expression, since slips are often repeated."""
        copies = self._copies.get(edit.span) if edit.path == self.file.path else None
        return self.together(dict.fromkeys(copies, edit.text), edit.change) if copies else None

    def together(self, texts: Mapping[ast.expr, str], change: Change) -> Edit:
        """One edit that replaces several expressions, none of which is inside another."""
        spans = sorted((self.file.span(node), text) for node, text in texts.items())
        whole = Span(spans[0][0].start, spans[-1][0].end)
        new, done = "", whole.start
        for span, text in spans:
            new, done = new + self.file.text[done : span.start] + text, span.end
        is_one_line = "\n" not in self.file.text[whole.start : whole.end]
        return Edit(self.file.path, whole, new, change, whole if is_one_line else spans[0][0])

    def replacing(
        self, node: ast.expr | ast.stmt, text: str, change: Change, strength: int = ATOM
    ) -> Edit:
        """An edit that puts `text`, which binds so tightly, in the place of a node."""
        span = self.file.span(node)
        if isinstance(node, ast.stmt):
            text = text.replace("\n", f"\n{self.file.indentation(node)}")
        elif strength < needed_by(self.parents[node], node):
            before, after = self.file.text[span.start - 1], self.file.text[span.end : span.end + 1]
            text = text if (before, after) == ("(", ")") else f"({text})"
        return Edit(self.file.path, span, text, change, span)

    def operand(self, node: ast.expr, strength: int = ATOM) -> str:
        """A node's text, in brackets if it binds less tightly than this."""
        text = self.file.source(node)
        is_number = isinstance(node, ast.Constant) and strength == ATOM
        return f"({text})" if binding(node) < strength or is_number or "\n" in text else text

    @cached_property
    def _copies(self) -> dict[Span, list[ast.expr]]:
        """For each expression that is written more than once. A variable counts if it is unset."""
        by_text: dict[str, list[ast.expr]] = {}
        bound = {name for _, name in self._bindings}
        for node in self.nodes:
            if (
                isinstance(node, ast.expr)
                and variable_name(node) not in bound
                and self.is_read(node)
            ):
                by_text.setdefault(self.file.source(node), []).append(node)
        return {
            self.file.span(node): nodes
            for nodes in by_text.values()
            if len(nodes) > 1
            for node in nodes
        }

    def _may_have_run(self, statement: ast.stmt) -> bool:
        if not isinstance(self.root, ast.FunctionDef) or self.has_crash(statement):
            return True
        streams = self.evidence.recording.streams
        read = [
            node
            for node in self.expressions_of(statement)
            if isinstance(node, ast.Name) and self.is_read(node)
        ]
        if read:
            return any(self.site(node) in streams for node in read)
        parent = self.parents.get(statement)
        return not isinstance(parent, ast.stmt) or self._may_have_run(parent)

    def has_crash(self, statement: ast.stmt) -> bool:
        body = getattr(statement, "body", None)
        last = max(statement.lineno, body[0].lineno - 1) if body else statement.end_lineno
        return statement.lineno <= self.crash_line <= (last or 0)

    def _inexact_stream(self, node: ast.AST) -> Stream | None:
        """The node's values, if they can show whether it is right.

        Whole numbers agree by chance, the right numbers may have wrong labels or none,
        and `a + b` is no evidence if it comes out as `a`.
        """
        numeric = self.evidence.recording.numeric
        stream = numeric.get(self.site(node)) if isinstance(node, ast.expr) else None
        if not stream or not is_inexact(stream.all_numbers):
            return None
        if stream.value.is_table or isinstance(self.evidence.expected, Table):
            return None
        left = numeric.get(self.site(node.left)) if isinstance(node, ast.BinOp) else None
        if left and left.all_numbers.size == stream.all_numbers.size:
            with np.errstate(all="ignore"):
                change = np.abs(left.all_numbers / stream.all_numbers - 1).max()
            return None if change < _NO_CHANGE else stream
        return stream

    def _begins_right(self, node: ast.AST) -> bool:
        """In a loop, a fault further down may have spoilt every round but the first."""
        if node not in self._first_is_right:
            stream = self._inexact_stream(node)
            first = stream.first_numbers if stream else np.empty(0)
            self._first_is_right[node] = is_inexact(first) and self.evidence.solved.begins_with(
                first
            )
        return self._first_is_right[node]

    @cached_property
    def _first_to_differ(self) -> ast.stmt | None:
        for statement in self.statements:
            computed = getattr(statement, "value", statement)
            stream = self._inexact_stream(computed)
            is_telling = stream and is_inexact(stream.first_numbers)
            if is_telling and not (self.is_right(computed) or self._begins_right(computed)):
                return statement
        return None

    @cached_property
    def _before_first_to_differ(self) -> set[ast.stmt]:
        """The statements that set what it reads. A step may be missing after one of them."""
        first = self._first_to_differ
        read = set(map(variable_name, ast.walk(first))) - {None} if first else set()
        setting = {
            variable_name(each.targets[0]): each
            for each in self.statements
            if isinstance(each, ast.Assign) and first and each.lineno < first.lineno
        }
        return {statement for name, statement in setting.items() if name in read}

    @cached_property
    def _bindings(self) -> list[tuple[int, str]]:
        """Each name with the line that binds it, which is 0 if it is there from the start."""
        names = [
            (0, target.id)
            for file, statement in self.draft.used
            if file is self.file and statement is not self.root
            for target in getattr(statement, "targets", ())
        ]
        names += [(0, name) for name in self._final_values if name.startswith("self.")]
        for node in self.nodes:
            if isinstance(node, ast.arg) and node.arg != "self":
                names.append((0, node.arg))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
                is_local = not any(isinstance(up, ast.comprehension) for up in self.ancestors(node))
                names += [(node.lineno, node.id)] if is_local else []
        return sorted(names)

    @cached_property
    def _final_values(self) -> dict[str, Value]:
        prefix = f"{getattr(self.root, 'name', '')}:"
        values: dict[str, Value] = {}
        for node in self.nodes:
            if isinstance(node, ast.Name):
                stream = self.evidence.recording.streams.get(self.site(node))
                values |= {node.id: stream.value} if stream else {}
        for key, value in self.evidence.recording.variables.items():
            if key.startswith(prefix) and key != f"{prefix}return":
                values[key.removeprefix(prefix)] = value
        return values

    @cached_property
    def _read_names(self) -> set[str | None]:
        return {
            variable_name(node)
            for _, statement in self.draft.used
            for node in (self.nodes if statement is self.root else ast.walk(statement))
            if isinstance(getattr(node, "ctx", None), ast.Load)
            and (node in self.parents or isinstance(node, ast.Attribute))
        }


def scopes_of(draft: Draft, evidence: DraftEvidence) -> Iterator[Scope]:
    for file, statement in draft.used:
        for root in statement.body if isinstance(statement, ast.ClassDef) else [statement]:
            yield Scope(draft, file, root, evidence)


def variable_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name("self"), name):
            return f"self.{name}"
    return None


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
