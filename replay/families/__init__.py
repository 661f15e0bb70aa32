"""What only one family of games has: its presets, solver, bots, words and lessons.

No other layer imports a family. `replay.rules.presets` finds its folder, and gives each layer the one name
that it needs: `analysis.SOLVER`, `bots.BOTS` and `teaching.TEACHER`.
"""

FOR_LAYERS_ABOVE = ()
