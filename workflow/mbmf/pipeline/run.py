"""What surrounds a run: one run at a time in a folder, no leftovers, and a summary at the end."""

import atexit
import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

from filelock import FileLock, Timeout

from mbmf.errors import PREFIX, MbmfError
from mbmf.files import PACKAGE, PARTIAL
from mbmf.pipeline import config, ending, paths
from mbmf.reading import layouts

# A link to Snakemake's temporary folder, by which the next run finds it if this one is killed
SNAKEMAKES_OWN = Path(paths.SCRATCH, "snakemake")


def begin(workflow: Any, keys: Mapping[str, Any]) -> config.Config:
    """Check the configuration and, in Snakemake's main process, take charge of the folder."""
    # Jobs must import this copy of the package.
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")])
    )
    try:
        settings = config.load(keys)
        for spec in (s for study in settings.studies.values() for s in study["datasets"].values()):
            if "path" in spec and "source" not in spec:
                layouts.require(spec)
        if workflow.is_main_process:
            atexit.register(_end, workflow, settings, _lock())
            _sweep()
            Path(paths.SCRATCH).mkdir(exist_ok=True)
            SNAKEMAKES_OWN.symlink_to(workflow.snakemake_tmp_dir)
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
    if SNAKEMAKES_OWN.is_symlink() and SNAKEMAKES_OWN.resolve().name.startswith("snakemake"):
        shutil.rmtree(SNAKEMAKES_OWN.resolve(), ignore_errors=True)
    shutil.rmtree(paths.SCRATCH, ignore_errors=True)
    for file in [*Path(paths.RESULTS).rglob(f".*{PARTIAL}"), *Path(".snakemake/scripts").glob("*")]:
        file.unlink(missing_ok=True)


def _end(workflow: Any, settings: config.Config, lock: FileLock) -> None:
    """Runs at exit, because Snakemake has no hook for a run with nothing to do."""
    errors = {file.read_text(encoding="utf-8") for file in Path(paths.SCRATCH).glob("*.error")}
    _sweep()
    for message in sorted(filter(None, errors)):
        print(f"{PREFIX}{message}", file=sys.stderr)
    if workflow.scheduler and not workflow.dryrun and not any(workflow.dag.needrun_jobs()):
        built = {str(file) for job in workflow.dag.jobs for file in job.output}
        for name in settings.studies:
            ending.retire(name, built)
        print("", *ending.summary(built, settings), sep="\n")
    lock.release()
