from random import Random

import pytest

from notation.diagnostics import UpcardError
from replay import api
from replay.sessions.commands import read_command
from replay.sessions.learn.bookmark import Bookmark
from replay.sessions.learn.session import LearnSession
from replay.sessions.play.session import PlaySession
from replay.sessions.play.setup import PlayOptions
from replay.sessions.record.session import RecordSession
from replay.sessions.replay.session import ReplaySession
from tests.hosts import JsonHost
from tests.tables import crowns, shanghai

SESSIONS = {
    "a new record": lambda: RecordSession("game.rummy"),
    "a record of crowns": lambda: RecordSession("game.rummy", crowns("")),
    "a record of shanghai": lambda: RecordSession("game.rummy", shanghai("Ann draws, discards 9s")),
    "a game of crowns": lambda: PlaySession("game.rummy", "", PlayOptions("five-crowns", seed=1)),
    "a game of shanghai": lambda: PlaySession("game.rummy", "", PlayOptions("shanghai", seed=1)),
    "a course": lambda: LearnSession(Bookmark()),
    "a drill": lambda: LearnSession(Bookmark(game="shanghai", part="drills", questions=200)),
    "a replay": lambda: ReplaySession([lambda: next(iter(api.read("sample:mistakes")))] * 2),
}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Invalid JSON"),
        ('{"do": "dance"}', "dance"),
        ('{"do": "cards", "cards": ["7x"]}', "cards"),
        ('{"do": "score"}', "points"),
        ('{"do": "undo", "twice": true}', "twice"),
    ],
)
def test_json_that_is_no_command_is_explained(text, cause):
    with pytest.raises(UpcardError, match=f"this is not a command: .*{cause}"):
        read_command(text)


@pytest.mark.parametrize("name", SESSIONS)
def test_a_choice_that_is_not_offered_gets_a_notice_and_changes_nothing(name):
    host = JsonHost(SESSIONS[name]())
    while host.screen["status"] == "runs" or host.topic == "pause":
        host.send("next")
    saved, question = host.saved(), host.screen["question"]
    for choice in "nonsense", "99", "skip", "quit", "":
        host.send("choose", choice=choice)
        assert (host.saved(), host.screen["question"]) == (saved, question)
        assert "There is no choice" in host.said("notice")


@pytest.mark.parametrize("name", SESSIONS)
def test_any_command_at_any_time_gets_a_screen(name):
    host, random = JsonHost(SESSIONS[name]()), Random(name)
    for _ in range(200):
        offered = list(host.choices.values()) if host.topic else []
        do, details = random.choice(
            [
                *[("choose", {"choice": random.choice(offered or ["1"])})] * 3,
                *[("next", {})] * 3,
                (
                    "say",
                    {"text": random.choice(["", "8", "Ann, Ben, Cat", "new", "help", "\x1b[2J", "K\n\n4"])},
                ),
                ("cards", {"cards": random.choices(["7s", "8s", "JK", "K", "2t"], k=random.randrange(4))}),
                ("score", {"points": random.choice([-5, 0, 7, 999_999])}),
                ("undo", {}),
                ("list", {"first": random.choice([1, 50]), "count": 2}),
            ]
        )
        screen = host.send(do, **details)
        assert (screen["status"] == "asks") == (screen["question"] is not None)
