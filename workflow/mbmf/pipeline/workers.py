"""Run jobs in worker processes that outlive them.

Most jobs take less time than importing pandas, matplotlib or statsmodels does, so a process for
each would more than double the run.
"""

from queue import Empty, LifoQueue
from subprocess import CalledProcessError
from typing import Any

from mbmf.errors import MbmfError
from mbmf.pipeline import job

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# A worker that has waited this long ends, so none outlasts a killed run.
IDLE_SECONDS = 20
# The worker that finished last has the most imported already.
_idle: LifoQueue[Any] = LifoQueue()


def run(rule: str, inputs: Any, outputs: Any, params: Any, threads: int) -> None:
    """The body of every rule."""
    from loky import BrokenProcessPool, ProcessPoolExecutor  # not needed by a run with no jobs

    order = job.Job(
        rule=rule,
        call=params.call,
        settings=params.get("settings", {}),
        threads=threads,
        inputs={name: _listed(files) for name, files in inputs.items()},
        outputs={name: _listed(files) for name, files in outputs.items()} or {"": _listed(outputs)},
    )
    try:
        worker = _idle.get_nowait()
    except Empty:
        worker = ProcessPoolExecutor(1, timeout=IDLE_SECONDS, env=ONE_THREAD)
    try:
        worker.submit(job.run, order).result()
    except BrokenProcessPool:
        job.report(f"The job {rule} was killed, perhaps for want of memory. Run again to resume.")
    except (MbmfError, OSError) as error:
        job.report(str(error))
    else:
        if threads:
            _idle.put(worker)
        else:  # downloads run all at once, in more workers than there are cores to use later
            worker.shutdown()
        return
    raise CalledProcessError(1, rule)  # the one error that Snakemake shows without a traceback


def _listed(files: str | list[str]) -> list[str]:
    return list(map(str, [files] if isinstance(files, str) else files))
