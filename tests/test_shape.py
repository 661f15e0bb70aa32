"""What import-linter cannot hold about the shape of the code."""

import ast
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

from replay.rules.presets import preset_names

ROOT = Path(__file__).parents[1]
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_text(encoding="utf-8"))
    for package in ("notation", "replay", "upcard")
    for path in (ROOT / package).rglob("*.py")
}
LAYERS = ["notation", *sorted(f"replay.{path.parent.name}" for path in ROOT.glob("replay/*/__init__.py"))]
FAMILIES = [path.parent.name for path in ROOT.glob("replay/families/*/__init__.py")]


def imported(tree):
    """The modules that a file imports, anywhere in it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from (name if name in TREES else node.module for name in names)


@pytest.mark.parametrize("layer", LAYERS)
def test_other_layers_use_just_the_modules_that_a_layer_offers(layer):
    used = {
        module.removeprefix(f"{layer}.")
        for name, tree in TREES.items()
        if not name.startswith(f"{layer}.")
        for module in imported(tree)
        if module.startswith(f"{layer}.")
    }
    assert used == set(import_module(layer).FOR_LAYERS_ABOVE)


def conditions_in(node):
    if isinstance(node, ast.If | ast.IfExp | ast.While | ast.Assert):
        return [node.test]
    if isinstance(node, ast.comprehension):
        return node.ifs
    if isinstance(node, ast.BoolOp):
        return node.values
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return [node.operand]
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "bool":
        return node.args
    return []


_CONTRACT = r"(len\()?\(?(\w+ := )?[\w.]+\.contracts?\)?"
_IS_EMPTY = re.compile(rf"{_CONTRACT}( (==|!=|>) (0|\(\)))?")
_NAMES = "|".join([*preset_names(), *FAMILIES, "Five Crowns", "Shanghai Rummy"])
_IS_NAMED = re.compile(rf"\.(name|title|game) .*'({_NAMES})'|\.(set_word|suits) (==|!=)")


def family_questions(tree):
    """The places that read the family, take an empty contract for one, or tell a game by its name."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr in ("family", "has_contracts"):
            yield ast.unparse(node)
        if isinstance(node, ast.Call) and re.match(r"getattr\(.*'(family|has_contracts)'", ast.unparse(node)):
            yield ast.unparse(node)
        if isinstance(node, ast.Constant) and node.value in preset_names():
            yield ast.unparse(node)
        if isinstance(node, ast.Compare) and _IS_NAMED.search(ast.unparse(node)):
            yield ast.unparse(node)
        yield from filter(_IS_EMPTY.fullmatch, map(ast.unparse, conditions_in(node)))


@pytest.mark.parametrize(
    "code",
    [
        "if rules.contract: pass",
        "size = 1 if not table.rules.game.contracts else 0",
        "size = seat.size + bool(rules.contract)",
        "ok = seat.down and len(rules.contract) > 0",
        "if contract := rules.contract: pass",
        "if rules.contract == (): pass",
        "kind = rules.game.family",
        "kind = getattr(rules, 'has_contracts')",
        "ok = rules.name.startswith('shanghai')",
        "ok = rules.title == 'Five Crowns'",
        "ok = rules.set_word == 'book'",
    ],
)
def test_each_way_to_ask_for_the_family_is_noticed(code):
    assert list(family_questions(ast.parse(code)))


def test_only_the_families_and_the_loader_know_which_family_is_played():
    questions = {
        name: found
        for name, tree in TREES.items()
        if not name.startswith("replay.families.") and name != "replay.rules.presets"
        if (found := list(family_questions(tree)))
    }
    assert questions == {}


def test_no_page_asks_which_family_is_played():
    files = [path for path in ROOT.glob("replay/views/html/templates/**/*") if path.is_file()]
    asking = re.compile(r"\.family\b|has_contracts|if[ (]+(not |!)?[\w.]*\.contracts?\b")
    assert files
    assert [path.name for path in files if asking.search(path.read_text(encoding="utf-8"))] == []


def test_no_two_public_classes_have_one_name():
    homes = defaultdict(list)
    for name, tree in TREES.items():
        # The JSON's models are named after the events that they carry, and the schema publishes those names.
        for node in tree.body if name != "notation.json.models" else ():
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(name)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def test_a_session_has_no_way_to_print_wait_or_open_a_file():
    for name, tree in TREES.items():
        if name.startswith("replay.sessions."):
            calls = {ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
            modules = set(imported(tree))
            assert not calls & {"print", "input", "open"}, name
            assert not modules & {"os", "sys", "time", "notation.files"}, name
            assert "Path" not in calls, name
