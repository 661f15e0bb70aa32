"""Best melds, odds, advice, house-rule inference and bots."""
