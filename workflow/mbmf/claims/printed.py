"""A number as a paper prints it, and the values that it can stand for."""

import math
from dataclasses import dataclass

WHOLE = ("count", "df")


@dataclass(frozen=True)
class Printed:
    """`text` is a number, or a bound such as `< .001`; `kind` is the kind of statistic."""

    text: str
    kind: str

    @property
    def value(self) -> float:
        return float(self.text.lstrip("<> "))

    @property
    def unit(self) -> float:
        """One in the last digit. Counts and whole degrees of freedom are exact."""
        decimals = self.text.partition(".")[2]
        return 0.0 if self.kind in WHOLE and not decimals else 10.0 ** -len(decimals)

    def span(self, units: float) -> tuple[float, float]:
        """The values within so many `units` of it. A bound is widened by half a unit at most."""
        if self.text[0] == "<":
            return -math.inf, self.value + max(units - 0.5, 0) * self.unit
        if self.text[0] == ">":
            return self.value - max(units - 0.5, 0) * self.unit, math.inf
        return self.value - units * self.unit, self.value + units * self.unit

    def gap(self, low: float, high: float, units: float) -> float:
        """How far the range from `low` to `high` lies outside its `span`."""
        least, most = self.span(units)
        return max(least - high - 1e-9, low - most - 1e-9, 0.0)
