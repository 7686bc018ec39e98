"""Deal participants into batches, which rules work on side by side."""

import json
from typing import Any

import pandas as pd

from mbmf.people import chunks, rows_of


def deal(
    trials: pd.DataFrame, participants: pd.DataFrame, groups: pd.DataFrame, size: int
) -> dict[str, Any]:
    """The `batches`, and the `inventory` from which the rest of the run is planned."""
    batches = {}
    for number, own in enumerate(chunks(trials, size)):
        batches[f"{number}/trials.feather"] = own
        batches[f"{number}/participants.feather"] = rows_of(participants, own)
    inventory = {"groups": json.loads(groups.to_json(orient="records")), "batches": number + 1}
    return {"batches": batches, "inventory": inventory}
