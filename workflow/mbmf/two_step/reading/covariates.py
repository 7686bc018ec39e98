"""Read a table with one row a participant."""

import pandas as pd

from mbmf.errors import MbmfError
from mbmf.reading import cells, layouts, sheets
from mbmf.reading.datasets import Spec
from mbmf.two_step.reading.formats import ALIASES

MOST_CATEGORIES = 12


def read_covariates(spec: Spec, people: pd.DataFrame) -> pd.DataFrame:
    """`dataset`, `participant` and the chosen columns, as numbers or as categories."""
    aliases = {"dataset": [], "participant": ALIASES["participant"]}
    names = {f"covariate{number}": name for number, name in enumerate(spec["columns"])}
    columns = names | ({"participant": spec["id"]} if "id" in spec else {})
    expected = ["participant", *aliases["participant"], *columns.values()]
    raw = sheets.read(layouts.require(spec), expected, spec.get("sheet"))
    rows = cells.rename(raw, aliases | {name: [] for name in names}, columns, ["participant"])

    key = list(rows.columns.intersection(list(aliases)))
    cells.refuse(rows, rows.duplicated(key), "this participant stands twice.")
    if people.duplicated(key).any():
        raise MbmfError(f"{spec['path']}: data sets share ids, so it needs a column `dataset`.")
    matched = people[["dataset", "participant"]].merge(rows, how="left", on=key)
    if len(absent := matched["participant"][matched["_row"].isna()]):
        raise MbmfError(
            f"{spec['path']}: there is no row for participant {absent.iloc[0]} ({len(absent)} in "
            "all). Ids must match to the letter, so 7 is not 007. For someone whose values are "
            "unknown, add a row with empty cells."
        )
    values = {theirs: _values(matched, ours, theirs) for ours, theirs in names.items()}
    return matched[["dataset", "participant"]].assign(**values)


def _values(rows: pd.DataFrame, column: str, name: str) -> pd.Series:
    text = cells.plain(rows[column]).replace("", None)
    if text.str.match(r"[-+.,]?\d").any():
        return cells.numbers(rows, column, name)
    if text.nunique() > MOST_CATEGORIES:
        raise MbmfError(
            f"{rows['_file'].iloc[0]}: {name} has more than {MOST_CATEGORIES} categories."
        )
    return text
