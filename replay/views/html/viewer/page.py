"""The viewer: a game as one HTML file that needs nothing else."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup

from replay.analysis.advice.review import advise
from replay.referee.match.audit import judge
from replay.rules.games import Game
from replay.views.html.pages import render
from replay.views.html.viewer.faults import advice_by_player, listed_faults, unlisted
from replay.views.html.viewer.sheet import chart, sheet
from replay.views.html.viewer.summary import summary
from replay.views.html.viewer.timeline import Timeline

_MOST_PLAIN_DATA = 400_000
_STYLES = ("drawing/colours", "viewer/page", "drawing/cards", "drawing/table", "viewer/stage")
_SCRIPTS = (
    *(f"drawing/{name}" for name in ("elements", "cards", "table")),
    *(
        f"viewer/{name}"
        for name in ("tracks", "page", "table", "motion", "story", "moves", "address", "player", "controls")
    ),
)
"""In order: they share one scope, and may `await`."""
_OF_MODULES = re.compile(r"^import .*\n|^export ", re.MULTILINE)


def _joined(names: tuple[str, ...], suffix: str) -> str:
    folder = files("replay.views.html").joinpath("templates")
    return "\n".join(folder.joinpath(name + suffix).read_text(encoding="utf-8") for name in names)


def _embedded(data: object) -> Markup:
    """JSON that cannot end the script element that it stands in. A long game's is deflated."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    if len(text) > _MOST_PLAIN_DATA:
        text = json.dumps(b64encode(zlib.compress(text.encode(), 9)).decode())
    return Markup(text.replace("<", "\\u003c"))


def viewer_page(game: Game, viewer: str | None = None, on_round: Callable[[], None] = lambda: None) -> str:
    """The page of any game. One without cards has no table, and one that is unreadable only says why.

    It opens in the view of the `viewer`. `on_round` is called as each round is done.
    """
    report = judge(game)
    timeline = Timeline(game, report)
    has_cards = any(round_.has_cards for round_ in report.rounds)
    data = timeline.build(game.rules, on_round) if game.rules and has_cards else None
    advice = timeline.review.advice() if data else advise(game)
    code = _OF_MODULES.sub("", _joined(_SCRIPTS, ".js"))
    script = f'"use strict";\n(async () => {{\n{code}}})();'
    return render(
        "viewer/page.html",
        summary=summary(game, report),
        faults=listed_faults(report, timeline),
        unlisted=unlisted(report),
        sheet=sheet(game, report, timeline.round_ends),
        chart=chart(report),
        advice=advice_by_player(advice, timeline),
        data=data and _embedded(data | {"firstView": (None, *report.players).index(viewer)}),
        style=Markup(_joined(_STYLES, ".css")),
        script=Markup(script),
        script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
    )
