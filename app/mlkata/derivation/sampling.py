"""Seeded random values for a problem's symbols."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, product

import numpy as np
from numpy.typing import NDArray

from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step, Symbol
from mlkata.derivation.evaluation import LARGEST_COUNT, POINTS, Values, evaluate
from mlkata.derivation.misfits import describe, shape_misfit
from mlkata.derivation.parsing.reading import readings
from mlkata.derivation.parsing.vocabulary import Vocabulary, spellings_of
from mlkata.derivation.shapes import without_units
from mlkata.derivation.tree import UnreadableError

SMALLEST_COUNT = 2

SampleKey = tuple[str | int, ...]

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


def step_key(problem: Problem, step: Step) -> SampleKey:
    """Where the step is in its problem's file."""
    for number, part in enumerate(problem.parts):
        if step in part.steps:
            return ("parts", number, "steps", part.steps.index(step))
    return ("steps", problem.steps.index(step))


def sample_for(problem: Problem, step: Step) -> SymbolValues:
    """The values of the symbols that this step may mention."""
    for earlier in problem.all_steps[problem.all_steps.index(step) :: -1]:
        if earlier.symbols:
            return sample(earlier.symbols, (*step_key(problem, earlier), "symbols"))
    return sample(problem.symbols)


@lru_cache(maxsize=256)
def sample(symbols: tuple[Symbol, ...], key: SampleKey = ("symbols",)) -> SymbolValues:
    """Raises DefectError, under `key`, if the symbols are unsound."""
    _check_declarations(symbols, key)
    rng = np.random.default_rng(0)
    values: dict[str, Values] = {}
    for number, symbol in sorted(enumerate(symbols), key=lambda item: item[1].domain != "count"):
        if not symbol.equals:
            values[symbol.name] = _points_first(_draw(symbol, values, rng))
            continue
        known = Vocabulary([earlier for earlier in symbols if earlier.name in values])
        try:
            values[symbol.name] = _points_first(_define(symbol, symbol.equals, known, values))
        except UnreadableError as error:
            raise DefectError.at((*key, number, "equals"), error.message) from None
    vocabulary = Vocabulary(symbols)
    for number, symbol in enumerate(symbols):
        for text in symbol.also_equals:
            try:
                _define(symbol, text, vocabulary, values)
            except UnreadableError as error:
                raise DefectError.at((*key, number, "also_equals"), error.message) from None
    return SymbolValues(vocabulary, values)


def _points_first(entries: Values) -> Values:
    """Rearranges an array whose last axis is the points as `evaluation` wants it."""
    as_matrix = entries.reshape(*(1, 1, *entries.shape)[-3:])
    return np.ascontiguousarray(np.moveaxis(as_matrix, -1, 0))


def _check_declarations(symbols: tuple[Symbol, ...], key: SampleKey) -> None:
    counts = {symbol.name for symbol in symbols if symbol.domain == "count"}
    taken: set[str] = set()
    for number, symbol in enumerate(symbols):
        for size in set(symbol.indexed) - counts:
            message = f"Declare a symbol named `{size}` with `domain: count`."
            raise DefectError.at((*key, number, "indexed"), message)
        for spelling in spellings_of(symbol) & taken:
            message = f"`{spelling}` already spells an earlier symbol. Keep one."
            raise DefectError.at((*key, number), message)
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
            inside = fractions * (places < values[symbol.indexed[-1]].ravel())
            drawn = fractions / inside.sum(axis=-2, keepdims=True)
        case "one-hot":
            classes = values[symbol.indexed[-1]].ravel().astype(int)
            drawn = places == rng.integers(classes, size=(*shape[:-2], 1, POINTS))
        case "identity":
            drawn = np.eye(LARGEST_COUNT)[..., None] * np.ones(POINTS)
    return drawn.astype(float)


def _define(
    symbol: Symbol, definition: str, known: Vocabulary, values: dict[str, Values]
) -> Values:
    """Evaluates each entry in turn. Two free indices are the row and the column, alphabetically."""
    node = next(readings(definition, known))
    if misfit := shape_misfit(node):
        raise UnreadableError(misfit)
    shape, letters = without_units(node.shape), sorted(node.letters)
    if node.varies and not symbol.indexed:
        raise UnreadableError("This has one value for each index, so add `indexed`.")
    if shape and shape != symbol.indexed and node.has_matrix:
        raise UnreadableError(f"This is {describe(shape)}, which is not what `indexed` says.")
    entries = []
    for entry in product(range(1, LARGEST_COUNT + 1), repeat=len(symbol.indexed)):
        sizes = (values[size].ravel() for size in symbol.indexed)
        places = list(map(np.minimum, entry, sizes))
        free = dict(zip(letters, cycle(places)))
        entries.append(evaluate(node, values, free, places[len(places) - len(shape) :]))
    return np.reshape(entries, (*[LARGEST_COUNT] * len(symbol.indexed), POINTS))
