"""HTML pages, filled in from the files in `templates/`."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from notation.words import counted, listed
from replay.teaching.card_signs import with_suits
from replay.views.safe import printable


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
    pages.filters.update(counted=counted, listed=listed, with_suits=with_suits)
    return pages


def render(template: str, **values: object) -> str:
    """A page. It takes in its styles and scripts with `{% include %}`, so that it is one file."""
    return environment().get_template(template).render(values)
