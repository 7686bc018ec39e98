"""What a t-test takes: participants' values, or a stand-in for a published summary."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

LEVEL = 0.05  # of significance


@dataclass(frozen=True)
class Sample:
    """One group's values of one measure. NaN marks a participant without a value."""

    name: str
    values: np.ndarray
    basis: str = "observed"

    @classmethod
    def from_interval(cls, name: str, n: int, low: float, high: float) -> "Sample":
        """Stand in for a group that is known only by the 95% interval of its mean.

        A t-test sees nothing of a sample but its size, mean and SD, which these values share.
        """
        sd = (high - low) / 2 / stdtrit(n - 1, 0.975) * np.sqrt(n)
        spread = np.linspace(-1, 1, n)
        return cls(name, (low + high) / 2 + sd * spread / spread.std(ddof=1), "published")
