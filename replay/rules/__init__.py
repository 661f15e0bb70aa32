"""The options, the presets, what a meld is and what cards cost."""
