"""The options, the presets' loader, what a meld is and what cards cost. Knows no table."""

FOR_LAYERS_ABOVE = (
    "contracts",
    "errors",
    "games",
    "hand_melds",
    "hand_search",
    "meld_changes",
    "melds",
    "options",
    "points",
    "presets",
    "readings",
    "round_words",
    "rounds",
    "ruleset",
    "spoken.lines",
    "table_moves",
    "values",
    "wild_limits",
)
