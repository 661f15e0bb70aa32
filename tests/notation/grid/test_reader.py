import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from notation.diagnostics import UnreadableError
from notation.grid.cells import GridCell
from notation.grid.reader import read_grids
from tests.sheets import as_workbook, table


def texts(data, name="a.csv"):
    return [[[cell.text for cell in row] for row in grid.rows] for grid in read_grids(io.BytesIO(data), name)]


def refusal(data, name="a.xlsx"):
    with pytest.raises(UnreadableError) as caught:
        read_grids(io.BytesIO(data), name)
    return caught.value.code, str(caught.value)


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def ods(rows):
    content = (
        '<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
        'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><office:body><office:spreadsheet>'
        f'<table:table table:name="One">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def fives(rows, columns):
    cell = f'office:value-type="float" office:value="5" table:number-columns-repeated="{columns}"'
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell {cell}/></table:table-row>'
    )


def test_cells_keep_their_addresses():
    (grid,) = read_grids(io.BytesIO(b'\n,"Mary\nAnn", Ben \n\n,0,5\n'), "a.csv")
    assert grid.rows == [
        [GridCell(2, 2, "Mary Ann"), GridCell(2, 3, "Ben")],
        [GridCell(4, 2, "0"), GridCell(4, 3, "5")],
    ]
    assert [GridCell(7, column, "").place[5:] for column in (1, 26, 27, 703)] == ["A7", "Z7", "AA7", "AAA7"]


def test_a_workbooks_values_become_text_and_hidden_worksheets_stay_hidden():
    book = Workbook()
    book.active.append([12.0, 0.1 + 0.2, "7", datetime.datetime(2026, 7, 12, 19, 30)])
    book.create_sheet("Workings").append([1])
    book["Workings"].sheet_state = "hidden"
    assert texts(saved(book)) == [[["12", "0.3", "7", "2026-07-12"]], []]


def test_an_opendocument_workbook_is_read():
    assert texts(ods(fives(2, 2)), "a.ods") == [[["5", "5"], ["5", "5"]]]


def test_an_unclosed_quotation_mark_does_not_swallow_the_rest():
    assert refusal(b'Ann,Ben\n0,"5\n7,0\n', "a.csv") == (
        "syntax",
        'a quotation mark (") in row 2 is never closed',
    )


@pytest.mark.parametrize(
    "data",
    [
        as_workbook(One=table())[:900],
        zipped({"a.txt": "hello"}),
        b"\xd0\xcf\x11\xe0" + bytes(600),
        bytes(range(256)),
    ],
    ids=["cut short", "other zip", "xls", "junk"],
)
def test_a_damaged_workbook_is_refused(data, capfd):
    code, message = refusal(data)
    assert (code, "damaged" in message, capfd.readouterr().err) == ("not-text", True, "")


def test_a_workbook_that_unpacks_too_far_is_refused():
    code, message = refusal(zipped({"xl/worksheets/sheet1.xml": bytes(50_000_001)}))
    assert (code, "50 MB" in message) == ("too-large", True)


def test_a_small_workbook_with_two_cells_far_apart():
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    code, message = refusal(saved(book))
    assert (code, "stray" in message) == ("too-large", True)


def test_a_small_workbook_that_repeats_its_cells():
    assert refusal(ods(fives(1000, 1000)), "a.ods")[0] == "too-large"


@pytest.mark.parametrize("data", [b"1,2\n" * 600_000, b"1,2,3\n" * 70_000], ids=["long", "many cells"])
def test_a_huge_csv_is_refused(data):
    assert refusal(data, "a.csv")[0] == "too-large"
