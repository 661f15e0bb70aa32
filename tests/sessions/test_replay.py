from replay import api
from replay.sessions.replay.session import ReplayPlace, ReplaySession
from tests.hosts import JsonHost, text_of


def replaying(*samples, saved="{}"):
    games = [lambda game=game: game for sample in samples for game in api.read(f"sample:{sample}")]
    return JsonHost(ReplaySession(games, ReplayPlace.from_saved(saved)))


def test_a_game_is_stepped_through_to_its_end():
    host, sentences = replaying("mistakes"), []
    while not host.said("notice"):
        sentences += [text_of(block["sentence"]) for block in host.blocks("narration")]
        host.send("next")
    assert "Ben melds [7s 8s 4d]." in sentences
    assert host.said("notice").startswith("This is the end.")


def test_the_step_and_the_view_are_saved():
    host = replaying("mistakes")
    host.send("choose", choice="next-fault")
    host.send("choose", choice="view")
    assert host.blocks("narration")[0]["faults"]
    assert replaying("mistakes", saved=host.saved()).screen == host.screen


def test_one_of_several_games_is_chosen_from_a_list():
    host = replaying("mistakes", "shanghai")
    assert list(host.choices.values()) == ["1", "2"]
    assert host.send("choose", choice="2")["title"].startswith("Shanghai")
