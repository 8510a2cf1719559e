"""Inside a child: runs loaded code with a definition swapped, for the search for a faulty line.

A search tries thousands of edits, so an edit replaces one top-level statement in place, and a
call is stopped after so many lines and not so many seconds. The child can also record the values
of expressions, and put other values in their place. It judges nothing: code that tampers with
this spoils only its own hints, since whatever is found is proved in another child.
"""

import __future__

import ast
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from mlkata_sandbox.inside.importer import new_module
from mlkata_sandbox.program import FILENAME
from mlkata_sandbox.protocol import Definition, OutOfSteps, site_of

RawStream = tuple[str, list[Any], Any]
"""All that one expression gave in a call: its kind, each value's shape, and their numbers."""

_RECORDER = "_mlkata_recorder"
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_MOST_NUMBERS = 4000
_MOST_VALUES = 300
_RETURNS_NOTED = 3
_NOT_RECORDED = (ast.Constant, ast.Slice, ast.Starred, ast.Lambda, ast.Yield, ast.YieldFrom)
_KINDS = {"b": "bool", "i": "int", "u": "int", "f": "float"}


class TrialState:
    """The state of one call. `begin` comes before the call, and a report may follow it."""

    def __init__(self, namespaces: list[dict[str, Any]], steps: int, keeps_locals: bool) -> None:
        self._namespaces = set(map(id, namespaces))
        self._keeps_locals = keeps_locals
        self._most_steps = steps
        self.steps = 0
        self._lines: dict[CodeType, int] = {}
        self.first_rounds: dict[CodeType, dict[str, Any]] = {}
        self.returned: dict[CodeType, list[dict[str, Any]]] = {}

    def enter(self, frame: FrameType, _event: str, _argument: object) -> Any:
        return self._step if id(frame.f_globals) in self._namespaces else None

    def _step(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self.steps += 1
            if self.steps > self._most_steps:
                raise OutOfSteps
            if self._keeps_locals:
                self._keep_first_round(frame)
        elif event == "return" and self._keeps_locals:
            kept = self.returned.setdefault(frame.f_code, [])
            if len(kept) < _RETURNS_NOTED:
                kept.append({**frame.f_locals, "return": argument})
        return self._step

    def _keep_first_round(self, frame: FrameType) -> None:
        """In a loop that feeds on itself, only the first round is untouched by a later fault."""
        code = frame.f_code
        if code not in self.first_rounds and frame.f_lineno < self._lines.get(code, 0):
            self.first_rounds[code] = dict(frame.f_locals)
        self._lines[code] = frame.f_lineno


class Recorder:
    """Every expression of recorded code passes its value through here."""

    def __init__(self, replacements: Mapping[str, tuple[bool, RawStream]]) -> None:
        self.values: dict[str, list[tuple[str, Any]]] = {}
        self.skipped = {site for site, (is_whole, _) in replacements.items() if is_whole}
        self._streams = {site: stream for site, (_, stream) in replacements.items()}
        self._taken = dict.fromkeys(replacements, (0, 0))

    def seen(self, site: str, value: Any) -> Any:
        if site in self._streams:
            return self._next(site, kind_of(value), np.shape(value))
        if not self._streams:
            values = self.values.setdefault(site, [])
            if len(values) <= _MOST_VALUES:
                values.append((kind_of(value), _numbers(value)))
        return value

    def whole(self, site: str) -> Any:
        """The next value in its own shape, for an expression that fails or has a wrong one."""
        kind, shapes, _ = self._streams[site]
        return self._next(site, kind, shapes[self._taken[site][0] % len(shapes)])

    def _next(self, site: str, kind: str, shape: Sequence[int]) -> Any:
        count, start = self._taken[site]
        numbers = self._streams[site][2]
        start %= max(len(numbers), 1)  # A loop may work out the same thing in every round.
        end = start + int(np.prod(shape))
        self._taken[site] = count + 1, end
        container, _, element = kind.rpartition(" ")
        array = numbers[start:end].reshape(shape).copy()
        if element in ("int", "bool") and np.array_equal(array, array.astype(element)):
            array = array.astype(element)
        if container == "tensor":
            return sys.modules["torch"].as_tensor(array)
        return array if container == "array" else array.tolist()


class _State:
    """What is swapped in at present. A child serves one search, so there is one of these."""

    def __init__(self) -> None:
        self.swap: object = None
        self.saved: list[tuple[dict[str, Any], dict[str, Any]]] = []
        self.renewed: dict[int, Any] = {}
        self.trial = TrialState([], 0, keeps_locals=False)
        self.recorder = Recorder({})


_state = _State()


def begin(
    caller: dict[str, Any],
    paths: tuple[str, ...],
    definitions: tuple[Definition, ...],
    steps: int,
    keeps_locals: bool,
    replacements: Mapping[str, tuple[bool, RawStream]] | None,
) -> None:
    """Swap `definitions` in, and start counting lines. With `replacements`, they are recorded.

    Calls in a row with the same definitions share their state, as they do when graded.
    """
    sys.settrace(None)
    by_path = _namespaces(sys.modules["__main__"], paths)
    namespaces = list(by_path.values())
    is_recorded = replacements is not None
    swap = definitions, is_recorded, sys.modules["__main__"]
    if swap != _state.swap:
        _swap_in(by_path, definitions, is_recorded)
        _state.swap = swap
    _rebind(caller)
    if replacements is not None:
        _state.recorder = Recorder(replacements)
        for namespace in namespaces:
            namespace[_RECORDER] = _state.recorder
    _state.trial = TrialState(namespaces, steps, keeps_locals)
    sys.settrace(_state.trial.enter)


def steps_taken() -> int:
    sys.settrace(None)
    return _state.trial.steps


def local_sums() -> Any:
    """The sum of each variable's numbers, and of their sizes, after one round and at the end."""
    sys.settrace(None)
    sums = []
    for returns in [*_state.trial.returned.values(), _state.trial.first_rounds.values()]:
        for value in (value for names in returns for value in _variables(names).values()):
            if type(value) is float:
                sums += [value, abs(value)]
            elif (numbers := _numbers(value)) is not None:
                sums += [numbers.sum(), np.abs(numbers).sum()]
    return np.array(sums, dtype=float)


def recording() -> tuple[dict[str, RawStream], dict[str, tuple[str, int]]]:
    """The stream of each site, in the order first met, and each variable's kind and dimensions."""
    sys.settrace(None)
    streams = {site: _stream(values) for site, values in _state.recorder.values.items()}
    variables = {
        f"{code.co_name}:{name}": (kind_of(value), np.ndim(_numbers(value)))
        for code, returns in _state.trial.returned.items()
        for name, value in _variables(returns[0]).items()
    }
    return streams, variables


def kind_of(value: Any) -> str:
    """Such as "float", "str", "array int" or "list float"."""
    if isinstance(value, np.ndarray):
        return f"array {_KINDS.get(value.dtype.kind, 'other')}"
    if isinstance(value, np.generic):
        return _KINDS.get(value.dtype.kind, "other")
    if isinstance(value, list | tuple | range):
        first = type(value[0]).__name__ if value else "none"
        return f"{type(value).__name__} {first}"
    if hasattr(type(value), "detach"):
        return "tensor float" if value.is_floating_point() else "tensor int"
    return type(value).__name__


def _variables(names: dict[str, Any]) -> dict[str, Any]:
    attributes = getattr(names.get("self"), "__dict__", {})
    return names | {f"self.{name}": value for name, value in attributes.items()}


def _numbers(value: Any) -> Any:
    """A copy as an array of floats, or None for what is not a block of numbers."""
    with suppress(Exception):
        if hasattr(type(value), "detach"):
            value = value.detach().numpy()
        if isinstance(value, list | tuple | range) and len(value) > _MOST_NUMBERS:
            return None
        if isinstance(value, int | float | list | tuple | range) or hasattr(value, "__array__"):
            array = np.asarray(value)
            if array.dtype.kind in _KINDS and array.size <= _MOST_NUMBERS:
                return array.astype(float)
    return None


def _stream(values: list[tuple[str, Any]]) -> RawStream:
    kind, arrays = values[-1][0], [array for _, array in values]
    if any(array is None for array in arrays):
        return kind, [], None
    shapes = [array.shape for array in arrays]
    if len(set(shapes)) == 1:
        shapes = shapes[:1]
    if len(arrays) > _MOST_VALUES or sum(array.size for array in arrays) > _MOST_NUMBERS:
        return kind, shapes[:1], None
    return kind, shapes, np.concatenate(arrays, axis=None)


@lru_cache(1)
def _namespaces(main: ModuleType, paths: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    """The globals of each file that was loaded. Every load has a new `main`."""
    modules = [*sys.modules.values(), main] if len(paths) > 1 else [main]
    loaded = {
        vars(each).get("__file__"): vars(each) for each in modules if type(each) is ModuleType
    }
    files = {path: new_module("", path).__file__ for path in paths}
    return {path: loaded[file] for path, file in files.items() if file in loaded}


def _swap_in(
    by_path: dict[str, dict[str, Any]], definitions: tuple[Definition, ...], is_recorded: bool
) -> None:
    namespaces = by_path.values()
    for namespace, saved in _state.saved:
        namespace.clear()
        namespace.update(saved)
    _state.swap, _state.renewed = None, {}
    _state.saved = [(namespace, dict(namespace)) for namespace in namespaces]
    for path, line, text in definitions:
        if path in by_path:
            exec(_compiled(path, line, text, is_recorded), by_path[path])
    for namespace, saved in _state.saved:
        for name, old in saved.items():
            if callable(old) and namespace.get(name, old) is not old:
                _state.renewed[id(old)] = namespace[name]
    for namespace in namespaces:
        _rebind(namespace)


def _rebind(namespace: dict[str, Any]) -> None:
    """A function that was imported by name must be swapped there too."""
    for name, value in namespace.items():
        if id(value) in _state.renewed:
            namespace[name] = _state.renewed[id(value)]


@lru_cache(256)
def _compiled(path: str, line: int, text: str, is_recorded: bool) -> CodeType:
    text = "\n" * (line - 1) + text
    source = _recorded(path, text) if is_recorded else text
    code: CodeType = compile(source, FILENAME + path, "exec", _LAZY_ANNOTATIONS, dont_inherit=True)
    return code


def _recorded(path: str, text: str) -> ast.Module:
    tree = ast.parse(text)
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and not hasattr(function, "is_recorded"):
            _Recording(path).visit(function)
    return ast.fix_missing_locations(tree)


class _Recording(ast.NodeTransformer):
    """Turns `e` into `r.whole(site) if site in r.skipped else r.seen(site, e)`."""

    def __init__(self, path: str) -> None:
        self._path = path

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FunctionDef):
            node.body = [self.visit(each) for each in node.body]  # type: ignore[misc]
            vars(node)["is_recorded"] = True
            return node
        if isinstance(node, ast.pattern | ast.JoinedStr):
            return node
        if isinstance(node, ast.Call):
            function, node.func = node.func, ast.Constant(None)
            self.generic_visit(node)
            node.func = self.generic_visit(function)  # type: ignore[assignment]
        else:
            self.generic_visit(node)
        if not isinstance(node, ast.expr) or isinstance(node, _NOT_RECORDED):
            return node
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        return self._recorded(node) if is_read else node

    def _recorded(self, node: ast.expr) -> ast.expr:
        def part(name: str) -> ast.expr:
            return ast.Attribute(ast.Name(_RECORDER, ast.Load()), name, ast.Load())

        site = ast.Constant(site_of(self._path, node))
        choice = ast.IfExp(
            ast.Compare(site, [ast.In()], [part("skipped")]),
            ast.Call(part("whole"), [site], []),
            ast.Call(part("seen"), [site, node], []),
        )
        return ast.copy_location(choice, node)
