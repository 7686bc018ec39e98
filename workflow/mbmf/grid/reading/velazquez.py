"""The format `velazquez`: one row a trial, with its presses in JSON lists."""

import numpy as np
import pandas as pd

from mbmf.errors import MbmfError
from mbmf.grid.reading import deposit, presses, roster
from mbmf.people import Tables
from mbmf.reading import cells
from mbmf.reading.datasets import Spec

REQUIRED = {
    "participant": "Subject ID",
    "trial": "Trial number",
    "start": "Start location",
    "target": "Target location",
    "key": "Key presses",
    "cell": "State locations",
    "new": "Old or New S-T",
}
HEADERS = {
    **REQUIRED,
    "group": "Experimental group",
    "moves": "Number of moves",
    "time": "Inter key time",
    "feedback": "Feedback type",
}
KEYS = [74, 75, 76]  # J, K and L


def read(name: str, spec: Spec, notes: list[str]) -> Tables:
    keys = spec.get("keys", KEYS)
    if spec.get("first_cell") == 0 or any(isinstance(key, str) for key in keys):
        raise MbmfError(f"{spec['path']}: in this format cells count from 1, and keys are numbers.")
    rows, reports, removed = deposit.read(spec, "path", HEADERS, REQUIRED), None, {}
    if "participants" in spec:
        rows, reports, removed["exclusions"] = roster.admit(rows, name, spec)
        notes.append(f"{len(removed['exclusions'])} participant(s) are removed.")
    elif spec["first_attempts_only"]:
        raise MbmfError(f"{spec['path']}: `first_attempts_only` needs the file `participants`.")
    else:
        notes.append("There is no participant file, so nobody is removed as unfinished.")

    rows = _arrange(presses.identify(rows, name, spec), notes)
    pressed = _presses(rows)
    pressed["key"] = presses.key_numbers(pressed, keys)
    for wrong, cause in presses.off_the_grid(pressed, spec):
        cells.refuse(pressed, wrong, cause)
    tables = presses.finish(pressed, reports, spec, len(keys))
    if "feedback" in rows:
        tables["trials"] = _as_recorded(tables["trials"], rows, notes)
    notes[:0] = presses.describe(tables)
    return tables | removed


def _arrange(rows: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """One row a trial, in order. A pair that a person trained on is never new."""
    rows = rows.assign(
        start=cells.whole_numbers(rows, "start"),
        target=cells.whole_numbers(rows, "target"),
        new=cells.flags(rows, "new"),
    )
    copies = rows.duplicated([column for column in rows if column in HEADERS])
    if copies.any():
        notes.append(f"{copies.sum():,} row(s) repeat another exactly, and count once.")
    rows = rows[~copies].sort_values(["group", "participant", "trial"], ignore_index=True)
    twice = rows.duplicated(["participant", "trial"])
    cells.refuse(rows, twice, "trial {trial} has two different rows.")
    new = rows.groupby(["participant", "start", "target"])["new"].transform("all")
    if trained := (new != rows["new"]).sum():
        notes.append(
            f"{trained:,} trial(s) flagged new have a trained pair, and count as training."
        )
    return rows.assign(new=new)


def _presses(rows: pd.DataFrame) -> pd.DataFrame:
    """One row a press, and one for each trial without any."""
    count, keys = deposit.lists(rows, "key", HEADERS["key"])
    rows = rows.assign(count=count)
    if "moves" in rows:
        wrong = cells.numbers(rows, "moves").fillna(rows["count"]) != count
        cells.refuse(rows, wrong, "`Key presses` lists {count} keys, for {moves} moves.")
    moved = rows[count > 0]
    path = _values(moved, "cell", 1)
    ends = np.cumsum(count[count > 0] + 1) - 1
    starts = ends - count[count > 0]
    whole = np.logical_and.reduceat(path % 1 == 0, starts)
    cells.refuse(moved, ~whole, "`State locations` is {cell!r:.60}, and not all are cells.")
    cells.refuse(moved, path[starts] != moved["start"], "the path does not begin in cell {start}.")

    own = ["_file", "_row", "dataset", "group", "participant", "trial", "start", "target", "new"]
    table = rows[own].loc[rows.index.repeat(np.maximum(count, 1))]
    pressed = count[table.index] > 0

    def spread(values: np.ndarray | float, otherwise: pd.Series | float) -> np.ndarray:
        column = np.full(len(table), otherwise)
        column[pressed] = values
        return column

    return table.assign(
        press=(table.groupby(level=0).cumcount().to_numpy() + 1) * pressed,
        key=spread(np.nan_to_num(keys), 0),
        cell=spread(np.delete(path, ends), table["start"]),
        next_cell=spread(np.delete(path, starts), table["start"]),
        time=spread(_values(moved, "time", 0) / 1000 if "time" in rows else np.nan, np.nan),
    ).reset_index(drop=True)


def _values(rows: pd.DataFrame, column: str, extra: int) -> np.ndarray:
    """A column of lists that have one value for each press, and `extra` more."""
    length, values = deposit.lists(rows, column, HEADERS[column])
    cells.refuse(
        rows.assign(length=length, due=rows["count"] + extra),
        length != rows["count"] + extra,
        f"`{HEADERS[column]}` lists {{length}} values, and {{count}} presses need {{due}}.",
    )
    return values


def _as_recorded(trials: pd.DataFrame, rows: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Prefer the experiment's own verdict on a trial, which knew of the time limit, to ours."""
    feedback = cells.numbers(rows, "feedback")
    wrong = feedback.notna() & ~feedback.isin([0, 1, 2])
    cells.refuse(rows, wrong, "`Feedback type` is {feedback}, not 0, 1 or 2.")
    first = trials["press"] <= 1
    verdict = pd.Series(feedback.to_numpy()[first.cumsum() - 1])
    recorded = trials.assign(
        arrived=trials["arrived"].where(verdict.isna(), verdict > 0),
        optimal=trials["optimal"].where(verdict.isna(), (verdict == 2).astype("float32")),
    )
    differs = (recorded["arrived"] != trials["arrived"]) | (
        (recorded["optimal"] - trials["optimal"]).abs() == 1
    )
    if count := (differs & first).sum():
        notes.append(f"In {count:,} trial(s) `Feedback type` differs from the path, and is used.")
    return recorded
