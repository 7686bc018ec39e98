"""`mbmf run`: the workflow on one study, with a progress bar in place of Snakemake's log."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import yaml
from tqdm import tqdm

from mbmf import files
from mbmf.cli import locate
from mbmf.errors import PREFIX
from mbmf.pipeline import paths

PROGRESS = re.compile(r"(\d+) of (\d+) steps \(")
RULE = re.compile(r"(?:local)?(?:rule|checkpoint) (\w+):")
LINES_ON_FAILURE = 25
SECONDS_BETWEEN_LINES = 10


def run(study: str, snakemake: list[str]) -> int:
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
    file = Path(paths.SHARED, "studies", f"{locate.name_for(data)}.yaml")
    keys = locate.keys_for([data], file.parent)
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
