"""Leave out practice trials, and ask when rows might be practice."""

import re

import pandas as pd

from mbmf.errors import MbmfError
from mbmf.reading import cells
from mbmf.reading.datasets import Spec
from mbmf.reading.sheets import normal

PRACTICE = r"(is)?(practi[cs]e|prac|tutorial|warm.?up)([\W_]*(trials?|block|phase|\d+))?"
PERHAPS = r".*(prac|tutorial|warm.?up|(^|[^s])train|demo|instruct).*"
ADVICE = "Leave them out with `drop: {{{column}: [{value}]}}`, or keep every row with `drop: {{}}`."


def drop_marked(
    rows: pd.DataFrame, raw: pd.DataFrame, spec: Spec, notes: list[str]
) -> pd.DataFrame:
    """Drop the rows that the study's `drop` names, and those that plainly say "practice".

    `raw` holds the same rows with all the file's columns. An empty `drop` keeps every row.
    """
    marked = pd.Series(False, rows.index)
    for column, values in spec.get("drop", {}).items():
        if normal(column) not in raw:
            raise MbmfError(f"{spec['path']}: `drop` names the column {column}, which it lacks.")
        named = cells.plain(raw[normal(column)]).isin(cells.plain(pd.Series(values, dtype=object)))
        if not named.any():
            raise MbmfError(f"{spec['path']}: `drop` matches no row: {column} is never {values}.")
        marked |= named
    person, columns = (
        rows.get("participant", rows["_file"]),
        raw.columns.difference(["_file", "_row"]),
    )
    for column in columns if spec.get("drop") != {} else []:
        marked |= _marked(raw[column], PRACTICE, r"1(\.0)?|y|t", person)
    for column in columns if "drop" not in spec else []:
        if (perhaps := _marked(raw[column], PERHAPS, r"[^0].*|0.*[1-9].*", person) & ~marked).any():
            advice = ADVICE.format(column=column, value=raw[column][perhaps].iloc[0])
            raise MbmfError(f"{spec['path']}: `{column}` may mark practice trials. {advice}")
    if marked.all():
        raise MbmfError(f"{spec['path']}: every row is dropped as practice.")
    if marked.any():
        notes.append(f"{marked.sum():,} practice or dropped rows are left out.")
    return rows[~marked]


def _marked(column: pd.Series, word: str, is_set: str, person: pd.Series) -> pd.Series:
    """Where a cell says `word`, or a column named `word` is set, for part of people's trials."""
    distinct = pd.Series(column.unique())
    pattern = f"{is_set}|{word}" if re.fullmatch(word, str(column.name)) else word
    marked = column.isin(distinct[cells.plain(distinct).str.fullmatch(pattern)])
    # A word that covers all of a person's trials names their group, not a phase.
    if marked.any() and marked.groupby(person, observed=True).all()[person[marked].unique()].all():
        return marked & False
    return marked


def check_first_block(rows: pd.DataFrame, spec: Spec) -> None:
    """A first block of under half the others' length is more often practice than not."""
    sizes = rows.groupby(["block", "participant"], observed=True).size().groupby("block").median()
    if "drop" not in spec and len(sizes) > 1 and sizes.iloc[0] <= sizes.iloc[1:].median() / 2:
        column = spec.get("columns", {}).get("block", "block")
        raise MbmfError(
            f"{spec['path']}: the first block has only {sizes.iloc[0]:g} trials, which may be "
            f"practice. {ADVICE.format(column=column, value=rows['block_label'].iloc[0])}"
        )
