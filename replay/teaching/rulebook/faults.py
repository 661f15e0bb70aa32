"""Each fault code explained, with a wrong and a right example."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from notation.diagnostics import UpcardError
from notation.words import nearest, quoted


class Explanation(NamedTuple):
    code: str
    summary: str
    text: str
    wrong: str
    right: str
    """Whole logs. Both are empty for a fault that no short log can show."""


def _examples(entry: dict[str, str]) -> tuple[str, str]:
    """In the data file one text holds both: `- ` marks a line of the wrong log, `+ ` one of the right."""
    lines = entry.get("example", "").splitlines()
    wrong = [line.removeprefix("- ") for line in lines if not line.startswith("+ ")]
    right = [line.removeprefix("+ ") for line in lines if not line.startswith("- ")]
    return "".join(line + "\n" for line in wrong), "".join(line + "\n" for line in right)


@cache
def explanations() -> dict[str, Explanation]:
    entries = tomllib.loads(
        files("replay.teaching.rulebook").joinpath("faults.toml").read_text(encoding="utf-8")
    )
    return {
        code: Explanation(code, entry["summary"], " ".join(entry["text"].split()), *_examples(entry))
        for code, entry in entries.items()
    }


def explain(code: str) -> Explanation:
    """Raises `UpcardError` for a code that does not exist."""
    known = explanations()
    if explanation := known.get(code.strip().casefold().replace("_", "-")):
        return explanation
    meant = nearest(code, known)
    hint = f"did you mean `{meant}`?" if meant else f"the codes are {', '.join(known)}"
    raise UpcardError(f"{quoted(code)} is not the code of a fault; {hint}")
