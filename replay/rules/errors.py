"""What can be wrong with a game's name or its house rules."""

from enum import StrEnum

from notation.diagnostics import UpcardError


class RuleCode(StrEnum):
    UNKNOWN_GAME = "unknown-game"
    UNKNOWN_RULE = "unknown-rule"
    BAD_RULE_VALUE = "bad-rule-value"
    DOUBTFUL_RULE = "doubtful-rule"
    DOUBTFUL_WORDS = "doubtful-words"


class RuleError(UpcardError):
    """`index` says which of the house rules is at fault, if one is."""

    def __init__(
        self, code: RuleCode, message: str, help: str | None = None, index: int | None = None
    ) -> None:
        super().__init__(message)
        self.code, self.help, self.index = code, help, index
