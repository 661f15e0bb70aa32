"""Runs under Pyodide: packs Python as bytecode, since compiling it in the browser would double the wait."""

import importlib.util
import io
import json
import marshal
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WORK = Path("/workshop")
UNUSED = re.compile(
    r"""(?:_pyrepl|ctypes|dbm|http|multiprocessing|pydantic/v1|sqlite3|unittest|wsgiref|xmlrpc|xml/(?:dom|sax))/
    | (?:_pydatetime|_pydecimal|_pyio|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc
        |smtplib|tarfile|pydantic/mypy)\.py
    | encodings/(?!__init__|aliases|ascii|cp437|cp1252|idna|latin_1|punycode|(?:raw_)?unicode_escape|utf_)
    | .*(?:\.dist-info/|\.pyi$)""",
    re.VERBOSE,
)

Files = Iterable[tuple[str, bytes]]


def members(path: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(path) as archive:
        yield from ((name, archive.read(name)) for name in archive.namelist() if not name.endswith("/"))


def bytecode(name: str, source: bytes) -> bytes:
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    return header + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))


def pack(files: Files, name: str) -> None:
    """A module of compiled code cannot be imported from an archive, so each is a file of its own."""
    with ZipFile(WORK / "built/raw" / name, "w") as archive:
        for path, data in sorted(files):
            if UNUSED.match(path):
                continue
            if path.endswith(".so"):
                module = path.partition(".")[0].replace("/", ".")
                (WORK / "built/raw" / f"{module}.wasm").write_bytes(data)
            elif path.endswith(".py"):
                archive.writestr(ZipInfo(f"{path}c"), bytecode(path, data), ZIP_DEFLATED)
            else:
                archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)


def crates(bill: bytes) -> str:
    """What a wheel's compiled code holds, by its bill of materials."""
    lines = ["It contains these Rust crates:"]
    for crate in json.loads(bill)["components"]:
        terms = ", ".join(each.get("expression", "") for each in crate.get("licenses", []))
        lines.append(f"  {crate['name']} {crate['version']}: {terms}")
    return "\n".join(lines)


def licence(wheel: Path) -> str:
    about = [(path, data) for path, data in members(wheel) if ".dist-info/" in path]
    texts = [data.decode() for path, data in about if "/licenses/" in path]
    if not texts:
        raise LookupError(f"{wheel.name} has no licence")
    bills = (crates(data) for path, data in about if "/sboms/" in path)
    return "\n\n".join([" ".join(wheel.name.split("-")[:2]), *texts, *bills])


def parsers(wheels: list[Path]) -> Iterator[tuple[str, bytes]]:
    """Compiled by the very release of Lark that will load them."""
    sys.path += [str(WORK / "python"), *(str(wheel) for wheel in wheels if wheel.name.startswith("lark"))]
    from notation.text import grammar

    for name, parser in ("written", grammar.parser()), ("spoken", grammar.spoken_parser()):
        parser.save(saved := io.BytesIO())
        yield f"notation/grammars/{name}.parser", saved.getvalue()


sys.dont_write_bytecode = True
warnings.simplefilter("ignore", SyntaxWarning)
wheels = sorted((WORK / "wheels").glob("*.whl"))
files = (file for file in (WORK / "python").rglob("*") if file.is_file())
own = [(file.relative_to(WORK / "python").as_posix(), file.read_bytes()) for file in files]
pack(members(WORK / "node_modules/pyodide/python_stdlib.zip"), "stdlib.zip")
pack((member for wheel in wheels for member in members(wheel)), "libraries.zip")
pack([*own, *parsers(wheels)], "upcard.zip")
(WORK / "built/licences.json").write_text(json.dumps(list(map(licence, wheels))))
