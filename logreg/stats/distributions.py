"""The normal and chi-squared tail areas that p-values need."""

import math

# A standard normal value lies within ±Z95 with probability 0.95.
Z95 = 1.959963984540054


def normal_p(z: float) -> float:
    """Return the two-sided p-value of a standard normal statistic."""
    return math.erfc(abs(z) / math.sqrt(2))


def chi_squared_p(statistic: float, df: int) -> float:
    """Return the upper tail area. With whole degrees of freedom it is a finite sum of Poisson terms."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    powers = (df / 2 - k for k in range(1, df // 2 + 1))
    tail = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(tail + df % 2 * math.erfc(math.sqrt(half)), 1.0)
