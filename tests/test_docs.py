"""Every example in the README and the docs is run, and their tables are held against the code.

A page's blocks share a scratch folder. One with `title="name"` is saved there. In a `console` block each
`$` line is run and must print the lines under it, where `...` skips any. `python` blocks are run, and
`rummy` blocks must be readable games.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from replay import api
from replay.cli.app import COMMANDS
from replay.rules.options import OPTIONS
from replay.rules.presets import make_rules, preset_names
from replay.teaching.rulebook.faults import explanations
from tests.commands import ENVIRONMENT, upcard

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def matches(expected, output):
    lines = [line.rstrip() for line in expected.strip("\n").split("\n")]
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + r"\n" for line in lines)
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in output.strip("\n").split("\n")))


def run_console(block, folder):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = subprocess.run(
            command, shell=True, cwd=folder, env=ENVIRONMENT, input="", encoding="utf-8",
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        is_right = matches(expected, done.stdout) if expected.strip() else done.returncode in (0, 1)
        assert is_right and "Traceback" not in done.stdout, f"$ {command}\n{done.stdout}"


def run_python(block, names):
    if ">>>" not in block:
        exec(block, names)
        return
    test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


@pytest.mark.skipif(os.name == "nt", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_examples_of_a_page(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    names = {}
    for language, title, block in BLOCK.findall(path.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block, tmp_path)
        elif language == "python":
            run_python(block, names)
        elif language == "rummy":
            assert all(game.rules for game in api.parse(block)), block


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", path.read_text("utf-8"))
    ):
        file = path.parent / target if target else path
        assert file.exists(), target
        headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [path.name for path in PAGES[1:] if f"(docs/{path.name})" not in readme] == []


@pytest.mark.skipif(Path(sys.prefix) != ROOT / ".venv", reason="it would make an environment in the checkout")
def test_the_readmes_first_command():
    assert "python3 start.py  " in PAGES[0].read_text(encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "start.py"], cwd=ROOT, capture_output=True, encoding="utf-8", check=True
    )
    assert matches("...\nwinner: Cat", done.stdout) and ": legal: " in done.stdout


def test_a_game_is_added_as_the_architecture_page_says(tmp_path):
    for package in "notation", "replay":
        shutil.copytree(ROOT / package, tmp_path / package)
    (preset,) = [block for language, _, block in BLOCK.findall(page("architecture.md")) if language == "toml"]
    (tmp_path / "replay/rules/presets/quick.toml").write_text(preset, encoding="utf-8")
    done = upcard("rules", "Quick Shanghai", PYTHONPATH=str(tmp_path))
    assert (done.returncode, "A game has 3 rounds" in done.stdout) == (0, True)


def option_rows():
    games = [make_rules(name, 4) for name in ("five-crowns", "shanghai")]
    for name, option in OPTIONS.items():
        kinds = dict.fromkeys(values.described for values in (option.contract, option.crowns) if values)
        defaults = [f"`{text}`" if (text := option.written(rules)) else "" for rules in games]
        yield f"| `{name}` | {option.about} | {'; in Five Crowns '.join(kinds)} | {' | '.join(defaults)} |"


def preset_rows():
    for name in preset_names():
        rules = make_rules(name, 4)
        base = make_rules("shanghai" if rules.has_contracts else "five-crowns", 4)
        changed = [
            f"`{n}: {o.written(rules)}`" for n, o in OPTIONS.items() if o.written(rules) != o.written(base)
        ]
        if changed:
            yield f"| `{name}` | `{base.name}` | {'; '.join(changed)} |"


def fault_rows():
    return (f"| `{code}` | {explanation.summary} |" for code, explanation in explanations().items())


@pytest.mark.parametrize("rows", [option_rows, preset_rows, fault_rows])
def test_the_tables_of_the_rules_match_the_code(rows):
    assert "\n".join(rows()) + "\n\n" in page("rules.md") + "\n"


def test_every_public_name_and_report_key_is_documented():
    assert [name for name in api.__all__ if f"`{name}" not in page("python.md")] == []
    keys = [
        key
        for model in (api.GameReport, api.RoundReport, api.Diagnostic)
        for key in model.model_json_schema(mode="serialization")["properties"]
    ]
    assert [key for key in keys if f"`{key}`" not in page("commands.md")] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_documented(command):
    help = upcard(command, "--help", COLUMNS="200")
    docs = "".join(path.read_text(encoding="utf-8") for path in PAGES)
    assert (help.returncode, f"| `{command}" in page("commands.md")) == (0, True)
    assert [flag for flag in set(re.findall(r"--[a-z-]+", help.stdout)) if flag not in docs] == []
