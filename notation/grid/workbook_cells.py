"""The process that `notation.grid.workbook` starts: a workbook on standard input, its cells as JSON out."""

import datetime
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MOST_MEMORY = 1 << 30
_LARGEST_AREA = 5_000_000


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


def main(most_cells: int, longest_cell: int) -> None:
    _limit_memory()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    found = []
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            cells = _cells(workbook.get_sheet_by_name(sheet.name))
            found.append((sheet.name, [(row, column, text[:longest_cell]) for row, column, text in cells]))
            most_cells -= len(found[-1][1])
            if most_cells < 0:
                raise MemoryError
    print(json.dumps(found))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
