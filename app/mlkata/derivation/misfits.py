"""Says in words where the shapes of an answer do not fit, and what they are."""

from collections.abc import Iterator
from itertools import combinations

from mlkata.derivation.printing import latex
from mlkata.derivation.shapes import ANY, Shape, result_shape
from mlkata.derivation.tree import Node, Operation, Reduction, Variable, is_operation

_NEEDS = {
    "inverse": "Only a square matrix has an inverse.",
    "det": "Only a square matrix has a determinant.",
    "trace": "Only a square matrix has a trace.",
    "pinv": "A pseudo-inverse needs a matrix.",
    "diag": "`diag` needs a vector or a square matrix.",
    "norm": "A norm needs an array whose size is known.",
    "column": "Only a vector can be made into a column.",
    "no-axis": "It does not have the axis that you name.",
}


def shape_misfit(node: Node) -> str | None:
    """What is wrong with the innermost operation whose shapes do not fit, if there is one."""
    operation = next(_misfitting(node), None)
    if operation is None:
        return None
    culprits, need = _culprits(operation)
    shown = [part.children[0] if is_operation(part, "column") else part for part in culprits]
    facts = ", and ".join(
        f"${latex(name)}$ is {describe(part.shape)}"
        for name, part in zip(shown, culprits, strict=True)
    )
    return f"The shapes do not fit: {facts}. {need}"


def index_misfit(node: Node) -> str | None:
    """What is wrong with a sum whose index runs over axes of different sizes, if there is one."""
    for total in node.walk():
        if not isinstance(total, Reduction):
            continue
        sizes = total.body.sizes_of(total.letter)
        if isinstance(total.last, Variable):
            sizes.add(total.last.name)
        if len(sizes) > 1:
            one, other, *_ = sorted(sizes)
            return (
                f"The shapes do not fit: in ${latex(total)}$, the index ${total.letter}$ runs up "
                f"to ${one}$ in one place and up to ${other}$ in another."
            )
    return None


def describe(shape: Shape) -> str:
    """Words that complete "It is ..."."""
    match shape:
        case ():
            return "a single number"
        case (size,):
            return "a vector" if size == ANY else f"a vector of length ${size}$"
        case (size, "1"):
            return f"a column of shape ${size} \\times 1$"
        case ("1", size):
            return f"a row of shape $1 \\times {size}$"
    kind = "a matrix" if len(shape) == 2 else "an array"
    return kind + " of shape $" + r" \times ".join(shape) + "$"


def _misfitting(node: Node) -> Iterator[Operation]:
    for child in node.children:
        yield from _misfitting(child)
    if isinstance(node, Operation) and not node.fits:
        yield node


def _culprits(operation: Operation) -> tuple[tuple[Node, ...], str]:
    """The arguments at fault, and what the operation needs of them."""
    arguments = operation.arguments
    if operation.name in _NEEDS:
        return arguments, _NEEDS[operation.name]
    if operation.name == "matmul":
        need = "A matrix product needs as many columns on its left as there are rows on its right."
        if arguments[0].shape == arguments[1].shape:
            need += r" To multiply entry by entry, write `\odot`, or `*` in NumPy."
        return arguments, need
    pair = next(
        pair
        for pair in combinations(arguments, 2)
        if result_shape(operation.name, [part.shape for part in pair]) is None
    )
    if operation.name == "add":
        return pair, "They cannot be added entry by entry."
    need = "They cannot be combined entry by entry."
    if operation.name == "multiply" and result_shape("matmul", [p.shape for p in pair]) is not None:
        need += " For a matrix product, write `@`."
    return pair, need
