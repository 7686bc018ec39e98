"""What a two-stage study builds."""

from typing import Any

from mbmf.pipeline.plan import Groups
from mbmf.study import Study

PEOPLE_PER_BATCH = 500
INTERNAL = ["participants"]  # built for every study, but not given to users
TABLES = [
    *["exclusions", "sample_sizes", "stay_probabilities", "coefficients", "hybrid_fits"],
    *["w_intervals", "model_fits", "model_selection", "predicted_stays", "tests"],
    *["stay_summaries", "coefficient_summaries", "parameter_summaries"],
]
# For each optional study key: its figure, and its tables.
OPTIONAL = {
    "conclusions": ("robustness", ["robustness"]),
    "hierarchical": (
        "hierarchical",
        ["hierarchical_groups", "hierarchical_participants", "hierarchical_diagnostics"],
    ),
    "pooled_regression": ("pooled_regression", ["pooled_regression"]),
    "recovery": ("recovery", ["parameter_recovery", "model_recovery"]),
    "covariates": ("covariates", ["covariate_effects"]),
}


def tables(study: Study, groups: Groups) -> list[str]:
    return TABLES + [table for key in _chosen(study, groups) for table in OPTIONAL[key][1]]


def figures(study: Study, groups: Groups) -> dict[str, dict[str, Any]]:
    """The study's numbered figures, then the checks of the model."""
    checks = ["w_intervals", "model_comparison", "predicted_stays"]
    checks += [OPTIONAL[key][0] for key in _chosen(study, groups)]
    return study["figures"] | {name: {"draw": name} for name in checks}


def printed_tables(study: Study, groups: Groups) -> dict[str, dict[str, Any]]:
    return study["tables"]


def _chosen(study: Study, groups: Groups) -> list[str]:
    any_data = any(not group["missing"] for group in groups)
    return [key for key in OPTIONAL if study[key] and (any_data or key == "conclusions")]
