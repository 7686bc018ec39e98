"""Tests and intervals for a regression's estimates."""

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

COLUMNS = ["estimate", "se", "t", "df", "p", "ci_low", "ci_high"]


def effects(estimates: np.ndarray, errors: np.ndarray, df: float) -> pd.DataFrame:
    t, margin = estimates / errors, stdtrit(df, 0.975) * errors
    values = [
        estimates,
        errors,
        t,
        df,
        2 * stdtr(df, -abs(t)),
        estimates - margin,
        estimates + margin,
    ]
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))
