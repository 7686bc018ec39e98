"""The format `table`: one row a key press, in any order."""

from pathlib import Path

import numpy as np
import pandas as pd
from natsort import natsorted

from mbmf.errors import MbmfError
from mbmf.grid.board import position
from mbmf.grid.reading import presses
from mbmf.people import Tables
from mbmf.reading import cells, layouts, sheets
from mbmf.reading.datasets import Spec

ALIASES = {
    "participant": ["subject", "subjID", "subject_id", "participant_id", "subj", "sub", "id"],
    "trial": ["trial_number", "trial_num", "trial_no"],
    "press": ["press_number", "step"],
    **{name: [] for name in ("group", *presses.CELLS, "key", "time", "new", "practice")},
}
BY_TRIAL = ["keypresses", "statelocations"]  # headers of the other format
USUAL_KEYS = 3
# No typical press takes this many seconds, or as few milliseconds.
SLOWEST = 20
# By chance, this many times in a row rise once in 120 trials.
LONG_TRIAL = 5


def read(name: str, spec: Spec, notes: list[str]) -> Tables:
    rows = _arrange(presses.identify(_rows(spec, notes), name, spec))
    keys = _keys(rows, spec)
    rows["key"] = presses.key_numbers(rows, keys)
    rows = _follow(rows)
    first = _first_cell(rows, spec)
    rows[["start", *presses.CELLS]] += 1 - first
    notes.append(f"The keys are {', '.join(keys)}, and cells count from {first}.")
    rows["time"] = _seconds(rows, notes) if "time" in rows else np.nan
    tables = presses.finish(rows, None, spec, len(keys))
    notes[:0] = presses.describe(tables)
    return tables


def _rows(spec: Spec, notes: list[str]) -> pd.DataFrame:
    columns = spec.get("columns", {})
    expected = [*ALIASES, *(name for names in ALIASES.values() for name in names)]
    expected += [*columns.values(), *BY_TRIAL]
    raw = sheets.read(layouts.require(spec), expected, spec.get("sheet"))
    if all(name in raw for name in BY_TRIAL):
        raise MbmfError(f"{spec['path']}: this has one row a trial. Set `format: velazquez`.")
    required = ["trial", "press", *presses.CELLS, "key"]
    required += ["participant"] if Path(str(spec["path"])).is_file() else []
    rows = cells.rename(raw, ALIASES, columns, required)
    if "practice" in rows:
        practice = cells.flags(rows, "practice")
        if practice.all():
            raise MbmfError(f"{spec['path']}: every row is marked as practice.")
        notes.append(f"{practice.sum():,} practice rows are left out.")
        rows = rows[~practice]
    if "new" not in rows:
        notes.append("There is no column `new`: every trial counts as training.")
    return rows.assign(new=cells.flags(rows, "new") if "new" in rows else False)


def _arrange(rows: pd.DataFrame) -> pd.DataFrame:
    """Sort the presses and number them from 1. A row without a key is a trial without a press."""
    key = _spelled(rows["key"])
    alone = ~rows.duplicated(["participant", "trial"], keep=False)
    if (alone & (cells.numbers(rows, "press") == 0))[key == "0"].all():
        key = key.replace("0", "")  # as our own tables mark such a trial
    idle = key == ""
    cells.refuse(rows, idle & ~alone, "the key is empty, but trial {trial} has other rows.")
    rows = rows.assign(
        key=key,
        press=rows["press"].mask(idle, "0"),
        next_cell=rows["next_cell"].mask(idle, rows["cell"]),
    )
    for column in ("press", *presses.CELLS):
        rows[column] = cells.whole_numbers(rows, column)
    rows = rows.sort_values(["group", "participant", "trial", "press"], ignore_index=True)
    cells.refuse(
        rows,
        rows.duplicated(["participant", "trial", "press"]),
        "trial {trial} has press {press} twice. Trial numbers must run on through the session.",
    )
    pressed = rows["key"] != ""
    count = rows.groupby(["participant", "trial"]).cumcount()
    cells.refuse(
        rows,
        pressed & (rows["press"] != count + min(1, rows["press"][pressed].min())),
        "a press is missing before press {press} of trial {trial}. Each trial counts its own.",
    )
    return rows.assign(press=(count + 1) * pressed)


def _spelled(keys: pd.Series) -> pd.Series:
    """Keys as text in one spelling. `-` and `.` can be keys."""
    text = keys.astype("str").str.lower().str.replace(r"(\d)[.,]0+$", r"\1", regex=True)
    return text.mask(text.isin(cells.BLANK) & (text.str.len() > 1), "")


def _keys(rows: pd.DataFrame, spec: Spec) -> list[str]:
    if "keys" in spec:
        return list(_spelled(pd.Series(list(map(str, spec["keys"])))))
    found = natsorted(set(rows["key"].unique()) - {""})
    if len(found) != USUAL_KEYS:
        raise MbmfError(
            f"{spec['path']}: {len(found)} keys are pressed ({', '.join(found[:12])}), not "
            f"{USUAL_KEYS}. List the task's keys in a study file, with `keys: [...]`."
        )
    return found


def _follow(rows: pd.DataFrame) -> pd.DataFrame:
    """Check that each trial is one path to one target, and add its `start`."""
    later, before = rows["press"] > 1, rows[[*presses.CELLS, "new"]].shift()
    cells.refuse(
        rows,
        later & (rows["cell"] != before["next_cell"]),
        "press {press} of trial {trial} starts in cell {cell}, not where the one before ended.",
    )
    for column in ("target", "new"):
        changed = later & (rows[column] != before[column])
        cells.refuse(rows, changed, f"`{column}` changes within trial {{trial}}.")
    return rows.assign(start=rows["cell"].mask(later).ffill().astype(int))


def _first_cell(rows: pd.DataFrame, spec: Spec) -> int:
    """0 or 1: whichever the walls and the edges of the grid allow."""
    firsts = [spec["first_cell"]] if "first_cell" in spec else [1, 0]
    faults = {first: _faults(rows, spec, first) for first in firsts}
    counts = {first: sum(wrong.sum() for wrong, _ in faults[first]) for first in firsts}
    if list(counts.values()) == [0, 0]:
        raise MbmfError(
            f"{spec['path']}: the moves do not show whether cells count from 0 or from 1. Say "
            "which in a study file, with `first_cell: 0` or `first_cell: 1`."
        )
    first = min(firsts, key=counts.__getitem__)
    for wrong, cause in faults[first]:
        cells.refuse(rows, wrong, cause)
    return first


def _faults(rows: pd.DataFrame, spec: Spec, first: int) -> list[tuple[pd.Series, str]]:
    height, width = spec["grid"]["rows"], spec["grid"]["columns"]
    row, column = position(rows["cell"] + 1 - first, width)
    inside = (row > 0) & (row < height - 1) & (column > 0) & (column < width - 1)
    # Where new pairs give no feedback, the cursor may not have moved at all.
    shown = (rows["press"] > 0) & (~rows["new"] | spec["new_pairs_teach"])
    stuck = (
        shown & inside & (rows["cell"] == rows["next_cell"]),
        f"the cursor stays in cell {{cell}}, which is at no wall of a {height} × {width} grid "
        f"whose cells count from {first}. {presses.SIZE_ADVICE}",
    )
    return [*presses.off_the_grid(rows, spec, first), stuck]


def _seconds(rows: pd.DataFrame, notes: list[str]) -> pd.Series:
    time = cells.numbers(rows, "time").where(rows["press"] > 0)
    rising = (time.diff() > 0).rolling(LONG_TRIAL - 1).min()[rows["press"] == LONG_TRIAL]
    if len(rising) >= LONG_TRIAL and rising.mean() > 0.9:
        raise MbmfError(
            f"{rows['_file'].iloc[0]}: `time` rises within trials, like a clock. It must be the "
            "time since the press before, and for a trial's first press the response time."
        )
    in_ms = time.groupby(rows["participant"]).median().dropna() > SLOWEST
    if in_ms.nunique() > 1:
        raise MbmfError(
            f"{rows['_file'].iloc[0]}: the times of participant {in_ms.idxmax()} look like "
            f"milliseconds, and those of {in_ms.idxmin()} like seconds. Use one unit."
        )
    notes.append(f"Times are in {'milliseconds' if in_ms.any() else 'seconds'}.")
    return time / 1000 if in_ms.any() else time
