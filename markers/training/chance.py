"""Small helpers that the other scripts share. Places on the table are complex numbers: millimetres, y down."""

import cmath
import colorsys
import math
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rgb = tuple[float, float, float]
T = TypeVar("T")


class Chance(Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def happens(self, share: float) -> bool:
        return self.random() < share

    def weighted(self, weights: dict[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def spread(self, low: float, high: float) -> float:
        """Even in the logarithm."""
        return low * math.exp(self.random() * math.log(high / low))

    def direction(self) -> complex:
        return cmath.exp(2j * math.pi * self.random())

    def wobble(self, sigma: float) -> complex:
        return complex(self.gauss(0, sigma), self.gauss(0, sigma))

    def colour(self, hue: Sequence[float] = (0, 360), saturation: Sequence[float] = (0, 0.9), value: Sequence[float] = (0.2, 1)) -> Rgb:
        """In sRGB, from 0 to 1."""
        return colorsys.hsv_to_rgb(self.uniform(*hue) / 360 % 1, self.uniform(*saturation), self.uniform(*value))


def circle(count: int) -> Array:
    return np.exp(2j * np.pi * np.arange(count) / count)
