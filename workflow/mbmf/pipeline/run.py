"""What surrounds a run: one run at a time in a folder, no leftovers, and a summary at the end."""

import atexit
import os
import shutil
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

from filelock import FileLock, Timeout

from mbmf.errors import PREFIX, MbmfError
from mbmf.files import PARTIAL, write_text
from mbmf.pipeline import config, ending, paths
from mbmf.reading import layouts

# How the next run finds what a killed one left outside this folder
OUTSIDE = Path(paths.SCRATCH, "outside.txt")


def begin(workflow: Any, keys: Mapping[str, Any]) -> config.Config:
    """Check the configuration and, in Snakemake's main process, take charge of the folder."""
    try:
        settings = config.load(keys)
        for spec in (s for study in settings.studies.values() for s in study["datasets"].values()):
            if "path" in spec and "source" not in spec:
                layouts.require(spec)
        if workflow.is_main_process:
            atexit.register(_end, workflow, settings, _lock())
            _sweep()
            write_text(OUTSIDE, f"{os.getpid()} {workflow.snakemake_tmp_dir}")
    except (MbmfError, OSError) as error:
        sys.exit(f"{PREFIX}{error}")
    return settings


def stop(error: MbmfError) -> NoReturn:
    """End with one message from within an input function, where any exception gets a traceback."""
    print(f"{PREFIX}{error}", file=sys.stderr, flush=True)
    _sweep()
    os._exit(1)


def _lock() -> FileLock:
    """Unlike Snakemake's own lock, this one goes when its process does, even by a kill."""
    lock = FileLock(Path(paths.SHARED, "lock").absolute())
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Another run is using this folder. Waiting for it to end.", flush=True)
        lock.acquire()
    return lock


def _sweep() -> None:
    if OUTSIDE.exists():
        process, folder = OUTSIDE.read_text(encoding="utf-8").split(" ", 1)
        if Path(folder).match(f"{tempfile.gettempdir()}/snakemake*"):
            shutil.rmtree(folder, ignore_errors=True)
        if int(process) != os.getpid():
            for semaphore in Path("/dev/shm").glob(f"sem.loky-{int(process)}-*"):
                semaphore.unlink(missing_ok=True)
    shutil.rmtree(paths.SCRATCH, ignore_errors=True)
    for file in Path(paths.RESULTS).rglob(f".*{PARTIAL}"):
        file.unlink(missing_ok=True)


def _end(workflow: Any, settings: config.Config, lock: FileLock) -> None:
    """Runs at exit, because Snakemake has no hook for a run with nothing to do."""
    errors = {file.read_text(encoding="utf-8") for file in Path(paths.SCRATCH).glob("*.error")}
    _sweep()
    for message in sorted(filter(None, errors)):
        print(f"{PREFIX}{message}", file=sys.stderr)
    if workflow.scheduler and not workflow.dryrun and not any(workflow.dag.needrun_jobs()):
        built = {str(file) for job in workflow.dag.jobs for file in job.output}
        inputs = (file for job in workflow.dag.jobs for file in job.input)
        planned = not any(file.flags.get("checkpoint_target") for file in inputs)
        for name in settings.studies if planned else []:
            ending.retire(name, built)
        print("", *ending.summary(built, settings), sep="\n")
    lock.release()
