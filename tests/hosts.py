"""A host that reaches its session through JSON alone, as a page does."""

import json

from replay.sessions.commands import read_command
from replay.sessions.screen import Screen


class JsonHost:
    def __init__(self, session):
        self._session = session
        self.screen = self._received(session.screen())

    def _received(self, screen):
        text = screen.model_dump_json()
        assert Screen.model_validate_json(text).model_dump_json() == text
        return json.loads(text)

    def send(self, do, **details):
        self.screen = self._received(self._session.send(read_command(json.dumps({"do": do, **details}))))
        return self.screen

    def saved(self):
        return self._session.saved()

    @property
    def topic(self):
        return self.screen["question"] and self.screen["question"]["topic"]

    @property
    def choices(self):
        """The id of each choice, by its label."""
        return {text_of(choice["label"]): choice["id"] for choice in self.screen["question"]["choices"]}

    def blocks(self, kind):
        return [block for block in self.screen["messages"] if block["kind"] == kind]

    def said(self, *tones):
        paragraphs = [block for block in self.blocks("paragraph") if block["tone"] in tones or not tones]
        return " ".join(text_of(block["text"]) for block in paragraphs)


def text_of(parts):
    return "".join(part["value"] for part in parts)
