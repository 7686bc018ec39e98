"""Put files into folders, and see what a fetch left there."""

from tests.loopback import contents, sha256


def place(folder, files):
    for path, body in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(body)


def held(folder):
    """Every file in a source's folder, temporary ones included, but for the two locks."""
    locks = (".busy", ".osf-lock.json")
    return {path: body for path, body in contents(folder).items() if path not in locks}


def whole(files):
    """What fetching these files should return."""
    return {"files": {path: sha256(body) for path, body in files.items()}, "missing": None}
