"""Regress w and the stay coefficients on what else is known about the participants."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.regression.linear_model import OLS

from mbmf.errors import MbmfError
from mbmf.stats.effects import effects
from mbmf.two_step import measures
from mbmf.two_step.names import MEASURES
from mbmf.two_step.reading.covariates import read_covariates


def regress_covariates(
    coefficients: pd.DataFrame, hybrid_fits: pd.DataFrame, covariates: pd.DataFrame
) -> pd.DataFrame:
    """Least squares of each measure on all the covariates together, with HC3 errors.

    `covariates` has `dataset`, `participant` and a column for each. Each group has its own
    intercept. `scale` turns an estimate into standard deviations of the measure, per standard
    deviation of a numeric covariate.
    """
    key = ["dataset", "participant"]
    people = measures.per_person(coefficients, hybrid_fits).set_index(key)
    known = covariates.set_index(key).dropna()
    terms = pd.get_dummies(known, prefix_sep=": ", drop_first=True, dtype=float)
    tables = []
    for measure in MEASURES:
        y = people[measure].dropna()
        y = y[y.index.isin(terms.index)]
        own = terms.loc[y.index]
        design = np.hstack([own, pd.get_dummies(people["group"][y.index], dtype=float)])
        if len(y) < design.shape[1] + 2 or np.linalg.matrix_rank(design) < design.shape[1]:
            raise MbmfError(
                f"{measure} cannot be regressed on {', '.join(known)}: with the {len(y)} "
                "participants who have all of them, there are too few, or one covariate is "
                "constant or is determined by the others and the group."
            )
        fit, count = OLS(y.to_numpy(), design).fit(cov_type="HC3"), own.shape[1]
        spread = np.where(own.columns.isin(known.columns), own.std(), 1)
        table = effects(fit.params[:count], fit.bse[:count], fit.df_resid)
        table.insert(0, "covariate", own.columns)
        table.insert(0, "measure", measure)
        tables.append(table.assign(n=len(y), scale=spread / y.std()))
    return pd.concat(tables, ignore_index=True)


def analyse(
    coefficients: pd.DataFrame, hybrid_fits: pd.DataFrame, covariates: Mapping[str, Any]
) -> pd.DataFrame:
    return regress_covariates(coefficients, hybrid_fits, read_covariates(covariates, coefficients))
