"""The verdicts, and how near a number must be to count as close."""

VERDICTS = {
    "reproduced": "Computed from observed data alone, and equal to the printed digits.",
    "close": "Computed from observed data alone: the same conclusion, and within the tolerance.",
    "differs": "Computed from observed data alone, and neither of those.",
    "consistent": "Data are missing, but it follows from the paper's other numbers.",
    "inconsistent": "Data are missing, and it does not follow from the paper's other numbers.",
    "needs data": "It cannot be checked without a missing data set.",
}
# An absolute amount and a share of the printed value; the larger one counts.
TOLERANCES = {
    "t": (0.2, 0.05),
    "df": (0.5, 0.0),
    "p": (0.2, 0.05),  # as a normal deviate, so that it is as strict as t
    "d": (0.05, 0.0),
    "ci": (0.02, 0.05),
    "count": (0.0, 0.0),
    "percent": (2.0, 0.0),
    "proportion": (0.02, 0.0),
    "mean": (0.0, 0.02),
    "sd": (0.0, 0.05),
    "median": (0.0, 0.01),
    "quartile": (0.0, 0.01),
    "trial": (10.0, 0.0),
}


def tolerance(statistic: str, printed: float) -> float:
    amount, share = TOLERANCES[statistic.removesuffix("_low").removesuffix("_high")]
    return max(amount, share * abs(printed))
