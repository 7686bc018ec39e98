"""`mbmf run`: the workflow on one study, with a progress bar in place of Snakemake's log."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from itertools import chain, count
from pathlib import Path

import yaml
from tqdm import tqdm

from mbmf import files
from mbmf.cli import locate
from mbmf.errors import PREFIX, MbmfError
from mbmf.pipeline import paths
from mbmf.schemas import read_yaml

PROGRESS = re.compile(r"(\d+) of (\d+) steps \(")
RULE = re.compile(r"(?:local)?(?:rule|checkpoint) (\w+):")
LINES_ON_FAILURE = 25
SECONDS_BETWEEN_LINES = 10


def run(study: str, snakemake: list[str]) -> int:
    if snakemake and Path(snakemake[0]).exists() and not snakemake[0].startswith(paths.RESULTS):
        raise MbmfError(
            f"To analyse several data sets, run `mbmf init {study} {snakemake[0]}` first."
        )
    file = locate.study_file(study) or _study_for(study)
    # Snakemake keeps only the last --config, so ours joins the user's.
    arguments = [*snakemake, *([] if {"--config", "-C"} & set(snakemake) else ["--config"])]
    position = max(n for n, word in enumerate(arguments) if word in ("--config", "-C"))
    arguments.insert(position + 1, f"studies={json.dumps([str(file)], ensure_ascii=False)}")
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(files.ROOT / "Snakefile")]
    if "--verbose" in arguments:  # for Snakemake's log; its own flag would add debugging output
        arguments.remove("--verbose")
        os.execv(sys.executable, [*command, *arguments])

    with subprocess.Popen(
        [*command, *arguments], stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as process:
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        log = _follow(process)
    if process.returncode:
        ours = [number for number, line in enumerate(log) if line.startswith(PREFIX)]
        sys.stderr.writelines(log[ours[0] :] if ours else _failure(log))
    return int(process.returncode != 0)


def _study_for(data: str) -> Path:
    """A study named after the data, or after their folder too if other data have that name."""
    keys, name = locate.keys_for([data]), locate.name_for(data)
    longer = f"{locate.name_for(Path(data).resolve().parent)}_{name}"
    for stem in chain([name, longer], (f"{longer}_{number}" for number in count(2))):
        file = Path(paths.SHARED, "studies", f"{stem}.yaml")
        owners = (
            {spec["path"] for spec in read_yaml(file)["datasets"].values()}
            if file.exists()
            else set()
        )
        if not any(Path(owner).exists() for owner in owners - {keys["datasets"][name]["path"]}):
            break
    files.write_text(file, yaml.safe_dump(keys, allow_unicode=True))
    return file


def _follow(process: subprocess.Popen[str]) -> list[str]:
    """Collect Snakemake's log, and show its progress: as a bar on a terminal, else now and then."""
    log, shown = [], time.monotonic()
    look = "{desc:<32}{bar} {n}/{total} steps, {elapsed}"
    with tqdm(total=1, bar_format=look, leave=False, disable=None, delay=0.1, miniters=0) as bar:
        for line in process.stderr or ():
            log.append(line)
            if rule := RULE.match(line):
                bar.desc = rule[1].replace("_", " ")
                bar.update(0)
            elif steps := PROGRESS.match(line):
                bar.total = int(steps[2])
                bar.update(int(steps[1]) - bar.n)
                if bar.disable and time.monotonic() - shown > SECONDS_BETWEEN_LINES:
                    print(line, end="", file=sys.stderr)
                    shown = time.monotonic()
            elif line.startswith("Complete log"):
                bar.close()
    return log


def _failure(log: list[str]) -> list[str]:
    """From the first sign of trouble in a log that holds no message of ours."""
    trouble = (n for n, line in enumerate(log) if re.search("Traceback|Exception|[Ee]rror", line))
    return log[next(trouble, -LINES_ON_FAILURE) :]
