"""Shanghai and its kin: each round has a contract, and discards can be bought."""
