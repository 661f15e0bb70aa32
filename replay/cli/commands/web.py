"""`upcard web`"""

from typing import Annotated

import typer

_PORT = 8713
"""A browser keeps its games by address, so the port is always the same."""


def command(
    out: Annotated[
        str | None,
        typer.Option("--out", metavar="DIR", help="Write the site to this folder, for any static host."),
    ] = None,
    port: Annotated[
        int,
        typer.Option(
            "--port", min=0, max=65535, metavar="N", help="The port to serve on; 0 takes a free one."
        ),
    ] = _PORT,
) -> None:
    """The app for the phone: build it if need be, and serve it on this machine.

    Building needs npm, and the network the first time.
    """
    from pathlib import Path

    from notation.diagnostics import UpcardError
    from replay.views.terminal.problems import say
    from replay.web.server import SiteServer
    from replay.web.site import built_site, write_site
    from replay.web.workshop import BuildError

    if out == "-":
        raise UpcardError("the site is many files, and cannot go to standard output; give --out a folder")
    try:
        site = built_site(lambda doing: say(f"{doing} ..."))
    except BuildError as error:
        for line in error.said:
            say(line)
        raise
    if out:
        write_site(site, Path(out))
        say(f"wrote the site to {out}; put that folder on any host that serves files over HTTPS")
        return
    with SiteServer(site, port) as server:
        print(f"The app is at {server.address}", flush=True)
        say("Ctrl+C stops the server")
        server.serve_forever()
