"""Every example in the README and the docs is run, and their tables are held against the code.

A page's blocks share a scratch folder. One with `title="name"` is saved there. In a `console` block each
`$` line is run and must print the lines under it, where `...` skips any; with no lines under it, it must end
with status 0. `python` blocks are run, and `rummy` blocks must be readable games. A `console` block that
calls `node` has a test of its own.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args
from unittest.mock import patch

import pytest

from notation.grid.events import COLUMNS
from replay import api
from replay.cli.app import COMMANDS
from replay.referee.protocol.messages import AnyRequest, RefereeAnswer
from replay.referee.state.answers import Recovery
from replay.rules.options import OPTIONS
from replay.rules.presets import MAIN_GAMES, make_rules, preset_names, related_presets
from replay.teaching.rulebook.faults import explanations
from tests.commands import ENVIRONMENT, upcard

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOLDERS = [ROOT / name for name in ("grammars", "notation", "replay", "samples", "tests", "upcard")]
SOURCES = [*ROOT.iterdir(), *(file for folder in FOLDERS for file in folder.rglob("*"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
NODE = "$ node "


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
        is_right = matches(expected, done.stdout) if expected.strip() else done.returncode == 0
        assert is_right and "Traceback" not in done.stdout, (
            f"$ {command}\n{done.stdout}status {done.returncode}"
        )


@pytest.mark.skipif(os.name == "nt", reason="the examples are written for a POSIX shell")
def test_an_example_that_shows_no_output_must_succeed(tmp_path):
    run_console("$ echo unshown\n", tmp_path)
    with pytest.raises(AssertionError, match="status 1"):
        run_console("$ false\n", tmp_path)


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
        elif language == "console" and not block.startswith(NODE):
            run_console(block, tmp_path)
        elif language == "python":
            run_python(block, names)
        elif language == "rummy":
            assert all(game.rules for game in api.parse(block)), block


@pytest.mark.skipif(os.name == "nt", reason="the examples are written for a POSIX shell")
def test_the_node_client_talks_to_the_referee(tmp_path):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no node on PATH: install Node.js")
    blocks = [block for path in PAGES for block in BLOCK.findall(path.read_text(encoding="utf-8"))]
    ((name, client),) = [(title, block) for language, title, block in blocks if language == "js"]
    (call,) = [block for _, _, block in blocks if block.startswith(NODE)]
    (tmp_path / name).write_text(client, encoding="utf-8")
    run_console(call, tmp_path)


def python_of(path):
    """A page's Python examples as one program."""
    blocks = [block for language, _, block in BLOCK.findall(path.read_text("utf-8")) if language == "python"]
    return "\n".join(doctest.script_from_examples(block) if ">>>" in block else block for block in blocks)


def test_the_python_examples_pass_strict_mypy(tmp_path):
    programs = {f"{path.stem.replace('-', '_')}_page.py": python_of(path) for path in PAGES}
    # Without its check of the type, the example of narrowing must be refused.
    programs["unchecked.py"] = programs["python_page.py"].replace(' and step.event.type == "meld"', "")
    for name, program in programs.items():
        (tmp_path / name).write_text(program, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "--config-file=", *programs],
        cwd=tmp_path, env=ENVIRONMENT | {"MYPYPATH": str(ROOT)}, capture_output=True, encoding="utf-8",
    )  # fmt: skip
    errors = set(re.findall(r"^(.*?):\d+: error: .*\[([\w-]+)\]$", done.stdout, re.MULTILINE))
    assert errors == {("unchecked.py", "union-attr")}, done.stdout + done.stderr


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
    (tmp_path / "replay/families/contract/presets/quick.toml").write_text(preset, encoding="utf-8")
    done = upcard("rules", "Quick Shanghai", PYTHONPATH=str(tmp_path))
    assert (done.returncode, "A game has 3 rounds" in done.stdout) == (0, True)


def option_rows():
    games = [make_rules(name, 4) for name in ("five-crowns", "shanghai")]
    for name, option in OPTIONS.items():
        kinds = dict.fromkeys(values.described for values in map(option.values, reversed(games)) if values)
        defaults = [f"`{text}`" if (text := option.written(rules)) else "" for rules in games]
        yield f"| `{name}` | {option.about} | {'; in Five Crowns '.join(kinds)} | {' | '.join(defaults)} |"


def preset_rows():
    for name in preset_names():
        rules = make_rules(name, 4)
        base = make_rules(next(game for game in MAIN_GAMES if game in related_presets(rules)), 4)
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
    assert set(api.__all__) - set(re.findall(r"`(\w+)[`(]", page("python.md"))) == set()
    keys = [
        key
        for model in (api.GameReport, api.RoundReport, api.Diagnostic)
        for key in model.model_json_schema(mode="serialization")["properties"]
    ]
    assert [key for key in keys if f"`{key}`" not in page("json.md").partition("## The report")[2]] == []


def test_every_method_of_the_referee_is_documented():
    methods = [name for name in vars(api.Referee) if not name.startswith("_")]
    assert [name for name in methods if f"`{name}(" not in page("python.md")] == []


def test_every_request_and_key_of_the_live_referee_is_documented():
    requests = get_args(AnyRequest)
    words = {word for model in requests for word in get_args(model.model_fields["do"].annotation)}
    keys = {key for model in (*requests, RefereeAnswer) for key in model.model_fields}
    section = page("app-authors.md").partition("## The live referee")[2]
    assert {name for name in words | keys if f"`{name}`" not in section} == set()


def test_every_column_of_the_csv_is_documented():
    section = page("json.md").partition("## Events as CSV")[2].partition("\n## ")[0]
    assert [column for column in COLUMNS if f"`{column}`" not in section] == []


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z0-9-]*", text))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_documented(command):
    help = upcard(command, "--help", COLUMNS="200")
    docs = "".join(path.read_text(encoding="utf-8") for path in PAGES)
    assert help.returncode == 0
    assert command in re.findall(r"\| `([\w-]+)", page("commands.md"))
    assert flags_in(help.stdout) - flags_in(docs) == set()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_source_files_and_folders_that_a_page_names_exist(path):
    paths = [file.as_posix() + ("/" if file.is_dir() else "") for file in SOURCES]
    named = re.findall(r"`([a-z_./-]+(?:\.py|\.toml|\.lark|/))`", path.read_text("utf-8"))
    made_by_the_reader = {"build/", ".venv/", "played/"}
    missing = {name for name in named if not any(each.endswith(f"/{name}") for each in paths)}
    assert missing <= made_by_the_reader


def test_the_runs_of_the_recovery_example_have_the_errors_that_its_table_gives():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    (game,) = api.parse(next(block for _, title, block in BLOCK.findall(page) if title == "slip.rummy"))
    runs = []

    class Noted(Recovery):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            runs.append(self)

    with patch("replay.referee.recovery.search.Recovery", Noted):
        api.check(game)
    table = re.findall(r"^\| (\d) \|.* (\d) \|$", page, re.MULTILINE)
    assert [(str(sum(run.answers)), str(run.cost)) for run in runs] == table


def test_the_rule_lines_for_other_versions_can_be_played():
    rows = page("rules.md").partition("| For this version")[2].partition("\n\n")[0].splitlines()[2:]
    assert rows
    for row in rows:
        games, rules = (re.findall("`([^`]+)`", cell) for cell in row.split("|")[2:4])
        for game in games:
            house = tuple(tuple(rule.split(": ")) for rule in rules)
            assert make_rules(game, 2, house) != make_rules(game, 2), row
