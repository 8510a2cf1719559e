"""Reads a sum or a product that is written with dots, such as `x_1 + x_2 + ... + x_n`.

The parts on either side of the dots are compared. They must be the same, except that where the
earlier has one number, the later has one other expression. Those two are the bounds, and the place
where they differ is where the index goes.
"""

from dataclasses import dataclass, replace

from mlkata.derivation.tree import (
    ONE,
    Counter,
    Node,
    Number,
    Operation,
    Reduction,
    UnreadableError,
    Variable,
    apply,
    is_operation,
    join,
)


@dataclass(frozen=True)
class _Dots(Node):
    """Never reaches a finished tree."""


DOTS = _Dots()
NO_PATTERN = "We cannot tell what the dots stand for. Write a sum or a product with its bounds."


def without_dots(name: str, parts: list[Node]) -> list[Node]:
    """The terms of a `sum` or the factors of a `prod`, with any dots made into a series."""
    if DOTS not in parts or len(parts) == 1:
        return parts
    place = parts.index(DOTS)
    before, after = parts[:place], parts[place + 1 :]
    width = 1 if name == "sum" else len(after)
    if not 0 < width <= min(len(before), len(after)):
        raise UnreadableError(NO_PATTERN)
    last = join("multiply", after[:width])
    counter = Counter(min(set("ijklrs") - last.letters, default="ι"))

    def series() -> Reduction | None:
        """The series that begins with what is now just before the dots."""
        ends: set[tuple[Node, Node]] = set()
        body = _pattern(join("multiply", before[-width:]), last, counter, ends)
        return (
            Reduction(name, counter.letter, *ends.pop(), body) if body and len(ends) == 1 else None
        )

    whole = series()
    if whole is None:
        raise UnreadableError(NO_PATTERN)
    del before[-width:]
    while len(before) >= width and (longer := series()) and _starts_one_sooner(longer, whole):
        whole = longer
        del before[-width:]
    return [*before, whole, *after[width:]]


def listed_entry(entries: list[Node]) -> Node:
    """The `a_i` of the list `a_1, ..., a_n`, which must give every entry."""
    match without_dots("sum", entries):
        case [Reduction(_, letter, first, Variable(count), body)]:
            if first == ONE and body.sizes_of(letter) == {count}:
                return body
    raise UnreadableError(NO_PATTERN)


def _starts_one_sooner(longer: Reduction, shorter: Reduction) -> bool:
    assert isinstance(shorter.first, Number)
    return longer == replace(shorter, first=Number(shorter.first.value - 1))


def _pattern(early: Node, late: Node, counter: Node, ends: set[tuple[Node, Node]]) -> Node | None:
    """What the two have in common, with `counter` where they differ. Adds that pair to `ends`."""
    if early == late:
        return early
    if isinstance(early, Number) and not late.shape:
        ends.add((early, late))
        return counter
    if is_operation(late, "power") and not is_operation(early, "power"):
        early = apply("power", early, ONE)
    match early, late:
        case Variable(one, _, ours), Variable(other, _, theirs) if one == other:
            pass
        case Operation(one, ours), Operation(other, theirs) if one == other:
            pass
        case _:
            return None
    found = [_pattern(a, b, counter, ends) for a, b in zip(ours, theirs, strict=False)]
    parts = tuple(part for part in found if part)
    if not len(parts) == len(ours) == len(theirs):
        return None
    return replace(early, indices=parts) if isinstance(early, Variable) else apply(one, *parts)
