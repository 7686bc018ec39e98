"""Conda environments that only the benchmarks need, made on first use."""

import shutil
import subprocess
from pathlib import Path

from mbmf.errors import MbmfError

HERE = Path(__file__).resolve().parent


def command(name: str) -> list[str]:
    """The start of a command that runs in the environment of `<name>.yml`."""
    tool = next((tool for tool in ("micromamba", "mamba", "conda") if shutil.which(tool)), None)
    if tool is None:
        raise MbmfError("This benchmark needs micromamba, mamba or conda on PATH.")
    prefix = HERE.parent / f".conda-{name}"
    wanted, built = HERE / f"{name}.yml", prefix / "environment.yml"
    if not built.exists() or built.read_bytes() != wanted.read_bytes():
        shutil.rmtree(prefix, ignore_errors=True)
        create = [tool, "env", "create", "--yes", "--quiet", "--prefix", str(prefix)]
        subprocess.run([*create, "--file", str(wanted)], check=True, capture_output=True)
        shutil.copy(wanted, built)  # last, so that an interrupted set-up starts again
    return [tool, "run", "--prefix", str(prefix)]
