"""Which files make up a data set. The workflow uses this to notice when they change."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mbmf.errors import MbmfError
from mbmf.reading import limits

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".txt", ".dat", *WORKBOOKS)
ENDINGS = {
    "kool": (".mat",),
    "matlab_vectors": (".mat",),
    "dasilva": ("_game.csv", "_questionnaire.txt"),
}
NESTED = {"dasilva"}
NOT_DATA = (".", "~$", "readme")


def find(spec: Mapping[str, Any], key: str = "path") -> list[Path]:
    """The files that a data set's `path` means: a file, a folder, a pattern or a list of these."""
    paths = spec[key] if isinstance(spec[key], list) else [spec[key]]
    found = {file: None for path in paths for file in _expand(Path(path), spec)}
    if found:
        limits.check_files(list(found))
    return list(found)


def require(spec: Mapping[str, Any], key: str = "path") -> list[Path]:
    """As `find`, but every part of `path` must give a file."""
    for path in spec[key] if isinstance(spec[key], list) else [spec[key]]:
        if not any(_expand(Path(path), spec)):
            endings = ", ".join(ENDINGS.get(spec.get("format", ""), TABLES))
            raise MbmfError(
                f"{path}: no file in this folder ends in {endings}"
                + (f" and matches {spec['matching']}." if "matching" in spec else ".")
                if Path(path).is_dir()
                else f"{path}: there is no such file or folder."
            )
        if Path(path).is_dir() and "matching" not in spec and spec.get("format") not in NESTED:
            _check_subfolders(Path(path), spec)
    return find(spec, key)


def _check_subfolders(folder: Path, spec: Mapping[str, Any]) -> None:
    """A file one level down that is named like the others is probably a participant's."""

    def shapes(pattern: str) -> dict[str, Path]:
        return {re.sub(r"\d+", "0", file.name): file for file in _expand(folder / pattern, spec)}

    above = shapes("*")
    for shape, file in shapes("[!.]*/*").items():
        if shape in above:
            raise MbmfError(
                f"{file} is in a subfolder. In a study file, end `path` in `/**/*{file.suffix}` "
                f"to include it, or in `/*{file.suffix}` to leave it out."
            )


def _expand(path: Path, spec: Mapping[str, Any]) -> Iterator[Path]:
    if path.is_file():
        yield path
        return
    base = next(folder for folder in (path, *path.parents) if folder.is_dir())
    nested = spec.get("format") in NESTED or "matching" in spec
    pattern = str(path.relative_to(base)) if base != path else "**/*" if nested else "*"
    for file in sorted(base.glob(pattern)):
        name = file.name.lower()
        if (
            name.endswith(ENDINGS.get(spec.get("format", ""), TABLES))
            and not name.startswith(NOT_DATA)
            and re.search(spec.get("matching", ""), file.relative_to(base).as_posix(), re.I)
            and file.is_file()
        ):
            yield file
