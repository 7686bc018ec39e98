"""Make a source's files present and verified: from its folder, a mirror or the network."""

import hashlib
import os
import shutil
from pathlib import Path
from typing import Any

from filelock import FileLock

from mbmf.errors import MbmfError
from mbmf.files import PARTIAL, atomic, sha256
from mbmf.sources.deposit import (
    File,
    Unavailable,
    check_limits,
    is_clutter,
    pinned,
    read_lock,
    write_lock,
)

BUSY = ".busy"
STAGING = ".staging"


def fetch(
    name: str, entry: dict[str, Any], folder: Path, mirror: Path | None, offline: bool
) -> dict[str, Any]:
    """Fill `folder` with the files of one manifest entry.

    Returns `files`, each file's sha256 by its path within `folder`, and `missing`, which is None.
    If the source cannot be had whole, `files` is empty and `missing` is a sentence that says why.
    A wrong checksum raises `MbmfError`.
    """
    mirrored = mirror / name if mirror else None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / BUSY):
            _remove_leftovers(folder)
            if "osf_project" in entry:
                files = _fetch_project(entry, folder, mirrored, offline)
            else:
                files = pinned(entry)
                _complete(files, entry, folder, mirrored, offline)
    except Unavailable as why:
        return {"files": {}, "missing": f"{str(why)[0].upper()}{str(why)[1:]}."}
    except OSError as error:
        raise MbmfError(f"Cannot put the files of {name} into {folder}: {error}") from None
    return {"files": dict(sorted((file.path, file.sha256) for file in files)), "missing": None}


def _remove_leftovers(folder: Path) -> None:
    shutil.rmtree(folder / STAGING, ignore_errors=True)
    for partial in list(folder.rglob(f".*{PARTIAL}")):
        partial.unlink()


def _fetch_project(
    entry: dict[str, Any], folder: Path, mirrored: Path | None, offline: bool
) -> list[File]:
    project = entry["osf_project"]
    files = read_lock(folder, project)
    if not files:
        if by_hand := _files_in(folder):
            return by_hand
        if mirrored:
            files = read_lock(mirrored, project) or _files_in(mirrored)
        files = files or _list(entry, offline)
        # The lock precedes the first file, so that a part never passes for files placed by hand.
        write_lock(folder, project, files)
    unhashed = [file for file in files if file.sha256 is None]
    try:
        _complete(files, entry, folder, mirrored, offline)
    finally:
        if any(file.sha256 for file in unhashed):
            write_lock(folder, project, files)
    return files


def _files_in(folder: Path) -> list[File]:
    # `rglob` would silently pass over a linked subfolder.
    paths = (
        Path(parent, name).relative_to(folder).as_posix()
        for parent, _, names in os.walk(folder, followlinks=True)
        for name in names
    )
    return [
        File(path, sha256=sha256(folder / path)) for path in sorted(paths) if not is_clutter(path)
    ]


def _list(entry: dict[str, Any], offline: bool) -> list[File]:
    if offline:
        raise Unavailable("the run is offline and no files were mirrored or placed by hand")
    # Imported late, as in `_download`: a run that needs no network does not pay for requests.
    from mbmf.sources.osf import list_project

    return list_project(entry)


def _complete(
    files: list[File], entry: dict[str, Any], folder: Path, mirrored: Path | None, offline: bool
) -> None:
    """Verify the files that are there and get the rest, filling in each unknown sha256."""
    absent = []
    for file in files:
        target = folder / file.path
        if target.is_file():
            _verify(file, target, target, "Delete it, and the next run fetches it again.")
        elif mirrored and (original := mirrored / file.path).is_file():
            with atomic(target) as copy:
                shutil.copyfile(original, copy)
                _verify(file, copy, original, "Replace it, or run without this mirror.")
        else:
            absent.append(file)
    if not absent:
        return
    lack = f"{len(absent)} of {len(files)} files (first: {absent[0].path})"
    if offline:
        raise Unavailable(f"the run is offline and lacks {lack}")
    if not all(file.url for file in absent):
        raise Unavailable(f"the mirror that it came from is needed again for {lack}")
    size = sum(path.stat().st_size for file in files if (path := folder / file.path).is_file())
    _download(absent, entry, folder, size)


def _download(files: list[File], entry: dict[str, Any], folder: Path, size: int) -> None:
    """Download files into a folder that already holds `size` bytes of the source."""
    from mbmf.sources.client import Client

    try:
        with Client(entry) as client:
            for file in files:
                staged = client.download(file, folder / STAGING)
                size += staged.stat().st_size
                check_limits(len(files), size)
                # A copy, because pooch leaves a file that only its owner can read.
                with atomic(folder / file.path) as copy:
                    shutil.copyfile(staged, copy)
                file.sha256 = file.sha256 or sha256(staged)
                staged.unlink()
    finally:
        _remove_leftovers(folder)


def _verify(file: File, content: Path, where: Path, advice: str) -> None:
    if file.checksum:
        algorithm, expected = file.checksum.split(":")
        with content.open("rb") as stream:
            found = hashlib.file_digest(stream, algorithm).hexdigest()
        if found != expected:
            raise MbmfError(
                f"Wrong checksum for {where}: expected {algorithm} {expected} but got {found}. "
                f"{advice}"
            )
    file.sha256 = file.sha256 or sha256(content)
