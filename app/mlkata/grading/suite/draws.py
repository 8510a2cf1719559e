"""The random generators that an author's `case(rng, size)` receives.

This file's text runs in the author's child, so it imports nothing of ours.
"""

import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np


def generator(seed: int, round_numbers: bool) -> np.random.Generator:
    random.seed(seed)
    np.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed % 2**63)
    return (RoundGenerator if round_numbers else np.random.Generator)(np.random.PCG64(seed))


class RoundGenerator(np.random.Generator):
    """Draws values such as 0.3 and -1.2, which the ordinary generator could also have drawn.

    The author's code still builds the input from them, so whatever it guarantees still holds.
    """

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return _without_ties(lambda: self._round_uniform(low, high, size))

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return _without_ties(lambda: self._round_normal(loc, scale, size))

    def _round_uniform(self, low: Any, high: Any, size: Any) -> Any:
        drawn = super().uniform(low, high, size)
        if not np.all(np.greater(high, low)):
            return drawn
        places = _places(np.min(np.subtract(high, low)) / 4)
        scale = 10.0**places
        first, last = np.floor(np.multiply(low, scale)) + 1, np.ceil(np.multiply(high, scale)) - 1
        return np.round(np.clip(drawn, first / scale, last / scale), places) + 0.0

    def _round_normal(self, loc: Any, scale: Any, size: Any) -> Any:
        drawn = super().normal(loc, scale, size)
        if not np.all(scale):
            return drawn
        places = _places(np.min(scale) / 5)
        rounded = np.round(drawn, places)
        return rounded + (rounded == 0) * 10.0**-places  # An exact zero is often a special case.

    def random(self, size: Any = None, *_: Any, **__: Any) -> Any:
        return self.uniform(size=size)

    def standard_normal(self, size: Any = None, *_: Any, **__: Any) -> Any:
        return self.normal(size=size)

    def dirichlet(self, alpha: Any, size: Any = None) -> Any:
        shares = 10 if len(alpha) <= 5 else 10 ** len(str(2 * len(alpha)))
        return (self.multinomial(shares - len(alpha), super().dirichlet(alpha, size)) + 1) / shares


def _without_ties(draw: Callable[[], Any]) -> Any:
    """Unrounded draws never tie, and a statement may count on that. Many values must tie."""
    for _ in range(20):
        drawn = draw()
        if np.size(drawn) > 8 or len(set(np.ravel(drawn).tolist())) == np.size(drawn):
            break
    return drawn


def _places(step: float) -> int:
    return -int(np.floor(np.log10(step)))
