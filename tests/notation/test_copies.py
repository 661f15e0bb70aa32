import pickle

from notation.cards import Card
from notation.copies import changed, varying
from notation.events import LayOff


def test_a_copy_is_as_good_as_a_validated_event():
    shape = LayOff(cards=(Card("JK"),), on="Ann", meld=2)
    wanted = LayOff(cards=(Card("5h"),), on="Ann", meld=2)
    for twin in changed(shape, cards=wanted.cards), varying(shape, "cards")(wanted.cards):
        assert (twin, hash(twin), twin.model_dump_json()) == (wanted, hash(wanted), wanted.model_dump_json())
        assert pickle.loads(pickle.dumps(twin)) == wanted
    assert shape.cards == (Card("JK"),)
