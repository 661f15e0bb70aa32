"""How near a hand is to a contract, and the best way to lay one."""
