"""The cheapest way to meld a hand, alone or at a table. Each family brings its own search."""
