"""The process that `notation.grid.workbook` starts: a workbook on standard input, its cells as JSON out."""

import datetime
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MOST_MEMORY = 1 << 30
_LARGEST_AREA = 5_000_000
_WIDEST = 16_384


@dataclass
class _Unseen:
    """What calamine does not tell of a worksheet: it gives an error or an unsaved formula as no cell."""

    texts: dict[tuple[int, int], str] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"  # hides what a formula's rounding leaves behind
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return str(value)


def _cells(sheet: CalamineSheet) -> Iterator[tuple[int, int, str]]:
    if sheet.height * sheet.width > _LARGEST_AREA:
        raise MemoryError
    top, left = sheet.start or (0, 0)
    for row, values in enumerate(sheet.to_python(), top + 1):
        yield from ((row, column, _text(v)) for column, v in enumerate(values, left + 1) if v != "")


def _plain(element: Element) -> tuple[str, dict[str, str]]:
    """An element's tag and attributes, without their namespaces."""
    return element.tag.rpartition("}")[2], {k.rpartition("}")[2]: v for k, v in element.attrib.items()}


def _all(root: Element, tag: str) -> Iterator[tuple[Element, dict[str, str]]]:
    return ((element, _plain(element)[1]) for element in root.iterfind(f".//{{*}}{tag}"))


def _xlsx_sheet(root: Element) -> _Unseen:
    unseen, number = _Unseen(), 0
    for _, column in _all(root, "col"):
        if column.get("hidden") in ("1", "true") and len(unseen.columns) < _WIDEST:
            unseen.columns += range(int(column["min"]), min(int(column["max"]), _WIDEST) + 1)
    for row, about in _all(root, "row"):
        number, at = int(about.get("r", number + 1)), 0
        if about.get("hidden") in ("1", "true"):
            unseen.rows.append(number)
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")[:3]
            at = sum((ord(letter) - ord("@")) * 26**n for n, letter in enumerate(letters[::-1])) or at + 1
            value, formula = cell.findtext("{*}v"), cell.findtext("{*}f")
            if cell.get("t") == "e":
                unseen.texts[number, at] = value or "#ERROR!"
            elif formula is not None and not value and cell.get("t") != "str":
                unseen.texts[number, at] = f"={formula or 'formula'}"
    return unseen


def _xlsx(archive: ZipFile) -> Iterator[tuple[str, _Unseen]]:
    links = _all(fromstring(archive.read("xl/_rels/workbook.xml.rels")), "Relationship")
    parts = {link["Id"]: link["Target"].removeprefix("/").removeprefix("xl/") for _, link in links}
    for _, sheet in _all(fromstring(archive.read("xl/workbook.xml")), "sheet"):
        yield sheet["name"], _xlsx_sheet(fromstring(archive.read(f"xl/{parts[sheet['id']]}")))


def _ods(archive: ZipFile) -> Iterator[tuple[str, _Unseen]]:
    for table, sheet in _all(fromstring(archive.read("content.xml")), "table"):
        unseen, number = _Unseen(), 1
        for row, about in _all(table, "table-row"):
            at = 1
            if about.get("visibility", "visible") != "visible":
                unseen.rows.append(number)
            for cell in row:
                _, own = _plain(cell)
                shown = "".join(cell.itertext())
                if "formula" in own and shown.startswith(("#", "Err:")):
                    unseen.texts[number, at] = shown
                elif "formula" in own and not (shown or "value-type" in own or len(cell)):
                    unseen.texts[number, at] = "=formula"
                at += int(own.get("number-columns-repeated", 1))
            number += int(about.get("number-rows-repeated", 1))
        yield sheet["name"], unseen


def _unseen(data: bytes) -> dict[str, _Unseen]:
    """By worksheet. The binary formats, xls and xlsb, have no XML to look in."""
    if not data.startswith(b"PK"):
        return {}
    with ZipFile(io.BytesIO(data)) as archive:
        parts = archive.namelist()
        return dict(
            _xlsx(archive) if "xl/workbook.xml" in parts else _ods(archive) if "content.xml" in parts else ()
        )


def as_json(data: bytes, most_cells: int, longest_cell: int) -> str:
    """Raises `MemoryError` for too many cells, and whatever calamine does for a damaged file."""
    workbook, found = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    by_name = _unseen(data)
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            unseen, is_hidden = by_name.get(sheet.name, _Unseen()), sheet.visible != SheetVisibleEnum.Visible
            filled = () if is_hidden else _cells(workbook.get_sheet_by_name(sheet.name))
            texts = {(row, column): text for row, column, text in filled} | (
                {} if is_hidden else unseen.texts
            )
            cells = [(*place, text[:longest_cell]) for place, text in texts.items()]
            found.append((sheet.name, cells, is_hidden, unseen.rows, unseen.columns))
            most_cells -= len(cells)
            if most_cells < 0:
                raise MemoryError
    return json.dumps(found)


if __name__ == "__main__":
    _limit_memory()
    print(as_json(sys.stdin.buffer.read(), *map(int, sys.argv[1:])))
