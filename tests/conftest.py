import pytest

from mbmf.files import ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder beside the project that holds the data mirror and reference values."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the data mirror is not beside the project")
    return folder
