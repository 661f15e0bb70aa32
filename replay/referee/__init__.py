"""What is known about the table, the checks, and the report."""

FOR_LAYERS_ABOVE = (
    "checks.handlers",
    "checks.meld_faults",
    "codes",
    "live.game",
    "live.referee",
    "live.secrets",
    "live.snapshot",
    "live.steps",
    "match.audit",
    "match.passes",
    "match.requirements",
    "match.round_order",
    "match.rounds",
    "protocol.exchange",
    "protocol.messages",
    "report",
    "scoring.hand_score",
    "scoring.ledger",
    "state.meld_views",
)
