"""A study whose participants are simulated."""

from collections.abc import Mapping

from mbmf.grid import exclusions, scoring, simulation
from mbmf.people import Tables
from mbmf.reading.datasets import Spec, collect


def simulate_study(datasets: Mapping[str, Spec], seed: int) -> Tables:
    def load(name: str, spec: Spec) -> Tables:
        tables = simulation.simulate(**spec["simulate"], seed=seed, name=name)
        if tables["participants"]["group"].nunique() == 1:
            tables = {key: table.assign(group=name) for key, table in tables.items()}
        if not spec["new_pairs_teach"]:
            tables["trials"]["learns"] = ~tables["trials"]["new"]
        return scoring.score(**tables)

    return exclusions.screen(collect(datasets, load, "simulated", {}), datasets)
