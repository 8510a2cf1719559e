"""Proposes edits to whole statements: one moved, indented, dropped or added."""

import ast
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from mlkata.grading.locating.drafts import Edit, Span
from mlkata.grading.locating.places import Change
from mlkata.grading.locating.rewrites import filled_in
from mlkata.grading.locating.scopes import Proposal, Scope, is_docstring, variable_name
from mlkata.grading.locating.values import Value
from mlkata.grading.syntax import last_name

_LOOPS = (ast.For, ast.While)
_BLOCKS = (*_LOOPS, ast.If, ast.With)
_FURTHEST_MOVE = 3
_USUAL_NAMES = {"np": "numpy", "pd": "pandas", "F": "torch.nn.functional", "nn": "torch.nn"}


def propose(scope: Scope) -> Iterator[Proposal]:
    if not isinstance(scope.root, ast.FunctionDef):
        return
    yield from _returns(scope, scope.root)
    yield from _edge_cases(scope, scope.root)
    yield from _fresh_starts(scope, scope.root)
    yield from _imports(scope)
    yield from _parents_set_up(scope, scope.root)
    yield from _counts_of_calls(scope)
    for node in scope.nodes:
        for field in "body", "orelse":
            block = getattr(node, field, None)
            if isinstance(node, ast.stmt) and block and all(map(scope.file.has_own_lines, block)):
                yield from _moves(scope, node, [each for each in block if not is_docstring(each)])
    for statement in scope.statements[1:]:
        yield from _guards(scope, statement)
        yield from _rewordings(scope, statement)
        yield from _missing_calls(scope, statement)
        if isinstance(statement, _LOOPS):
            yield from _loop_steps(scope, statement)
            yield from _last_rounds(scope, statement)


def _instead(scope: Scope, old: ast.stmt, text: str, change: Change, cost: float) -> Proposal:
    return Proposal(cost + scope.suspicion(old), partial(scope.replacing, old, text, change))


def _added(
    scope: Scope,
    beside: ast.stmt,
    text: str,
    change: Change,
    cost: float,
    *,
    is_before: bool = False,
    is_needed: bool = False,
) -> Proposal:
    """New lines in the same block as a statement. After a block, its last line is pointed to.

    With `is_needed`, a line that crashes for want of the new ones is pointed to, if there is one.
    """
    file, indentation = scope.file, scope.file.indentation(beside)
    text = "\n".join(indentation + line for line in text.split("\n"))
    start, end = file.whole_lines(beside)
    if is_before:
        blamed = next(filter(scope.has_crash, scope.statements), beside) if is_needed else beside
        edit = Edit(file.path, Span(start, start), f"{text}\n", change, file.span(blamed))
        return Proposal.of(edit, cost)
    inner = [node for node in ast.walk(beside) if isinstance(node, ast.stmt)]
    last = max(inner, key=lambda statement: statement.lineno)
    return Proposal.of(Edit(file.path, Span(end, end), f"\n{text}", change, file.span(last)), cost)


def _rewordings(scope: Scope, statement: ast.stmt) -> Iterator[Proposal]:
    source, instead = scope.file.source, partial(_instead, scope, statement)
    is_in_loop = any(isinstance(each, _LOOPS) for each in scope.ancestors(statement))
    if not isinstance(statement, (*_LOOPS, ast.FunctionDef)):
        yield Proposal(2 + scope.suspicion(statement), partial(_dropped, scope, statement))
    match statement:
        case ast.Break():
            yield instead("continue", "control", 0.5)
        case ast.Continue() | ast.Pass():
            yield instead("break", "control", 1)
            yield instead("continue", "control", 1)
        case ast.Return() if is_in_loop:
            yield instead("continue", "control", 1.5)
            yield instead("break", "control", 1.8)
        case ast.Return(None):
            for name in scope.variables(statement):
                yield instead(f"return {name}", "result", 1)
        case ast.Expr(value):
            yield instead(f"return {source(value)}", "missing-return", 1)
            if last_name(getattr(value, "func", value)) != "print":
                for name in dict.fromkeys(filter(None, map(variable_name, ast.walk(value)))):
                    if name in scope.variables(statement):
                        is_lost = scope.value(value).kind != "NoneType"
                        yield instead(f"{name} = {source(value)}", "result", 0 if is_lost else 3)
        case ast.If() | ast.While():
            yield from _keywords(scope, statement)
    match statement:
        case ast.Assign(value=ast.Call(ast.Attribute(owner)) as call) | ast.Return(
            ast.Call(ast.Attribute(owner)) as call
        ) if scope.value(call).kind == "NoneType":
            # A method that works in place returns nothing.
            start = scope.file.text[scope.file.span(statement).start : scope.file.span(call).start]
            yield instead(source(call), "in-place", -1)
            yield instead(f"{source(call)}\n{start}{source(owner)}", "in-place", -0.5)
    parent = scope.parents[statement]
    ends_a_branch = isinstance(parent, ast.If) and statement in (
        parent.body[-1],
        *parent.orelse[-1:],
    )
    if is_in_loop and ends_a_branch and scope.file.has_own_lines(statement):
        yield _added(scope, statement, "break", "control", 1.5)
        yield _added(scope, statement, "continue", "control", 2)


def _dropped(scope: Scope, statement: ast.stmt) -> Edit:
    parent, file = scope.parents[statement], scope.file
    is_alone = [statement] in (getattr(parent, "body", None), getattr(parent, "orelse", None))
    if is_alone or not file.has_own_lines(statement):
        return scope.replacing(statement, "pass", "extra-step")
    start, end = file.whole_lines(statement)
    return Edit(file.path, Span(start - 1, end), "", "extra-step", file.span(statement))


def _keywords(scope: Scope, statement: ast.If | ast.While) -> Iterator[Proposal]:
    start = scope.file.span(statement).start
    others = {"if": ("while", "elif"), "elif": ("if",), "while": ("if",)}
    old = next(word for word in others if scope.file.text.startswith(word, start))
    span = Span(start, start + len(old))
    for new in others[old]:
        yield Proposal.of(Edit(scope.file.path, span, new, "control", span), 2)


def _moves(scope: Scope, owner: ast.stmt, block: Sequence[ast.stmt]) -> Iterator[Proposal]:
    """A statement past its neighbours, into the block beside it, or out of its own."""
    file = scope.file

    def lines(first: ast.stmt, last: ast.stmt | None = None, like: ast.stmt | None = None) -> str:
        old, new = file.indentation(first), file.indentation(like or first)
        text = file.text[slice(*file.whole_lines(first, last))]
        return "\n".join(line.replace(old, new, 1) if line else "" for line in text.split("\n"))

    def moved(span: Span, text: str, blamed: ast.stmt, change: Change, cost: float) -> Proposal:
        return Proposal.of(Edit(file.path, span, text, change, file.span(blamed)), cost)

    for position, statement in enumerate(block):
        own = file.whole_lines(statement)
        for distance, later in enumerate(block[position + 1 :][:_FURTHEST_MOVE]):
            span = file.whole_lines(statement, later)
            text = file.text[own.end + 1 : span.end] + "\n" + lines(statement)
            yield moved(span, text, statement, "position", 2 + distance / 2)
            text = lines(later) + "\n" + file.text[span.start : file.whole_lines(later).start - 1]
            yield moved(span, text, later, "position", 2 + distance / 2)
            if isinstance(later, _LOOPS) and file.has_own_lines(later.body[0]):
                inside = file.whole_lines(later.body[0]).start
                text = file.text[own.end + 1 : inside] + lines(statement, like=later.body[0]) + "\n"
                yield moved(Span(own.start, inside), text, statement, "position", 1.3)
        match block[position:]:
            case [ast.Assign([a], x), ast.Assign([b], y) as second, *_] if file.source(
                x
            ) == file.source(b):
                # Two lines that were meant to swap two values.
                text = f"{file.source(a)}, {file.source(b)} = {file.source(x)}, {file.source(y)}"
                span = Span(file.span(statement).start, file.span(second).end)
                yield moved(span, text, statement, "order", 1)
        before = block[position - 1] if position else None
        while isinstance(before, _BLOCKS):
            before = (getattr(before, "orelse", None) or before.body)[-1]
            for last in block[position:][:_FURTHEST_MOVE]:
                text, span = lines(statement, last, before), file.whole_lines(statement, last)
                yield moved(span, text, statement, "indentation", 1 if last is statement else 2)
        if not isinstance(owner, _BLOCKS):
            continue
        outer: ast.AST = owner
        while isinstance(outer, _BLOCKS) and outer.end_lineno == block[-1].end_lineno:
            span, text = file.whole_lines(statement, block[-1]), lines(statement, block[-1], outer)
            if not position:  # `else:` goes with the last of its statements.
                span = Span(file.text.rfind("\n", 0, span.start - 1) + 1, span.end)
            if position or file.text[span.start : own.start].strip() == "else:":
                cost = 0.5 + (len(block) - 1 - position) / 2
                yield moved(span, text, statement, "indentation", cost)
            outer = scope.parents[outer]
        if isinstance(owner, _LOOPS) and len(block) > 1:
            start = file.whole_lines(owner).start
            text = lines(statement, like=owner) + "\n" + file.text[start : own.start - 1]
            yield moved(Span(start, own.end), text, statement, "position", 1 + position / 2)
            end = file.whole_lines(owner).end
            text = (file.text[own.end : end] + "\n" + lines(statement, like=owner))[1:]
            yield moved(Span(own.start, end), text, statement, "position", 2.2)
    following = scope.file.tree.body[1:]
    for function, stray in zip(scope.file.tree.body, following, strict=False):
        if function is owner and isinstance(stray, ast.Return):
            span = Span(file.whole_lines(owner).end, file.whole_lines(stray).end)
            text = file.text[span.start : file.span(stray).start] + file.indentation(block[0])
            yield moved(span, text + file.source(stray), stray, "indentation", -1)


def _results(scope: Scope, at: ast.stmt) -> dict[str, float]:
    """What a function might return, with a cost for each."""
    results: dict[str, float] = {}
    for name, value in scope.variables(at).items():
        results[name] = len(results) / 20
        if value.is_container:
            results[f"len({name})"] = 0.3
    return results


def _returns(scope: Scope, function: ast.FunctionDef) -> Iterator[Proposal]:
    last = function.body[-1]
    if isinstance(last, ast.Return) or not scope.file.has_own_lines(last):
        return
    results = _results(scope, last)
    for target in getattr(last, "targets", ()):
        results[scope.file.source(target)] = -0.5
    results |= {name: 0.5 for name, value in scope.variables(last).items() if not value.kind}
    results |= {f"{name} + 1": 1 for name, each in scope.variables(last).items() if each.is_number}
    if any(isinstance(node, ast.Return) for node in scope.nodes):  # What is left is an edge case.
        results |= dict.fromkeys(_plain_results(scope), 0.5)
    for text, cost in results.items():
        yield _added(scope, last, f"return {text}", "missing-return", cost)


def _edge_cases(scope: Scope, function: ast.FunctionDef) -> Iterator[Proposal]:
    """An early return for an argument that is empty, or nought."""
    first = next((each for each in function.body if not is_docstring(each)), None)
    if not first or not scope.file.has_own_lines(first):
        return
    level = scope.file.indentation(first).removeprefix(scope.file.indentation(function))
    for name, value in scope.variables(first).items():
        if value.is_container or value.kind == "int":
            test = f"len({name}) == 0" if value.is_container else f"{name} == 0"
            for result in _plain_results(scope) if scope.is_empty(name) else ():
                text = f"if {test}:\n{level}return {result}"
                yield _added(
                    scope, first, text, "missing-case", 1.8, is_before=True, is_needed=True
                )


def _guards(scope: Scope, statement: ast.stmt) -> Iterator[Proposal]:
    """An early return, where a variable has come out as nought."""
    match statement:
        case ast.Assign([ast.Name(name)]) if scope.parents[statement] is scope.root:
            if scope.value(statement.value).is_number and scope.is_empty(name):
                level = scope.file.indentation(statement).removeprefix(
                    scope.file.indentation(scope.root)
                )
                for result in _plain_results(scope)[:2]:
                    text = f"if {name} == 0:\n{level}return {result}"
                    yield _added(scope, statement, text, "missing-case", 2.8)


def _plain_results(scope: Scope) -> list[str]:
    """What an edge case might return. As 0 would pass for False, the expected type comes first."""
    results: list[object] = [0, [], None, -1, False, True, (), {}, "", 0.0]
    results.sort(key=lambda result: type(result) is not type(scope.evidence.expected))
    if isinstance(expected := scope.evidence.expected, tuple):
        results.insert(0, (0.0,) * len(expected))
    return list(map(repr, results))


def _fresh_starts(scope: Scope, function: ast.FunctionDef) -> Iterator[Proposal]:
    """A variable that is never set up, or is set up once for all calls."""
    first = next((each for each in function.body if not is_docstring(each)), None)
    if not first or not scope.file.has_own_lines(first):
        return
    starts: dict[str, list[str]] = {}
    for argument, default in zip(
        function.args.args[::-1], function.args.defaults[::-1], strict=False
    ):
        if isinstance(default, ast.List | ast.Dict | ast.Call):
            starts[argument.arg] = [scope.file.source(default)]
    for statement in scope.file.tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.List() | ast.Dict() | ast.Call() as value):
                starts[name] = [scope.file.source(value)]
    for node in scope.expressions:
        is_unset = node.lineno == scope.crash_line and not scope.value(node).kind
        if is_unset and isinstance(node, ast.Name):
            starts.setdefault(node.id, ["0", "[]", "1", "False"])
    used = set(map(variable_name, scope.nodes))
    for name, values in starts.items():
        for text in values if name in used else ():
            yield _added(
                scope, first, f"{name} = {text}", "missing-step", 2, is_before=True, is_needed=True
            )


def _loop_steps(scope: Scope, loop: ast.For | ast.While) -> Iterator[Proposal]:
    """A counter that is not moved on, an item that is not skipped, or a reset that is left out."""
    first, last = loop.body[0], loop.body[-1]
    if not scope.file.has_own_lines(first):
        return
    level = scope.file.indentation(first).removeprefix(scope.file.indentation(loop))
    own = {variable_name(node) for node in ast.walk(getattr(loop, "target", ast.Pass()))}
    tested = {variable_name(node) for node in ast.walk(getattr(loop, "test", ast.Pass()))}
    stored = (it for it in ast.walk(loop) if isinstance(getattr(it, "ctx", None), ast.Store))
    assigned = list(dict.fromkeys(filter(None, map(variable_name, stored))))
    for name, value in scope.variables(first).items():
        for other in assigned if name not in own else ():
            if other != name and scope.variables(last).get(other) == value:
                yield _added(scope, last, f"{name} = {other}", "missing-step", 2.8)
        if value.kind == "bool":
            for flag in "False", "True":
                yield _added(scope, first, f"{name} = {flag}", "missing-step", 2, is_before=True)
        elif name in own:
            if value.is_number:
                text = f"if {name} == 0:\n{level}continue"
                yield _added(scope, first, text, "missing-case", 2.5, is_before=True)
        elif value.kind == "int":
            cost = 0.5 if name in tested else 2.5
            for step in f"{name} += 1", f"{name} -= 1":
                yield _added(scope, last, step, "missing-step", cost)
                if isinstance(last, ast.If) and not last.orelse:
                    yield _added(scope, last, f"else:\n{level}{step}", "missing-step", cost + 0.5)
                for branch in ast.walk(loop):
                    for block in (branch.body, branch.orelse) if isinstance(branch, ast.If) else ():
                        if block and scope.file.has_own_lines(block[-1]):
                            leaves = isinstance(block[-1], ast.Continue)
                            add = partial(_added, scope, block[-1], is_before=leaves)
                            yield add(step, "missing-step", cost + 0.7)
        elif value.container in ("list", "set"):
            methods = ("append" if value.container == "list" else "add"), "remove"
            blocks = [loop.body, *(each.body for each in loop.body if isinstance(each, ast.If))]
            for method, item, block in product(methods, assigned, blocks):
                if item != name and scope.file.has_own_lines(block[-1]):
                    yield _added(scope, block[-1], f"{name}.{method}({item})", "missing-step", 2.3)
        elif value.container == "tensor":
            for end in last, *getattr(last, "body", [])[-1:]:
                if scope.evidence.own_words["backward"] and scope.file.has_own_lines(end):
                    yield _added(scope, end, f"{name}.grad.zero_()", "missing-step", 1.5)
        elif not (value.is_number or value.is_container):
            for method in "zero_grad", "step":
                if scope.evidence.solution_words[method]:
                    text = f"{name}.{method}()"
                    yield _added(scope, first, text, "missing-step", 1.5, is_before=True)
                    yield _added(scope, last, text, "missing-step", 1.5)


def _last_rounds(scope: Scope, loop: ast.For | ast.While) -> Iterator[Proposal]:
    """A loop that hands in each group as the next begins must hand in the last one after it."""
    branches = [each for each in loop.body if isinstance(each, ast.If)]
    for statement in (each for branch in branches for each in (*branch.body, *branch.orelse)):
        is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
        if is_call and scope.file.has_own_lines(loop):
            yield _added(scope, loop, scope.file.source(statement), "missing-step", 2.3)


def _parents_set_up(scope: Scope, function: ast.FunctionDef) -> Iterator[Proposal]:
    """A subclass whose `__init__` never calls its parent's."""
    first = next((each for each in function.body if not is_docstring(each)), None)
    if function.name != "__init__" or not (scope.owner and scope.owner.bases and first):
        return
    is_called = any(getattr(node, "attr", None) == "__init__" for node in scope.nodes)
    if not is_called and scope.file.has_own_lines(first):
        yield _added(scope, first, "super().__init__()", "missing-step", 0, is_before=True)


def _counts_of_calls(scope: Scope) -> Iterator[Proposal]:
    """An object's counter that a method reads as nought, and never moves on."""
    stored = [it for it in scope.nodes if isinstance(getattr(it, "ctx", None), ast.Store)]
    reads = {name: node for node in reversed(scope.expressions) if (name := variable_name(node))}
    for name, node in reads.items():
        stream = scope.evidence.recording.numeric.get(scope.site(node))
        is_counter = stream and stream.kind == "int" and not stream.all_numbers.any()
        if name.startswith("self.") and is_counter and name not in map(variable_name, stored):
            reader = scope.statement_of(node)
            if scope.file.has_own_lines(reader):
                yield _added(scope, reader, f"{name} += 1", "missing-step", 1, is_before=True)


def _missing_calls(scope: Scope, statement: ast.stmt) -> Iterator[Proposal]:
    """A method such as `fit`, which the solution calls more often, before an object's next use.

    The statement before the gap is pointed to, since the one that then fails is correct.
    """
    evidence, file = scope.evidence, scope.file
    calls = [
        template
        for template in evidence.vocabulary.calls
        if evidence.solution_words[method := template.partition("(")[0]]
        > evidence.own_words[method]
    ]
    if not calls or not file.has_own_lines(statement):
        return
    block = getattr(scope.parents[statement], "body", [])
    before = block[block.index(statement) - 1] if statement in block[1:] else None
    used = set(map(variable_name, ast.walk(statement)))
    if before and isinstance(before, ast.Assign):
        used |= set(map(variable_name, before.targets))
    for name, value in scope.variables(statement).items():
        is_loss = value == Value("tensor float", 0)
        for template in calls if name in used and (value.is_object or is_loss) else ():
            for position, text in enumerate(filled_in(scope, statement, template)):
                cost = 1.5 + position / 20 + scope.suspicion_of_form(statement) / 2
                line = f"{name}.{text}"
                yield _added(
                    scope, before or statement, line, "missing-step", cost, is_before=not before
                )


def _imports(scope: Scope) -> Iterator[Proposal]:
    for node in scope.expressions:
        if isinstance(node, ast.Name) and not scope.value(node).kind:
            module = _USUAL_NAMES.get(node.id, node.id)
            is_module = node.id in _USUAL_NAMES or module in sys.stdlib_module_names
            if is_module and isinstance(scope.parents[node], ast.Attribute):
                text = f"import {module}" if module == node.id else f"import {module} as {node.id}"
                edit = Edit(
                    scope.file.path, Span(0, 0), f"{text}\n", "import", scope.file.span(node)
                )
                yield Proposal.of(edit, -2)
