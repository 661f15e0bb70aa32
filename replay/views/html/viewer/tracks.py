"""Packs what every view shows at every step into little room. `tracks.js` unpacks it.

A frame is what one view shows at one step: a value for each of some named slots. A value is stored once,
and a slot's track lists only its changes. What most views agree on is one layer of tracks, and each view's
overlay holds only where it differs.
"""

from collections.abc import Hashable, Sequence
from itertools import zip_longest

Slots = dict[str, Hashable]
ViewFrame = Sequence[Slots]
"""In parts, so that one which is the very same as at the step before is passed over."""

_EMPTY: Slots = {}
_UNSET = 0
"""In a track, where any other number is one more than the index of a value."""


class _Layer:
    def __init__(self) -> None:
        self.tracks: dict[str, list[int]] = {}
        """For each slot, pairs: the steps since its last change, and its new value."""
        self._changed: dict[str, int] = {}

    def put(self, slot: str, step: int, code: int) -> None:
        track = self.tracks.get(slot)
        if code != (track[-1] if track else _UNSET):
            self.tracks.setdefault(slot, []).extend((step - self._changed.get(slot, 0), code))
            self._changed[slot] = step


class Tracks:
    def __init__(self, views: int) -> None:
        self.steps = 0
        self._indexes: dict[Hashable, int] = {None: 0}
        self._common = _Layer()
        self._overlays = [_Layer() for _ in range(views)]
        self._frames: Sequence[ViewFrame] = [()] * views
        self._shown: list[Slots] = [{} for _ in range(views)]
        self._held: dict[str, list[Hashable]] = {}
        self._own: dict[str, list[int]] = {}
        self._places: dict[str, int] = {}

    def index(self, value: Hashable) -> int:
        """Where a value stands among the page's values. `True` and `1` count as the same."""
        return self._indexes.setdefault(value, len(self._indexes))

    def add(self, frames: Sequence[ViewFrame]) -> None:
        """The next step, with a frame for each view. A slot that a frame leaves out is empty."""
        for slot in self._show(frames):
            values = [shown.get(slot) for shown in self._shown]
            if values != self._held.get(slot):
                self._held[slot] = values
                self._put(slot, values)
        self.steps += 1

    def _show(self, frames: Sequence[ViewFrame]) -> list[str]:
        """Gives the slots that may have changed, in the order in which they first came."""
        touched: Slots = {}
        for shown, before, frame in zip(self._shown, self._frames, frames, strict=True):
            for old, part in zip_longest(before, frame, fillvalue=_EMPTY):
                if part is not old:
                    changes = part if part.keys() >= old.keys() else dict.fromkeys(old) | part
                    shown.update(changes)
                    touched.update(changes)
        self._frames = frames
        return sorted(touched, key=lambda slot: self._places.setdefault(slot, len(self._places)))

    def _put(self, slot: str, values: list[Hashable]) -> None:
        # A tie goes to the last view, a player's, whose value is likelier to last than that of all the cards.
        usual = values[-1]
        if 2 * values.count(usual) < len(values):
            usual = max(reversed(values), key=values.count)
        own = [_UNSET if value is usual or value == usual else self.index(value) + 1 for value in values]
        self._common.put(slot, self.steps, self.index(usual) + 1)
        if own != self._own.get(slot):
            self._own[slot] = own
            for overlay, code in zip(self._overlays, own, strict=True):
                overlay.put(slot, self.steps, code)

    def packed(self) -> dict[str, object]:
        return {
            "steps": self.steps,
            "values": list(self._indexes),
            "common": self._common.tracks,
            "overlays": [overlay.tracks for overlay in self._overlays],
        }
