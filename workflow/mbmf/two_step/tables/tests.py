"""The tests of each coefficient against zero, and of the differences between groups (first minus
second). An interval with an infinite end belongs to a one-tailed test.
"""

import pandas as pd

from mbmf.report import apa, columns
from mbmf.two_step.names import MEASURES

WORKS_WITHOUT_DATA = True


def build(
    tests: pd.DataFrame, sample_sizes: pd.DataFrame, groups: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    first, second = (columns.labels(tests[side], groups) for side in "ab")
    shown = pd.DataFrame(
        {
            "Groups": columns.once(first + (" vs " + second).where(tests["b"] != "", "")),
            "Measure": tests["measure"].map(MEASURES),
            "Test": tests["method"].map(apa.METHODS),
            **columns.t_tests(tests, 2),
        }
    )
    sizes = sample_sizes.set_index("group")
    shown.attrs["note"] = " ".join(
        f"{group.label}: "
        + (
            "data not available."
            if group.missing
            else f"{sizes['removed'][group.group]} removed, {sizes['participants'][group.group]} left."
            if sizes["applies"][group.group]
            else "the rule is not applicable, as its data were not collected."
        )
        for group in groups.itertuples()
    )
    return tests, shown
