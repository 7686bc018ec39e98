"""Two-tailed tests of behaviour, without correction. A change is the first generalization bin minus
the last training bin, and a difference between groups is the first minus the second. Times are in
seconds.
"""

import pandas as pd

from mbmf.grid.names import BY_KEYS_NAMED, TIMES, WINDOWS
from mbmf.report import apa, columns

QUANTITIES = {
    "arrivals": "Arrivals",
    "rt": "RT",
    **{name: f"Time before press {press}" for press, name in enumerate(TIMES[1:], 2)},
}
MEASURES = {BY_KEYS_NAMED: "Arrivals, generalization"} | {
    f"{quantity}_{window}{ending}": f"{what}, {when}{against}"
    for quantity, what in QUANTITIES.items()
    for window, when in WINDOWS.items()
    for ending, against in [("", ""), ("_vs_chance", ", against chance")]
}


def build(tests: pd.DataFrame, groups: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    own = tests[tests["measure"].isin(MEASURES)].reset_index(drop=True)
    labels = dict(zip(groups["group"], groups["label"], strict=True))
    sides = [
        " vs ".join(labels.get(side, side) for side in (row.a, row.b) if side)
        for row in own.itertuples()
    ]
    shown = {
        "Groups": columns.once(pd.Series(sides, dtype="str")),
        "Measure": own["measure"].map(MEASURES),
        "Test": own["method"].map(apa.METHODS),
        **columns.t_tests(own, 3),
    }
    return own, pd.DataFrame(shown)
