"""The state of downloads and of users' files, which decides whether work must be redone."""

import json
import time
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from mbmf import files
from mbmf.pipeline.config import Config
from mbmf.pipeline.plan import Groups
from mbmf.reading import layouts
from mbmf.study import DOWNLOADS, Study

THIS_RUN = time.time_ns()
checksum = cache(files.sha256)


def status_file(source: str) -> str:
    return str(DOWNLOADS / f"{source}.json")


def status(source: str) -> dict[str, Any] | None:
    """What the last attempt at a source found: its `files`, or why it is `missing`."""
    file = Path(status_file(source))
    return json.loads(file.read_bytes()) if file.exists() else None


def request(source: str, config: Config) -> dict[str, Any]:
    """The arguments of a source's download. `attempt` differs in every run, so it always runs."""
    return {
        "source": source,
        "entry": config.sources[source],
        "mirror": config.mirror,
        "offline": config.offline,
        "strict": config.strict,
        "attempt": THIS_RUN,
    }


def wanted(config: Config) -> set[str]:
    """The sources for which another look could matter, and which this run therefore downloads.

    The others stay out of the plan altogether. Behind a checkpoint that need not run, Snakemake
    would see a changed data set too late to plan everything that depends on it.
    """
    used = {source for study in config.studies.values() for source in study.sources}
    return {source for source in used if not _settled(source, config)}


def attempts(study: Study, wanted: set[str]) -> list[int]:
    """The run that last looked for each of a study's sources."""
    return [THIS_RUN if s in wanted else (status(s) or {})["attempt"] for s in study.sources]


def _settled(source: str, config: Config) -> bool:
    last, folder = status(source), DOWNLOADS / source
    if last is None or last.get("entry") != config.sources[source]:
        return False
    if last["missing"]:
        places = [folder, *([Path(config.mirror, source)] if config.mirror else [])]
        arrived = any(any(place.glob("[!.]*")) for place in places)
        return config.offline and not config.strict and not arrived
    return all(
        (folder / name).is_file() and files.sha256(folder / name) == digest
        for name, digest in last["files"].items()
    )


def datasets(study: Study) -> dict[str, dict[str, Any]]:
    """The study's data sets, each with its files' `checksums`, or marked `absent`.

    Checksums catch a file that is replaced by an older one, which modification times would miss.
    """
    return {name: with_state(spec) for name, spec in study["datasets"].items()}


def missing(study: Study, groups: Groups) -> dict[str, list[str]]:
    """The missing data sets, under why they are missing and how to get them."""
    reasons: dict[str, list[str]] = {}
    for group in (group for group in groups if group["missing"]):
        source = study["datasets"][group["dataset"]]["source"]
        last = status(source) or {}
        reason = (
            f"{last['missing']}\nRun again with a network connection, or get the files from "
            f"{last['entry']['page']} and put them in {DOWNLOADS / source}/."
            if last.get("missing")
            else group["missing"]
        )
        reasons.setdefault(reason, []).append(group["dataset"])
    return reasons


def with_state(spec: Mapping[str, Any]) -> dict[str, Any]:
    keys = [key for key in ("path", "participants") if key in spec]
    if "source" in spec:
        # The files of an incomplete source are verified too, so what names only those can be read.
        named = [spec[key] if isinstance(spec[key], list) else [spec[key]] for key in keys]
        whole = all(Path(path).is_file() for paths in named for path in paths)
        last = status(spec["source"])
        if last is None or (last["missing"] and not whole):
            return {**spec, "absent": True}
    found = [file for key in keys for file in layouts.find(spec, key)]
    return {**spec, "checksums": {str(file): checksum(file) for file in found}}
