"""Playing games: the dealer, what every bot goes by, and simulation."""

FOR_LAYERS_ABOVE = (
    "bots",
    "dealer",
    "simulation",
)
