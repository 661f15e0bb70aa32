"""`upcard referee`"""

import sys


def command() -> None:
    """Judge a game move by move, for a program in any language: JSON Lines in, JSON Lines out.

    Start with {"do": "start", "game": "five-crowns", "players": ["Ann", "Ben"]}

    Then {"do": "apply", "move": "Ann draws 5d"}, or why-not, legal-moves, table, report or log.

    `upcard schema referee` describes the requests and the answers.
    """
    from replay.referee.protocol.exchange import Exchange
    from replay.sources.paths import STANDARD_INPUT, open_file

    with open_file(STANDARD_INPUT) as stream:
        if stream.isatty():
            print('Type one request a line, such as {"do": "log"}, and Ctrl-C to stop.', file=sys.stderr)
        for answer in Exchange().answers(stream):
            print(answer, flush=True)
