"""Download a source and record the outcome. Under `strict`, missing data fail the run."""

from pathlib import Path
from typing import Any

from mbmf.errors import MbmfError
from mbmf.pipeline.plan import Groups
from mbmf.sources.fetch import fetch
from mbmf.study import DOWNLOADS


def download(
    source: str, entry: dict, mirror: str | None, offline: bool, strict: bool, attempt: int
) -> dict[str, Any]:
    status = fetch(source, entry, DOWNLOADS / source, Path(mirror) if mirror else None, offline)
    if strict and status["missing"]:
        raise MbmfError(f"{source} is missing, and `strict` is set. {status['missing']}")
    return status | {"attempt": attempt, "entry": entry}


def require(groups: Groups) -> str:
    for group in groups:
        if group["missing"]:
            raise MbmfError(
                f"{group['dataset']} is missing, and `strict` is set. {group['missing']}"
            )
    return "Every data set is present.\n"
