"""Builds everything that adds up along an index: sums, means, matrix products and `einsum`.

The index may be written, as in `∑ᵢ Gᵢₖ`, named as an axis, as in `G.sum(axis=0)`, or left for us to
work out, as in `sum(y * log(p))`.
"""

from typing import NamedTuple

from mlkata.derivation.shapes import ANY, MATRIX_OPERATIONS, UNIT
from mlkata.derivation.tree import (
    ONE,
    WHOLE,
    Counter,
    Entry,
    Node,
    Number,
    Ones,
    Operation,
    Reduction,
    UnreadableError,
    Variable,
    apply,
    as_vector,
    is_operation,
    with_indices,
)


class Bounds(NamedTuple):
    """What was written about a sum's index. The rest is worked out from its body."""

    letter: str | None = None
    first: Node | None = None
    last: Node | None = None
    condition: Node | None = None
    """Only the terms for which this holds are counted."""


def reduce(name: str, body: Node, bounds: Bounds) -> Node:
    """A sum, product or mean. With no letter to run over, it runs over every entry."""
    body = as_vector(body)
    letter = bounds.letter or _implied_letter(body)
    if letter is None:
        for _ in body.shape[1:]:
            body = along(name, body, -1)
        letter = _unused_letter(body)
    if body.shape and letter not in body.letters:
        body = _indexed_along(body, _axis_meant(body, letter, bounds.last), letter)
    elif len(body.shape) == 1 and not body.has_matrix and {*body.shape} == body.sizes_of(letter):
        body = with_indices(body, Counter(letter))  # The p of `∑ᵢ yᵢ log p`.
    if bounds.condition:
        body = apply("cases", body, bounds.condition, ONE if name == "prod" else Number(0))
    first, last = bounds.first or ONE, bounds.last
    if last is None:
        if not body.sizes_of(letter):
            raise UnreadableError(
                "We cannot tell what this runs over. Give it an index and bounds."
            )
        if first == Number(0):
            first = ONE  # With no upper bound it still runs over everything.
        last = Variable(min(body.sizes_of(letter)))
    if name != "mean":
        return Reduction(name, letter, first, last, body)
    count = last if first == ONE else apply("add", last, apply("negate", first), ONE)
    return apply(
        "multiply", apply("divide", ONE, count), Reduction("sum", letter, first, last, body)
    )


def _implied_letter(body: Node) -> str | None:
    """`sum(r_i x_i)` adds up rows, where `sum(X[:, j] * r)` adds up the entries of a column."""
    if len(body.letters) > 1 and not body.shape:
        raise UnreadableError("Several indices appear here. Say which one this runs over.")
    if len(body.letters) != 1:
        return None
    (letter,) = body.letters
    return letter if letter == "i" or not (body.shape and body.has_matrix) else None


def _unused_letter(body: Node) -> str:
    taken = body.letters | {part.letter for part in body.walk() if isinstance(part, Reduction)}
    return next((letter for letter in "ijklrstuv" if letter not in taken), "ι")


def _axis_meant(body: Node, letter: str, last: Node | None) -> int:
    """For a sum whose letter is not written on its body, as in `∑ᵢ G`."""
    if isinstance(last, Variable) and last.name in body.shape:
        return body.shape.index(last.name)
    return 0 if letter == "i" else -1


def _indexed_along(body: Node, axis: int, letter: str) -> Node:
    indices: list[Node] = [WHOLE] * len(body.shape)
    indices[axis] = Counter(letter)
    return with_indices(body, *indices)


def along(name: str, body: Node, axis: int | None, *, keepdims: bool = False) -> Node:
    """NumPy's `sum(body, axis, keepdims)`, and the same for `prod` and `mean`."""
    rank = len(body.shape)
    if axis is None or (rank < 2 and axis in {0, -1} and not body.free):
        return reduce(name, body, Bounds())
    if not -max(rank, 1) <= axis < max(rank, 1):
        return apply("no-axis", body)
    if rank == 0:
        return reduce(name, body, Bounds())
    if body.shape[axis] == UNIT:
        return as_vector(body)
    if UNIT in body.shape:
        return reduce(name, body, Bounds())
    letter = _unused_letter(body)
    total = reduce(name, _indexed_along(body, axis, letter), Bounds(letter))
    if keepdims and total.shape:
        return apply("transpose" if axis % rank == 0 else "column", total)
    return total


def total(array: Node) -> Node:
    """The sum of every entry, whatever indices are free."""
    while array.shape:
        array = along("sum", array, -1)
    return array


def dot(left: Node, right: Node) -> Node:
    """NumPy's `@`. A vector before a row is the column of an outer product."""
    if not (left.shape and right.shape):
        raise UnreadableError("This product needs a whole vector or matrix on each side.")
    if len(left.shape) == 1 and right.shape[0] == UNIT:
        left = apply("column", left)
    return apply("matmul", left, right)


def transpose(node: Node) -> Node:
    """As in written maths, where a vector becomes a row and `1^T` is a row of ones."""
    if node == ONE:
        node = Ones((ANY,))
    if is_operation(node, "transpose") and len(node.children[0].shape) == 1:
        return node.children[0]
    return apply("transpose", node) if node.shape else node


def numpy_transpose(node: Node) -> Node:
    return transpose(node) if len(node.shape) == 2 else node


def outer(left: Node, right: Node) -> Node:
    return apply("matmul", apply("column", left), transpose(as_vector(right)))


def diagonal(node: Node) -> Node:
    """NumPy's `diag`. Written maths also has `diag(p_i)`."""
    is_one_entry = len(node.letters) == 1 and not node.shape
    return apply("diag", tabulated(node) if is_one_entry else as_vector(node))


def tabulated(node: Node) -> Node:
    """The array whose entries, or rows, the node gives. The earlier letter picks the row."""
    node, letters = as_vector(node), sorted(node.letters)
    if whole := _without_indices(node, tuple(map(Counter, letters))):
        return whole
    # A letter that is only compared, as j is in `a_i if i = j`, runs as far as the other.
    known = {index.size for index in node.free} - {ANY}
    sizes = [min(node.sizes_of(letter) or known, default=ANY) for letter in letters]
    if len(letters) + len(node.shape) > 2 or ANY in sizes:
        raise UnreadableError("We cannot tell which array has these entries.")
    # Otherwise it is a sum such as `∑ᵢ aᵢ eᵢ`, where eᵢ is a row of the identity.
    units = [
        with_indices(Ones((size, size), is_identity=True), Counter(letter), WHOLE)
        for letter, size in zip(letters, sizes, strict=True)
    ]
    if node.shape:
        node = outer(units[0], node)
    else:
        node = apply("multiply", node, outer(*units) if units[1:] else units[0])
    for letter in reversed(letters):
        node = reduce("sum", node, Bounds(letter))
    return node


def _without_indices(node: Node, indices: tuple[Node, ...]) -> Node | None:
    """`p (1 - p)` for `p_i (1 - p_i)`, where leaving the indices out is all that it takes."""
    match node:
        case _ if not indices or not node.varies:
            return node
        case Variable(name, sizes, written) if written == indices:
            return Variable(name, sizes, (WHOLE,) * len(sizes))
        case Entry(array, written) if written == indices and not array.free:
            return array
        case Operation(name, arguments) if name not in MATRIX_OPERATIONS:
            parts = [_without_indices(argument, indices) for argument in arguments]
            return apply(name, *filter(None, parts)) if all(parts) else None
    return None


def einsum(subscripts: str, *arrays: Node) -> Node:
    """NumPy's `einsum`, as products taken from the left and then sums along axes."""
    inputs, _, output = subscripts.partition("⇒")
    axes = inputs.split(",")
    ranks = [len(set(letters)) for letters in axes]
    if not list(map(len, axes)) == ranks == [len(array.shape) for array in arrays]:
        raise UnreadableError("Give `einsum` a different letter for each axis of each array.")
    node, letters = arrays[0], axes[0]
    for place in range(1, len(arrays)):
        needed = output + "".join(axes[place + 1 :])
        node, letters = _einsum_pair(node, letters, arrays[place], axes[place], needed)
    for letter in sorted(set(letters) - set(output)):
        node, letters = along("sum", node, letters.index(letter)), letters.replace(letter, "")
    if sorted(letters) != sorted(output):
        raise UnreadableError("Each letter after the arrow must appear once, and also before it.")
    return _arranged(node, letters, output)


def _einsum_pair(left: Node, ours: str, right: Node, theirs: str, needed: str) -> tuple[Node, str]:
    """The product of two arrays, and the letters of its axes."""
    letters = "".join(dict.fromkeys(ours + theirs))
    summed = "".join(set(ours) & set(theirs) - set(needed))
    if len(summed) == 1 and len(letters) == len(ours + theirs) - 1:
        rows, columns = ours.replace(summed, ""), theirs.replace(summed, "")
        left, right = (
            _arranged(left, ours, rows + summed),
            _arranged(right, theirs, summed + columns),
        )
        return dot(left, right), rows + columns
    if len(letters) > 2:
        raise UnreadableError("Write this `einsum` as matrix products.")
    factors = _arranged(left, ours, letters), _arranged(right, theirs, letters)
    return apply("multiply", *factors), letters


def _arranged(node: Node, letters: str, order: str) -> Node:
    """The array with its axes in this order. A vector is turned so that it broadcasts."""
    if len(letters) == 2:
        return node if letters == order else transpose(node)
    return apply("column", node) if len(order) == 2 and letters == order[0] else node
