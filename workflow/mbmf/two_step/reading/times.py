"""Response times, and the timeouts that they or a flag reveal."""

import numpy as np
import pandas as pd

from mbmf.reading import cells

TIMED = {"rt1": "choice1", "rt2": "choice2"}


def seconds(rows: pd.DataFrame, name: str) -> pd.Series:
    """Response times in seconds; NaN throughout for someone who has none."""
    time = cells.numbers(rows, name) if name in rows else pd.Series(np.nan, rows.index)
    usual = time.where(time > 0).groupby(rows["participant"], observed=True).transform("median")
    return time.where(usual < 50, time / 1000).where(usual.notna())


def marked_late(rows: pd.DataFrame, times: dict[str, pd.Series]) -> pd.Series:
    """Timeouts that show outside the responses: in a flag, or as a negative response time."""
    late = (times["rt1"] < 0) | (times["rt2"] < 0)
    if "timeout" in rows and (unset := cells.plain(rows["timeout"]).isin(["", "0", "0.0"])).any():
        late |= ~unset
    return late


def check_untimed(
    rows: pd.DataFrame, name: str, choice: str, time: pd.Series, chosen: pd.Series
) -> None:
    timed = time.groupby(rows["participant"], observed=True).transform("count") > 0
    untimed = timed & chosen.notna() & ~(time > 0)
    if (chosen[untimed] == 0).mean() > 0.8:
        cells.refuse(
            rows,
            untimed & (chosen == 0),
            f"{choice} is 0 and there is no {name}. As 0 is also a choice here, this may or may "
            "not be a timeout. Leave a timeout's choice empty.",
        )
