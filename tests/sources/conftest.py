import time

import pytest

from mbmf.sources.fetch import fetch
from tests.loopback import Loopback


@pytest.fixture
def server():
    with Loopback() as loopback:
        yield loopback


@pytest.fixture
def files():
    return {"a.csv": b"1,2\n" * 50, "b.csv": b"3,4\n" * 50, "más datos/c #1+%20.mat": b"\0\1" * 50}


@pytest.fixture(params=["github", "osf_files", "osf_project"])
def entry(request, server, files):
    """The same files, served as each kind of source."""
    return getattr(server, request.param)(files)


@pytest.fixture
def role(entry):
    """The server that sends the bytes of `entry`."""
    return "github" if "github" in entry else "storage"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "descargas año" / "study"


@pytest.fixture
def get(folder):
    return lambda entry, mirror=None, offline=False: fetch("study", entry, folder, mirror, offline)


@pytest.fixture
def waits(monkeypatch):
    """The waits that were asked for, none of which is slept."""
    asked = []
    monkeypatch.setattr(time, "sleep", lambda seconds: seconds and asked.append(seconds))
    return asked
