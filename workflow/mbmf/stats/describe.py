"""Descriptive statistics, so that figures and tables need compute none."""

import numpy as np
import pandas as pd


def describe(table: pd.DataFrame, by: list[str], value: str = "value") -> pd.DataFrame:
    """n, mean, sd, sem, q25, median and q75 of a column, for each combination of `by`."""
    grouped = table.astype({value: float}).groupby(by, sort=False, observed=True)[value]
    result = grouped.agg(n="count", mean="mean", sd="std")
    return result.assign(
        sem=result["sd"] / np.sqrt(result["n"]),
        q25=grouped.quantile(0.25),
        median=grouped.median(),
        q75=grouped.quantile(0.75),
    ).reset_index()
