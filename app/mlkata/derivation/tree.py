"""An expression as it was written, with nothing simplified.

A node varies in two ways. It has `free` indices where letters were written that no sum binds, as in
`X_{ij}`, and a `shape` where vectors and matrices were left whole, as in `X^T G`. It may have both:
the row `X_i` has the free index i and the shape `("d",)`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from mlkata.derivation.shapes import ANY, MATRIX_OPERATIONS, UNIT, Shape, result_shape


class UnreadableError(Exception):
    """Text that we cannot read with confidence. The message is Markdown."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.position = position


class FreeIndex(NamedTuple):
    """An index that no sum or product binds, and the count that it runs up to."""

    letter: str
    size: str


@dataclass(frozen=True)
class Node:
    """A part of an expression. Indices and bounds are not among its children."""

    @property
    def children(self) -> tuple["Node", ...]:
        return ()

    @property
    def shape(self) -> Shape:
        return ()

    @cached_property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children), default=0)

    @cached_property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)

    @cached_property
    def free(self) -> frozenset[FreeIndex]:
        return frozenset[FreeIndex]().union(*(child.free for child in self.children))

    @property
    def letters(self) -> set[str]:
        return {index.letter for index in self.free}

    @property
    def varies(self) -> bool:
        """Whether it stands for more than one number."""
        return bool(self.free or self.shape)

    def sizes_of(self, letter: str) -> set[str]:
        """The counts that a free index runs up to. Several are a mistake."""
        return {index.size for index in self.free if index.letter == letter} - {ANY}

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def variables(self) -> list["Variable"]:
        """Each mention of a symbol, leaving out those in indices and bounds."""
        return [node for node in self.walk() if isinstance(node, Variable)]

    @cached_property
    def has_matrix(self) -> bool:
        """Whether a matrix, a row or a column appears anywhere in it."""
        sizes = self.sizes if isinstance(self, Variable) else self.shape
        return len(sizes) == 2 or any(child.has_matrix for child in self.children)


@dataclass(frozen=True)
class Number(Node):
    """A number that was written in digits."""

    value: float


@dataclass(frozen=True)
class Counter(Node):
    """An index letter, such as the i of a sum."""

    letter: str

    @cached_property
    def free(self) -> frozenset[FreeIndex]:
        return frozenset([FreeIndex(self.letter, ANY)])


@dataclass(frozen=True)
class Whole(Node):
    """Stands where an index could be, and keeps that axis whole, as NumPy's `:` does."""


WHOLE = Whole()
ONE = Number(1)


@dataclass(frozen=True)
class Ones(Node):
    """The identity matrix, or else a vector or matrix of ones."""

    sizes: Shape
    is_identity: bool = False

    @property
    def shape(self) -> Shape:
        return self.sizes


@dataclass(frozen=True)
class Variable(Node):
    """One of the problem's symbols, with an index or `WHOLE` for each of its sizes."""

    name: str
    sizes: Shape = ()
    indices: tuple[Node, ...] = ()

    @cached_property
    def shape(self) -> Shape:
        return _kept(self.sizes, self.indices)

    @cached_property
    def free(self) -> frozenset[FreeIndex]:
        return _free(self.sizes, self.indices)


@dataclass(frozen=True)
class Entry(Node):
    """An entry, a row or a column of something computed, such as `(Xw)_i`."""

    array: Node
    indices: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.array,)

    @cached_property
    def shape(self) -> Shape:
        return _kept(self.array.shape, self.indices)

    @cached_property
    def free(self) -> frozenset[FreeIndex]:
        return self.array.free | _free(self.array.shape, self.indices)


@dataclass(frozen=True)
class Operation(Node):
    """Arithmetic or a function. `add` and `multiply` take any number of arguments.

    It is built even if the shapes do not fit, so that we can show it and say what is wrong.
    """

    name: str
    arguments: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.arguments

    @property
    def fits(self) -> bool:
        return self._result is not None

    @property
    def shape(self) -> Shape:
        if self._result is None:
            return max((argument.shape for argument in self.arguments), key=len)
        return self._result

    @cached_property
    def _result(self) -> Shape | None:
        return result_shape(self.name, [argument.shape for argument in self.arguments])


@dataclass(frozen=True)
class Reduction(Node):
    """A `sum` or a `prod`."""

    name: str
    letter: str
    first: Node
    last: Node
    body: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.body,)

    @property
    def shape(self) -> Shape:
        return self.body.shape

    @cached_property
    def free(self) -> frozenset[FreeIndex]:
        inside = frozenset(index for index in self.body.free if index.letter != self.letter)
        return inside | self.first.free | self.last.free


def apply(name: str, *arguments: Node) -> Operation:
    return Operation(name, arguments)


def join(name: str, parts: Sequence[Node]) -> Node:
    return parts[0] if len(parts) == 1 else apply(name, *parts)


def is_operation(node: Node, *names: str) -> bool:
    return isinstance(node, Operation) and node.name in names


def as_vector(node: Node) -> Node:
    """Makes a row or a column into a plain vector, and leaves anything else alone."""
    return apply("ravel", node) if UNIT in node.shape else node


def with_indices(node: Node, *indices: Node) -> Node:
    """Writes an index on each axis of the shape, so that `y log p` becomes `y_i log p_i`."""
    if isinstance(node, Variable | Entry):
        given = iter(indices)
        filled = tuple(next(given) if index == WHOLE else index for index in node.indices)
        return replace(node, indices=filled)
    is_entry_by_entry = isinstance(node, Operation) and node.name not in MATRIX_OPERATIONS
    if isinstance(node, Operation) and is_entry_by_entry and node.fits:
        parts = node.arguments
        if all(part.shape in {(), node.shape} for part in parts):
            return apply(node.name, *(with_indices(p, *indices) if p.shape else p for p in parts))
    return Entry(node, indices)


def with_children(node: Node, children: Sequence[Node]) -> Node:
    match node:
        case Operation(name):
            return apply(name, *children)
        case Reduction():
            return replace(node, body=children[0])
        case Entry() if children[0].shape == node.array.shape:
            return replace(node, array=children[0])
    return node


def _kept(sizes: Shape, indices: tuple[Node, ...]) -> Shape:
    return tuple(size for size, index in zip(sizes, indices, strict=True) if index == WHOLE)


def _free(sizes: Shape, indices: tuple[Node, ...]) -> frozenset[FreeIndex]:
    pairs = zip(indices, sizes, strict=True)
    return frozenset(FreeIndex(letter, size) for index, size in pairs for letter in index.letters)
