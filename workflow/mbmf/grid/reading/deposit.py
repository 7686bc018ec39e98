"""How the files of the format `velazquez` spell their headers, ids and lists."""

import json
from collections.abc import Collection, Mapping
from decimal import Decimal
from itertools import chain, product

import numpy as np
import pandas as pd

from mbmf.reading import cells, layouts, sheets
from mbmf.reading.datasets import Spec

GROUPS = {"1": "Single", "4": "Multiple"}
# What R makes of a byte-order mark before the first header
MARKS = ("", "ï..", "X.U.FEFF.")


def read(
    spec: Spec, key: str, headers: Mapping[str, str], required: Collection[str]
) -> pd.DataFrame:
    """The files under `key`, with our names for their `headers`."""
    settings = spec if key == "path" else {}  # `columns` and `sheet` describe the trial file
    own = settings.get("columns", {})
    names = {ours: own.get(ours, theirs) for ours, theirs in headers.items()}
    raw = sheets.read(layouts.require(spec, key), names.values(), settings.get("sheet"))
    found = {ours: theirs for ours, theirs in names.items() if ours in required or ours in own}
    for (ours, theirs), mark in product(names.items(), MARKS):
        if sheets.normal(mark + theirs) in raw:
            found[ours] = mark + theirs
    rows = cells.rename(raw, dict.fromkeys(found, ()), found, required)
    rows["participant"] = _ids(rows)
    if "group" in rows:
        rows["group"] = rows["group"].str.replace(r"[.,]0+$", "", regex=True).replace(GROUPS)
    return rows


def _ids(rows: pd.DataFrame) -> pd.Series:
    """The id within "subject: 12 trial: 3", and without what a float adds to it."""
    text = rows["participant"]
    ids = text.str.replace(r"(?is)^.*?subject:(.+?)trial.*$", r"\1", regex=True).str.strip()
    if (ids != text).any():
        cause = "unlike the other ids, this is not `subject:`, a number and `trial`."
        cells.refuse(rows, (ids == text) & (text != ""), cause)
    floats = ids[ids.str.fullmatch(r"\d+\.0+|\d(\.\d+)?[eE]\+\d\d?")].unique()
    return ids.replace({number: str(int(Decimal(number))) for number in floats})


def lists(rows: pd.DataFrame, column: str, header: str) -> tuple[np.ndarray, np.ndarray]:
    """The length of each row's JSON list of numbers, and all their values end to end."""
    parsed = [_numbers(text) for text in rows[column].tolist()]
    wrong = np.array([values is None for values in parsed])
    cells.refuse(rows, wrong, f"`{header}` is {{{column}!r:.60}}, which is not a list of numbers.")
    whole = [values for values in parsed if values is not None]
    return np.array(list(map(len, whole)), int), np.fromiter(chain.from_iterable(whole), float)


def _numbers(text: str) -> list[float] | None:
    if text.lower() in cells.BLANK:
        return []
    try:
        values = json.loads(text.replace("'", '"'))
        values = values if isinstance(values, list) else [values]
        return [np.nan if value in (None, "") else float(value) for value in values]
    except (ValueError, TypeError):
        return None
