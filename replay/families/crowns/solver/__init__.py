"""The cheapest way to meld a hand where any melds will do."""
