"""Five Crowns and its kin: the deal sets the wild, and a hand is melded all at once."""
