"""t-tests with signed effect sizes, on participants' values or on a published summary."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
import pingouin

from mbmf.errors import MbmfError
from mbmf.stats.samples import Sample

STATISTICS = ["t", "df", "p", "d", "ci_low", "ci_high"]
COLUMNS = [
    *["sample", "measure", "a", "b", "method", "alternative", *STATISTICS],
    *["basis", "n_a", "n_b", "difference"],
]


def t_test(
    a: Sample,
    b: Sample | None = None,
    method: str = "one_sample",
    alternative: str = "two-sided",
    null: float = 0.0,
) -> dict[str, Any]:
    """Test `a` minus `b` (`student`, `welch` or `paired`), or `a` minus `null` (`one_sample`).

    d is that difference over the root mean of the samples' variances, and the 95% interval is
    the difference's. Without two people a group, or without variance, the statistics are NaN.
    """
    samples = [np.asarray(sample.values, float) for sample in (a, b) if sample]
    if method == "paired":
        both = np.isfinite(samples).all(axis=0)
        samples = [values[both] for values in samples]
    x, *other = samples = [values[np.isfinite(values)] for values in samples]
    row = {
        "a": a.name,
        "b": b.name if b else "",
        "method": method,
        "alternative": alternative,
        **dict.fromkeys([*STATISTICS, "difference"], np.nan),
        "basis": "+".join(sorted({sample.basis for sample in (a, b) if sample})),
        "n_a": len(x),
        "n_b": len(other[0]) if other else np.nan,
    }
    if min(map(len, samples)) < 2:
        return row
    row["difference"] = x.mean() - (other[0].mean() if other else null)
    if max(map(np.ptp, [x - other[0]] if method == "paired" else samples)) < 1e-12:
        return row

    # pingouin rounds its intervals unless this option is cleared.
    unrounded = patch.dict(pingouin.options, {"round.column.CI95": None})
    with unrounded, np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Precision loss")  # one group may be at ceiling
        result = pingouin.ttest(
            *(samples if other else (x - null, 0)),
            paired=method == "paired",
            alternative=alternative,
            correction=method == "welch",
        ).iloc[0]
    d = row["difference"] / np.sqrt(np.mean([values.var(ddof=1) for values in samples]))
    values = [result["T"], result["dof"], result["p_val"], d, *result["CI95"]]
    return row | dict(zip(STATISTICS, map(float, values), strict=True))


def table(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """Rows from `t_test`, each with its `sample` and `measure`, as the table `tests`."""
    return pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys([*STATISTICS, "n_b"], float))


def comparisons(
    groups: Sequence[str], tests: Sequence[Mapping[str, Any]] | None
) -> list[Mapping[str, Any]]:
    """A study's own list of group comparisons, checked; without one, every pair."""
    if tests is None:
        return [{"a": a, "b": b} for a, b in combinations(groups, 2)]
    for test in tests:
        for side in (test["a"], test.get("b", test["a"])):
            if side not in groups and side.split("/")[0] not in groups:
                raise MbmfError(
                    f"The study names the group `{side}`; there are {', '.join(groups)}."
                )
    return list(tests)
