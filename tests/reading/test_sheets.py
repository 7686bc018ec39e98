import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mbmf.errors import MbmfError
from mbmf.reading import cells, sheets

CLEAN = "id,trial,rt\nJosé,1,0.5\nb,2,1.25\n"
SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "quoted decimal commas": 'id,trial,rt\nJosé,1,"0,5"\nb,2,"1,25"'.encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "spaces": CLEAN.replace(",", " ").encode(),
    "aligned": "  id  trial    rt\nJosé      1   0.5\n   b      2  1.25\n".encode(),
    "R's row names": '"id" "trial" "rt"\n"1" "José" 1 0.5\n"2" "b" 2 1.25\n'.encode(),
    "trailing commas": "id,trial,rt\nJosé,1,0.5,\nb,2,1.25,\n".encode(),
    "unused twin columns": "id,trial,rt,x_1,x.1\nJosé,1,0.5,1,2\nb,2,1.25,3,4".encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r").encode(),
    "letter case": CLEAN.replace("id,trial,rt", "ID, Trial ,RT").encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n").encode(),
    "title": f"Pilot, trial data\n\n{CLEAN}".encode(),
    "repeated header": CLEAN.replace("b,", "id,trial,rt\nb,").encode(),
}


def read(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    return sheets.read([tmp_path / "a.csv"], ["id", "trial", "rt"])


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it(tmp_path, content):
    rows = read(tmp_path, content)
    assert list(rows["id"]) == ["José", "b"]
    assert list(cells.numbers(rows, "rt")) == [0.5, 1.25]


def test_rows_keep_their_place_in_the_file(tmp_path):
    assert list(read(tmp_path, b"Title\n\nid,trial,rt\n\na,1,2\n \nb,2,3")["_row"]) == [5, 7]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN[:-7], "row 3 .*2 cells and the header has 3. Is the file cut short"),
        (CLEAN.replace("0.5", "0,5"), "row 2 .*4 cells"),
        ("id,trial,rt\n", "no rows"),
        ("", "empty"),
        ("id,rt,RT\na,1,2", "two different columns"),
    ],
)
def test_a_damaged_file(tmp_path, content, message):
    with pytest.raises(MbmfError, match=f"a.csv.*{message}"):
        read(tmp_path, content.encode())


def test_two_sheets_of_trials_are_not_guessed_between(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for name in ("one", "two"):
            pd.DataFrame({"id": [name], "trial": [1]}).to_excel(book, sheet_name=name, index=False)
    with pytest.raises(MbmfError, match="the sheets one, two"):
        sheets.read([tmp_path / "a.xlsx"], ["id", "trial"])
    assert sheets.read([tmp_path / "a.xlsx"], ["id", "trial"], "two")["id"].item() == "two"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (["987", "1,204"], [987, 1204]),
        (["987", "1.204"], [987, 1204]),
        (["1", "1.204"], [1, 1.204]),
    ],
)
def test_thousands_separators(text, values):
    assert list(cells.numbers(pd.DataFrame({"x": text}), "x")) == values


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.floats(1e-6, 1e6), min_size=1, max_size=5), st.sampled_from(".,"))
def test_numbers_come_back_exactly(values, mark):
    rows = pd.DataFrame({"x": [repr(value).replace(".", mark) for value in values]})
    assert list(cells.numbers(rows, "x")) == values
