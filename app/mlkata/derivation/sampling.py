"""Seeded random values for a problem's symbols."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mlkata.catalog.steps import Symbol
from mlkata.derivation.errors import BrokenStepError, UnreadableError
from mlkata.derivation.evaluation import POINTS, Values, evaluate
from mlkata.derivation.parsing.reading import readings
from mlkata.derivation.parsing.vocabulary import Vocabulary, spellings_of

SMALLEST_COUNT = 2
LARGEST_COUNT = 6

# Answers are judged at these points. At the others, binary labels lie between 0 and 1, which
# tells apart mistakes that are not finite on true labels, such as taking a label's logarithm.
IN_DOMAIN = np.arange(POINTS) < POINTS - 8

# The places at which a first, second and third free index are tried, in every combination.
FREE_PLACES = [1.0 + (np.arange(POINTS) >> bit) % SMALLEST_COUNT for bit in range(3)]


@dataclass(frozen=True)
class SymbolValues:
    """The symbols of one problem, and the value of each at every point."""

    vocabulary: Vocabulary
    values: dict[str, Values]


@lru_cache(maxsize=256)
def sample(symbols: tuple[Symbol, ...]) -> SymbolValues:
    _check_declarations(symbols)
    rng = np.random.default_rng(0)
    values: dict[str, Values] = {}
    for number, symbol in sorted(enumerate(symbols), key=lambda item: item[1].domain != "count"):
        if not symbol.equals:
            values[symbol.name] = _draw(symbol, values, rng)
            continue
        known = Vocabulary([earlier for earlier in symbols if earlier.name in values])
        try:
            values[symbol.name] = _define(symbol, symbol.equals, known, values)
        except UnreadableError as error:
            raise BrokenStepError(("symbols", number, "equals"), error.message) from None
    return SymbolValues(Vocabulary(symbols), values)


def _check_declarations(symbols: tuple[Symbol, ...]) -> None:
    counts = {symbol.name for symbol in symbols if symbol.domain == "count"}
    taken: set[str] = set()
    for number, symbol in enumerate(symbols):
        for size in set(symbol.indexed) - counts:
            message = f"Declare a symbol named `{size}` with `domain: count`."
            raise BrokenStepError(("symbols", number, "indexed"), message)
        for spelling in spellings_of(symbol) & taken:
            message = f"`{spelling}` already spells an earlier symbol. Keep one."
            raise BrokenStepError(("symbols", number), message)
        taken |= spellings_of(symbol)


def _draw(symbol: Symbol, values: dict[str, Values], rng: np.random.Generator) -> Values:
    shape = (*[LARGEST_COUNT] * len(symbol.indexed), POINTS)
    fractions = rng.uniform(0.05, 0.95, shape)
    places = np.arange(LARGEST_COUNT)[:, None]
    drawn: NDArray[np.generic]
    match symbol.domain:
        case "real":
            drawn = rng.uniform(-3, 3, shape)
        case "positive":
            drawn = rng.uniform(0.1, 3, shape)
        case "probability":
            drawn = fractions
        case "binary":
            drawn = np.where(IN_DOMAIN, fractions.round(), fractions)
        case "sign":
            drawn = 2 * fractions.round() - 1
        case "count":
            drawn = rng.integers(SMALLEST_COUNT, LARGEST_COUNT + 1, shape)
        case "index":
            drawn = rng.integers(1, SMALLEST_COUNT + 1, shape)
        case "distribution":
            drawn = fractions / (fractions * (places < values[symbol.indexed[0]])).sum(axis=0)
        case "one-hot":
            drawn = places == rng.integers(values[symbol.indexed[0]].astype(int))
        case "identity":
            drawn = np.eye(LARGEST_COUNT)[..., None] * np.ones(POINTS)
    return drawn.astype(float)


def _define(
    symbol: Symbol, definition: str, known: Vocabulary, values: dict[str, Values]
) -> Values:
    node = next(readings(definition, known))
    if not symbol.indexed:
        if node.free:
            raise UnreadableError("This has one value for each index, so add `indexed`.")
        return evaluate(node, values, {})
    size = values[symbol.indexed[0]]
    places = [np.minimum(place + 1, size) for place in range(LARGEST_COUNT)]
    return np.stack([evaluate(node, values, dict.fromkeys(node.letters, at)) for at in places])
