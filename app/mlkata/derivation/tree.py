"""An expression as it was written, with nothing simplified."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple


class FreeIndex(NamedTuple):
    """An index that no sum or product binds, and the count that it runs up to."""

    letter: str
    size: str | None


@dataclass(frozen=True)
class Node:
    @property
    def children(self) -> tuple["Node", ...]:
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

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def variables(self) -> list["Variable"]:
        """Each mention of a symbol, leaving out those in indices and bounds."""
        return [node for node in self.walk() if isinstance(node, Variable)]


@dataclass(frozen=True)
class Number(Node):
    value: float


@dataclass(frozen=True)
class Counter(Node):
    """An index letter, such as the i of a sum."""

    letter: str

    @cached_property
    def free(self) -> frozenset[FreeIndex]:
        return frozenset([FreeIndex(self.letter, None)])


# The index of a whole vector, as in NumPy's `y * log(p)`. The nearest sum binds it.
UNWRITTEN = Counter("")
ONE = Number(1)


@dataclass(frozen=True)
class Variable(Node):
    name: str
    sizes: tuple[str, ...] = ()
    indices: tuple[Node, ...] = ()

    @cached_property
    def free(self) -> frozenset[FreeIndex]:
        pairs = zip(self.indices, self.sizes, strict=True)
        return frozenset(
            FreeIndex(letter, size) for index, size in pairs for letter in index.letters
        )


@dataclass(frozen=True)
class Operation(Node):
    """Arithmetic or a function. `add` and `multiply` take any number of arguments."""

    name: str
    arguments: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.arguments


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

    @cached_property
    def free(self) -> frozenset[FreeIndex]:
        inside = frozenset(index for index in self.body.free if index.letter != self.letter)
        return inside | self.first.free | self.last.free


def apply(name: str, *arguments: Node) -> Node:
    return Operation(name, arguments)


def join(name: str, parts: Sequence[Node]) -> Node:
    return parts[0] if len(parts) == 1 else apply(name, *parts)


def with_index(node: Node, index: Node) -> Node:
    """Writes `index` on each whole vector."""
    if UNWRITTEN.letter not in node.letters:
        return node
    if isinstance(node, Operation):
        return apply(node.name, *(with_index(argument, index) for argument in node.arguments))
    assert isinstance(node, Variable)
    return replace(node, indices=(index,))
