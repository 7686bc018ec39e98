"""Turn rows of text into values, and refuse what is wrong with its place."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from natsort import natsorted

from mbmf.errors import MbmfError
from mbmf.reading.sheets import normal

BLANK = ["", "na", "nan", "n/a", "#n/a", "<na>", "null", "none", ".", "-", "[]"]
WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?"


def refuse(rows: pd.DataFrame, wrong: pd.Series | np.ndarray, cause: str) -> None:
    """Stop at the first wrong row. `cause` may quote that row's cells as `{column}`."""
    wrong = np.asarray(wrong, dtype=bool)
    if wrong.any():
        row = rows.iloc[wrong.argmax()]
        who = f", participant {row['participant']}" if row.get("participant") else ""
        more = f" ({wrong.sum():,} rows in all.)" if wrong.sum() > 1 else ""
        raise MbmfError(f"{row['_file']}{who}, row {row['_row']}: {cause.format_map(row)}{more}")


def rename(
    rows: pd.DataFrame,
    aliases: Mapping[str, Sequence[str]],
    columns: Mapping[str, str],
    required: Collection[str],
) -> pd.DataFrame:
    """Keep the columns that we know, under our names.

    A column is found under the name that the study's `columns` gives it, else under our own name,
    else under one of its `aliases`.
    """
    file = rows["_file"].iloc[0]
    found = ", ".join(name for name in rows if not name.startswith("_"))
    free = set(rows) - {normal(theirs) for theirs in columns.values()}
    kept = rows[["_file", "_row"]].copy()
    for ours, others in aliases.items():
        if ours in columns:
            matches = [name for name in [normal(columns[ours])] if name in rows]
        elif normal(ours) in free:
            matches = [normal(ours)]
        else:
            matches = [name for name in map(normal, others) if name in free]
        if len(matches) > 1:
            raise MbmfError(
                f"{file}: {' and '.join(matches)} could each be the column `{ours}`. "
                f"Say which in a study file, with `columns: {{{ours}: ...}}`."
            )
        if matches:
            kept[ours] = rows[matches[0]]
            if len(lacking := kept["_file"][kept[ours].isna()]):
                raise MbmfError(
                    f"{lacking.iloc[0]}: unlike the other files, it has no column `{ours}`. If it "
                    "is not a participant's file, give `path` a pattern such as `data/sub-*.csv`."
                )
        elif ours in required or ours in columns:
            raise MbmfError(
                f"{file}: there is no column `{columns.get(ours, ours)}` among {found}. Name "
                f"yours in a study file (`mbmf init` writes one), with `columns: {{{ours}: ...}}`."
            )
    return kept


def identify(rows: pd.DataFrame, dataset: str) -> pd.DataFrame:
    """Add `dataset`, and `participant` and `group` where the file has no such column.

    They become categories in natural order, so that the order of rows never matters.
    """
    files = rows["_file"].cat.categories
    if "participant" not in rows:
        stems = pd.Series([Path(file).stem for file in files])
        if stems.duplicated().any():
            twins = files[stems == stems[stems.duplicated()].iloc[0]]
            raise MbmfError(f"{' and '.join(twins)} would give two participants the same id.")
        rows = rows.assign(participant=rows["_file"].cat.rename_categories(list(stems)).astype(str))
    rows = rows.assign(dataset=dataset, group=rows.get("group", dataset))
    refuse(rows, rows["participant"] == "", "the participant's id is empty.")
    refuse(rows, rows["group"].isin(["", "NA", "NaN", "nan"]), "the group is empty or NA.")
    for name in ("dataset", "group", "participant"):
        rows[name] = pd.Categorical(rows[name], natsorted(sorted(rows[name].unique())))

    usual = rows.groupby("participant", observed=True)["group"].transform("first")
    refuse(
        rows.assign(usual=usual),
        rows["group"] != usual,
        "this id is in two groups, {usual} and {group}. Give different people different ids, or "
        "make each group a data set of its own.",
    )
    spelling = pd.Series(rows["group"].cat.categories)
    refuse(
        rows,
        rows["group"].isin(spelling[spelling.str.casefold().duplicated()]),
        "the group {group!r} is also written in another letter case. Spell it one way.",
    )
    return rows


def spelled(cells: pd.Series) -> pd.Series:
    """Text in one spelling: lower case, a plain minus, and truth as 1 or 0."""
    return cells.astype("str").fillna("").str.lower().str.replace("−", "-").replace(WORDS)


def plain(cells: pd.Series) -> pd.Series:
    """As `spelled`, with "" for every way to write that there is no value."""
    text = spelled(cells)
    return text.mask(text.isin(BLANK), "")


def numbers(rows: pd.DataFrame, column: str, title: str = "") -> pd.Series:
    """A column as floats, NaN where it is empty. Decimal commas are understood."""
    codes, distinct = rows[column].factorize(use_na_sentinel=False)
    text = plain(pd.Series(distinct))
    # 1,204 beside 987 can only be a thousands separator, as every number is then whole.
    grouped = text.str.fullmatch(r"[1-9]\d{0,2}([.,' ]\d{3})+")
    if text[~grouped].str.fullmatch(r"-?\d*").all() and text.str.fullmatch(r"[1-9]\d\d").any():
        text = text.str.replace(r"[.,' ]", "", regex=True)
    text = text.str.replace(",", ".")
    valid = text.str.fullmatch(NUMBER)
    wrong = (~valid & (text != "")).to_numpy()[codes]
    cause = f"{{title}} is {{{column}!r}}, which is not a number."
    refuse(rows.assign(title=title or column), wrong, cause)
    values = text.where(valid).astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)
    return pd.Series(values[codes], rows.index)


def whole_numbers(rows: pd.DataFrame, column: str) -> pd.Series:
    values = numbers(rows, column)
    wrong = (values % 1 != 0) | (values.abs() > 1e15)
    refuse(rows, wrong, f"{column} is {{{column}!r}}, which is not a whole number.")
    return values.astype("int64")


def flags(rows: pd.DataFrame, column: str) -> pd.Series:
    """A column of 0 and 1, or of true and false."""
    values = numbers(rows, column)
    refuse(rows, ~values.isin([0, 1]), f"{column} is {{{column}!r}}, not 0, 1, true or false.")
    return values == 1
