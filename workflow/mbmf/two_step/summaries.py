"""Group summaries of the per-participant tables, for figures and printed tables to show."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from mbmf.people import Tables
from mbmf.stats import selection
from mbmf.stats.describe import describe
from mbmf.two_step import measures
from mbmf.two_step.names import COEFFICIENTS, MODELS, PARAMETERS

CELL = ["group", "reward", "transition"]


def of_regression(
    stay_probabilities: pd.DataFrame,
    coefficients: pd.DataFrame,
    groups: pd.DataFrame,
    ledger: Mapping[str, Any] | None = None,
) -> Tables:
    samples = measures.observed(coefficients, list(COEFFICIENTS), groups)
    samples |= measures.published(ledger, groups)
    values = pd.DataFrame(
        [(*key, sample.basis, sample.values) for key, sample in samples.items()],
        columns=["group", "measure", "basis", "value"],
    )
    summary = describe(values.explode("value"), ["group", "measure", "basis"])
    summary.loc[summary["basis"] == "published", ["q25", "median", "q75"]] = float("nan")
    return {
        "stay_summaries": describe(stay_probabilities, CELL, "p_stay"),
        "coefficient_summaries": summary,
    }


def of_fits(hybrid_fits: pd.DataFrame) -> Tables:
    values = hybrid_fits.melt("group", [*PARAMETERS, "nll"], "parameter")
    return {
        "hybrid_fits": hybrid_fits,
        "parameter_summaries": describe(values, ["group", "parameter"]),
    }


def of_checks(
    w_intervals: pd.DataFrame, model_fits: pd.DataFrame, predicted_stays: pd.DataFrame
) -> Tables:
    return {
        "w_intervals": w_intervals,
        "model_fits": model_fits,
        "predicted_stays": predicted_stays,
        "predicted_summaries": describe(predicted_stays, CELL, "p_stay"),
        "model_selection": _select(model_fits),
    }


def _select(model_fits: pd.DataFrame) -> pd.DataFrame:
    """Random-effects selection in each group, with −BIC/2 standing in for the log evidence."""
    tables = {
        group: selection.select(
            fits.pivot(index="participant", columns="model", values="bic")[list(MODELS)] / -2
        )
        for group, fits in model_fits.groupby("group", sort=False)
    }
    if not tables:
        return pd.DataFrame(columns=["group", "model", "share"], dtype="str")
    return pd.concat(tables, names=["group"]).reset_index(level=0)
