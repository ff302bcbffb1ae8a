"""Everything that knows the game: the oracle, ways to observe a team's code, and the checks."""
