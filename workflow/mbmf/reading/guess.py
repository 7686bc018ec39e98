"""Tell the task and the format of a file or folder from its names and headers."""

from pathlib import Path
from typing import Any

from mbmf.errors import MbmfError
from mbmf.reading import layouts

# Headers that only one format has, tried in this order
TELLING = {
    ("grid", "velazquez"): {"keypresses", "statelocations"},
    ("grid", "table"): {"target", "key"},
    ("two_step", "hbayesdm"): {"level1choice", "level2choice"},
}
ROSTER = {"subjectid", "experimentfinished"}


def guess(path: Path) -> tuple[str, dict[str, Any]]:
    """The task, and the data set's keys in a study file."""
    if not path.exists():
        raise MbmfError(f"{path}: there is no such file or folder.")
    if any(f.name.endswith("_game.csv") for f in layouts.find({"path": path, "format": "dasilva"})):
        return "two_step", {"path": path, "format": "dasilva"}
    if saved := [f for f in layouts.find({"path": path, "format": "kool"}) if f.suffix == ".mat"]:
        return "two_step", {"path": path, "format": _matlab_format(saved[0])}

    files = layouts.require({"path": path})
    for file in files[:5]:
        columns = headers(file)
        for (task, layout), telling in TELLING.items():
            if telling <= columns and layout == "velazquez":
                return task, _deposit(file, path.is_dir())
            if telling <= columns:
                return task, {"path": path, "format": layout}
    return "two_step", {"path": path, "format": "table"}


def headers(file: Path) -> set[str]:
    from mbmf.reading import sheets

    return set(sheets.header(file, ROSTER.union(*TELLING.values(), {"participant", "trial"})))


def _matlab_format(file: Path) -> str:
    from scipy.io import whosmat

    try:
        names = {name for name, *_ in whosmat(file)}
    except Exception:  # the reader says what is wrong with it
        names = set()
    return "kool" if "data" in names and "choice1" not in names else "matlab_vectors"


def _deposit(trials: Path, whole_folder: bool) -> dict[str, Any]:
    """A trial file, with the participant file beside it, which says who did not finish."""
    others = [
        file for file in layouts.find({"path": trials.parent}) if file.suffix == trials.suffix
    ]
    found = {file: headers(file) for file in others}
    rosters = [file for file, columns in found.items() if columns >= ROSTER]
    trial_files = [file for file, columns in found.items() if "keypresses" in columns]
    if len(rosters) > 1 or (len(trial_files) > 1 and (whole_folder or rosters)):
        raise MbmfError(
            f"{trials.parent} holds several trial or participant files. Say which belong together "
            "in a study file, with `format: velazquez`, `path` and `participants`."
        )
    return {
        "path": trials,
        "format": "velazquez",
        **({"participants": rosters[0]} if rosters else {}),
    }
