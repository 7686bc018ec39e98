# Names and look-ups that the rules share. `mbmf.pipeline.job` says how a rule is run.

import json
import re

from mbmf.errors import MbmfError
from mbmf.pipeline import contents, inputs, paths, plan, workers
from mbmf.pipeline.code import code, stan_code
from mbmf.pipeline.paths import program, table, work

WANTED = inputs.wanted(CONFIG)
GROUPS = [work("groups"), work("groups.json")]


def studies(**traits):
    """A pattern for the names of the studies with these attributes."""
    names = [
        re.escape(name)
        for name, study in CONFIG.studies.items()
        if all(getattr(study, key) == value for key, value in traits.items())
    ]
    return "|".join(names) or "(?!)"


wildcard_constraints:
    study=studies(),
    batch=r"\d+",


def study_of(wildcards):
    return CONFIG.studies[wildcards.study]


def settings(*keys):
    """These keys of the study as one param: Snakemake compares params without their names."""

    def find(wildcards):
        study = study_of(wildcards)
        known = study.keys | {"seed": CONFIG.seed, "basis": study.basis}
        if "datasets" in keys:
            known["datasets"] = inputs.datasets(study)
        if "covariates" in keys:
            known["covariates"] = inputs.with_state(study["covariates"])
        return {key: known.get(key) for key in keys}

    return find


def ledger(wildcards):
    return study_of(wildcards)["claims"] or []


def downloads(wildcards):
    """Wait for the study's sources. Their files count by checksum, among the `settings`."""
    for source in sorted(WANTED.intersection(study_of(wildcards).sources)):
        checkpoints.download.get(source=source)
    return []


def tables(*names):
    """A study's tables as named inputs.

    They wait for the downloads too. Otherwise Snakemake would plan to redo them whenever it looks
    for a missing source, and would keep to that plan even if the source did not arrive.
    """

    def find(wildcards):
        downloads(wildcards)
        return {name: work(name, wildcards.study) for name in names}

    return unpack(find)


def inventory(study):
    """The groups that were found and the number of batches, once the data are read."""
    return json.loads(Path(checkpoints.deal.get(study=study).output.inventory).read_bytes())


def batch(name):
    """One batch's share of a table that was dealt out."""

    def find(wildcards):
        folder = checkpoints.deal.get(study=wildcards.study).output.batches
        return f"{folder}/{wildcards.batch}/{name}.feather"

    return find


def part(name):
    """What one batch adds to a table."""
    return work("parts/{batch}/" + name)


def parts(name):
    return lambda wildcards: expand(
        part(name), study=wildcards.study, batch=range(inventory(wildcards.study)["batches"])
    )


def exhibits(study):
    """The figures and printed tables that the study's data allow."""
    groups = inventory(study)["groups"]
    wanted = plan.exhibits(CONFIG.studies[study], groups)
    return {name: exhibit for name, exhibit in wanted.items() if exhibit.possible(groups)}


def products(study):
    """Every file that users get from a study, but for its report."""
    own = CONFIG.studies[study]
    tables = plan.of(own).tables(own, inventory(study)["groups"])
    files = [paths.csv(name, study) for name in tables + (["claims"] if own["claims"] else [])]
    for name, exhibit in exhibits(study).items():
        kinds = ["pdf", "png"] if exhibit.kind == "figures" else ["csv", "md", "tex"]
        files += [f"results/{study}/{exhibit.kind}/{name}.{kind}" for kind in kinds]
    return files


def all_products(wildcards):
    return [file for study in CONFIG.studies for file in products(study)]
