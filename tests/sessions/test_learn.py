import pytest

from notation.diagnostics import UpcardError
from replay.sessions.learn.bookmark import Bookmark
from replay.sessions.learn.session import LearnSession
from tests.hosts import JsonHost


def learning(saved="{}"):
    return JsonHost(LearnSession(Bookmark.from_saved(saved)))


def finish_the_page(host):
    """Tries each choice until one is right, and turns the page."""
    for choice in list(host.choices.values()):
        if host.topic == "quiz":
            host.send("choose", choice=choice)
    assert host.topic == "pause"
    host.send("next")


def page_of(host):
    return host.blocks("title"), host.screen["question"], host.screen["table"]


@pytest.mark.parametrize("title", ["Five Crowns", "Shanghai Rummy"])
def test_a_whole_course_is_taken_through_json_commands_and_can_be_resumed_at_every_page(title):
    host, lessons = learning(), set()
    host.send("choose", choice=host.choices[title])
    while host.topic != "menu":
        lessons.add(host.blocks("title")[0]["title"])
        assert page_of(learning(host.saved())) == page_of(host)
        finish_the_page(host)
    assert len(lessons) >= 7
    assert f"the end of the {title} course" in host.said()
    assert learning(host.saved()).topic == "menu"
    assert host.send("choose", choice=host.choices["Stop here"])["status"] == "over"


def test_a_drill_is_resumed_with_its_questions_and_its_score():
    host = learning('{"game": "shanghai", "part": "drills", "seed": 4, "questions": 6}')
    for _ in range(3):
        host.send("choose", choice="1")
        host.send("next")
    again = learning(host.saved())
    assert page_of(again) == page_of(host)
    assert again.send("quit") == host.send("quit")
    assert "of 3 questions right" in again.said()


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("{", "this is not what a session saved"),
        ('{"version": 2}', "version"),
        ('{"page": -1}', "page"),
        ('{"game": "whist"}', "whist"),
        ('{"game": "shanghai", "part": "trumps"}', "trumps"),
    ],
)
def test_a_damaged_bookmark_is_explained(saved, cause):
    with pytest.raises(UpcardError, match=cause):
        learning(saved)


@pytest.mark.parametrize("game", ["five-crowns", "shanghai"])
def test_a_move_may_be_typed_with_the_words_that_the_choices_use(game):
    host = learning(f'{{"game": "{game}", "part": "turn"}}')
    while not any("from the discard pile" in label for label in host.choices):
        finish_the_page(host)
    host.send("say", text="take from the discard pile")
    assert {block["tone"] for block in host.blocks("paragraph")} & {"right", "wrong"}
