"""How much input is accepted. Each limit is far above any study that we know of."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mbmf.errors import MbmfError

if TYPE_CHECKING:
    import pandas as pd

BYTES = 1_000_000_000
PARTICIPANTS = 50_000
TRIALS = 10_000
GROUPS = 20


def check_files(files: Sequence[Path]) -> None:
    """Refuse a data set that is too large, before any of it is read."""
    place = files[0] if len(files) == 1 else files[0].parent
    size = sum(file.stat().st_size for file in files)
    _check(place, size, BYTES, "bytes")
    _check(place, len(files), 2 * PARTICIPANTS, "files")


def check_people(place: object, trials: "pd.Series") -> None:
    """Refuse too many people or trials, given the number of trials by participant."""
    _check(place, len(trials), PARTICIPANTS, "participants")
    _check(f"{place}, participant {trials.idxmax()}", trials.max(), TRIALS, "trials")


def check_groups(place: object, groups: int) -> None:
    _check(place, groups, GROUPS, "groups")


def _check(place: object, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise MbmfError(f"{place}: {amount:,} {unit} is past the limit of {limit:,}.")
