"""The shape that each operation gives, from the shapes of its arguments.

A shape names a count for each axis, such as `("n", "d")`. Counts with different names are taken
to differ, so whether two shapes fit never depends on the values drawn.

A vector has one axis, as in NumPy, and also serves as the column of written maths. Its transpose
is a row, `("1", "n")`. Operations that work entry by entry broadcast as NumPy does.
"""

from collections.abc import Sequence
from itertools import zip_longest

Shape = tuple[str, ...]

UNIT = "1"
ANY = "?"
"""The size of a bare `I` or vector of ones, which is whatever its neighbours need."""

# `no-axis` is a sum along an axis that its argument lacks, so it never fits.
MATRIX_OPERATIONS = {
    *("matmul", "transpose", "column", "ravel", "diag"),
    *("inverse", "pinv", "det", "trace", "norm", "no-axis"),
}


def result_shape(operation: str, shapes: Sequence[Shape]) -> Shape | None:
    """None when the shapes do not fit."""
    if operation not in MATRIX_OPERATIONS:
        return _broadcast(shapes)
    if operation == "matmul":
        return _of_product(*shapes)
    shape, sizes = shapes[0], without_units(shapes[0])
    side = common_size(shape) if len(sizes) == 2 else None
    match operation:
        case "transpose" if len(shape) == 1:
            return (UNIT, *shape)
        case "transpose":
            return sizes if shape[0] == UNIT else shape[::-1]
        case "column" if len(sizes) == 1:
            return (*sizes, UNIT)
        case "ravel" if len(sizes) == 1:
            return sizes
        case "diag" if len(shape) == 1:
            return shape * 2
        case "diag" if side:
            return (side,)
        case "inverse" if side:
            return (side, side)
        case "pinv" if len(sizes) == 2:
            return shape[::-1]
        case "det" | "trace" if side and side != ANY:
            return ()
        case "norm" if ANY not in shape:
            return ()
    return None


def common_size(sizes: Sequence[str]) -> str | None:
    """The one size that all of these can be, or None if they differ."""
    known = set(sizes) - {ANY}
    if len(known) > 1:
        return None
    return known.pop() if known else ANY


def inner_size(left: Shape, right: Shape) -> str | None:
    """The number of terms in each entry of a matrix product."""
    sizes = [left[-1], right[0]]
    return None if set(sizes) == {UNIT, ANY} else common_size(sizes)


def without_units(shape: Shape) -> Shape:
    """A row, a column and a vector of the same length hold the same answer."""
    return tuple(size for size in shape if size != UNIT)


def _broadcast(shapes: Sequence[Shape]) -> Shape | None:
    if not any(shapes):
        return ()
    result: list[str] = []
    for axis in zip_longest(*map(reversed, shapes), fillvalue=UNIT):
        sizes = without_units(axis)
        size = common_size(sizes) if sizes else UNIT
        if size is None:
            return None
        result.insert(0, size)
    return tuple(result)


def _of_product(left: Shape, right: Shape) -> Shape | None:
    inner = inner_size(left, right) if left and right else None
    if inner in (None, ANY):
        return None
    rows = (inner,) if left == (ANY, ANY) else left[:-1]
    columns = (inner,) if right == (ANY, ANY) else right[1:]
    return rows + columns if without_units(rows + columns) else ()
