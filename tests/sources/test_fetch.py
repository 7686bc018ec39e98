import errno
import json
import os
import shutil
import subprocess
import sys

import pytest

from mbmf.errors import MbmfError
from mbmf.files import PACKAGE
from tests.loopback import contents, sha256
from tests.sources.folders import held, place, whole

SCRIPT = """
import json, pathlib, sys
from mbmf.sources.fetch import fetch
result = fetch("study", json.loads(sys.argv[1]), pathlib.Path(sys.argv[2]), None, False)
print(json.dumps([result, "requests" in sys.modules]))
"""


def start(entry, folder):
    command = [sys.executable, "-c", SCRIPT, json.dumps(entry), folder]
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)


def test_a_download_is_whole_and_a_warm_cache_makes_no_request(server, entry, files, folder, get):
    assert get(entry) == whole(files)
    assert held(folder) == files
    server.requests.clear()
    assert get(entry) == get(entry, offline=True) == whole(files)
    assert server.requests == []


def test_downloads_have_ordinary_permissions(entry, folder, get, tmp_path):
    get(entry)
    (tmp_path / "plain").touch()
    assert (folder / "a.csv").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_offline_makes_no_request(server, entry, get, tmp_path):
    result = get(entry, tmp_path / "no mirror", offline=True)
    assert result["files"] == {}
    assert result["missing"].startswith("The run is offline")
    assert server.requests == []


def test_a_read_only_mirror_gives_writable_copies(server, entry, files, folder, get, tmp_path):
    place(tmp_path / "study", files)
    (tmp_path / "study/a.csv").chmod(0o444)
    assert get(entry, tmp_path) == whole(files)
    assert held(folder) == contents(tmp_path / "study") == files
    assert (folder / "a.csv").stat().st_mode & 0o200
    assert server.requests == []


def test_files_placed_by_hand_count(server, entry, files, folder, get):
    place(folder, files | {".DS_Store": b"", "__MACOSX/a.csv": b""})
    assert get(entry) == whole(files)
    assert server.requests == []


def test_a_linked_subfolder_is_part_of_the_deposit(server, folder, get, tmp_path):
    place(tmp_path / "elsewhere", {"b.csv": b"2"})
    place(folder, {"a.csv": b"1"})
    (folder / "linked").symlink_to(tmp_path / "elsewhere")
    assert get(server.osf_project({})) == whole({"a.csv": b"1", "linked/b.csv": b"2"})


def test_folder_mirror_and_network_complete_each_other(server, files, folder, get, tmp_path):
    place(folder, {"a.csv": files["a.csv"]})
    place(tmp_path / "study", {"b.csv": files["b.csv"]})
    assert get(server.github(files), tmp_path) == whole(files)
    assert len(server.gets("github")) == 1


def test_a_changed_cached_file_is_an_error_and_is_kept(entry, files, folder, get):
    get(entry)
    (folder / "a.csv").unlink()
    place(folder, {"b.csv": b"edited"})
    hashes = f"{sha256(files['b.csv'])}.*{sha256(b'edited')}"
    with pytest.raises(MbmfError, match=f"b.csv.*{hashes}.*Delete it"):
        get(entry, offline=True)
    assert (folder / "b.csv").read_bytes() == b"edited"


def test_a_wrong_mirror_is_an_error_though_the_network_works(server, files, folder, get, tmp_path):
    place(tmp_path / "mirror/study", {"a.csv": b"edited"})
    with pytest.raises(MbmfError, match=f"mirror/study/a.csv.*{sha256(b'edited')}"):
        get(server.osf_files(files), tmp_path / "mirror")
    assert held(folder) == {}


def test_half_a_download_is_no_deposit_here_or_in_a_mirror(server, files, folder, get, tmp_path):
    entry = server.osf_project(files)
    server.fail(404, after=1)
    assert get(entry)["missing"]
    assert list(held(folder)) == ["a.csv"]
    assert "2 of 3 files" in get(entry, offline=True)["missing"]
    shutil.move(folder, tmp_path / "study")
    assert "2 of 3 files" in get(entry, tmp_path, offline=True)["missing"]


def test_a_full_disk_leaves_half_a_copy_untrusted(
    server, files, folder, get, tmp_path, monkeypatch
):
    def fill_up(source, target, copy=shutil.copyfile):
        copy(source, target)
        if source.name == "b.csv":
            raise OSError(errno.ENOSPC, "No space left on device")

    entry = server.osf_project(files)
    place(tmp_path / "study", files)
    with monkeypatch.context() as patch, pytest.raises(MbmfError, match="No space left"):
        patch.setattr(shutil, "copyfile", fill_up)
        get(entry, tmp_path)
    assert list(held(folder)) == ["a.csv"]
    assert "mirror" in get(entry)["missing"]
    assert get(entry, tmp_path) == whole(files)


def test_a_killed_download_resumes_and_leaves_nothing_behind(
    server, entry, role, files, folder, get
):
    server.fail("stall", role, after=1, times=1)
    with start(entry, folder) as process:
        server.stalled.wait(60)
        process.kill()
    assert len(held(folder)) == 2
    assert not (folder / "b.csv").exists()
    place(folder, {".b.csv.1.partial": b"3,"})
    assert get(entry, offline=True)["missing"]
    assert list(held(folder)) == ["a.csv"]
    server.requests.clear()
    assert get(entry) == whole(files)
    assert (len(server.gets(role)), server.gets("api")) == (2, [])


def test_two_processes_download_once_and_one_imports_no_client(server, files, folder):
    entry = server.osf_project(files) | {"pause": 0.05}
    processes = [start(entry, folder) for _ in range(2)]
    results, imported = zip(*(json.loads(each.communicate()[0]) for each in processes), strict=True)
    assert results == (whole(files), whole(files))
    assert sorted(imported) == [False, True]
    assert len(server.gets("storage")) == len(files)
