"""Names the first place at which a result differs from the expected one, and how.

The two results are walked together twice: for a difference of form, and failing that for one of
value. Text is a value here, although `comparison` keeps it in the layout to match it exactly.
"""

import ast
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from mlkata.grading.comparison import Structure, fits, flatten, label_key
from mlkata.grading.display import describe, literal, row_labels, show
from mlkata.grading.suite.cases import Case
from mlkata.grading.syntax import Source
from mlkata_sandbox.values import Array, Label, Network, Table

DifferenceKind = Literal["shape", "length", "labels", "type", "value"]

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_LONGEST_NAME = 60
_WHOLE = "the result"


class Difference(NamedTuple):
    """One way in which a result is not the expected one."""

    kind: DifferenceKind
    """`shape` is for arrays, `length` for lists and a table's rows, and `labels` includes keys."""
    sentence: str

    @property
    def mistake(self) -> str:
        """The entry of the vocabulary, for a difference of form."""
        return f"wrong-{self.kind}"


def first_difference(case: Case, got: object, source: Source | None) -> str:
    """A sentence, or nothing where the result is one block of numbers with the right shape.

    With `source`, a place is also called by the name that the learner's `return` gives it.
    """
    if isinstance(case.expected, float | np.ndarray) and _has_layout_of(got, case.expected):
        return ""
    difference = difference_of_form(case, got, source)
    difference = difference or _Walk(case, minds_values=True).start(got, source)
    return difference.sentence if difference else ""


def difference_of_form(case: Case, got: object, source: Source | None = None) -> Difference | None:
    """The first difference that is more than another number or text in the same place."""
    if case.accepted is None or _has_layout_of(got, case.expected):
        return None
    return _Walk(case, minds_values=False).start(got, source)


class _Walk:
    """Goes down two results together. `written` is the code that made the learner's, if known."""

    def __init__(self, case: Case, *, minds_values: bool) -> None:
        self._case = case
        self._minds_values = minds_values
        # Where a checker allows many answers, another number is not yet a wrong one.
        self._minds_numbers = minds_values and not case.input.check

    def start(self, got: object, source: Source | None) -> Difference | None:
        case = self._case
        statements = Source(case.input.call.source, ()).tree.body
        shown = [each.value for each in statements if isinstance(each, ast.Expr)]
        if len(shown) > 1:
            return self._between(got, tuple(case.expected), _WHOLE, ast.Tuple(shown))
        written = _returned(source) if source and case.input.is_direct else None
        return self._between(got, case.expected, _WHOLE, written)

    def _between(
        self, got: Any, expected: Any, place: str, written: ast.expr | None
    ) -> Difference | None:
        if not self._differ(got, expected):
            return None
        if isinstance(expected, Table) and isinstance(got, Table) and got.kind == expected.kind:
            return self._between_tables(got, expected, place)
        if isinstance(expected, dict) and isinstance(got, dict):
            return self._between_dicts(got, expected, place, written)
        if not _has_layout_of(got, expected) or _holds_several(expected):
            own, items = _items_of(got), _items_of(expected)
            if own and items and len(own) == len(items) and not isinstance(expected, Table):
                return self._between_items(own, items, isinstance(expected, tuple), place, written)
        if not _has_form_of(got, expected):
            return _between_forms(got, expected, place)
        return _between_values(got, expected, place) if self._minds_values else None

    def _between_dicts(
        self, got: dict[Any, Any], expected: dict[Any, Any], place: str, written: ast.expr | None
    ) -> Difference | None:
        if sentence := _odd_one_out(got, expected, "key", place):
            return Difference("labels", sentence)
        name = written.id if isinstance(written, ast.Name) else ""
        for key, item in expected.items():
            inner = f"the entry {_quoted(show(key))} of {place}"
            inner = _quoted(f"{name}[{show(key)}]") if name else inner
            if difference := self._between(got[key], item, inner, None):
                return difference
        return None

    def _between_items(
        self,
        got: Sequence[Any],
        expected: Sequence[Any],
        are_results: bool,
        place: str,
        written: ast.expr | None,
    ) -> Difference | None:
        parts: Sequence[ast.expr | None] = [None] * len(got)
        if isinstance(written, ast.Tuple) and len(written.elts) == len(got):
            parts = written.elts
        noun = "result" if are_results and place == _WHOLE else "item"
        for index, (own, item, part) in enumerate(zip(got, expected, parts, strict=True)):
            inner = f"{noun} number {index + 1}"
            if index < len(_ORDINALS):
                inner = f"the {_ORDINALS[index]} {noun}"
            inner += _within(place, "of")
            if part and len(text := ast.unparse(part)) <= _LONGEST_NAME:
                inner += f", {_quoted(text)}"
            if difference := self._between(own, item, inner, part):
                return difference
        return None

    def _between_tables(self, got: Table, expected: Table, place: str) -> Difference | None:
        own_rows, rows = row_labels(got, got.shape[0]), row_labels(expected, expected.shape[0])
        if got.kind == "DataFrame":
            own_names, names = ([it.name for it in each.columns] for each in (got, expected))
            if sentence := _between_labels(own_names, names, "column", place):
                return Difference("labels", sentence)
        if len(own_rows) != len(rows):
            sentence = _contrast(
                _counted(len(rows), "row"), str(len(own_rows)), _within(place, "in")
            )
            if not expected.index[0].counts_from_zero:
                sentence += " " + _odd_one_out(own_rows, rows, "row", "it", label_key)
            return Difference("length", sentence.strip())
        if sentence := _between_labels(own_rows, rows, "row", place):
            return Difference("labels", sentence)
        return self._between_cells(got, expected, rows, place) if self._minds_values else None

    def _between_cells(
        self, got: Table, expected: Table, rows: Sequence[Any], place: str
    ) -> Difference | None:
        """The first cell that differs, reading row by row. The tables have the same labels."""
        firsts = [
            self._first_unlike(own.cells, column.cells)
            for own, column in zip(got.columns, expected.columns, strict=True)
        ]
        row = min(firsts, default=len(rows))
        if row == len(rows):
            return None
        own, column = got.columns[firsts.index(row)], expected.columns[firsts.index(row)]
        where = f"the row {_quoted(show(rows[row]))}"
        if got.kind == "DataFrame":
            where += f" and the column {_quoted(show(column.name))}"
        return _quoting_both(own.cells[row], column.cells[row], "in", where + _within(place, "of"))

    def _first_unlike(self, got: Array | list[Any], expected: Array | list[Any]) -> int:
        """Where two columns first differ, or their length. Halving spares a step for each cell."""
        start, end = 0, len(expected)
        if not self._differ(got, expected):
            return end
        while end - start > 1:
            middle = (start + end) // 2
            if self._differ(got[start:middle], expected[start:middle]):
                end = middle
            else:
                start = middle
        return start

    def _differ(self, got: object, expected: object) -> bool:
        one, other = flatten(got), flatten(expected)
        if not fits(one.layout, other.layout):
            return True
        if not self._minds_numbers or np.array_equal(one.numbers, other.numbers):
            return False
        relative, absolute = (
            self._case.input.tolerance.relative,
            self._case.input.tolerance.absolute,
        )
        with np.errstate(all="ignore"):
            return not np.allclose(one.numbers, other.numbers, relative, absolute, equal_nan=True)


def _between_forms(got: object, expected: object, place: str) -> Difference:
    kind: DifferenceKind
    if isinstance(expected, Table):
        kind = "type"
    elif _is_array(got) or _is_array(expected):
        kind = "shape"
    elif _items_of(got) is not None and _items_of(expected) is not None:
        kind = "length"
    else:
        kind = "type"
    own, wanted = _form(got), _form(expected)
    if own == wanted:
        return Difference(kind, f"{_subject(place)} does not have the form that we expected.")
    return Difference(kind, _contrast(wanted, own, _within(place, "as")))


def _between_values(got: object, expected: object, place: str) -> Difference | None:
    """Says nothing of a whole result, since it is shown beside the expected one."""
    if isinstance(got, set) and isinstance(expected, set):
        own, items = sorted(got, key=repr), sorted(expected, key=repr)
        return Difference("value", _odd_one_out(own, items, "item", place))
    if place == _WHOLE and not isinstance(expected, Label):
        return None
    if isinstance(expected, str | Label):
        return _quoting_both(got, expected, "as", place)
    return Difference("value", f"The first difference is in {place}.")


def _quoting_both(got: object, expected: object, preposition: str, place: str) -> Difference:
    if texts := _told_apart(got, expected):
        return Difference("value", _contrast(texts[1], texts[0], _within(place, preposition)))
    return Difference("value", f"The first difference is in {place}.")


def _between_labels(got: Sequence[Any], expected: Sequence[Any], noun: str, place: str) -> str:
    """How the labels of rows or of columns differ, or nothing if they do not."""
    own_keys, keys = list(map(label_key, got)), list(map(label_key, expected))
    if own_keys == keys:
        return ""
    if Counter(own_keys) != Counter(keys):
        return _odd_one_out(got, expected, noun, place, label_key)
    sentence = f"{_subject(place)} has its {noun}s in another order"
    first = next(index for index, key in enumerate(keys) if key != own_keys[index])
    if texts := _told_apart(got[first], expected[first]):
        return f"{sentence}: {texts[0]} stands where we expected {texts[1]}."
    return f"{sentence}."


def _odd_one_out(
    got: Iterable[Any],
    expected: Iterable[Any],
    noun: str,
    place: str,
    key: Callable[[Any], Hashable] = lambda item: item,
) -> str:
    """Names a key, label or item that one side has more often, or nothing if there is none."""
    own, wanted = [(key(it), it) for it in got], [(key(it), it) for it in expected]
    own_counts, counts = Counter(each for each, _ in own), Counter(each for each, _ in wanted)
    missing = [item for each, item in wanted if each not in own_counts]
    extra = [item for each, item in own if each not in counts]
    subject = _subject(place)
    if missing and extra:
        if texts := _told_apart(extra[0], missing[0]):
            return f"{subject} has the {noun} {texts[0]}, where we expected {texts[1]}."
        return f"{subject} has other {noun}s than we expected."
    if missing:
        return f"{subject} has no {noun} {_quoted(show(missing[0]))}."
    if extra:
        article = "an" if noun == "item" else "a"
        return f"{subject} has {article} {noun} that we did not expect, {_quoted(show(extra[0]))}."
    for each, item in own:
        if own_counts[each] != counts[each]:
            times = _counted(own_counts[each], "time")
            return (
                f"{subject} has the {noun} {_quoted(show(item))} {times}, and not {counts[each]}."
            )
    return ""


def _told_apart(got: object, expected: object) -> tuple[str, str] | None:
    """Both values quoted, in the briefest way in which they read differently, if there is one."""
    ways: list[Callable[[Any], str]] = [show, lambda value: show(value, 17)]
    if isinstance(got, Label) and isinstance(expected, Label):
        ways.append(literal)
    for text_of in ways:
        own, wanted = _quoted(text_of(got)), _quoted(text_of(expected))
        if own != wanted:
            return own, wanted
    return None


def _contrast(expected: str, got: str, where: str) -> str:
    return f"We expected {expected}{where}, and your code returned {got}."


def _within(place: str, preposition: str) -> str:
    return "" if place == _WHOLE else f" {preposition} {place}"


def _subject(place: str) -> str:
    """The place at the start of a sentence. A name that follows a comma is closed by another."""
    return place[0].upper() + place[1:] + ("," if ", `" in place else "")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _plain(cell: object) -> object:
    """A cell of a NumPy column as an array of no dimensions, which `flatten` takes for a number."""
    return np.asarray(cell) if isinstance(cell, np.generic) else cell


def _items_of(value: object) -> Sequence[Any] | None:
    """What a list, a tuple, a Series or an array of text holds. Other values are not opened."""
    if isinstance(value, Table) and value.kind == "Series":
        return [_plain(cell) for cell in value.columns[0].cells]
    if isinstance(value, np.ndarray) and value.dtype.kind == "U":
        return list(value.tolist())
    return value if isinstance(value, list | tuple) else None


def _is_array(value: object) -> bool:
    return isinstance(value, np.ndarray | Network)


def _holds_several(value: object) -> bool:
    """Whether it holds separate results, unlike a list of numbers or of equally long rows."""
    if isinstance(value, list):
        return not isinstance(flatten(value).layout, tuple) or any(map(_is_array, value))
    return isinstance(value, tuple)


def _has_layout_of(got: object, expected: object) -> bool:
    return fits(flatten(got).layout, flatten(expected).layout)


def _has_form_of(got: object, expected: object) -> bool:
    if any(isinstance(got, kind) and isinstance(expected, kind) for kind in (str, set, Label)):
        return True
    return _has_layout_of(got, expected)


def _form(value: object) -> str:
    """Such as "a list of 3 numbers". A container is called what it is."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "U":
        return f"an array of shape {value.shape} that holds text"
    if not isinstance(value, list | tuple | set):
        return describe(flatten(value).layout)
    kind, layout = type(value).__name__, flatten(list(value)).layout
    if not value:
        return f"an empty {kind}"
    if not isinstance(layout, Structure) and all(isinstance(item, list) for item in value):
        return f"nested lists of shape {layout}"
    return f"a {kind} of {_counted(len(value), 'number' if layout == (len(value),) else 'value')}"


def _returned(source: Source) -> ast.expr | None:
    """What the graded function's last statement returns."""
    for node in reversed(source.nodes):
        if isinstance(node, ast.FunctionDef) and node.name == source.functions[0]:
            return node.body[-1].value if isinstance(node.body[-1], ast.Return) else None
    return None


def _quoted(code: str) -> str:
    text = code.replace("`", "")
    return f"`{text}`" if len(text) <= _LONGEST_NAME else f"`{text[:_LONGEST_NAME]}…`"
