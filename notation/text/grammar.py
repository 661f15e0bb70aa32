"""The Lark parser for `grammars/rummy.lark`."""

from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree

Node = Tree[Token]


@cache
def parser() -> Lark:
    # Lark's own cache is left off: it unpickles a file with a guessable name from the temporary folder.
    grammar = files("notation.grammars").joinpath("rummy.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start=["header", "statement", "phrase"], maybe_placeholders=False)


def pattern(terminal: str) -> str:
    """The regular expression of one of the grammar's terminals."""
    return parser().get_terminal(terminal).pattern.to_regexp()


def tokens(node: Node, *types: str) -> list[Token]:
    """The tokens under a node, in order; only those of the given types, if any are given."""
    found: list[Token] = []
    for child in node.children:
        if isinstance(child, Tree):
            found += tokens(child, *types)
        elif not types or child.type in types:
            found.append(child)
    return found


def branches(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def columns(first: Token, last: Token) -> tuple[int, int]:
    """From the start of one token to the end of another, counted from 1."""
    return (first.start_pos or 0) + 1, (last.start_pos or 0) + len(last.rstrip()) + 1
