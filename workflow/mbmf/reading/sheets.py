"""Read CSV, TSV and Excel files, as people save them, into rows of text.

The result has a column for each header, under its `normal` name, and `_file` and `_row`, which
say where each row stands so that any later check can name the place.
"""

import csv
import io
import re
from collections.abc import Collection, Sequence
from pathlib import Path

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from python_calamine import CalamineError

from mbmf.errors import MbmfError
from mbmf.reading.layouts import WORKBOOKS

SEPARATORS = ",;\t| "
HEADER_WITHIN = 50
FRAME = "data"  # what messages call a data frame


def normal(name: object) -> str:
    """A header without its case, spaces or punctuation: `Subject.ID` is `subjectid`."""
    return re.sub(r"[\W_]", "", str(name).casefold())


def read(
    files: Sequence[Path], expected: Collection[str], sheet: str | None = None
) -> pd.DataFrame:
    """Stack the rows of `files`. The header is the row that holds most of the `expected` names.

    A column that one file lacks is missing there, unlike an empty cell, which is "".
    """
    known = {normal(name) for name in expected}
    tables = [
        _workbook(file, known, sheet) if file.suffix.lower() in WORKBOOKS else _text(file, known)
        for file in files
    ]
    rows = pa.concat_tables(tables, promote_options="default").to_pandas()
    names = list(rows.columns.drop("_row"))
    rows[names] = rows[names].apply(lambda cells: cells.str.strip())
    rows["_file"] = pd.Categorical.from_codes(
        np.repeat(np.arange(len(files)), [len(table) for table in tables]), map(str, files)
    )

    blank = ~(rows[names].notna() & rows[names].ne("")).any(axis=1)
    repeated = sum(_is_own_header(rows[name]) for name in known.intersection(names)) >= 2
    rows = rows[~(blank | repeated)].reset_index(drop=True)
    for file, count in rows["_file"].value_counts().items():
        if not count:
            raise MbmfError(f"{file}: there are no rows below the header.")
    return rows


def of_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """A data frame as if it had been read from a file. Its rows count from 1."""
    text = {normal(name): cells.astype("str").fillna("").array for name, cells in frame.items()}
    places = {"_file": pd.Categorical([FRAME] * len(frame)), "_row": np.arange(len(frame)) + 1}
    return pd.DataFrame(text | places)


def header(file: Path, expected: Collection[str]) -> list[str]:
    """A file's column names; none if it is not a table."""
    known = {normal(name) for name in expected}
    try:
        if file.suffix.lower() in WORKBOOKS:
            return _workbook(file, known, None).column_names[:-1]
        return [name for name in map(normal, _heading(_decode(file), known)[2]) if name]
    except MbmfError:
        return []


def _is_own_header(cells: pd.Series) -> pd.Series:
    """Where a column repeats its header, as it does in files that were joined end to end."""
    words = cells[cells.str.match(r"\W*[A-Za-z]")].unique()
    return cells.isin([word for word in words if normal(word) == cells.name])


def _score(cells: Sequence[str], known: set[str]) -> tuple[int, int]:
    """How much a row looks like the header: its known names first, then its words."""
    names = [normal(cell) for cell in cells]
    return len(known.intersection(names)), sum(name[:1].isalpha() for name in names)


def _decode(file: Path) -> str:
    decoded = charset_normalizer.from_path(
        file, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    text = str(decoded or "")
    if not text.strip() or "\0" in text:
        raise MbmfError(f"{file}: this is empty, or is not a CSV, TSV or Excel table.")
    return text


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text[:1_000_000], maxsplit=HEADER_WITHIN)[:HEADER_WITHIN]


def _padded(header: list[str], lines: list[str], separator: str) -> list[str]:
    """Allow for rows that all end in a separator, or all start with R's quoted row name."""
    rows = list(csv.reader((line[:100_000] for line in lines if line), delimiter=separator))
    if rows and all(len(row) == len(header) + 1 for row in rows):
        if not any(row[-1] for row in rows):
            return [*header, ""]
        if all(re.match(r'"\d+"|$', line) for line in lines):
            return ["", *header]
    return header


def _heading(text: str, known: set[str]) -> tuple[int, str, list[str]]:
    """The header's line, its separator and its cells."""
    return max(
        (
            (number, mark, next(csv.reader([line[:100_000]], delimiter=mark), []))
            for mark in SEPARATORS
            for number, line in enumerate(_lines(text))
        ),
        key=lambda candidate: _score(candidate[2], known),
    )


def _text(file: Path, known: set[str]) -> pa.Table:
    text = _decode(file)
    line, separator, header = _heading(text, known)
    if separator == " " and "" in header:  # columns that are aligned with spaces
        text = re.sub(r"(?m)^ +| +(?=\r?$)| (?= )", "", text)
        header = list(filter(None, header))
    header = _padded(header, _lines(text)[line + 1 : -1], separator)
    uneven: list[pyarrow.csv.InvalidRow] = []

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven.append(row)
        return "error" if row.text.strip(SEPARATORS + '"') else "skip"

    columns = [str(number) for number in range(len(header))]
    try:
        table = pyarrow.csv.read_csv(
            io.BytesIO(text.encode() + b"\n"),
            pyarrow.csv.ReadOptions(use_threads=False, skip_rows=line + 1, column_names=columns),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(columns, pa.string())),
        )
    except pa.ArrowInvalid as error:
        if not uneven:
            raise MbmfError(f"{file}: this cannot be read as a table ({error}).") from error
        row = uneven[-1]
        raise MbmfError(
            f"{file}, row {row.number} ({row.text[:40]!r}): it has {row.actual_columns} cells and "
            f"the header has {row.expected_columns}. Is the file cut short, or does a cell hold "
            f"a {separator!r} without quotes?"
        ) from error
    numbers = line + 2 + np.arange(len(table) + len(uneven))
    return _named(
        file, known, table, header, numbers[~np.isin(numbers, [row.number for row in uneven])]
    )


def _workbook(file: Path, known: set[str], sheet: str | None) -> pa.Table:
    try:
        book = pd.read_excel(file, None, header=None, dtype=str, na_filter=False, engine="calamine")
    except CalamineError as error:
        raise MbmfError(f"{file}: this cannot be opened as a workbook ({error}).") from error
    if sheet is not None and sheet not in book:
        raise MbmfError(f"{file}: there is no sheet {sheet!r}, only {', '.join(book)}.")
    scores = {
        (name, line): _score(cells, known)
        for name, page in book.items()
        if sheet in (None, name)
        for line, cells in enumerate(page.head(HEADER_WITHIN).to_numpy().tolist())
    }
    if not scores:
        raise MbmfError(f"{file}: the workbook is empty.")
    name, line = max(scores, key=scores.__getitem__)
    rivals = sorted({page for (page, _), s in scores.items() if s[0] == scores[name, line][0] > 0})
    if len(rivals) > 1:
        raise MbmfError(
            f"{file}: the sheets {', '.join(rivals)} all hold such a table. "
            "Give each its own data set, and name it with the key `sheet`."
        )
    body = book[name].iloc[line + 1 :]
    table = pa.table({str(n): pa.array(body[n].tolist(), pa.string()) for n in body})
    return _named(file, known, table, list(book[name].iloc[line]), body.index.to_numpy() + 1)


def _named(
    file: Path, known: set[str], table: pa.Table, header: list[str], numbers: np.ndarray
) -> pa.Table:
    columns: dict[str, pa.ChunkedArray] = {}
    for title, column in zip(header, table.columns, strict=True):
        name = normal(title)
        if name and not columns.setdefault(name, column).equals(column) and name in known:
            raise MbmfError(f"{file}: two different columns are headed {title!r}.")
    return pa.table({**columns, "_row": numbers})
