"""Decides which products are of matrices, and which are entry by entry.

| Sign | Between arrays |
| --- | --- |
| `@` | NumPy's matrix product |
| `⊙`, and `*` in NumPy | Entry by entry |
| None | A matrix product, in which a vector is a column. Two vectors multiply entry by entry |
| `·` | A matrix product if the shapes fit one, and else entry by entry |
| `∗`, which is `*` outside NumPy | The same, but it may be either where both fit |
| `•`, a dot after a bold letter | As `·`, but two vectors make a dot product |
| `⊗` | An outer product |
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from mlkata.derivation import sums
from mlkata.derivation.parsing.series import without_dots
from mlkata.derivation.shapes import ANY
from mlkata.derivation.tree import ONE, Node, Ones, UnreadableError, apply, join

MAX_DEPTH = 50
MAX_PARTS = 500
TOO_DEEP = f"An expression may be nested at most {MAX_DEPTH} deep."


class Ambiguity(Enum):
    """Notation that people really use in two ways."""

    DENOMINATOR = auto()  # a/b(c)
    ARGUMENT = auto()  # log a b
    POWER_OF_CALL = auto()  # log(a)^b
    SUM_CALL = auto()  # sum(a)(b)
    SUM_REACH = auto()  # ∑ a_i - b_i
    MATRIX_PRODUCT = auto()  # X * w
    MATRIX_POWER = auto()  # A^2
    BARS = auto()  # |A|
    ENTRIES_FIRST = auto()  # A B ⊙ C
    ROW = auto()  # X_i, as a column or as a row


Choose = Callable[[Ambiguity, bool], bool]
"""Takes an ambiguity and the side that is usual, and gives the side to take in this reading."""


@dataclass(frozen=True)
class Multiplicand:
    """One part of a term."""

    operator: str
    """The sign before it, or nothing when it is written beside its neighbour."""
    node: Node
    is_function: bool = False


def product(factors: list[Multiplicand], choose: Choose) -> Node:
    """Multiplies from the left, except that `⊙` comes before or after all the other signs."""
    has_matrix = any(len(factor.node.shape) == 2 for factor in factors)
    if not has_matrix:
        return _from_the_left(factors, choose)
    if any(map(_joins_entries, factors, factors[1:])) and choose(Ambiguity.ENTRIES_FIRST, False):
        return _from_the_left(_with_entries_joined(factors), choose)
    groups = [[factors[0]]]
    for factor in factors[1:]:
        if factor.operator == "⊙":
            groups.append([])
        groups[-1].append(factor)
    return join("multiply", [_from_the_left(group, choose) for group in groups])


def check_limits(node: Node) -> None:
    if node.depth > MAX_DEPTH:
        raise UnreadableError(TOO_DEEP)
    if node.size > MAX_PARTS:
        raise UnreadableError(f"An expression may have at most {MAX_PARTS} parts.")


def _joins_entries(left: Multiplicand, right: Multiplicand) -> bool:
    are_vectors = len(left.node.shape) == len(right.node.shape) == 1
    is_entry_by_entry = right.operator == "⊙" or (are_vectors and right.operator in {"", "·", "∗"})
    return is_entry_by_entry and left.operator != "/"


def _with_entries_joined(factors: list[Multiplicand]) -> list[Multiplicand]:
    joined = [factors[0]]
    for factor in factors[1:]:
        if _joins_entries(joined[-1], factor):
            joined[-1] = replace(joined[-1], node=apply("multiply", joined[-1].node, factor.node))
            check_limits(joined[-1].node)
        else:
            joined.append(factor)
    return joined


def _from_the_left(factors: list[Multiplicand], choose: Choose) -> Node:
    if len(factors) == 1:
        return factors[0].node
    nodes = [factors[0].node]
    for factor in factors[1:]:
        if factor.operator == "/":
            nodes = [apply("divide", _joined(nodes), factor.node)]
        elif whole := _matrix_product(join("multiply", nodes), factor, choose):
            nodes = [whole]
        else:
            nodes.append(factor.node)
        check_limits(join("multiply", nodes))
    return _joined(nodes)


def _joined(nodes: list[Node]) -> Node:
    return join("multiply", without_dots("prod", nodes))


def _matrix_product(left: Node, factor: Multiplicand, choose: Choose) -> Node | None:
    """None where the two multiply entry by entry."""
    sign, right = factor.operator, factor.node
    if right == ONE and len(left.shape) == 2 and sign in {"", "@"}:
        right = Ones((ANY,))
    if sign == "@":
        return sums.dot(left, right)
    if sign in {"*", "⊙"} or not (left.shape and right.shape):
        return None
    if len(left.shape) == len(right.shape) == 1:
        return _of_vectors(left, sign, right, choose)
    whole = apply("matmul", apply("column", left) if len(left.shape) == 1 else left, right)
    if not apply("multiply", left, right).fits:
        return whole
    if not sign:
        return whole if whole.fits or not _is_of_one_array(left, right) else None
    is_meant = whole.fits and (sign != "∗" or choose(Ambiguity.MATRIX_PRODUCT, True))
    return whole if is_meant else None


def _of_vectors(left: Node, sign: str, right: Node, choose: Choose) -> Node | None:
    if sign == "⊗":
        return sums.outer(left, right)
    has_row = bool(left.free or right.free)  # As in `w · x_i`.
    may_be_dot = (has_row or bool(sign)) and (left.has_matrix or right.has_matrix)
    if sign == "•" or (may_be_dot and choose(Ambiguity.MATRIX_PRODUCT, has_row)):
        return sums.dot(left, right)
    return None


def _is_of_one_array(left: Node, right: Node) -> bool:
    """`A(1 - A)` is one function applied to each entry, so people leave out the `⊙`."""
    names = {variable.name for variable in left.variables() + right.variables() if variable.shape}
    return len(names) == 1 and left != right and left.shape == right.shape
