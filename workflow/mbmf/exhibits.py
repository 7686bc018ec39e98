"""Make a figure or a printable table from the tidy tables that it asks for.

A figure is a module `<task>/figures/<name>.py` with a function `draw`; a printable table is a
module `<task>/tables/<name>.py` with a function `build`. The function's arguments name the tables
that it needs, and the module's docstring is its caption. It may set `WORKS_WITHOUT_DATA`, to be
made even if its data sets are missing, and `ALWAYS_SIMULATED`, to be stamped as such in any study.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from mbmf.errors import MbmfError
from mbmf.people import Tables


def make(
    function: Callable[..., Any], tables: Tables, datasets: Sequence[str] | None = None
) -> Any:
    """Call `function` with the tables that it names, cut down to `datasets`."""
    groups = tables["groups"]
    if datasets:
        groups = pd.concat([groups[groups["dataset"] == name] for name in datasets])
    if groups["label"].duplicated().any():
        groups = groups.assign(label=groups["dataset_label"] + ": " + groups["label"])
    tables = {name: _within(table, groups) for name, table in tables.items()} | {"groups": groups}

    wanted = inspect.signature(function).parameters
    if lacking := [n for n, p in wanted.items() if n not in tables and p.default is p.empty]:
        raise MbmfError(f"This also needs the tables {', '.join(lacking)}.")
    return function(**{n: tables[n].reset_index(drop=True) for n in wanted if n in tables})


def _within(table: pd.DataFrame, groups: pd.DataFrame) -> pd.DataFrame:
    if "dataset" in table:
        return table[table["dataset"].isin(groups["dataset"])]
    for column in {"group", "a", "b"}.intersection(table):
        table = table[table[column].isin([*groups["group"], ""])]
    return table
