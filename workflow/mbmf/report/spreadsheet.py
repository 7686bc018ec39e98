"""Keep users' text from being run as a formula when a CSV file is opened in a spreadsheet."""

import pandas as pd

FORMULA = r"[=+\-@\t\r]"
NUMBER = r"[-+]?(\d*\.?\d+(e[-+]?\d+)?|inf)"


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """Put an apostrophe before any text that starts like a formula and is not just a number."""
    table = table.copy()
    for name in table.select_dtypes(["str", "object", "category"]):
        text = table[name].astype("str")
        table[name] = text.mask(text.str.match(FORMULA) & ~text.str.fullmatch(NUMBER), "'" + text)
    return table
