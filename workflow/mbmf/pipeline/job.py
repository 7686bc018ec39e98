"""Run one rule: load its inputs, call its function, and write what that returns.

The function is `params.call` in the first module of `input.code`. Its arguments are the rule's
other named inputs and the dict `params.settings`. It returns a dict with an entry for each named
output, or the value itself if the output has no name.
"""

import inspect
import json
import os
import sys
import tempfile
import uuid
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from mbmf.errors import PREFIX
from mbmf.files import PACKAGE, atomic
from mbmf.pipeline import paths

# Inputs that only order the jobs or trigger a rerun
NOT_ARGUMENTS = {"code", "program", "after"}


@dataclass(frozen=True)
class Job:
    rule: str
    call: str
    settings: dict[str, Any]
    threads: int
    inputs: dict[str, list[str]]
    outputs: dict[str, list[str]]


def run(job: Job) -> None:
    tempfile.tempdir = str(Path(paths.SCRATCH).absolute())
    module = Path(job.inputs["code"][0]).relative_to(PACKAGE.parent).with_suffix("")
    function = getattr(import_module(".".join(module.parts)), job.call)
    arguments = dict(job.settings)
    for name, files in job.inputs.items():
        if files and name not in NOT_ARGUMENTS:
            arguments[name] = load(list(map(Path, files)))
    if "threads" in inspect.signature(function).parameters:
        arguments["threads"] = job.threads

    before = sum(os.times()[:4])
    result = function(**arguments)
    print(f"Work in {job.rule}: {sum(os.times()[:4]) - before:.2f} s of CPU", file=sys.stderr)
    for name, files in job.outputs.items():
        for file in files:
            save(result[name] if name else result, Path(file))


def report(message: str) -> None:
    """Leave a message for the end of the run, which prints each distinct one once."""
    try:
        Path(paths.SCRATCH, f"{uuid.uuid4()}.error").write_text(message, encoding="utf-8")
    except OSError:
        print(f"{PREFIX}{message}", file=sys.stderr)


def load(files: list[Path]) -> Any:
    """Data frames are stacked, so a rule gathers batches just by listing them."""
    if files[0].suffix == ".feather":
        import pandas as pd

        return pd.concat(map(pd.read_feather, files), ignore_index=True)
    if files[0].suffix == ".yaml":
        from mbmf.schemas import read_yaml

        return read_yaml(files[0])
    return json.loads(files[0].read_bytes())


def save(value: Any, file: Path) -> None:
    if not file.suffix:  # a folder, as a dict of what it holds
        for name, part in value.items():
            save(part, file / name)
        return
    with atomic(file) as partial:
        if file.suffix == ".feather":
            value.reset_index(drop=True).to_feather(partial)
        elif file.suffix == ".csv":
            from mbmf.report.spreadsheet import as_text

            as_text(value).to_csv(partial, index=False, lineterminator="\n")
        elif file.suffix == ".json":
            plain = isinstance(value, dict | int)
            partial.write_text(json.dumps(value) if plain else value.to_json(orient="records"))
        else:
            partial.write_bytes(value.encode() if isinstance(value, str) else value)
