from replay.views.html.viewer.tracks import Tracks


def test_a_value_is_stored_once_and_a_track_holds_only_changes():
    tracks = Tracks(1)
    for frame in [{"pile": "5h"}, {"pile": "5h"}, {"pile": "9d"}, {}, {"pile": "5h"}]:
        tracks.add([[frame]])
    assert tracks.packed() == {
        "steps": 5,
        "values": [None, "5h", "9d"],
        "common": {"pile": [0, 2, 2, 3, 1, 1, 1, 2]},
        "overlays": [{}],
    }


def test_a_view_holds_only_where_it_differs_from_most():
    tracks = Tracks(3)
    tracks.add([[{"hand": "5h"}], [{"hand": "?"}], [{"hand": "?"}]])
    tracks.add([[{"hand": "5h"}]] * 3)
    packed = tracks.packed()
    assert packed["common"] == {"hand": [0, 3, 1, 2]}
    assert packed["overlays"] == [{"hand": [0, 2, 1, 0]}, {}, {}]
