"""List what a folder of unknown files holds: names of variables and columns, never their values."""

from collections import defaultdict
from pathlib import Path

from scipy.io import whosmat

from mbmf.reading import layouts, sheets

SHOWN = 200


def describe(folder: Path) -> str:
    """One paragraph for each set of files that share their variables or columns."""
    kinds = defaultdict(list)
    for file in sorted(folder.rglob("[!.]*")):
        if file.is_file():
            kinds[_contents(file)].append(file.relative_to(folder).as_posix())
    return "\n".join(
        f"- {len(names)} with {contents}: {', '.join(names[:SHOWN])}"
        + (" and more" if len(names) > SHOWN else "")
        for contents, names in kinds.items()
    )


def _contents(file: Path) -> str:
    try:
        if file.suffix.lower() == ".mat":
            return "the variables " + ", ".join(name for name, *_ in whosmat(file))
        if file.suffix.lower() in layouts.TABLES:
            return "the columns " + ", ".join(sheets.header(file, ()))
    except Exception:  # the listing is a last resort, and one odd file must not end it
        return "contents that cannot be read"
    return f"the ending {file.suffix or '(none)'}"
