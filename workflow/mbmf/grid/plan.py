"""What a grid study builds."""

from typing import Any

from mbmf.pipeline.plan import Groups
from mbmf.study import Study

# A multiple of the people that one Stan process takes, so that batches change no result.
PEOPLE_PER_BATCH = 32
# Built for every study, but not given to users
INTERNAL = ["participants", "all_trials", "conditions"]
BEHAVIOUR = [
    *["demographics", "pairs", "behaviour_by_trial", "behaviour_by_bin"],
    *["bin_summaries", "behaviour", "behaviour_summaries", "keys_named"],
]
FITS = [
    *["evidence", "parameters", "weights", "weight_summaries", "evidence_summaries"],
    *["model_selection", "explained", "explained_summaries"],
]
RECOVERY = ["parameter_recovery", "model_recovery"]
NEED_FITS = {"models", "weights", "evidence"}


def fitted(study: Study, groups: Groups) -> list[str]:
    """The data sets that are there and that the models are fitted to."""
    return [name for name in _present(groups) if study["datasets"][name]["fit"]]


def tables(study: Study, groups: Groups) -> list[str]:
    return [
        *["exclusions", "tests"],
        *(BEHAVIOUR if _present(groups) else []),
        *(FITS if fitted(study, groups) else []),
        *(RECOVERY if study["recovery"] else []),
    ]


def figures(study: Study, groups: Groups) -> dict[str, dict[str, Any]]:
    """The study's numbered figures, then those of a recovery that it has given no number."""
    numbered = _with_fits(study["figures"], "draw", study)
    drawn = {spec["draw"] for spec in numbered.values()}
    others = [name for name in RECOVERY if study["recovery"] and name not in drawn]
    return numbered | {name: {"draw": name} for name in others}


def printed_tables(study: Study, groups: Groups) -> dict[str, dict[str, Any]]:
    return _with_fits(study["tables"], "show", study)


def _present(groups: Groups) -> list[str]:
    return list(dict.fromkeys(group["dataset"] for group in groups if not group["missing"]))


def _with_fits(
    specs: dict[str, dict[str, Any]], key: str, study: Study
) -> dict[str, dict[str, Any]]:
    """Keep an exhibit of the models to the data sets that they are fitted to."""
    kept = {}
    for name, spec in specs.items():
        wanted = spec.get("datasets", study["datasets"])
        if spec[key] not in NEED_FITS:
            kept[name] = spec
        elif own := [dataset for dataset in wanted if study["datasets"][dataset]["fit"]]:
            kept[name] = spec | {"datasets": own}
    return kept
