"""HTML pages, filled in from the files in `templates/`."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from notation.cards import Card
from notation.safe import printable
from notation.words import counted, listed
from replay.views.signs import sign

_DRAWABLE = frozenset(Card)


def is_drawable(card: str) -> bool:
    """Whether a card of a message is one whole card, which a page can draw as a pip."""
    return card in _DRAWABLE


def _without_controls(value: object) -> object:
    """Markup, a subclass of `str`, is our own and passes as it is."""
    return printable(value) if type(value) is str else value


@cache
def environment() -> Environment:
    """Escapes every value in every template, whatever its suffix."""
    pages = Environment(
        loader=PackageLoader("replay.views.html", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters.update(counted=counted, listed=listed, sign=sign)
    pages.tests.update(drawable=is_drawable)
    return pages


def render(template: str, **values: object) -> str:
    """A page. It takes in its styles and scripts with `{% include %}`, so that it is one file."""
    return environment().get_template(template).render(values)
