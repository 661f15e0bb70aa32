"""The referee's findings, as `check --format json` prints them."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema

from notation.cards import Known
from notation.diagnostics import Diagnostic

REPORT_VERSION: Literal[1] = 1

Verdict = Literal["legal", "consistent", "illegal", "unreadable"]
Level = Literal["cards", "table", "ending", "scores", "nothing"]
ByPlayer = dict[str, int | None]

EXIT_STATUS: dict[Verdict, int] = {"legal": 0, "consistent": 0, "illegal": 1, "unreadable": 2}


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


@dataclass(frozen=True, slots=True)
class StoodCards:
    """Cards that a player laid against a rule in one round, and what they would have cost in the hand."""

    round: int
    player: str
    cards: tuple[Known, ...]
    points: int


@dataclass(frozen=True, slots=True)
class Stood:
    """Those of a whole game, with the result had they counted."""

    laid: tuple[StoodCards, ...]
    totals: ByPlayer
    leaders: tuple[str, ...]


class RoundReport(_Model):
    """One round, re-scored."""

    round: int
    line: int = Field(description="The line on which the round starts.")
    level: Level = Field(
        description="How much is recorded: every card, what the table saw, the ending, the scores."
    )
    ended: bool = Field(description="A last round that has not ended adds nothing to the totals.")
    tiebreak: bool = False
    out: str | None = Field(description="Who went out first, where that is known.")
    absent: tuple[str, ...] = Field((), description="Players who took no part in this round.")
    scores: ByPlayer = Field(description="Recomputed from the cards; null where they are not known.")
    recorded: ByPlayer = Field(description="What the scorekeeper wrote, or the difference of two totals.")
    left: dict[str, tuple[str, ...]] = Field(description="The cards left in each hand that is wholly known.")
    totals: ByPlayer = Field(description="The running totals after this round.")

    @property
    def has_cards(self) -> bool:
        return self.level not in ("scores", "nothing")

    def counted(self, player: str) -> int | None:
        """The score that goes into the totals: the recomputed one, or else the recorded one."""
        score = self.scores[player]
        return self.recorded[player] if score is None else score


class GameReport(_Model):
    """One game, judged."""

    file: str
    line: int = Field(description="The line of `game:`.")
    game: str | None
    players: tuple[str, ...]
    tags: dict[str, str] = Field({}, description="Those of the game. One that is repeated has a line each.")
    verdict: Verdict
    finished: bool = False
    rounds: tuple[RoundReport, ...] = ()
    totals: ByPlayer = {}
    winners: tuple[str, ...] = Field((), description="Empty until the game is finished.")
    leaders: tuple[str, ...] = Field((), description="Who has the lowest total so far, where that is known.")
    recorded_totals: ByPlayer = Field({}, description="The totals as the scorekeeper has them.")
    recorded_leaders: tuple[str, ...] = Field((), description="Who has the lowest of those.")
    unchecked: tuple[str, ...] = Field((), description="What could not be checked, in words.")
    unmet: tuple[str, ...] = Field((), description="What `--require` asked for and the game lacks, in words.")
    points_lost: dict[str, int] | None = Field(
        None, description="With `--advice`: lost to avoidable choices."
    )
    diagnostics: tuple[Diagnostic, ...] = ()
    stood: SkipJsonSchema[InstanceOf[Stood] | None] = Field(None, exclude=True, repr=False)

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]

    @property
    def exit_status(self) -> int:
        errors = self.errors
        is_excused = bool(errors) and all(error.ignored for error in errors)
        return max(0 if is_excused else EXIT_STATUS[self.verdict], int(bool(self.unmet)))


class Report(_Model):
    """What `upcard check --format json` prints."""

    version: Literal[1] = REPORT_VERSION
    games: tuple[GameReport, ...]
