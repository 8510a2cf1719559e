"""Keeps what rewritten code reports: each site's first and last values, and what went wrong.

Only summaries are kept, never a value itself, so a later change in place cannot alter the record
and nothing lives longer than it would have.

**The first nan or inf** is marked on the first value that holds one. Code that spells one out, as
in `best = np.inf`, is marked only where an operation makes another from operands that had none.
So is code that is given one in an argument. If it is given a nan, its tables are not marked for
nan at all, since there it stands for missing data.

**The cost is bounded.** A call is stopped after so many steps. Loading is never stopped, because
the call needs what it defines; its loops and functions just go unrecorded from then on.
"""

import ast
import builtins
import json
import re
import sys
import traceback
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from mlkata_sandbox.inside.tracing import summaries
from mlkata_sandbox.inside.tracing.rewriting import TRACER, Rewriter, Site
from mlkata_sandbox.inside.tracing.summaries import ArrayShape, ValueSummary, non_finite, summary_of
from mlkata_sandbox.program import FILENAME, MOST_TRACED, Program, Tracing
from mlkata_sandbox.protocol import OutOfSteps

_MOST_LOADING_STEPS = 50_000
_MOST_MARKS = 20
_LIST_DEPTH = 2
_ABOUT_SHAPES = re.compile(
    r"shape|size|dimension|\bdims?\b|broadcast|align|length|\baxis|indices|labeled|samples",
    re.IGNORECASE,
)
# These broadcast their arguments and then reduce, so that their result does not show it.
_HIDES_BROADCAST = re.compile(r"(mse|l1|smooth_?l1|huber)_?loss|allclose", re.IGNORECASE)
_MAKES_A_SQUARE = {"outer", "kron"}


class _Operand(NamedTuple):
    text: str
    shape: ArrayShape | None
    may_hold: set[str]
    """Which of nan and inf it may have brought. It is worked out only if the code writes them."""
    function: str = ""
    """Its name, if it is a library's function or layer."""
    is_own_function: bool = False


class _Entry(NamedTuple):
    step: int
    site: Site
    kind: str
    name: str | None
    summary: ValueSummary
    call: int
    rounds: list[int]
    operands: Sequence[_Operand] = ()


class Tracer:
    """Rewritten code calls the methods from `enter` to `target`, each with its site's number.

    What belongs to one run of a function is kept under the id of its frame.
    """

    def __init__(self, program: Program, tracing: Tracing) -> None:
        self._program, self._tracing = program, tracing
        self._rewriters: dict[str, Rewriter] = {}
        self._sites: list[Site] = []
        self._written: set[str] = set()
        self._given: set[str] = set()
        self._watched: dict[tuple[int, int], ValueSummary] = {}
        self._shown: dict[tuple[int, str | None], list[_Entry]] = {}
        self._marks: dict[object, _Entry] = {}
        self._unrecorded: set[int] = set()
        self._operands: dict[tuple[int, int], list[_Operand]] = {}
        self._rounds: dict[tuple[int, int], int] = {}
        self._calls: Counter[int] = Counter()
        self._call_numbers: dict[int, int] = {}
        self._steps, self._last_step = 0, _MOST_LOADING_STEPS
        self.is_on = self._is_loading = self._holds_demos = True
        self._is_stopped = False
        self._calls_begun = 0
        vars(builtins)[TRACER] = self

    def rewritten(self, statement: ast.stmt, path: str) -> ast.Module:
        if path not in self._rewriters:
            text = self._program.files[path].text
            self._rewriters[path] = Rewriter(path, text, self._sites, self._written)
        try:
            return self._rewriters[path].rewritten(statement)
        except RecursionError:  # It nests too deeply, and so runs unrecorded.
            return ast.Module([statement], [])

    def begin_call(self) -> None:
        self._calls_begun += 1
        self.is_on, self._is_loading = self._calls_begun == self._tracing.call, False
        self._last_step = self._steps + self._tracing.steps
        self._operands.clear()

    def note_error(self, error: BaseException) -> None:
        """If the error is about shapes, marks the operation that had begun and did not finish."""
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        own = [id(frame) for frame in frames if frame.f_code.co_filename.startswith(FILENAME)]
        begun = [key for key in self._operands if own and key[0] == own[-1]]
        is_library_error = isinstance(error, ValueError | RuntimeError | IndexError)
        if begun and is_library_error and _ABOUT_SHAPES.search(str(error.args[:1])):
            (frame, site), operands = begun[-1], self._operands[begun[-1]]
            if len(operands) == len(self._sites[site].operands):
                for operand in filter(lambda each: each.shape, operands):
                    summary = ValueSummary("", operand.shape)
                    entry = self._entry(frame, site, "shape_error", operand.text, summary)
                    self._mark((site, operand.text), entry)
        self._operands.clear()

    def report(self, *, is_out_of_time: bool = False) -> str:
        """The trace as JSON, in the order in which things happened."""
        shown = [entry for entries in self._shown.values() for entry in entries]
        # Should there be too many, marks come before functions, and those before the top level.
        shown.sort(key=lambda entry: not entry.site.is_in_function)
        entries = [*self._marks.values(), *shown]
        is_cut = bool(self._unrecorded) or len(entries) > MOST_TRACED
        kept = sorted(entries[:MOST_TRACED], key=lambda entry: entry.step)
        return json.dumps(
            {
                "entries": list(map(_as_data, kept)),
                "is_cut": is_cut or is_out_of_time or self._is_stopped,
            }
        )

    def enter(self, site: int, *arguments: Any) -> None:
        if self.is_on and self._holds_demos and not self._is_loading:
            self._forget_demos()
        if frame := self._step(site):
            self._calls[site] += 1
            self._call_numbers[frame] = self._calls[site]
            for name, value in zip(self._sites[site].names, arguments, strict=True):
                self._given |= non_finite(value, _LIST_DEPTH) - self._marks.keys()
                self._show(frame, site, name, value)

    def show(self, site: int, *values: Any) -> Any:
        if frame := self._step(site):
            for name, value in zip(self._sites[site].names, values, strict=True):
                self._show(frame, site, name, value)
        return values[0] if values else None

    def watch(self, site: int, argument: Any, root: Any) -> Any:
        """Notes how a call's first argument looks before the call, for `show_effect`."""
        if frame := self._step(site, cost=0):
            found = _named(self._sites[site].names[-1], root)
            if summaries.is_data(found):
                self._watched[frame, site] = summary_of(found)
        return argument

    def show_effect(self, site: int, value: Any, *roots: Any) -> None:
        """Shows a statement's value, or else the data whose method it calls.

        Failing those, it shows the first argument, if the call made that look different.
        """
        if not (frame := self._step(site)):
            return
        before = self._watched.pop((frame, site), None)
        if summaries.is_data(value) or summaries.is_numeric(value) or type(value) is str:
            self._show(frame, site, None, value)
            return
        names = self._sites[site].names[1:]
        for number, (name, root) in enumerate(zip(names, roots, strict=True), start=1):
            found = _named(name, root)
            is_watched = before is not None and number == len(names)
            if summaries.is_data(found) and not (is_watched and summary_of(found) == before):
                self._show(frame, site, name, found)
                return

    def begin_loop(self, site: int) -> None:
        if frame := self._step(site):
            self._rounds[frame, site] = 0

    def next_round(self, site: int) -> None:
        if frame := self._step(site):
            self._rounds[frame, site] = self._rounds.get((frame, site), 0) + 1

    def operand(self, site: int, number: int, value: Any) -> Any:
        if frame := self._step(site, cost=0):
            self._note_operand(frame, site, number, value)
        return value

    def result(self, site: int, value: Any) -> Any:
        if frame := self._step(site):
            self._note_result(frame, site, value)
        return value

    def target(self, site: int, owner: Any) -> Any:
        frame = self._step(site)
        return _Target(self, frame, site, owner) if frame else owner

    def _step(self, site: int, cost: int = 1) -> int | None:
        """The id of the learner's frame, or None if this step is not to be recorded."""
        if not self.is_on:
            return None
        self._steps += cost
        if self._steps > self._last_step:
            if not self._is_loading:
                self._is_stopped = True
                raise OutOfSteps
            if self._sites[site].is_in_function or self._sites[site].loops:
                self._unrecorded.add(site)
                return None
        return id(sys._getframe(2))

    def _forget_demos(self) -> None:
        """The traced call has entered a function, so what functions did on loading is dropped."""
        self._holds_demos = False
        self._shown = {k: v for k, v in self._shown.items() if not v[0].site.is_in_function}
        self._unrecorded = {n for n in self._unrecorded if not self._sites[n].is_in_function}
        self._marks.clear()
        self._given.clear()
        self._calls.clear()

    def _show(self, frame: int, site: int, name: str | None, value: Any) -> None:
        kind = self._sites[site].kind
        entry = self._entry(frame, site, "value" if kind == "operator" else kind, name, value)
        self._shown.setdefault((site, name), [])[1:] = [entry]
        for found in non_finite(value) - self._written - self._given:
            self._mark(found, entry._replace(kind=found))

    def _note_operand(self, frame: int, site: int, number: int, value: Any) -> None:
        meant = self._written | self._given if self._given else self._written
        operand = _operand_of(self._sites[site].operands[number], value, meant)
        earlier = self._operands.pop((frame, site), [])
        self._operands[frame, site] = [*earlier[:number], operand]

    def _note_result(self, frame: int, site: int, value: Any) -> None:
        operands = self._operands.pop((frame, site), [])
        if type(value) in (int, bool) or any(each.is_own_function for each in operands):
            return
        name = self._sites[site].names[0]
        for found in non_finite(value):
            is_new = not any(found in each.may_hold for each in operands)
            is_missing_data = found == "nan" and found in self._given and summaries.is_table(value)
            if is_new and not is_missing_data and found not in self._marks:
                self._mark(found, self._entry(frame, site, found, name, value))
        is_index = self._sites[site].kind == "index"
        if site not in self._marks and not is_index and (pair := _broadcast(operands, value)):
            entry = self._entry(frame, site, "broadcast", name, value)
            self._mark(site, entry._replace(operands=pair))

    def _mark(self, key: object, entry: _Entry) -> None:
        if entry.kind != "broadcast" or len(self._marks) < _MOST_MARKS:
            self._marks.setdefault(key, entry)

    def _entry(self, frame: int, site: int, kind: str, name: str | None, value: Any) -> _Entry:
        where = self._sites[site]
        summary = value if type(value) is ValueSummary else summary_of(value)
        call = self._call_numbers.get(frame, 1) if where.is_in_function else 1
        rounds = [self._rounds.get((frame, loop), 0) for loop in where.loops]
        return _Entry(self._steps, where, kind, name, summary, call, rounds)


class _Target:
    """Stands in for the `a` of `a[i] = v` or `a.b += v`, and tells the tracer what passes."""

    def __init__(self, *state: Any) -> None:
        object.__setattr__(self, "state", state)

    def __getattribute__(self, name: str) -> Any:
        tracer, frame, site, owner = _state_of(self)
        value = getattr(owner, name)
        tracer._note_operand(frame, site, 0, value)
        return value

    def __getitem__(self, key: Any) -> Any:
        tracer, frame, site, owner = _state_of(self)
        value = owner[key]
        tracer._note_operand(frame, site, 0, value)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        tracer, frame, site, owner = _state_of(self)
        if (frame, site) in tracer._operands:
            tracer._note_result(frame, site, value)
        setattr(owner, name, value)
        tracer._show(frame, site, tracer._sites[site].names[0], value)

    def __setitem__(self, key: Any, value: Any) -> None:
        """An array or list is shown whole, since it may not store the very value it is given.

        Of a table, the column that was set is shown, as it is stored.
        """
        tracer, frame, site, owner = _state_of(self)
        if (frame, site) in tracer._operands:
            tracer._note_result(frame, site, value)
        item_name, owner_name = tracer._sites[site].names
        try:
            owner[key] = value
        except (ValueError, RuntimeError):
            if summaries.is_array(owner):
                with suppress(Exception):
                    is_new_column = hasattr(owner, "columns") and isinstance(key, str)
                    tracer._note_operand(
                        frame, site, 0, owner.index if is_new_column else owner[key]
                    )
                    tracer._note_operand(frame, site, 1, value)
            raise
        if summaries.is_column_of(owner, key):
            tracer._show(frame, site, item_name, owner[key])
        elif summaries.is_array(owner) or type(owner) is list:
            tracer._show(frame, site, owner_name, owner)
        else:
            tracer._show(frame, site, item_name, value)


def _state_of(target: _Target) -> tuple[Tracer, int, int, Any]:
    state: tuple[Tracer, int, int, Any] = object.__getattribute__(target, "state")
    return state


def _named(name: str | None, root: Any) -> Any:
    """What a name such as `self.rows` holds, given the value of its first word."""
    for attribute in str(name).split(".")[1:]:
        root = summaries.attributes_of(root).get(attribute)
    return root


def _operand_of(text: str, value: Any, meant: set[str]) -> _Operand:
    """`meant` says which of nan and inf the code spells out or was given."""
    if type(value) is int:
        return _Operand(text, None, set())
    if summaries.is_numeric(value):
        may_hold = meant & non_finite(value) if meant else set()
        return _Operand(text, summaries.shape_of(value), may_hold)
    if summaries.is_code(value):
        function = value.__func__ if type(value) is MethodType else value
        is_own = type(function) is FunctionType and function.__code__.co_filename.startswith(
            FILENAME
        )
        name = text.rpartition(".")[2]
        return _Operand(text, None, set(), name, is_own)
    if type(value).__module__.startswith("torch.nn"):
        weight = summaries.attributes_of(value).get("_parameters", {}).get("weight")
        return _Operand(f"{text}.weight", summaries.shape_of(weight), set(), type(value).__name__)
    return _Operand(text, summaries.shape_of(value), meant)


def _broadcast(operands: Sequence[_Operand], result: Any) -> Sequence[_Operand]:
    """The two operands of shapes (n,) and (n, 1), if they were stretched to (n, n)."""
    for column in operands:
        if not column.shape or column.shape[1:] != (1,) or (n := column.shape[0]) < 2:
            continue
        functions = {each.function for each in operands}
        is_square = summaries.is_array(result) and summaries.shape_of(result) == (n, n)
        if any(map(_HIDES_BROADCAST.fullmatch, functions)) or (
            is_square and functions.isdisjoint(_MAKES_A_SQUARE)
        ):
            for row in operands:
                if row.shape == (n,):
                    return [each for each in operands if each is row or each is column]
    return ()


def _as_data(entry: _Entry) -> dict[str, Any]:
    return {
        "path": entry.site.path,
        "line": entry.site.line,
        "kind": entry.kind,
        "name": entry.name,
        **entry.summary._asdict(),
        "type": entry.summary.type or None,
        "call": entry.call,
        "rounds": entry.rounds,
        "operands": [{"name": each.text, "shape": each.shape} for each in entry.operands],
    }
