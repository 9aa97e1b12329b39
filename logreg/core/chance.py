"""Seeded random arrays.

They come from Python's `random`, whose stream does not change between releases, so a seed in a link keeps
giving the same run. It also spares the page the download of `numpy.random`.
"""

from random import Random

import numpy as np


def uniform(random: Random, size: int) -> np.ndarray:
    """Return numbers spread evenly over (0, 1)."""
    numbers: np.ndarray = (np.frombuffer(random.randbytes(4 * size), dtype="<u4") + 0.5) / 2**32
    return numbers


def normal(random: Random, size: int) -> np.ndarray:
    """Return standard normal numbers, by the Box–Muller transform."""
    radii, angles = np.sqrt(-2 * np.log(uniform(random, size))), 2 * np.pi * uniform(random, size)
    numbers: np.ndarray = radii * np.cos(angles)
    return numbers


def shuffled(random: Random, size: int) -> np.ndarray:
    """Return 0 … size − 1 in a random order."""
    return np.argsort(uniform(random, size), kind="stable")


def sample(random: Random, size: int, most: int) -> np.ndarray:
    """Return at most `most` of the indices 0 … size − 1, in order."""
    return np.sort(random.sample(range(size), most)) if size > most else np.arange(size)
